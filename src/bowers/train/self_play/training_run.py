"""A whole run of training. Workers play a round of batches while the learner steps through the last."""

import pickle
import time
import zlib
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import sqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from bowers.bots.instinct import chances, compiled
from bowers.bots.instinct.inputs import ROWS
from bowers.bots.instinct.weights import Weights, trained_for
from bowers.core.options import Options
from bowers.games import GAMES
from bowers.kernel.rows import Rows
from bowers.kernel.translation import whole_deals
from bowers.system.atomic_write import replacing
from bowers.system.executor import Executor
from bowers.system.seeds import derive_seed
from bowers.train.self_play import gate
from bowers.train.self_play.actor import Players
from bowers.train.self_play.batch import Batch, play, play_for_chances
from bowers.train.self_play.examples import Examples
from bowers.train.self_play.learner import Learner

_STEPS, _FEWEST_DEALS, _MOST_CARDS = 2000, 64, 4000
"""A run has so many steps, unless a batch would then have too few deals, or too many cards for each hand."""
_RATE, _WARM_UP_STEPS = 0.003, 30
_GENTLEST = 0.15
_SAVE_SECONDS = 20
_SETTLING_STEPS, _SETTLING_DEALS, _SETTLING_RATE = 2000, 1200, 0.02
_CURVE_STRETCHES = 10
_LEARNT_FOR_ONE_MEASURED, _FEWEST_MEASURED, _MOST_MEASURED = 50, 100, 10_000
"""The duplicate deals for a point of the curve, which must not take much from the learning."""


