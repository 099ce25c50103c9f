"""Where shares of work are done: on this machine's cores, or on a Dask cluster."""

from __future__ import annotations

import contextlib
import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from bowers.core.errors import BadOptions, BowersError
from bowers.core.words import quoted
from bowers.study.arena.cluster import connected
from bowers.study.arena.entrants import described
from bowers.study.arena.workers import WorkersLost, cores
from bowers.study.ecarte.lessons import Mapper

_PATIENCE = 30


@contextlib.contextmanager
def crew(workers: int | None = None, scheduler: str | None = None) -> Iterator[Mapper]:
    if workers and scheduler is not None:
        raise BadOptions("Give --workers or --scheduler, not both: a cluster has its own workers.")
    if scheduler is None:
        # Compiled code lets go of Python's lock, so threads are enough, and share the tables.
        pool = ThreadPoolExecutor(workers or cores())
        try:
            yield pool.map
        finally:
            pool.shutdown(cancel_futures=True)
        return
    with connected(scheduler) as client, warnings.catch_warnings():
        # The tables change every round, so there is nothing to gain by scattering them first.
        warnings.filterwarnings("ignore", "Sending large graph")
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise WorkersLost(f"The scheduler at {quoted(scheduler)} has no workers.") from None
        try:
            yield client.get_executor(pure=False).map
        except BowersError:
            raise
        except Exception as error:
            raise WorkersLost(
                f"The cluster failed with {described(error)}. Run the same command again to go on."
            ) from error
