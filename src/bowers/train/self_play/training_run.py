"""A whole run of training: rounds of lessons on several workers, saved after each so that it can go on."""

from __future__ import annotations

import zipfile
import zlib
from array import array
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bowers.bots.instinct.network import ROWS, SCALE
from bowers.bots.instinct.weights import Weights
from bowers.core.options import Options
from bowers.games import GAMES
from bowers.system.atomic_write import replacing
from bowers.system.executor import Executor
from bowers.system.seeds import derive_seed
from bowers.train.self_play.gradient_batch import BATCH, GradientBatch, rounded, teach, untrained

_LESSON_CARDS = 150_000
"""Cards in a hand, times deals: a few seconds' work."""


@dataclass(frozen=True)
class TrainingRun:
    game: str
    options: Options
    deals: int
    start: Weights | None
    """None begins with an untrained network."""
    every_house: bool = False
    seed: int | str = 1

    @property
    def rate(self) -> float:
        """A long course can afford smaller steps, and a trained network would lose by large ones."""
        return float(0.012 * min((200_000 / self.deals) ** 0.3, 1) * (0.5 if self.start else 1))

    def name(self) -> str:
        start = self.start and zlib.crc32(array("h", self.start.rows))
        rules = (self.game, self.options.players, self.options.chosen())
        return str((*rules, self.deals, start, self.every_house, self.seed))


def checkpoint_of(out: Path) -> Path:
    return out.with_name(f"{out.name}.partial")


def train(course: TrainingRun, pool: Executor, checkpoint: Path, show: Callable[[int], None]) -> Weights:
    """Each worker has a lesson of its own in a round, and their weights are then averaged."""
    start, done, noise = course.start, 0, np.zeros(ROWS, np.float32)
    exact = np.divide(start.rows, SCALE, dtype=np.float32) if start else untrained(derive_seed(course.seed))
    with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile), np.load(checkpoint) as saved:
        if saved["course"] == course.name():
            exact, noise, done = saved["exact"], saved["noise"], int(saved["done"])
    show(done)
    longest = _LESSON_CARDS // GAMES[course.game].table.hand_size
    while done < course.deals:
        workers = pool.workers()
        each = max(min(longest, course.deals // (4 * workers), (course.deals - done) // workers), BATCH)
        after = min(done + each * workers, course.deals)
        lessons = [
            GradientBatch(course.game, course.options, course.every_house, each, done / course.deals,
                   after / course.deals, start is None, course.rate, derive_seed(course.seed, done, worker))
            for worker in range(workers)
        ]  # fmt: skip
        taught = list(pool.map(teach, lessons, [exact] * workers, [noise] * workers))
        exact, noise = (np.mean(arrays, axis=0) for arrays in zip(*taught, strict=True))
        done = after
        with replacing(checkpoint) as file:
            np.savez(file, course=course.name(), exact=exact, noise=noise, done=done)
        show(done)
    rows = array("h", rounded(exact).tobytes())
    return Weights(course.game, course.options.players, course.deals + (start.deals if start else 0), rows)
