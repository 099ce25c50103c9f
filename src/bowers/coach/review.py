"""Going over a game: every decision graded, and luck set apart from skill."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bowers.coach.advice import SAMPLES
from bowers.coach.grading import Decision, grade, moments
from bowers.core.state import State, deals_of
from bowers.core.table import Table, margins
from bowers.records import proxies
from bowers.records.import_gaps import remarks_of

COSTLIEST = 3
"""How many of a player's worst decisions are picked out."""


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
        own = [each for each in self.decisions if each.own and seat in (None, each.seat)]
        flagged = [each for each in own if each.flagged]
        return sorted(flagged, key=lambda each: -each.loss)[:COSTLIEST]

    def to_json(self) -> dict[str, Any]:
        return {
            "teams": [list(team) for team in self.teams],
            "decisions": [each.to_json() for each in self.decisions],
            "costliest": [each.number for each in self.costliest()],
            "graph": [each.to_json() for each in self.fortunes],
            "remarks": list(self.remarks),
        }


def review(
    state: State,
    *,
    deals: Sequence[int] | None = None,
    samples: int = SAMPLES,
    workers: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Review:
    """Grade every real decision of a game, or of the deals numbered. `progress` is told how many are done.

    >>> import bowers
    >>> state = bowers.new("euchre", seed=7).play("order alone")
    >>> [(each["move"], each["grade"]) for each in bowers.review(state).to_json()["decisions"]]
    [('order alone', 'blunder')]
    """
    from bowers.system.executor import executor  # The offline site has no threads or processes.

    todo, decisions = list(moments(state, deals)), []
    with executor(workers) as pool:
        for decision in pool.map(lambda moment: grade(moment, samples), todo):
            decisions.append(decision)
            if progress:
                progress(len(decisions), len(todo))
    own = [each for each in decisions if each.own]
    fortunes = [
        fortune(table, [(each.seat, each.loss) for each in own if each.deal == table.number])
        for table, _ in deals_of(state)
        if table.finished and (deals is None or table.number in deals)
    ]
    return Review(state.view(None).table.teams, tuple(decisions), tuple(fortunes), tuple(remarks_on(state)))


def fortune(table: Table, losses: Sequence[tuple[int, float]]) -> Fortune:
    """Luck and skill in a finished deal, from the seat and the loss of each decision of a player's own."""

    def against_the_rest(figures: Sequence[float]) -> tuple[float, ...]:
        return tuple(margins(figures, [(team,) for team in range(len(figures))]))

    points = against_the_rest([table.scores[seat] - table.scores_before[seat] for seat, *_ in table.teams])
    skill = against_the_rest([-sum(loss for seat, loss in losses if seat in team) for team in table.teams])
    return Fortune(table.number, points, skill, tuple(p - s for p, s in zip(points, skill, strict=True)))


def remarks_on(state: State) -> list[str]:
    """What the reader of a review should know of the record: what was guessed, and who moved for whom."""
    return remarks_of(state) + proxies.remarks(state)
