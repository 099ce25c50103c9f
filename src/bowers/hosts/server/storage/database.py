"""The database on a thread of its own, committing many writes at a time."""

import asyncio
import logging
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from anyio import CapacityLimiter, to_thread
from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from bowers.app.protocol.limits import DEFAULT_LIMITS, Limits
from bowers.app.protocol.refusal import Refusal
from bowers.hosts.server.storage.backend import Backend
from bowers.hosts.server.storage.schema import SCHEMA, Schema
from bowers.hosts.server.storage.sqlite import FILE_NAME, Sqlite, cause_of, damaged
from bowers.hosts.server.storage.transaction import Transaction
from bowers.system.extras import require

log = logging.getLogger(__name__)

T = TypeVar("T")

_RETRIES = 3
_BUSY_SECONDS = 0.005
"""The least time between commits while work comes from several at once. Fewer, larger ones cost less."""


@dataclass
class Lease:
    """A lock that the database holds for one session. Work done under it must not outlive that."""

    session: int
    is_held: bool = True


LEASE: ContextVar[Lease | None] = ContextVar("lease", default=None)


class _Job(NamedTuple):
    work: Callable[[Transaction], Any]
    done: asyncio.Future[Any]
    lease: Lease | None
    once: bool


def backend_for(folder: Path, url: str | None = None, limits: Limits = DEFAULT_LIMITS) -> Backend:
    if url is None:
        return Sqlite(folder / FILE_NAME, limits.lock_seconds)
    require("psycopg", "postgres")
    from bowers.hosts.server.storage.postgres import Postgres

    return Postgres(url, limits)