@dataclass(frozen=True)
class TrainingRun:
    game: str
    options: Options
    deals: int
    start: Weights | None
    """None begins with an untrained network."""
    every_house: bool = False
    seed: int | str = 1
    deep: bool = False
    """Whether to give the network a deep part, if it has none."""
    rival: Weights | None = None
    """If given, a best response to it is learnt, and not self-play."""

    @property
    def batch_deals(self) -> int:
        most = _MOST_CARDS // GAMES[self.game].table.cards_each(self.options)
        return min(max(self.deals // _STEPS, _FEWEST_DEALS), most)

    def rate_at(self, done: int) -> float:
        """It falls steadily to nothing. A short run has no time to repair what large steps would undo."""
        if self.start is None:
            rate = 4 * _RATE
        else:
            rate = _RATE * min(max(sqrt(self.deals / max(self.start.deals, 1)), _GENTLEST), 1)
        return rate * min(1 - done / self.deals, (1 + done / self.batch_deals) / _WARM_UP_STEPS)

    def name(self) -> str:
        start, rival = (each and zlib.crc32(each.rows) for each in (self.start, self.rival))
        rules = (self.game, self.options.players, self.options.chosen())
        return str((*rules, self.deals, start, rival, self.every_house, self.seed, self.deep, ROWS))


class Point(NamedTuple):
    deals: int
    """Learnt from so far."""
    margin: float
    """Points a deal over the yardstick, in duplicate deals."""
    half_width: float
    """Half the width of its 95% interval."""


@dataclass
class Curve:
    """The network's strength as it learns. Every point has the same deals, which are not the gate's."""

    yardstick: Weights
    tell: Callable[[Point], None]
    points: list[Point] = field(default_factory=list)

    def is_due(self, run: TrainingRun, done: int) -> bool:
        def stretch(deals: int) -> int:
            return deals * _CURVE_STRETCHES // run.deals

        return not self.points or stretch(done) > stretch(self.points[-1].deals)

    def measure(self, run: TrainingRun, done: int, learner: Learner) -> None:
        deals = min(max(run.deals // _LEARNT_FOR_ONE_MEASURED, _FEWEST_MEASURED), _MOST_MEASURED)
        theirs, seed = compiled.rows_of(self.yardstick), derive_seed(run.seed, "curve")
        players = Players(learner.rows(), learner.model.is_deep, theirs, self.yardstick.is_deep)
        self.points.append(Point(done, *gate.margin(players, run.game, run.options, seed, deals)))
        self.tell(self.points[-1])

    def state(self) -> dict[int, list[list[float]]]:
        """Under the yardstick's checksum, since its file may be replaced before a run is resumed."""
        return {zlib.crc32(self.yardstick.rows): [list(point) for point in self.points]}

    def resume(self, state: dict[int, list[list[float]]]) -> None:
        saved = state.get(zlib.crc32(self.yardstick.rows), [])
        self.points = [Point(int(deals), margin, half_width) for deals, margin, half_width in saved]


def checkpoint_of(out: Path) -> Path:
    return out.with_name(f"{out.name}.partial")


def _round(
    run: TrainingRun, pool: Executor, done: int, rows: compiled.Rows, is_deep: bool
) -> list[Future[Examples]]:
    """A batch for each worker, to follow so many deals."""
    rival = compiled.rows_of(run.rival) if run.rival else rows
    players = Players(rows, is_deep, rival, bool(run.rival and run.rival.is_deep))
    start = run.start is None, bool(run.start and run.start.knows_chances)
    batches = [
        Batch(run.game, run.options, run.every_house, run.batch_deals, before / run.deals, *start,
              run.rival is not None, derive_seed(run.seed, before))
        for before in range(done, run.deals, run.batch_deals)[: pool.workers()]
    ]  # fmt: skip
    return [pool.submit(play, batch, players) for batch in batches]


def _settle_chances(run: TrainingRun, pool: Executor, learner: Learner) -> None:
    """Once the play has stopped changing, learn what it makes of each score. These deals need no rollouts."""
    steps = min(run.deals // run.batch_deals, _SETTLING_STEPS)
    learner.come_to_rest()
    usual = Batch(
        run.game, run.options, run.every_house, _SETTLING_DEALS,
        progress=1, untrained=False, knows_chances=True, has_rival=False, seed=0,
    )  # fmt: skip
    for first in range(0, steps, pool.workers()):
        rows, numbers = learner.rows(), range(first, steps)[: pool.workers()]
        players = Players(rows, learner.model.is_deep, rows, False)
        batches = [replace(usual, seed=derive_seed(run.seed, "chances", number)) for number in numbers]
        playing = [pool.submit(play_for_chances, batch, players) for batch in batches]
        for number, batch in zip(numbers, playing, strict=True):
            rate = _SETTLING_RATE * min(1 - number / steps, (1 + number) / _WARM_UP_STEPS)
            learner.step(batch.result(), rate)


def train(
    run: TrainingRun,
    pool: Executor,
    checkpoint: Path,
    show: Callable[[int], None],
    curve: Curve | None = None,
) -> Weights:
    game = GAMES[run.game]
    learns_chances = chances.are_learnt(whole_deals(game, run.options).rules) and not run.rival
    learner = Learner(run.start, run.deep, learns_chances, derive_seed(run.seed))
    done, rows, is_deep = 0, learner.rows(), learner.model.is_deep
    with suppress(OSError, EOFError, KeyError, RuntimeError, pickle.UnpicklingError):
        saved = torch.load(checkpoint, map_location="cpu")
        if saved["run"] == run.name():
            learner.resume(saved["learner"])
            done, rows[:] = saved["done"], saved["rows"].numpy()
            if curve:
                curve.resume(saved.get("curve", {}))

    def save() -> None:
        """`rows` are those that the round in hand is being played with."""
        state = {
            "run": run.name(),
            "learner": learner.state(),
            "done": done,
            "rows": torch.from_numpy(np.copy(rows)),
            "curve": curve.state() if curve else {},
        }
        with replacing(checkpoint) as file:
            torch.save(state, file)

    playing, saved_at = _round(run, pool, done, rows, is_deep), -np.inf
    while playing:
        if time.monotonic() - saved_at >= _SAVE_SECONDS:
            save()
            saved_at = time.monotonic()
        show(done)
        if curve and curve.is_due(run, done):
            curve.measure(run, done, learner)
        rows = learner.rows()
        played, playing = playing, _round(run, pool, done + len(playing) * run.batch_deals, rows, is_deep)
        for batch in played:
            learner.step(batch.result(), run.rate_at(done))
            done += run.batch_deals
    learner.forget_unused()
    if learns_chances:
        _settle_chances(run, pool, learner)
    show(run.deals)
    if curve:
        curve.measure(run, run.deals, learner)
    learnt = run.deals + (run.start.deals if run.start else 0)
    return Weights(trained_for(game, run.options), learnt, Rows("h", learner.rows().tobytes()))
