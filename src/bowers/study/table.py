"""Rules, network and players, at which deals are drawn and plans are tried."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import log
from typing import NamedTuple

import numpy as np

from bowers.bots.expert.trials import equity_table
from bowers.bots.instinct import compiled, weights
from bowers.bots.instinct.leaning import bias
from bowers.bots.instinct.network import ONE
from bowers.bots.temperament import leaning_of, parted
from bowers.core.game import Game
from bowers.core.options import Options
from bowers.kernel import steps
from bowers.kernel.bits import members
from bowers.kernel.cards import NAMED
from bowers.kernel.jit.memory import Words
from bowers.kernel.jit.portable import packed_rules
from bowers.kernel.jit.structs import Structs, packed, zeros
from bowers.kernel.state import Deal, Pack
from bowers.kernel.translation import Translation, whole_deals
from bowers.study import rollouts
from bowers.study.dealing import Dealing
from bowers.study.following import Intent
from bowers.study.plans import Plan
from bowers.study.rollouts import Results

PLAY_ON = Plan("", ())
_MOST_TRIES = 2**62
_RARE, _LARGEST_FAMILY = 60, 100


class Drawn(NamedTuple):
    packs: Structs
    deals: Structs
    """As they stand after the story."""
    legal: Words
    tried: int


def family_for(drawn: Drawn) -> int:
    """How many deals to take from each that is found by trial, where they are as rare as these were."""
    return min(drawn.tried // len(drawn.deals) // _RARE + 1, _LARGEST_FAMILY)


class StudyTable:
    def __init__(self, game: Game, options: Options, bots: Sequence[str] = ()) -> None:
        """`bots` has a name for each seat. Without it, all are `instinct`."""
        self.translation = whole_deals(game, options)
        self.network = weights.shipped(weights.trained_for(game, options))
        self.rules, self.net = packed_rules(self.translation), compiled.rows_of(self.network)
        self._company = _company(self.translation, tuple(bots))

    def draw(
        self, dealing: Dealing, seed: int, count: int, tries: int = _MOST_TRIES, family: int = 1
    ) -> Drawn:
        """So many families of deals, or as many as are found in so many `tries`."""
        size = count * family
        packs, deals, legal = zeros(Pack, size), zeros(Deal, size), np.zeros(size, np.int64)
        kept, tried = rollouts.draw_deals(
            self.rules, self._company, self.net, *dealing, seed, tries, family, packs, deals, legal
        )
        return Drawn(packs[:kept], deals[:kept], legal[:kept], tried)

    def try_plans(self, seat: int, deals: Structs, plans: Sequence[Plan]) -> Results:
        intents = packed(*(intent for plan in plans for intent in plan.intents), Intent())
        ends = np.array([0, *accumulate(len(plan.intents) for plan in plans)])
        results = np.empty((len(plans), len(deals), rollouts.COLUMNS))
        equity = equity_table(self.translation, self.network)
        rollouts.try_plans(self.rules, self._company, equity, self.net, seat, deals, intents, ends, results)
        return results


@lru_cache(maxsize=32)
def _company(translation: Translation, bots: tuple[str, ...]) -> Structs:
    company, rules, deal = zeros(rollouts.Company, 1), translation.rules, Deal()
    company["sound"], deal.step = ONE * log(0.35 / 0.65), steps.BID if rules.auction else steps.ORDER
    extras = company["extras"][0].reshape(-1, NAMED, NAMED)
    for seat, name in enumerate(bots):
        if leaning := leaning_of(parted(name).temperament):
            company["leaning"] |= 1 << seat
            for standing, call in enumerate(rules.calls):
                calls = members(call.answers) if rules.auction else range(len(rules.calls))
                for number, extra in bias(rules, deal, calls, leaning).items():
                    extras[seat, standing, number] = round(ONE * extra)
    return company