class Database:
    """Runs work in order, in transactions that are on disk before their callers go on.

    Work that queues up during one sync to disk shares the next, so a slow disk costs time but not throughput.
    """

    def __init__(
        self, backend: Backend, schema: Schema = SCHEMA, lock_seconds: float = DEFAULT_LIMITS.lock_seconds
    ) -> None:
        self.backend = backend
        self.session = 0
        """How many connections have been lost."""
        self._lock_seconds = lock_seconds
        self._damage: str | None = None
        self._refusing: Refusal | None = None
        self._inspection: asyncio.Task[None] | None = None
        self._inspector = CapacityLimiter(1)
        self._next_inspection = 0.0
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._connection: Connection | None = backend.open(schema)
        self._thread = threading.Thread(target=self._serve, name="database", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()
        self._disconnect()

    async def run(self, work: Callable[[Transaction], T], once: bool = False) -> T:
        """Work may be rolled back and run again, unless it is to run `once`."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put(_Job(work, done, LEASE.get(), once))
        try:
            return await done
        except SQLAlchemyError as error:
            match self.backend.trouble(error):
                case None:
                    raise
                case "damaged":
                    raise self.damaged(error) from None
                case "bad_value":
                    raise Refusal(
                        "bad_request", "That has a character or a number that cannot be stored."
                    ) from None
            refusal = Refusal("storage", self.backend.excuse(error))
            if str(refusal) != str(self._refusing):
                log.error("The database refused a change: %s", str(cause_of(error)).partition("\n")[0])
            self._refusing = refusal
            raise Refusal("storage", str(refusal)) from None

    async def rows(self, sql: str, /, **values: Any) -> list[Any]:
        return await self.run(lambda db: db.rows(sql, **values))

    async def row(self, sql: str, /, **values: Any) -> Any:
        return await self.run(lambda db: db.row(sql, **values))

    async def execute(self, sql: str, /, **values: Any) -> int:
        return await self.run(lambda db: db.execute(sql, **values))

    def is_damage(self, error: BaseException) -> bool:
        return self.backend.trouble(error) == "damaged"

    def damaged(self, cause: BaseException | str) -> Refusal:
        """Remembers that the file is damaged. Only the log says where it is."""
        if self._damage is None:
            self._damage = cause if isinstance(cause, str) else str(cause_of(cause))
            log.error("%s", damaged(self.backend.location, self._damage))
        return Refusal("damaged", f"The server's database {damaged(self.backend.name, self._damage)}")

    async def problem(self) -> Refusal | None:
        """Why the database cannot be relied on, if it cannot."""
        if time.monotonic() >= self._next_inspection and (not self._inspection or self._inspection.done()):
            self._inspection = asyncio.create_task(self._inspect())
        if self._inspection:
            await asyncio.wait([self._inspection], timeout=1)
        if self._refusing:
            with suppress(Refusal):
                await self.run(
                    lambda db: db.put("one_time_keys", "digest", digest="", owner="", lapses=time.time())
                )
                self._refusing = None
        return self.damaged(self._damage) if self._damage else self._refusing

    async def _inspect(self) -> None:
        def inspect() -> str | None:
            began = time.monotonic()
            cause = self.backend.damage()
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
            began = time.monotonic()
            if jobs := [job for job in waiting if job]:
                outcomes = self._commit(jobs)
                with suppress(RuntimeError):  # the loop has closed, and nobody is waiting
                    jobs[0].done.get_loop().call_soon_threadsafe(_settle, jobs, outcomes)
            if len(jobs) < len(waiting):
                return
            if len(jobs) > 2:
                time.sleep(max(0, began + _BUSY_SECONDS - time.monotonic()))

    def _commit(self, jobs: list[_Job]) -> list[Any]:
        """Each job's result or exception. When a shared transaction fails, each job gets one of its own."""
        outcomes: list[Any] = []
        if len(jobs) > 1 and not any(job.once for job in jobs):
            if not isinstance(results := self._attempt(jobs), Exception):
                return results
            # If the line broke they may have been committed, and must not be run again.
            outcomes = [results] * len(jobs) if self._connection is None else []
        # They share one wait for another program's lock, or the last of a hundred would wait minutes.
        deadline = time.monotonic() + self._lock_seconds
        for job in jobs[len(outcomes) :]:
            # Nor does each wait to find that the database has gone.
            is_down = outcomes and self._connection is None
            outcomes.append(outcomes[-1] if is_down else self._commit_alone(job, deadline))
        return outcomes

    def _commit_alone(self, job: _Job, deadline: float) -> Any:
        results = self._attempt([job])
        for retry in range(0 if job.once else _RETRIES):
            is_contended = isinstance(results, Exception) and self.backend.trouble(results) == "contended"
            if is_contended and (retry == 0 or time.monotonic() < deadline):
                results = self._attempt([job], wait=deadline - time.monotonic())
        return results if isinstance(results, Exception) else results[0]

    def _attempt(self, jobs: list[_Job], wait: float | None = None) -> list[Any] | Exception:
        try:
            connection = self._connection = self._connection or self.backend.connect()
            self.backend.begin(connection, wait)
            transaction = Transaction(connection)
            results = [self._work(job, transaction) for job in jobs]
            self.backend.commit(connection, transaction.topics)
        except Exception as error:
            self._roll_back()
            return error
        return results

    def _work(self, job: _Job, transaction: Transaction) -> Any:
        if job.lease and job.lease.is_held and job.lease.session != self.session:
            raise Refusal("storage", "The server lost its database for a moment. Try again.")
        return job.work(transaction)

    def _roll_back(self) -> None:
        if self._connection and not self._connection.invalidated:
            with suppress(SQLAlchemyError):
                self._connection.exec_driver_sql("ROLLBACK")
        if self._connection and self._connection.invalidated:
            self._disconnect()

    def _disconnect(self) -> None:
        if self._connection:
            with suppress(SQLAlchemyError):
                self._connection.close()
            self._connection, self.session = None, self.session + 1


def _settle(jobs: list[_Job], outcomes: list[Any]) -> None:
    for job, outcome in zip(jobs, outcomes, strict=True):
        if job.done.cancelled():
            continue
        if isinstance(outcome, Exception):
            job.done.set_exception(outcome)
        else:
            job.done.set_result(outcome)
