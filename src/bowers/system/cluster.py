"""Working on a Dask cluster."""

import logging
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from bowers.core.errors import BadOptions, BowersError
from bowers.core.words import quoted
from bowers.system.code_hash import code_hash

T = TypeVar("T")

UserFiles: TypeAlias = Callable[[], list[Path]]
"""Finds the user's own code and networks that the work needs. It is called here, and again on each worker."""

_ADDRESS = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[\da-fA-F:]+\]):(?P<port>\d{1,5})", re.ASCII)
_TIMEOUT = 10
"""Seconds to wait for the scheduler."""


class WorkersLost(BowersError):
    """The work cannot go on, for want of anywhere to do it."""


class Cluster:
    """Dask compares only its own libraries, and workers may join at any time, so each task checks ours."""

    def __init__(self, client: Any, user_files: UserFiles) -> None:
        for source in user_files():
            if source.suffix == ".py" and source.parent.resolve() == Path.cwd().resolve():
                client.upload_file(str(source))
        self._client = client
        self._executor = client.get_executor(pure=False)
        self._checked = partial(_checked, user_files, code_hash(user_files()))

    def submit(self, work: Callable[..., T], *arguments: Any) -> Future[T]:
        future: Future[T] = self._executor.submit(partial(self._checked, work), *arguments)
        return future

    def map(self, work: Callable[..., T], *arguments: Iterable[Any]) -> Iterator[T]:
        results: Iterator[T] = self._executor.map(partial(self._checked, work), *arguments)
        return results

    def workers(self) -> int:
        """Waits a while if there are none, since a bot that ends its process takes worker after worker."""
        if threads := sum(self._client.nthreads().values()):
            return int(threads)
        try:
            self._client.wait_for_workers(1, timeout=3 * _TIMEOUT)
        except TimeoutError:
            raise WorkersLost("Every worker has died or left. Run the same command again to go on.") from None
        return 1


def _checked(user_files: UserFiles, expected: str, work: Callable[..., T], *arguments: Any) -> T:
    try:
        found = code_hash(user_files())
    except BowersError as error:
        raise WorkersLost(f"A worker cannot load the bot. {error}") from None
    if found != expected:
        raise WorkersLost(
            "A worker has another version of Bowers, or of a bot. Install this one there, and restart it."
        )
    return work(*arguments)


@contextmanager
def cluster_at(address: str, user_files: UserFiles) -> Iterator[Cluster]:
    """A lost worker's tasks go to another. Whatever else goes wrong is told in a line."""
    with _connected(address) as client, warnings.catch_warnings():
        # A trainer's tables change every round, so there is nothing to gain by scattering them first.
        warnings.filterwarnings("ignore", "Sending large graph")
        try:
            client.wait_for_workers(1, timeout=3 * _TIMEOUT)
        except TimeoutError:
            raise WorkersLost(f"The scheduler at {quoted(address)} has no workers.") from None
        try:
            yield Cluster(client, user_files)
        except BowersError:
            raise
        except CancelledError:
            raise WorkersLost(
                "The scheduler has gone, or has cancelled the work. Run the same command again to go on."
            ) from None
        except Exception as error:
            cause = f"{type(error).__name__}: {quoted(str(error), 200)}"
            raise WorkersLost(
                f"The cluster failed with {cause}. Run the same command again to go on."
            ) from error


def _connected(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise BadOptions(
            '--scheduler needs Dask. In a clone of Bowers, run: pip install ".[cluster]"'
        ) from None
    # Dask's client hangs on its way out if it is made with a bad address.
    found = _ADDRESS.fullmatch(address)
    if not found or int(found["port"]) > 65535:
        raise BadOptions(f"{quoted(address)} is not an address such as tcp://127.0.0.1:8786.")
    # It also logs a traceback for each failure that is told here in a line.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    connect: Any = distributed.Client
    try:
        return connect(address, timeout=_TIMEOUT, set_as_default=False)
    except OSError:
        raise WorkersLost(f"No Dask scheduler answers at {quoted(address)}.") from None
