"""Playing out the calls of one turn: in a deal for each hand to fit a count, and in many to measure it."""

from math import ceil
from typing import NamedTuple

import numpy as np

from bowers.kernel import steps
from bowers.kernel.bits import members
from bowers.kernel.jit.memory import Words
from bowers.kernel.jit.structs import Structs
from bowers.study.charting.advantages import judge_calls
from bowers.study.charting.counts import Layout, Rule
from bowers.study.charting.fitting import Sample
from bowers.study.charting.lines import Hands
from bowers.study.dealing import Dealing, dealing_of, hand_places, turn_up_place
from bowers.study.rollouts import POINTS
from bowers.study.table import Drawn, family_for
from bowers.study.totals import Floats
from bowers.study.venue import Turn, Venue
from bowers.system.seeds import derive_seed

_HOPELESS = 0.5
"""In usual deals' points. A call that the network puts so far behind is not played out."""
_SURVEYED, _FEWEST_FOUND, _MOST_TRIES = 10_000, 20, 300_000
_FIRST_LOOK, _CLOSE_LOOK, _DOUBT = 40, 600, 2.5
"""Deals for a hand, and then more for the calls that may beat the chart's, within so many errors."""
_TRUST = 0.75
"""The share of the network's own opinion in a value that is fitted. One deal's result is mostly luck."""


class Judged(NamedTuple):
    drawn: Drawn
    hands: Hands
    allowed: Words
    advantages: Floats
    """By call and deal: how far the network puts it below the best that is allowed."""


class TurnTrials(NamedTuple):
    venue: Venue
    turn: Turn
    earlier: tuple[tuple[Turn, Rule], ...]
    """The seat's own turns before this, at which the chart has passed."""
    family: int = 1
    """As in `StudyTable.draw`, for a turn that few deals come to."""
    passing: float = 1
    """The share of hands with which the chart has passed."""

    def _judged(self, drawn: Drawn) -> Judged:
        table, deals, calls = self.venue.table, drawn.deals, np.arange(len(self.venue.rules.calls))
        points, allowed = np.zeros((len(deals), len(calls))), np.zeros(len(deals), np.int64)
        judge_calls(table.rules, table.net, deals, points, allowed)
        advantages = np.where(allowed >> calls[:, None] & 1, points.T, -np.inf)
        hands = Hands(deals["hands"][:, self.turn.seat].copy(), deals["turn_up"].copy())
        return Judged(drawn, hands, allowed, advantages - advantages.max(0))

    def _deals(self, dealing: Dealing, seed: int, count: int) -> Drawn:
        families = ceil(count / self.family)
        return self.venue.table.draw(dealing, seed, families, families * _MOST_TRIES, self.family)

    def _passed(self, drawn: Drawn) -> Judged:
        hands, kept = self._judged(drawn).hands, np.ones(len(drawn.deals), bool)
        for turn, rule in self.earlier:
            layout = Layout(self.venue, turn)
            kept &= layout.calls(rule, hands, layout.legal(hands)) == steps.PASS
        return self._judged(Drawn(drawn.packs[kept], drawn.deals[kept], drawn.legal[kept], drawn.tried))

    def surveyed(self, seed: int) -> tuple["TurnTrials", float]:
        """With the share of deals that come to this turn, or 0 if they are too few to find."""
        drawn = self.venue.table.draw(self.venue.dealing(self.turn), seed, _SURVEYED, _MOST_TRIES)
        found = len(self._passed(drawn).allowed)
        if found < _FEWEST_FOUND:
            return self, 0
        family, passing = family_for(drawn), found / len(drawn.deals)
        return self._replace(family=family, passing=passing), found / drawn.tried

    def _points(self, deals: Structs, calls: list[int]) -> Floats:
        plans = [self.venue.calling(self.turn.stage, call) for call in calls]
        return self.venue.table.try_plans(self.turn.seat, deals, plans)[:, :, POINTS]

    def _is_hopeful(self, judged: Judged) -> np.ndarray:
        return np.asarray(judged.advantages > -_HOPELESS * self.venue.rules.usual_points)

    def sample(self, seed: int, count: int) -> Sample:
        judged = self._passed(self._deals(self.venue.dealing(self.turn), seed, ceil(count / self.passing)))
        hopeful, points = self._is_hopeful(judged), np.zeros_like(judged.advantages)
        for call in np.flatnonzero(hopeful.any(1)).tolist():
            (points[call, hopeful[call]],) = self._points(judged.drawn.deals[hopeful[call]], [call])
        gaps = points - np.take_along_axis(points, judged.advantages.argmax(0)[None], 0)
        guesses = np.where(np.isfinite(judged.advantages), judged.advantages, 0)
        return Sample(
            judged.hands,
            judged.allowed,
            np.where(hopeful, _TRUST * guesses + (1 - _TRUST) * gaps, guesses),
            judged.advantages.argmax(0),
        )

    def measure(self, rule: Rule, seed: int, count: int) -> tuple[Words, Floats]:
        """For independent hands: the chart's calls, and what each loses."""
        dealing = self.venue.dealing(self.turn)
        judged = self._passed(self.venue.table.draw(dealing, seed, ceil(count / self.passing)))
        chosen, hopeful = (
            Layout(self.venue, self.turn).calls(rule, judged.hands, judged.allowed),
            self._is_hopeful(judged),
        )
        losses = [
            self._loss(
                self._with_hand_of(pack), int(call), np.flatnonzero(rivals).tolist(), derive_seed(seed, row)
            )
            for row, (pack, call, rivals) in enumerate(
                zip(judged.drawn.packs, chosen, hopeful.T, strict=True)
            )
        ]
        return chosen, np.array(losses)

    def _with_hand_of(self, pack: np.void) -> Dealing:
        rules, dealing = self.venue.rules, self.venue.dealing(self.turn)
        known, everything = (
            hand_places(rules, self.turn.seat) | turn_up_place(rules),
            (1 << rules.pack_size) - 1,
        )
        cards = sum(1 << int(pack["cards"][place]) for place in members(known))
        dealing = dealing.changed(pack=pack, cards=everything ^ cards, places=everything ^ known, watched=0)
        return dealing._replace(forks=dealing_of(self.venue.translation).forks)

    def _loss(self, dealing: Dealing, call: int, rivals: list[int], seed: int) -> float:
        """The best rival is chosen and valued in the same deals, so luck makes this a little too large."""
        rivals, loss = [rival for rival in rivals if rival != call], 0.0
        for count in (_FIRST_LOOK, _CLOSE_LOOK):
            if not rivals or len(deals := self._deals(dealing, seed + count, count).deals) < 2:
                break
            own, *others = self._points(deals, [call, *rivals])
            gains = np.array(others) - own
            loss = max(float(gains.mean(1).max()), 0.0)
            hopes = gains.mean(1) + _DOUBT * gains.std(1, ddof=1) / len(deals) ** 0.5
            rivals = [rival for rival, hope in zip(rivals, hopes, strict=True) if hope > 0]
        return loss
