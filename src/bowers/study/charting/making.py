"""`bowers.study.chart`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from math import hypot
from typing import Any, TypeVar

import numpy as np

from bowers.coach.partial_replay import PLACES
from bowers.core.errors import BadOptions
from bowers.core.house_rules import summary
from bowers.core.options import Value
from bowers.core.setup import read_seed
from bowers.core.words import quoted
from bowers.kernel import steps
from bowers.study.charting import wording
from bowers.study.charting.counts import Layout, Rule
from bowers.study.charting.fitting import Sample, fit
from bowers.study.charting.lines import Hands
from bowers.study.charting.sheets import Chart, Count, Section, Sheet
from bowers.study.charting.trials import TurnTrials
from bowers.study.goals import Progress, quietly
from bowers.study.venue import Turn, Venue, checked_options
from bowers.system.executor import Mapper, executor
from bowers.system.seeds import derive_seed

T = TypeVar("T")

LEAST_EFFORT, MOST_EFFORT = 0.001, 100
_SHORT_HANDS, _LONG_HANDS = (300_000, 2000), (150_000, 400)
"""For a turn that every deal comes to: hands to fit its count, and hands to measure it."""
_FIT_BATCH, _MEASURE_BATCH = 5000, 20
_ENOUGH_EFFORT = 0.1
"""A chart's loss lies in a few hands. A smaller sample may miss them all, and then its error is small too."""
_ROUGH = "This is a rough chart. Its loss was measured on few hands, and may be much larger than is shown."


def chart(
    game: str,
    *,
    players: int | None = None,
    preset: str | None = None,
    options: Mapping[str, Value] | None = None,
    effort: float = 1,
    seed: int | str = 1,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quietly,
) -> Chart:
    """A count for each seat's calls, and what it loses beside perfect advice. `effort` scales the work."""
    venue = Venue(game, players, preset, checked_options(game, options))
    if not venue.turns():
        raise BadOptions(f"{venue.game.title} has no calls to chart.")
    if not (isinstance(effort, int | float) and LEAST_EFFORT <= effort <= MOST_EFFORT):
        raise BadOptions(f"effort must be from {LEAST_EFFORT} to {MOST_EFFORT}, not {quoted(effort)}.")
    with executor(workers, scheduler, doing="charting") as pool:
        return _Charting(venue, effort, read_seed(seed), pool.map, progress).chart()


class _Charting:
    def __init__(
        self, venue: Venue, effort: float, seed: int | str, each: Mapper, progress: Progress
    ) -> None:
        self._venue, self._effort, self._seed, self._each, self._progress = (
            venue,
            effort,
            seed,
            each,
            progress,
        )
        self._turns = venue.turns()
        self._rules: dict[Turn, Rule] = {}

    def chart(self) -> Chart:
        venue, sections = self._venue, {turn: self._section(turn) for turn in self._turns}
        sheets = [
            self._sheet(seat, [each for turn, each in sections.items() if each and turn.seat == seat])
            for seat in range(venue.rules.players)
        ]
        return Chart(
            game=venue.game.name,
            title=f"{venue.game.title}: {'openings' if venue.rules.auction else 'a bidding chart'}",
            rules=f"{venue.rules.players} players · {summary(venue.game, venue.options)}",
            loss=sum(sheet.loss for sheet in sheets) / len(sheets),
            error=hypot(*(sheet.error for sheet in sheets)) / len(sheets),
            seats=tuple(sheet for sheet in sheets if sheet.sections),
            notes=(*wording.notes_of(venue), *[_ROUGH] * (self._effort < _ENOUGH_EFFORT)),
        )

    def _sheet(self, seat: int, sections: list[Section]) -> Sheet:
        title = "The dealer" if seat == self._venue.rules.players - 1 else f"{PLACES[seat].capitalize()} seat"
        loss, error = sum(s.reach * s.loss for s in sections), hypot(*(s.reach * s.error for s in sections))
        return Sheet(seat, title, tuple(sections), loss, error)

    def _section(self, turn: Turn) -> Section | None:
        """None for a turn that next to no deal comes to."""
        earlier = tuple((each, rule) for each, rule in self._rules.items() if each.seat == turn.seat)
        trials, reach = TurnTrials(self._venue, turn, earlier).surveyed(
            derive_seed("reach", self._seed, *turn)
        )
        if not reach:
            return None
        sizes = _SHORT_HANDS if self._venue.rules.hand_size <= 5 else _LONG_HANDS
        fitted, measured = (self._effort * size * max(reach, 0.005) ** 0.5 for size in sizes)
        samples = list(self._in_batches(trials.sample, turn, max(fitted, 300), _FIT_BATCH, (0, 20)))
        ((rule, counts),) = self._each(partial(_fitted, self._venue, turn, reach), [_joined(samples)])
        self._rules[turn] = rule
        batches = self._in_batches(
            partial(trials.measure, rule), turn, max(measured, 6), _MEASURE_BATCH, (30, 100)
        )
        calls, losses = map(np.concatenate, zip(*batches, strict=True))
        return Section(
            wording.TITLES[turn.stage],
            wording.advice_of(Layout(self._venue, turn), rule),
            counts,
            reach,
            calling=float((calls != steps.PASS).mean()),
            loss=float(losses.mean()),
            error=float(losses.std(ddof=1) / len(losses) ** 0.5),
        )

    def _in_batches(
        self, work: Callable[[int, int], T], turn: Turn, hands: float, most: int, span: tuple[int, int]
    ) -> Iterator[T]:
        """`span` is the part of the turn's hundred steps of progress that this takes."""
        sizes = [min(most, left) for left in range(round(hands), 0, -most)]
        seeds = [derive_seed("chart", self._seed, *turn, span, number) for number in range(len(sizes))]
        for done, found in enumerate(self._each(work, seeds, sizes), 1):
            within = span[0] + (span[1] - span[0]) * done // len(sizes)
            self._progress(100 * self._turns.index(turn) + within, 100 * len(self._turns))
            yield found


def _fitted(venue: Venue, turn: Turn, reach: float, sample: Sample) -> tuple[Rule, tuple[Count, ...]]:
    layout = Layout(venue, turn)
    rule = fit(layout, sample, reach)
    return rule, tuple(wording.counts_of(layout, rule, sample))


def _joined(samples: list[Sample]) -> Sample:
    def join(parts: Iterable[Any]) -> Any:
        return np.concatenate(list(parts), axis=-1)

    hands, *others = zip(*samples, strict=True)
    return Sample(Hands(*map(join, zip(*hands, strict=True))), *map(join, others))
