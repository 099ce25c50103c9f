"""Going over a game: each decision graded on what the player could know, with luck set apart."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple

from bowers.core.holdings import Layout
from bowers.core.moves import Move
from bowers.core.state import State, deals_of, unpack
from bowers.core.table import Table, margins
from bowers.core.view import View
from bowers.records.provenance import Gaps, gaps_of, remarks_of
from bowers.solver import solve
from bowers.study.coach.advice import SAMPLES, Advice, advise
from bowers.tricks.table import TrickTable

GRADES = {"blunder": 0.3, "mistake": 0.15, "inaccuracy": 0.06}
"""The least loss for each grade, as a share of a usual deal's points."""
_SURE = 3
"""A loss counts only if it is this many standard errors."""
_SECOND_LOOK = 3
"""How many times the samples a suspect move gets, on fresh deals, before it is flagged."""


class Decision(NamedTuple):
    number: int
    """How many moves of the game came before it."""
    deal: int
    seat: int
    move: Move
    grade: str
    """"best", "sound", one of GRADES, or "unknown" where the file does not show what the player knew."""
    advice: tuple[Advice, ...] = ()
    open_hand: dict[Move, int] | None = None
    """For each card, the tricks that the player's own side would take with all cards face up."""

    @property
    def chosen(self) -> Advice | None:
        return next((each for each in self.advice if each.move == self.move), None)

    @property
    def best(self) -> Advice | None:
        return self.advice[0] if self.advice else None

    @property
    def flagged(self) -> bool:
        return self.grade in GRADES

    @property
    def loss(self) -> float:
        """The expected points lost, if it is flagged."""
        return _points_lost(self.chosen, self.best) if self.chosen and self.best and self.flagged else 0.0

    def to_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "deal": self.deal,
            "seat": self.seat,
            "move": str(self.move),
            "grade": self.grade,
            "loss": round(self.loss, 4),
            "best": self.best and str(self.best.move),
            "advice": [each.to_json() for each in self.advice],
            "open_hand": self.open_hand and {str(move): tricks for move, tricks in self.open_hand.items()},
        }


class Fortune(NamedTuple):
    """One deal's result for each team, against the average of the others: `points` is `skill` plus `luck`."""

    deal: int
    points: tuple[float, ...]
    skill: tuple[float, ...]
    luck: tuple[float, ...]

    def to_json(self) -> dict[str, Any]:
        parts = {"points": self.points, "skill": self.skill, "luck": self.luck}
        return {"deal": self.deal, **{name: [round(x, 4) for x in part] for name, part in parts.items()}}


@dataclass(frozen=True)
class Review:
    teams: tuple[tuple[int, ...], ...]
    decisions: tuple[Decision, ...]
    fortunes: tuple[Fortune, ...]
    remarks: tuple[str, ...]

    def costliest(self, seat: int | None = None) -> list[Decision]:
        flagged = [each for each in self.decisions if each.flagged and seat in (None, each.seat)]
        return sorted(flagged, key=lambda each: -each.loss)[:3]

    def to_json(self) -> dict[str, Any]:
        return {
            "teams": [list(team) for team in self.teams],
            "decisions": [each.to_json() for each in self.decisions],
            "costliest": [each.number for each in self.costliest()],
            "graph": [each.to_json() for each in self.fortunes],
            "remarks": list(self.remarks),
        }


class Moment(NamedTuple):
    """A decision to be graded."""

    number: int
    state: State
    move: Move
    gaps: Gaps
    recorded: bool


def moments(state: State, deals: Sequence[int] | None = None) -> Iterator[Moment]:
    """Each move of the game, or of some of its deals, that was not forced."""
    gaps, deal, first = gaps_of(state), 0, 0
    for number, (before, move) in enumerate(zip(state.positions(), state.moves, strict=False)):
        if before.deal != deal:
            deal, first = before.deal, number
        if len(before.legal) > 1 and (deals is None or deal in deals):
            unknown = gaps.get(deal, Gaps())
            yield Moment(number, before, move, unknown, number - first not in unknown.moves)


