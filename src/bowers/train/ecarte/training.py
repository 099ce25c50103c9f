"""The schedule of training, with checkpoints so that it can be stopped and resumed."""

import io
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bowers.core.errors import BadOptions
from bowers.core.shuffle import Seed
from bowers.core.words import quoted
from bowers.system.atomic_write import explaining_failure
from bowers.system.executor import Mapper
from bowers.system.seeds import derive_seed
from bowers.system.single_writer import GuardedFile
from bowers.train.ecarte.trainer import SHARES, Trainer

_SAVE_SECONDS = 15


class TrainingRound(NamedTuple):
    title: str
    update: Callable[[Trainer, Mapper, int, int, int], None]
    number: int
    deals: int


def rounds_of(rounds: int, deals: int, effort: float) -> tuple[int, int]:
    """Less effort means fewer rounds as well as shorter ones, since each has a fixed cost."""
    fewer = max(2, round(rounds * min(1, effort) ** 0.5))
    return fewer, max(SHARES, round(rounds * deals * effort / fewer))


def schedule(effort: float) -> list[TrainingRound]:
    def each(hand: int) -> int:
        return max(2, round(hand * effort))

    stages = [
        ("Card play", Trainer.cards, *rounds_of(20, 2_500_000, effort)),
        ("Sorting the hands", Trainer.strengths, 1, each(2000)),
        ("Exchanges", Trainer.exchanges, *rounds_of(48, 1_000_000, effort)),
        ("Every hand as dealt", Trainer.take_census, 4, each(6400)),
        ("Playing to the score", Trainer.scores, *rounds_of(32, 1_500_000, effort)),
        ("Chances of the game", Trainer.count_outcomes, 1, max(SHARES, each(400_000))),
    ]
    return [
        TrainingRound(title, update, n, deals)
        for title, update, rounds, deals in stages
        for n in range(rounds)
    ]


def _keep(file: GuardedFile, data: bytes) -> Path:
    with explaining_failure(file.path), file:
        file.write(data)
    return file.path


class Training:
    """The table depends on the seed and the effort alone: not on the workers, nor on being interrupted."""

    def __init__(self, out: Path, seed: Seed, effort: float, fresh: bool = False) -> None:
        self.out, self.seed, self.rounds = out, seed, schedule(effort)
        if out.is_dir():
            raise BadOptions(f"{quoted(str(out), 200)} is a folder. Name a file for the table.")
        self.checkpoint = out.with_name(f"{out.name}.checkpoint")
        self.trainer, self.done, self._plan = Trainer(), 0, f"--seed {seed} --effort {effort:g}"
        self._table, self._progress = GuardedFile(out), GuardedFile(self.checkpoint)
        self._table.note()
        self._progress.note()
        if self.checkpoint.exists() and not fresh:
            self._resume()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep any other training from these files, or raise InUse."""
        with self._table:
            self._table.lock()
            yield

    def run(self, mapper: Mapper) -> Iterator[TrainingRound]:
        """Yields each round as it begins. A file that changes meanwhile is left, and ours goes beside it."""
        self._save()  # If the folder cannot be written, that is better known now.
        saved = time.monotonic()
        for step in self.rounds[self.done :]:
            yield step
            seed = derive_seed("train", self.seed, self.done)
            step.update(self.trainer, mapper, seed, step.number, step.deals)
            self.done += 1
            if self.done == 1 or time.monotonic() - saved >= _SAVE_SECONDS:
                self._save()
                saved = time.monotonic()
        self.out = _keep(self._table, self.trainer.strategy().to_bytes())
        self._progress.remove()

    def _save(self) -> None:
        data = io.BytesIO()
        np.savez(data, plan=self._plan, done=self.done, **vars(self.trainer))
        self.checkpoint = _keep(self._progress, data.getvalue())

    def _resume(self) -> None:
        name = quoted(str(self.checkpoint), 200)
        try:
            with self.checkpoint.open("rb") as file, np.lib.npyio.NpzFile(file) as saved:
                plan, self.done = str(saved["plan"]), int(saved["done"])
                for key, array in vars(self.trainer).items():
                    np.copyto(array, saved[key], casting="no")
        except (OSError, ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile):
            raise BadOptions(f"{name} cannot be read. Give --fresh to start again.") from None
        if plan != self._plan:
            raise BadOptions(
                f"{name} was begun with {quoted(plan, 100)}. Give those, or --fresh to start again."
            )
