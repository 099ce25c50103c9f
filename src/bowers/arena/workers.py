"""Sharing a match's trials out among workers."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from itertools import islice
from typing import Any, TypeAlias

from loky import cpu_count

from bowers.arena.match import Match, Trial, TrialResult
from bowers.bots import is_bot
from bowers.bots.loader import bot_factory, files_of, is_class
from bowers.system.executor import executor, process_pool

Results: TypeAlias = dict[Trial, TrialResult]
Batches: TypeAlias = Generator[Results, None, None]

_BATCH_SECONDS = 0.5


def _play_batch(match: Match, trials: Sequence[Trial]) -> tuple[Results, float]:
    """The outcomes, and the seconds that each took."""
    began = time.perf_counter()
    outcomes = {trial: match.play(trial) for trial in trials}
    return outcomes, (time.perf_counter() - began) / len(trials)


def try_loading(names: Iterable[str]) -> None:
    """Refuse a bot that cannot be loaded. A user's is tried in another process, in case it ends that."""
    for name in names:
        if is_class(name):
            with process_pool(1, f"Importing {name} ended the process") as pool:
                pool.submit(_load, name).result()
        bot_factory(name)


def _load(name: str) -> None:
    bot_factory(name)


def play(
    match: Match, trials: Iterable[Trial], workers: int | None = None, scheduler: str | None = None
) -> Batches:
    """A user's bot never plays in this process, where `os._exit(0)` would pass for success."""
    if scheduler is None and (workers or cpu_count()) == 1 and all(map(is_bot, match.bots)):
        yield from ({trial: match.play(trial)} for trial in trials)
        return
    doing = f"playing {' against '.join(match.names)}"
    user_files = partial(files_of, match.bots)
    with executor(workers, scheduler, processes=True, doing=doing, user_files=user_files) as pool:
        yield from dispatch(pool.submit, match, trials, pool.workers)


def dispatch(
    submit: Callable[..., Future[Any]], match: Match, trials: Iterable[Trial], workers: Callable[[], int]
) -> Iterator[Results]:
    """Keep every worker two batches ahead. Quick trials go in large batches, and slow ones singly."""
    waiting, sizes = iter(trials), {"deal": 1, "game": 1}
    running: dict[Future[tuple[Results, float]], Trial] = {}
    while True:
        room = 2 * workers()
        while len(running) < room and (first := next(waiting, None)):
            batch = [first, *islice(waiting, sizes[first.kind] - 1)]
            # Games follow deals, and must not be handed out by the deals' measure.
            parts = [
                [t for t in batch if t.kind == first.kind],
                *([t] for t in batch if t.kind != first.kind),
            ]
            running |= {submit(_play_batch, match, part): part[0] for part in parts}
        if not running:
            return
        # Windows cannot interrupt a wait that has no timeout.
        done, _ = wait(running, timeout=1, return_when=FIRST_COMPLETED)
        # What was finished is kept before a failure is told, and the earliest failure is the one told.
        for future in sorted(done, key=lambda future: (future.exception() is not None, running[future])):
            del running[future]
            outcomes, each = future.result()
            kind = next(iter(outcomes)).kind
            sizes[kind] = max(1, min(2 * sizes[kind], int(_BATCH_SECONDS / max(each, 1e-4))))
            yield outcomes
