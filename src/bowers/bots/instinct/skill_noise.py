"""Erring as people do: by forgetting cards, misjudging close choices, and bidding timidly."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from bowers.bots.instinct.evaluation import customary, imagined, standing_for, thoughts
from bowers.bots.instinct.weights import shipped
from bowers.core.moves import Move
from bowers.core.view import View
from bowers.kernel import layout as at
from bowers.kernel.cards import suit_cards


class SkillNoise(NamedTuple):
    counts_trumps: bool
    """Everyone remembers the aces and the highest trumps that have gone, and nobody who has shown out."""
    blur: float
    """The usual error in judging a card, in usual deals' points. For a call it is half as much again, and
    for a discard a quarter, since not even a beginner lays away his aces."""
    timidity: float
    """How much better than a pass a call must seem."""
    habit: float
    """How much better than the rule of thumb another move must seem."""


def choose(view: View, lapses: SkillNoise, usual: Move, rng: Random) -> Move:
    deal = imagined(view)
    rules, words, blur = deal.rules.words, deal.deal, lapses.blur
    by_rule = standing_for(deal)[usual]
    if words[at.STEP] == at.PLAY:
        trumps = suit_cards(rules, words[at.TRUMP], words[at.TRUMP])
        words[at.GONE] &= words[at.TRICK] | at.ACES | (trumps if lapses.counts_trumps else trumps & at.COURTS)
        words[at.VOIDS] = words[at.OPENED] = 0
    likings = {n: each.liking for n, each in thoughts(deal, shipped(view.game, view.players)).items()}
    if words[at.STEP] <= at.BID:
        blur *= 1.5
        likings = {n: liking + lapses.timidity * (n == at.PASS) for n, liking in likings.items()}
    elif at.KEEP <= words[at.STEP] < at.PLAY:
        blur /= 4
    seeming = {
        n: liking + lapses.habit * (n == by_rule) + rng.gauss(0, blur) for n, liking in likings.items()
    }
    return customary(deal, max(seeming, key=seeming.__getitem__))
