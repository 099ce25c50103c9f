"""Erring as people do: by forgetting cards, misjudging close choices, and bidding timidly."""

from random import Random
from typing import NamedTuple

from bowers.bots.instinct.evaluation import conventional_move, evaluate_moves, move_numbers, sampled_deal
from bowers.bots.instinct.weights import shipped
from bowers.core.moves import Move
from bowers.core.view import View
from bowers.kernel import layout as at
from bowers.kernel.cards import suit_cards


class SkillNoise(NamedTuple):
    counts_trumps: bool
    """Everyone remembers the aces and the highest trumps that have gone, and nobody who has shown out."""
    sigma: float
    """The usual error in judging a card, in usual deals' points. For a call it is half as much again, and
    for a discard a quarter, since not even a beginner lays away his aces."""
    timidity: float
    """How much better than a pass a call must seem."""
    habit: float
    """How much better than the rule of thumb another move must seem."""


def choose(view: View, noise: SkillNoise, usual: Move, rng: Random) -> Move:
    deal = sampled_deal(view)
    rules, words, sigma = deal.rules.words, deal.deal, noise.sigma
    by_rule = move_numbers(deal)[usual]
    if words[at.STEP] == at.PLAY:
        trumps = suit_cards(rules, words[at.TRUMP], words[at.TRUMP])
        words[at.GONE] &= words[at.TRICK] | at.ACES | (trumps if noise.counts_trumps else trumps & at.COURTS)
        words[at.VOIDS] = words[at.OPENED] = 0
    preferences = {
        n: each.preference for n, each in evaluate_moves(deal, shipped(view.game, view.players)).items()
    }
    if words[at.STEP] <= at.BID:
        sigma *= 1.5
        preferences = {
            n: preference + noise.timidity * (n == at.PASS) for n, preference in preferences.items()
        }
    elif at.KEEP <= words[at.STEP] < at.PLAY:
        sigma /= 4
    seeming = {
        n: preference + noise.habit * (n == by_rule) + rng.gauss(0, sigma)
        for n, preference in preferences.items()
    }
    return conventional_move(deal, max(seeming, key=seeming.__getitem__))
