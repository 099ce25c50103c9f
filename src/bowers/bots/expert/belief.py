"""Deals that agree with a view, each as likely as the bidding and play make it."""

import numpy as np

from bowers.bots.expert import sampling
from bowers.bots.instinct import compiled
from bowers.bots.instinct.evaluation import sampled_deal
from bowers.bots.instinct.weights import shipped
from bowers.core.view import View
from bowers.kernel import layout as at
from bowers.kernel.cards import team_of
from bowers.kernel.jit.bits import Words

_BURN_IN = 50
"""Deals discarded at first, while the chain finds the likely ones."""


class Belief:
    def __init__(self, view: View, read_clues: bool = True, seed: int = 0) -> None:
        self.deal = deal = sampled_deal(view, evenly=True)
        self.weights = shipped(view.game, view.players)
        self.rules, self.net = compiled.words_of(deal.rules), compiled.rows_of(self.weights)
        seat = deal.deal[at.TURN]
        kinds = [self._kind(seat, *turn, move) for turn, move in zip(deal.turns, deal.moves, strict=True)]
        self._chain = sampling.MarkovChain(
            self.rules, np.array(deal.deal), seat, np.array(kinds, np.int64), np.array([deal.pack] * 2),
            np.array([deal.moves] * 2, np.int64), np.zeros((2, len(kinds))), np.array([seed]),
            ~(1 << seat) * read_clues, self.net, *compiled.scratch(),
        )  # fmt: skip
        # Each step plays the deal again, so fewer are taken as it grows long. By then fewer cards are unseen.
        self._stride = max(5 * len(deal.pack) // (len(kinds) + 10), 3)
        self.sample(_BURN_IN)

    def _kind(self, observer: int, seat: int, step: int, move: int) -> int:
        if seat == observer or (step == at.GIVE and team_of(self.deal.rules.words, seat) >> observer & 1):
            return sampling.KNOWN
        if step == at.UNDER and move != at.PASS:
            return sampling.HIDDEN_THREE
        return sampling.HIDDEN_CARD if at.KEEP <= step < at.PLAY and move != at.DRAW else sampling.KNOWN

    def sample(self, count: int, thinning: int = 1) -> Words:
        """More deals of `kernel`, one a row. Neighbours are alike, and less so the greater the `thinning`."""
        deals = np.empty((count, at.DEAL_SIZE), np.int64)
        sampling.run_chain(self._chain, self._stride * thinning, deals)
        return deals
