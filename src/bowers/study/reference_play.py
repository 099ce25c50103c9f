"""Sampling through the reference rules, for bots that are not compiled. It is slow, but any bot will do."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar

import numpy as np

from bowers.bots.instinct import policy
from bowers.bots.instinct.network import Description
from bowers.bots.loader import bot_factory, checked_move
from bowers.core.holdings import Layout
from bowers.core.setup import Setup
from bowers.core.state import State, laid_out
from bowers.kernel import deal as sim
from bowers.kernel import steps
from bowers.kernel.bits import index
from bowers.kernel.cards import CARD
from bowers.kernel.jit.structs import packed, zeros
from bowers.kernel.state import Deal, Pack
from bowers.study import following, rollouts
from bowers.study.plans import Plan
from bowers.study.sampling import Sampler, plans_of
from bowers.study.situation import Cards
from bowers.study.table import PLAY_ON, Drawn
from bowers.study.totals import Totals

_TRIES_A_BATCH = 200


@dataclass(frozen=True)
class ReferenceSampler(Sampler):
    fewest: ClassVar[int] = 200
    patience: ClassVar[int] = 2500

    @property
    def batch_size(self) -> int:
        return 4

    def survey(self) -> Drawn:
        return Sampler(self.question, self.bots, clues=False).survey()

    def ready(self, plans: Sequence[str], survey: Drawn, deals: int | None) -> Sampler:
        return replace(self, plans=tuple(plans))

    def batch(self, seed: int, count: int) -> Totals:
        situation, plans = self.situation, plans_of(self.question, self.plans)
        packs = zeros(Pack, _TRIES_A_BATCH)
        rollouts.draw_packs(situation.dealing.setting, situation.dealing.forks, seed, packs)
        ends: list[tuple[Deal, bool]] = []
        rng, tried = Random(seed), 0
        for numbers, cards in zip(packs["cards"].tolist(), situation.cards_of(packs), strict=True):
            if len(ends) == count * len(plans):
                break
            tried += 1
            if not self.where or self.where(cards):
                twins = _Twins(self, numbers, cards, rng)
                if twins.follow_story():
                    ends += [twins.finish(plan) for plan in plans]
        deals = packed(*(deal for deal, _ in ends)) if ends else zeros(Deal, 0)
        (results,) = self.table.try_plans(situation.seat, deals, [PLAY_ON])
        results[:, rollouts.CARRIED] = [carried_out for _, carried_out in ends]
        return Totals.of(np.swapaxes(results.reshape(-1, len(plans), rollouts.COLUMNS), 0, 1), tried)


class _Twins:
    """One deal twice over: the reference's for the bots, and the kernel's for the story and the plans."""

    def __init__(self, sampler: Sampler, numbers: list[int], cards: Cards, rng: Random) -> None:
        self._sampler, self._rng = sampler, rng
        self._situation = situation = sampler.situation
        self._rules, self._work, self._seed = situation.rules, Description(), rng.getrandbits(32)
        self._net = sampler.table.network.rows
        stock = (cards.turn_up, *cards.stock) if cards.turn_up else cards.stock
        layout, players = Layout(tuple(tuple(sorted(hand)) for hand in cards.hands), stock), len(cards.hands)
        scores = tuple(situation.before.scores[:players])
        self._state = laid_out(Setup(situation.game, situation.options, 0), layout, players - 1, scores)
        pack, self._deal = Pack(), Deal()
        pack.cards = numbers
        sim.begin(self._rules, self._deal, pack, situation.before)
        self._bots = [bot_factory(name)(self._seed + seat) for seat, name in enumerate(sampler.bots)]

    def follow_story(self) -> bool:
        situation, rules, deal = self._situation, self._rules, self._deal
        for intent in situation.story:
            is_due = deal.turn == intent.seat and following.is_due(intent, deal)
            moves = following.meant(rules, deal, intent) if is_due else 0
            if not moves:
                return False
            if deal.turn != situation.seat and self._sampler.clues:
                move = self._asked(self._state, deal)
                if self._rng.random() >= following.agreement(rules, deal, intent, moves, move):
                    return False
                move = move if moves >> (move & CARD) & 1 else index(moves)
            else:
                move = following.best_of(rules, deal, intent, moves, self._net, self._work)
            self._state = self._after(self._state, deal, move)
        has_come = deal.turn == situation.seat and deal.step == situation.stage
        return has_come and following.shows_a_card(deal, situation.seat) == situation.shows_a_card

    def finish(self, plan: Plan) -> tuple[Deal, bool]:
        """The deal at its end, and whether the plan was carried out."""
        state, deal, rules = self._state, deepcopy(self._deal), self._rules
        first, end, made = 0, len(plan.intents), 0
        while deal.step != steps.DONE:
            is_mine = deal.turn == self._situation.seat
            due, moves = following.next_due(plan.intents, first, end, deal) if is_mine else end, 0
            if due < end:
                first, moves = due + 1, following.meant(rules, deal, plan.intents[due])
            if moves:
                move = following.best_of(rules, deal, plan.intents[due], moves, self._net, self._work)
                made += 1
            else:
                move = self._asked(state, deal)
            state = self._after(state, deal, move)
        return deal, made == end

    def _asked(self, state: State, deal: Deal) -> int:
        name = self._sampler.bots[deal.turn]
        if name == "instinct":
            return policy.choose(self._rules, deal, self._net, self._work)
        move = checked_move(self._bots[deal.turn], state.view(deal.turn), lambda: name)
        numbers = self._situation.translation.numbers(deal.step, deal.denomination, 0)[move]
        return next(number for number in numbers if sim.legal(self._rules, deal) >> (number & CARD) & 1)

    def _after(self, state: State, deal: Deal, number: int) -> State:
        move = self._situation.translation.moves(deal.step, deal.denomination, 0)[number]
        sim.step(self._rules, deal, number)
        return state.play(move)
