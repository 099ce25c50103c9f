"""The one executor for parallel work: threads or processes on this machine, or a Dask cluster."""

import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager
from itertools import islice
from typing import Any, Protocol, TypeAlias, TypeVar

from loky import cpu_count

from bowers.core.errors import BadOptions
from bowers.system.cluster import UserFiles, WorkersLost, cluster_at
from bowers.system.processes import CONTEXT

T = TypeVar("T")

Mapper: TypeAlias = Callable[..., Iterator[Any]]
"""`map`, or an executor's."""

_MOST_PROCESSES = 61 if sys.platform == "win32" else 512


class Executor(Protocol):
    def submit(self, work: Callable[..., T], /, *arguments: Any) -> Future[T]: ...

    def map(self, work: Callable[..., T], /, *arguments: Iterable[Any]) -> Iterator[T]: ...

    def workers(self) -> int:
        """How many tasks can run at once. A cluster's answer changes as workers come and go."""


def executor(
    workers: int | None = None,
    scheduler: str | None = None,
    *,
    processes: bool = False,
    doing: str = "training",
    user_files: UserFiles = list,
) -> AbstractContextManager[Executor]:
    """The cluster at `scheduler`, or else so many local workers, by default one for each core.

    These are threads, which share their arrays and do for short compiled tasks. Ask for `processes` if the
    work is in Python, or too long to wait for after Ctrl-C.
    """
    refuse_both(workers, scheduler)
    if scheduler is not None:
        return cluster_at(scheduler, user_files)
    if processes:
        death = f"A worker process died while {doing}"
        return process_pool(workers or cpu_count(), death, " Run the same command again to go on.")
    return _thread_pool(workers or cpu_count())


def in_order(
    work: Callable[[Any], T],
    tasks: Iterable[Any],
    workers: int | None,
    scheduler: str | None,
    *,
    processes: bool,
    doing: str,
    user_files: UserFiles = list,
) -> Generator[T, None, None]:
    """Each task's result. Unlike `map`, it keeps only two tasks ahead of each worker, however many remain."""
    if scheduler is None and (workers or cpu_count()) == 1:
        yield from map(work, tasks)
        return
    with executor(workers, scheduler, processes=processes, doing=doing, user_files=user_files) as pool:
        waiting, running = iter(tasks), deque[Future[T]]()
        while True:
            room = max(2 * pool.workers() - len(running), 0)
            running.extend(pool.submit(work, task) for task in islice(waiting, room))
            if not running:
                return
            # Windows cannot interrupt a wait that has no timeout.
            if wait([running[0]], timeout=1).done:
                yield running.popleft().result()


def refuse_both(workers: int | None, scheduler: str | None) -> None:
    if workers and scheduler is not None:
        raise BadOptions("Give --workers or --scheduler, not both: a cluster has its own workers.")


class _Sized:
    _max_workers: int

    def workers(self) -> int:
        return self._max_workers


class _ThreadPool(_Sized, ThreadPoolExecutor):
    pass


class _ProcessPool(_Sized, ProcessPoolExecutor):
    """Not Pebble's, which waits for ever on a worker that exits with status 0, as a user's bot can."""


@contextmanager
def _thread_pool(workers: int) -> Iterator[Executor]:
    pool = _ThreadPool(workers)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def process_pool(workers: int, death: str, advice: str = "") -> Iterator[Executor]:
    """If a process dies, `death` and `advice` stand on either side of the cause."""
    pool = _ProcessPool(min(workers, _MOST_PROCESSES), CONTEXT, initializer=_redirect_output)
    children = pool._processes.values()  # It fills as they start. There is no public way before Python 3.14.
    try:
        yield pool
    except BrokenProcessPool:
        pool.shutdown()
        raise WorkersLost(f"{death}: {_cause(child.exitcode for child in children)}.{advice}") from None
    finally:
        # The pool would wait for the work in hand, and a whole game can take minutes.
        for child in list(children):
            child.kill()
        pool.shutdown()


def _cause(exit_codes: Iterable[int | None]) -> str:
    """How the first to die ended. The pool has sent SIGTERM to the rest."""
    terminated = -signal.SIGTERM
    code = next((code for code in exit_codes if code is not None and code != terminated), terminated)
    if code >= 0:
        return f"it exited with status {code}"
    return f"it was killed by signal {-code} ({signal.strsignal(-code)})"


def _redirect_output() -> None:
    sys.stdout = sys.stderr  # What a bot prints must not get into the report.
