"""SQLite on a thread of its own: opening, migrating, and committing many writes at a time."""

import asyncio
import logging
import queue
import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from bowers.server import limits
from bowers.server.refusal import CannotServe, Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

_APPLICATION_ID = int.from_bytes(b"Bowr")


class _Job(NamedTuple):
    work: Callable[[sqlite3.Connection], Any]
    done: asyncio.Future[Any]


def _connect(path: Path) -> sqlite3.Connection:
    # The file holds the secrets of games in play. SQLite gives its -wal file the same permissions.
    path.touch(mode=0o600)
    return sqlite3.connect(path, timeout=limits.LOCK_SECONDS, isolation_level=None, check_same_thread=False)


def _migrate(connection: sqlite3.Connection, path: Path, migrations: Sequence[str]) -> None:
    """Bring the schema up to date, all the way or not at all, keeping a copy of an older database."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (owner,) = connection.execute("PRAGMA application_id").fetchone()
    if owner != _APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise CannotServe(f"{path} is not a Bowers database.")
    if version > len(migrations):
        raise CannotServe(f"{path} was written by a newer Bowers. Upgrade, or choose another --data folder.")
    if 0 < version < len(migrations):
        with closing(_connect(path.with_name(f"{path.name}.v{version}"))) as copy:
            connection.backup(copy)
    # Written even if nothing changes: SQLite opens a read-only file without a word, and this finds it out.
    stamp = f"PRAGMA user_version = {len(migrations)}; PRAGMA application_id = {_APPLICATION_ID}"
    # Each on a line of its own, in case one ends in a comment.
    connection.executescript("\n;".join(["BEGIN", *migrations[version:], stamp, "COMMIT"]))


class Database:
    """Runs work in order, in transactions that are on disk before their callers go on.

    Work that queues up during one sync to disk shares the next, so a slow disk costs time but not throughput.
    """

    def __init__(self, path: Path, migrations: Sequence[str]) -> None:
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        try:
            self._connection = _connect(path)
        except (OSError, sqlite3.Error) as error:
            raise CannotServe(f"Cannot open {path}: {error}.") from None
        try:
            _migrate(self._connection, path, migrations)
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
                self._connection.execute(f"PRAGMA {pragma}")
        except BaseException as error:
            self._connection.close()
            if isinstance(error, OSError | sqlite3.Error):
                raise CannotServe(f"Cannot open {path}: {error}.") from None
            raise
        self._thread = threading.Thread(target=self._serve, name="database", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()
        self._connection.close()

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put(_Job(work, done))
        try:
            return await done
        except sqlite3.OperationalError as error:
            log.error("The database refused a change: %s", error)
            cause = (
                "Another program is writing to its database" if _is_busy(error) else "Its disk may be full"
            )
            reason = f"The server could not save that, so nothing has changed ({error}). {cause}."
            raise Refusal("storage", reason) from None

    def _serve(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            while not self._jobs.empty():
                waiting.append(self._jobs.get())
            if jobs := [job for job in waiting if job]:
                outcomes = self._commit(jobs)
                with suppress(RuntimeError):  # the loop has closed, and nobody is waiting
                    jobs[0].done.get_loop().call_soon_threadsafe(_settle, jobs, outcomes)
            if len(jobs) < len(waiting):
                return

    def _commit(self, jobs: list[_Job]) -> list[Any]:
        """Each job's result or exception. When a shared transaction fails, each job gets one of its own."""
        try:
            self._connection.execute("BEGIN")
            results = [job.work(self._connection) for job in jobs]
            self._connection.execute("COMMIT")
        except Exception as error:
            with suppress(sqlite3.Error):
                self._connection.rollback()
            return [error] if len(jobs) == 1 else self._commit_singly(jobs)
        return results

    def _commit_singly(self, jobs: list[_Job]) -> list[Any]:
        """They share one wait for another program's lock, or the last of a hundred would wait minutes."""
        outcomes = []
        for job in jobs:
            outcomes += self._commit([job])
            if _is_busy(outcomes[-1]):
                self._connection.execute("PRAGMA busy_timeout = 0")
        self._connection.execute(f"PRAGMA busy_timeout = {round(1000 * limits.LOCK_SECONDS)}")
        return outcomes


def _is_busy(outcome: object) -> bool:
    # The low byte is the kind of error, and the rest its detail.
    return getattr(outcome, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def _settle(jobs: list[_Job], outcomes: list[Any]) -> None:
    for job, outcome in zip(jobs, outcomes, strict=True):
        if job.done.cancelled():
            continue
        if isinstance(outcome, Exception):
            job.done.set_exception(outcome)
        else:
            job.done.set_result(outcome)
