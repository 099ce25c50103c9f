"""Playing a match on a Dask cluster."""

import logging
import re
from collections.abc import Iterable
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any

from bowers.core.errors import BadOptions, BowersError
from bowers.core.words import quoted
from bowers.study.arena.entrants import described, source_of
from bowers.study.arena.match import Match, Trial
from bowers.study.arena.workers import Batches, WorkersLost, share_out

_ADDRESS = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[\da-fA-F:]+\]):(?P<port>\d{1,5})", re.ASCII)
_PATIENCE = 10
"""Seconds to wait for the scheduler."""


def play_on_cluster(match: Match, trials: Iterable[Trial], address: str) -> Batches:
    """The scheduler gives a lost worker's trials to another, and they come out the same."""
    with connected(address) as client:
        try:
            client.wait_for_workers(1, timeout=3 * _PATIENCE)
        except TimeoutError:
            raise WorkersLost(f"The scheduler at {quoted(address)} has no workers.") from None
        try:
            for name in match.bots:
                if (source := source_of(name)) and source.parent.resolve() == Path.cwd().resolve():
                    client.upload_file(str(source))
            yield from share_out(
                client.get_executor(pure=False), match, trials, lambda: sum(client.nthreads().values()) or 1
            )
        except BowersError:
            raise
        except CancelledError:
            raise WorkersLost("The scheduler has gone. Run the same command again to go on.") from None
        except Exception as error:
            raise WorkersLost(
                f"The cluster failed with {described(error)}. Run the same command again to go on."
            ) from error


def connected(address: str) -> Any:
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
        return connect(address, timeout=_PATIENCE, set_as_default=False)
    except OSError:
        raise WorkersLost(f"No Dask scheduler answers at {quoted(address)}.") from None