def review(
    state: State,
    *,
    deals: Sequence[int] | None = None,
    samples: int = SAMPLES,
    workers: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Review:
    """Grade every real decision of a game, or of the deals numbered. `progress` is told how many are done."""
    todo, decisions = list(moments(state, deals)), []
    pool = ThreadPoolExecutor(workers or os.cpu_count())
    try:
        for decision in pool.map(lambda moment: grade(moment, samples), todo):
            decisions.append(decision)
            if progress:
                progress(len(decisions), len(todo))
    finally:
        pool.shutdown(cancel_futures=True)
    return summed_up(state, decisions, deals)


def summed_up(state: State, decisions: Sequence[Decision], deals: Sequence[int] | None = None) -> Review:
    fortunes = [
        fortune(table, [(each.seat, each.loss) for each in decisions if each.deal == table.number])
        for table, _ in deals_of(state)
        if table.finished and (deals is None or table.number in deals)
    ]
    return Review(state.view(None).table.teams, tuple(decisions), tuple(fortunes), tuple(remarks_of(state)))


def fortune(table: Table, losses: Sequence[tuple[int, float]]) -> Fortune:
    """Luck and skill in a finished deal, from the seat and the loss of each of its decisions."""

    def against_the_rest(figures: Sequence[float]) -> tuple[float, ...]:
        return tuple(margins(figures, [(team,) for team in range(len(figures))]))

    points = against_the_rest([table.scores[seat] - table.scores_before[seat] for seat, *_ in table.teams])
    skill = against_the_rest([-sum(loss for seat, loss in losses if seat in team) for team in table.teams])
    return Fortune(table.number, points, skill, tuple(p - s for p, s in zip(points, skill, strict=True)))


def grade(moment: Moment, samples: int = SAMPLES) -> Decision:
    state, move = moment.state, moment.move
    seat = state.turn
    assert seat is not None
    view = state.view(seat)
    decision = Decision(moment.number, state.deal, seat, move, "unknown")
    if not moment.recorded or not moment.gaps.cards.isdisjoint(view.hand):
        return decision

    def judged(view: View, samples: int, seed: int) -> Decision:
        found = decision._replace(advice=tuple(advise(view, samples=samples, seed=seed)))
        assert found.chosen is not None
        return found._replace(grade=_grade(view, found.chosen, found.advice[0]))

    decision = judged(view, samples, 0)
    # Among many decisions, some look bad by chance. And a fault must not rest on a guessed discard.
    for seed, other in enumerate([view, *_with_other_discards(moment)], 1):
        if decision.flagged:
            again = judged(other, _SECOND_LOOK * samples, seed)
            decision = again if seed == 1 or not again.flagged or again.loss < decision.loss else decision
    return decision._replace(open_hand=_open_hand(moment))


def _points_lost(chosen: Advice, best: Advice) -> float:
    """A player is not charged for points that the state of the game made it right to give up."""
    return max(0.0, min(best.points - chosen.points, chosen.loss))


def _grade(view: View, chosen: Advice, best: Advice) -> str:
    if chosen is best or chosen.loss < 1e-9:
        return "best"
    unit = _usual_points(view)
    if chosen.loss <= _SURE * chosen.loss_error or chosen.loss < GRADES["inaccuracy"] * unit:
        return "sound"
    # A move that loses no points to speak of can still be wrong at this score.
    return next(
        (name for name, least in GRADES.items() if _points_lost(chosen, best) >= least * unit), "inaccuracy"
    )


def _usual_points(view: View) -> float:
    from bowers.bots.expert.stakes import usual_points

    # Eureka's one point is the game, and a usual turn moves its chance far less than a deal moves a score.
    return usual_points(view.table) if isinstance(view.table, TrickTable) else 0.5


def _with_other_discards(moment: Moment) -> Iterator[View]:
    """The player's view had he laid away another of the unseen cards, where the file does not say which."""
    setup, (table, cards) = unpack(moment.state)
    mine = [e.cards[0] for e in cards.events if e.act == "discard" and e.seat == table.turn]
    for guess in moment.gaps.cards.intersection(mine[:1]):
        for other in sorted(moment.gaps.cards.intersection(cards.stock))[:3]:
            swap = {guess: other, other: guess}
            hands = tuple(tuple(sorted(swap.get(card, card) for card in hand)) for hand in cards.layout.hands)
            layout = Layout(hands, tuple(swap.get(card, card) for card in cards.layout.stock))
            dealt = setup._replace(layouts={table.number: layout})
            state = State(dealt, dealt.deal(table.number, table.dealer, table.scores_before))
            for move in cards.moves:
                state = state.play(f"discard {other}" if move == f"discard {guess}" else move)
            yield state.view(table.turn)


def _open_hand(moment: Moment) -> dict[Move, int] | None:
    state = moment.state
    table, hands = state.view(None).table, state.hands
    if not isinstance(table, TrickTable) or table.phase.name != "play" or table.maker is None:
        return None
    if any(
        card in moment.gaps.cards for seat, hand in enumerate(hands) if seat not in table.out for card in hand
    ):
        return None
    found = solve(state)
    # At misère the bidder's tricks are what both sides play for.
    if table.turn in table.true_makers(hands) or table.ranking.must_play_joker:
        return found
    return {move: table.hand_size - tricks for move, tricks in found.items()}
