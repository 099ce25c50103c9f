"""SQLite on a thread of its own: opening, migrating, and committing many writes at a time."""

import asyncio
import logging
import queue
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from anyio import CapacityLimiter, to_thread

from bowers.app.protocol.limits import DEFAULT_LIMITS
from bowers.app.protocol.refusal import Refusal
from bowers.hosts.server.errors import CannotServe

log = logging.getLogger(__name__)

T = TypeVar("T")

APPLICATION_ID = int.from_bytes(b"Bowr")

Write = tuple[str, tuple[Any, ...]]


def execute_all(db: sqlite3.Connection, writes: Iterable[Write]) -> None:
    for statement, values in writes:
        db.execute(statement, values)


def damage(file: Path | str, cause: object) -> str:
    return (
        f"{file} is damaged ({cause}). Stop the server, run bowers restore on the latest backup, "
        "with the same --data folder, and start again."
    )


def is_damage(error: BaseException) -> bool:
    """SQLITE_ERROR is what a sound query gets when a table has gone."""
    return _kind(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class _Job(NamedTuple):
    work: Callable[[sqlite3.Connection], Any]
    done: asyncio.Future[Any]


def _connect(path: Path, lock_seconds: float = DEFAULT_LIMITS.lock_seconds) -> sqlite3.Connection:
    # The file holds the secrets of games in play. SQLite gives its -wal file the same permissions.
    path.touch(mode=0o600)
    return sqlite3.connect(path, timeout=lock_seconds, isolation_level=None, check_same_thread=False)


def _migrate(connection: sqlite3.Connection, path: Path, migrations: Sequence[str]) -> None:
    """Bring the schema up to date, all the way or not at all, keeping a copy of an older database."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (owner,) = connection.execute("PRAGMA application_id").fetchone()
    if owner != APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise CannotServe(f"{path} is not a Bowers database.")
    if version > len(migrations):
        raise CannotServe(f"{path} was written by a newer Bowers. Upgrade, or choose another --data folder.")
    if 0 < version < len(migrations):
        with closing(_connect(path.with_name(f"{path.name}.v{version}"))) as copy:
            connection.backup(copy)
    # Written even if nothing changes: SQLite opens a read-only file without a word, and this finds it out.
    stamp = f"PRAGMA user_version = {len(migrations)}; PRAGMA application_id = {APPLICATION_ID}"
    # Each on a line of its own, in case one ends in a comment.
    connection.executescript("\n;".join(["BEGIN IMMEDIATE", *migrations[version:], stamp, "COMMIT"]))


class Database:
    """Runs work in order, in transactions that are on disk before their callers go on.

    Work that queues up during one sync to disk shares the next, so a slow disk costs time but not throughput.
    """

    def __init__(
        self, path: Path, migrations: Sequence[str], lock_seconds: float = DEFAULT_LIMITS.lock_seconds
    ) -> None:
        self._path = path
        self._lock_seconds = lock_seconds
        self._damage: str | None = None
        self._refusing: Refusal | None = None
        self._inspection: asyncio.Task[None] | None = None
        self._inspector = CapacityLimiter(1)
        self._next_inspection = 0.0
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        try:
            self._connection = _connect(path, lock_seconds)
        except (OSError, sqlite3.Error) as error:
            raise CannotServe(f"Cannot open {path}: {error}.") from None
        try:
            _migrate(self._connection, path, migrations)
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
                self._connection.execute(f"PRAGMA {pragma}")
            self._wait_for_locks(0)
        except BaseException as error:
            self._connection.close()
            if _kind(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise CannotServe(damage(path, error)) from None
            if isinstance(error, OSError | sqlite3.Error):
                raise CannotServe(f"Cannot open {path}: {error}.") from None
            raise
        # A damaged row then fails alone, when it is parsed.
        self._connection.text_factory = lambda data: data.decode(errors="replace")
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
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                raise self.damaged(error) from None
            if not isinstance(error, sqlite3.OperationalError):
                raise
            log.error("The database refused a change: %s", error)
            cause = (
                "Another program is writing to its database" if _is_busy(error) else "Its disk may be full"
            )
            reason = f"The server could not save that, so nothing has changed ({error}). {cause}."
            self._refusing = Refusal("storage", reason)
            raise Refusal("storage", reason) from None

    async def write(self, *writes: Write) -> None:
        await self.run(lambda db: execute_all(db, writes))

    async def rows(self, query: str, *values: Any) -> list[Any]:
        return await self.run(lambda db: db.execute(query, values).fetchall())

    def damaged(self, cause: object) -> Refusal:
        """Remembers that the file is damaged. Only the log says where it is."""
        if self._damage is None:
            log.error("%s", damage(self._path, cause))
            self._damage = str(cause)
        return Refusal("damaged", f"The server's database {damage(self._path.name, self._damage)}")

    async def problem(self) -> Refusal | None:
        """Why the database cannot be relied on, if it cannot."""
        if time.monotonic() >= self._next_inspection and (not self._inspection or self._inspection.done()):
            self._inspection = asyncio.create_task(self._inspect())
        if self._inspection:
            await asyncio.wait([self._inspection], timeout=1)
        if self._refusing:
            with suppress(Refusal):
                await self.run(lambda db: db.execute(f"PRAGMA application_id = {APPLICATION_ID}"))
                self._refusing = None
        return self.damaged(self._damage) if self._damage else self._refusing

    async def _inspect(self) -> None:
        def inspect() -> str | None:
            began = time.monotonic()
            cause = _inspect(self._path)
            # It reads the whole file, so a large one is read seldom.
            taken = time.monotonic() - began
            self._next_inspection = began + 50 * taken if taken > 0.1 else 0
            return cause

        if cause := await to_thread.run_sync(inspect, limiter=self._inspector, abandon_on_cancel=True):
            self.damaged(cause)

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
        if len(jobs) > 1 and not isinstance(results := self._attempt(jobs, "DEFERRED"), Exception):
            return results
        # They share one wait for another program's lock, or the last of a hundred would wait minutes.
        deadline = time.monotonic() + self._lock_seconds
        return [self._commit_alone(job, deadline) for job in jobs]

    def _commit_alone(self, job: _Job, deadline: float) -> Any:
        # Deferred at first, so that a job which only reads needs no lock.
        results = self._attempt([job], "DEFERRED")
        if _is_busy(results):
            # SQLite never waits for a transaction that has read and then turns to writing.
            self._wait_for_locks(deadline - time.monotonic())
            results = self._attempt([job], "IMMEDIATE")
            self._wait_for_locks(0)
        return results if isinstance(results, Exception) else results[0]

    def _attempt(self, jobs: list[_Job], kind: str) -> list[Any] | Exception:
        try:
            self._connection.execute(f"BEGIN {kind}")
            results = [job.work(self._connection) for job in jobs]
            self._connection.execute("COMMIT")
        except Exception as error:
            with suppress(sqlite3.Error):
                self._connection.rollback()
            return error
        return results

    def _wait_for_locks(self, seconds: float) -> None:
        self._connection.execute(f"PRAGMA busy_timeout = {max(0, round(1000 * seconds))}")


def _inspect(path: Path) -> str | None:
    """What is wrong with the file. A connection of its own reads the disk, and holds up no move."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as connection:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        return str(error) if is_damage(error) else None if path.exists() else "the file has gone"
    return None if verdict == "ok" else str(verdict).splitlines()[-1]


def _kind(outcome: object) -> int:
    # The low byte is the kind of error, and the rest its detail.
    return (getattr(outcome, "sqlite_errorcode", None) or 0) & 0xFF


def _is_busy(outcome: object) -> bool:
    return _kind(outcome) == sqlite3.SQLITE_BUSY


def _settle(jobs: list[_Job], outcomes: list[Any]) -> None:
    for job, outcome in zip(jobs, outcomes, strict=True):
        if job.done.cancelled():
            continue
        if isinstance(outcome, Exception):
            job.done.set_exception(outcome)
        else:
            job.done.set_result(outcome)
