"""The other servers that share a PostgreSQL database. They meet only by its locks and notifications."""

import asyncio
import hashlib
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress

import psycopg
from pydantic import TypeAdapter

from bowers.app.protocol.limits import Limits
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.peers import Peers, Topic, Visitor
from bowers.hosts.server.storage.database import LEASE, Database, Lease
from bowers.hosts.server.storage.postgres import CHANNEL, Postgres
from bowers.hosts.server.storage.transaction import Transaction

_VISITORS = TypeAdapter(list[Visitor])
_BEAT_SECONDS, _LOCK_POLL_SECONDS = 0.5, 0.02
_SWEEP = "DELETE FROM presence WHERE server IN :dead RETURNING code"
# Only if it is held, since whoever gave up waiting for it may or may not have been given it.
_UNLOCK = """
    SELECT pg_advisory_unlock(:key) FROM pg_locks
    WHERE locktype = 'advisory' AND pid = pg_backend_pid() AND objsubid = 1
    AND (CAST(classid AS bigint) << 32) | CAST(objid AS bigint) = :key
"""
_DEAD = """
    SELECT DISTINCT server FROM presence
    WHERE server NOT IN (SELECT application_name FROM pg_stat_activity WHERE application_name IS NOT NULL)
"""


class PostgresPeers(Peers):
    are_possible = True

    def __init__(self, database: Database, backend: Postgres, limits: Limits) -> None:
        super().__init__()
        self._database, self._backend, self._limits = database, backend, limits
        self.server = backend.server
        self._here: dict[str, Sequence[Visitor]] = {}
        self._unannounced: set[str] = set()
        self._news = asyncio.Event()

    @asynccontextmanager
    async def lock(self, name: str) -> AsyncIterator[None]:
        key, database = (
            int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True),
            self._database,
        )

        def take(db: Transaction) -> Lease | None:
            return (
                Lease(database.session) if db.row("SELECT pg_try_advisory_lock(:key)", key=key)[0] else None
            )

        def release(db: Transaction) -> None:
            db.execute(_UNLOCK, key=key)

        async with super().lock(name):
            try:
                # It is only ever tried, since every table's moves share the connection.
                async with asyncio.timeout(self._limits.peer_lock_seconds):
                    while not (lease := await database.run(take, once=True)):  # noqa: ASYNC110
                        await asyncio.sleep(_LOCK_POLL_SECONDS)
                outer = LEASE.get()
                token = LEASE.set(outer if outer and outer.is_held else lease)
                try:
                    yield
                finally:
                    lease.is_held = False
                    LEASE.reset(token)
            except TimeoutError:
                raise Refusal("full", "Another server is busy with that. Try again.") from None
            finally:
                with suppress(Refusal):  # If the session has gone, so has the lock.
                    await database.run(release, once=True)

    async def visitors(self, code: str) -> list[Visitor]:
        query = "SELECT visitors FROM presence WHERE code = :code AND server != :server"
        rows = await self._database.rows(query, code=code, server=self.server)
        return [visitor for (text,) in rows for visitor in _VISITORS.validate_json(text)]

    def announce(self, code: str, visitors: Sequence[Visitor]) -> None:
        if visitors != self._here.get(code, []):
            self._here[code] = visitors
            self._unannounced.add(code)
            self._news.set()

    async def tell(self, topic: Topic, subject: str) -> None:
        await self._database.run(lambda db: db.notify(topic, subject))

    async def attend(self, hear: Callable[[str, str], None]) -> None:
        loop, stop = asyncio.get_running_loop(), threading.Event()

        def heard(topics: list[str]) -> None:
            for topic in topics:
                kind, _, subject = topic.partition(":")
                hear(kind, subject)

        def relay(topics: list[str]) -> None:
            loop.call_soon_threadsafe(heard, topics)

        threading.Thread(target=self._listen, args=(relay, stop), name="listener", daemon=True).start()
        try:
            await self._beat(heard)
        finally:
            stop.set()

    def _listen(self, relay: Callable[[list[str]], None], stop: threading.Event) -> None:
        while not stop.is_set():
            # RuntimeError: the loop has closed.
            with (
                suppress(psycopg.Error, RuntimeError),
                self._backend.raw_connection("bowers-listener") as connection,
            ):
                connection.execute(f"LISTEN {CHANNEL}")
                relay(["all:"])  # Whatever was said while nobody listened.
                while not stop.is_set():
                    for notification in connection.notifies(timeout=_BEAT_SECONDS):
                        sender, *topics = notification.payload.split()
                        if sender != self.server:
                            relay(topics)
            stop.wait(_BEAT_SECONDS)

    async def _beat(self, heard: Callable[[list[str]], None]) -> None:
        """It runs on the event loop, so that a server whose loop has stalled is taken for dead."""
        session, loop, swept_at = self._database.session, asyncio.get_running_loop(), 0.0
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), _BEAT_SECONDS)
            self._news.clear()
            with suppress(Refusal):
                if loop.time() - swept_at >= _BEAT_SECONDS:
                    swept_at = loop.time()
                    heard([f"table:{code}" for code in await self._database.run(_sweep)])
                if session != (now := self._database.session):
                    self._unannounced |= self._here.keys()  # The others may have swept it away.
                    heard(["all:"])  # A write of its own may have been committed unknown to it.
                    session = now
                await self._announce()

    async def _announce(self) -> None:
        news = {code: self._here[code] for code in self._unannounced}

        def work(db: Transaction) -> None:
            for code, visitors in news.items():
                row = {"code": code, "server": self.server}
                if visitors:
                    db.put(
                        "presence", "code, server", **row, visitors=_VISITORS.dump_json([*visitors]).decode()
                    )
                else:
                    db.execute("DELETE FROM presence WHERE code = :code AND server = :server", **row)
                db.notify("table", code)

        if news:
            await self._database.run(work)
        for code, visitors in news.items():
            if self._here[code] is visitors:
                self._unannounced.discard(code)
                if not visitors:
                    del self._here[code]


def _sweep(db: Transaction) -> list[str]:
    """Takes away the visitors of servers that have died. Gives their tables."""
    dead = [server for (server,) in db.rows(_DEAD)]
    codes = [code for (code,) in db.rows(_SWEEP, dead=dead)] if dead else []
    for code in codes:
        db.notify("table", code)
    return codes
