"""Sharing trials out, and playing them in this process or among local ones."""

import multiprocessing
import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import Any, TypeAlias

from bowers.core.errors import BowersError
from bowers.solver.cores import cores
from bowers.study import processes
from bowers.study.arena.match import Match, Outcome, Trial

Outcomes: TypeAlias = dict[Trial, Outcome]
Batches: TypeAlias = Generator[Outcomes, None, None]

_MOST_WORKERS = 61 if sys.platform == "win32" else 512
_BATCH_SECONDS = 0.5


class WorkersLost(BowersError):
    """The match cannot go on, for want of anywhere to play it."""


def _play_batch(match: Match, trials: Sequence[Trial]) -> tuple[Outcomes, float]:
    """The outcomes, and the seconds that each took."""
    began = time.perf_counter()
    outcomes = {trial: match.play(trial) for trial in trials}
    return outcomes, (time.perf_counter() - began) / len(trials)


def play_locally(match: Match, trials: Iterable[Trial], asked: int | None) -> Batches:
    workers = min(asked or cores(), _MOST_WORKERS)
    if workers == 1:
        yield from ({trial: match.play(trial)} for trial in trials)
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, processes.CONTEXT, initializer=_settle_in)
    try:
        yield from share_out(pool.submit, match, trials, lambda: workers)
    except BrokenProcessPool:
        raise WorkersLost("A worker process died. Run the same command again to go on.") from None
    finally:
        # The pool would wait for the trials in hand, and a whole game can take minutes.
        for process in set(multiprocessing.active_children()) - others:
            process.kill()
        pool.shutdown()


def share_out(
    submit: Callable[..., Future[Any]], match: Match, trials: Iterable[Trial], workers: Callable[[], int]
) -> Iterator[Outcomes]:
    """Keep every worker two batches ahead. Quick trials go in large batches, and slow ones singly."""
    waiting, sizes = iter(trials), {"deal": 1, "game": 1}
    running: set[Future[tuple[Outcomes, float]]] = set()
    while True:
        room = 2 * workers()
        while len(running) < room and (first := next(waiting, None)):
            batch = [first, *islice(waiting, sizes[first.kind] - 1)]
            # Games follow deals, and must not be handed out by the deals' measure.
            parts = [
                [t for t in batch if t.kind == first.kind],
                *([t] for t in batch if t.kind != first.kind),
            ]
            running |= {submit(_play_batch, match, part) for part in parts}
        if not running:
            return
        # Windows cannot interrupt a wait that has no timeout.
        done, running = wait(running, timeout=1, return_when=FIRST_COMPLETED)
        for future in done:
            outcomes, each = future.result()
            kind = next(iter(outcomes)).kind
            sizes[kind] = max(1, min(2 * sizes[kind], int(_BATCH_SECONDS / max(each, 1e-4))))
            yield outcomes


def _settle_in() -> None:
    sys.stdout = sys.stderr  # What a bot prints must not get into the report.
