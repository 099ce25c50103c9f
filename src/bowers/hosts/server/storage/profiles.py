"""Where the server keeps each player's journal, finds his games, and hands a journal to another device."""

import asyncio
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

from bowers.app.practice.profile import GAMES_KEPT, Finished
from bowers.app.protocol.limits import Limits
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.allowance import Allowance
from bowers.app.rooms.rate_limits import buckets
from bowers.app.rooms.registry import RoomRegistry
from bowers.hosts.server.storage.database import Database
from bowers.hosts.server.storage.rooms import SqlRooms

_KEYS_KEPT = 10_000
_ROW_BYTES = 300
"""Counted for a new journal besides its length, which bounds the number of small ones."""


def _stored(db: sqlite3.Connection, holder: str) -> str | None:
    row = db.execute("SELECT journal FROM journals WHERE holder = ?", (holder,)).fetchone()
    return None if row is None else str(row[0])


class SqlProfiles:
    """Everyone's, and what each address has left to read and to store."""

    def __init__(self, database: Database, limits: Limits, allowance: Allowance) -> None:
        self.must_have_space = allowance.must_have_space
        self.database, self.largest = database, limits.journal_bytes
        self.reading, self.growth = buckets(limits.journal_reading), buckets(limits.journal_growth)
        self.one_at_a_time = asyncio.Lock()
        """Or a burst of requests would all be read before any was charged."""


class MeteredShelf:
    """The `Shelf` of practice, for one address."""

    def __init__(self, journals: SqlProfiles, address: str) -> None:
        self._journals = journals
        self._reading, self._growth = journals.reading(address), journals.growth(address)

    async def get(self, holder: str) -> str | None:
        journals = self._journals
        async with journals.one_at_a_time:
            if self._reading.left() < journals.largest:
                raise Refusal("too_fast", "Too many requests have come from your address. Wait a moment.")
            text = await journals.database.run(lambda db: _stored(db, holder))
            self._reading.take(len(text or ""))
        return text

    async def put(self, holder: str, text: str, before: str | None) -> bool:
        size = len(text.encode())
        growth = size + _ROW_BYTES if before is None else size - len(before.encode())
        if growth > 0:
            self._spend(growth, size)

        def work(db: sqlite3.Connection) -> bool:
            if _stored(db, holder) != before:
                return False
            db.execute("INSERT OR REPLACE INTO journals VALUES (?, ?)", (holder, text))
            return True

        return await self._journals.database.run(work)

    def _spend(self, growth: int, size: int) -> None:
        if size > self._journals.largest:
            raise Refusal("too_large", f"My play can hold at most {self._journals.largest:,} bytes.")
        self._journals.must_have_space()
        if not self._growth.take(growth):
            raise Refusal("too_fast", "Your address has stored all that it may today. Try again tomorrow.")


class PlayedTables:
    """The `Tables` of practice."""

    def __init__(self, store: SqlRooms, room_registry: RoomRegistry) -> None:
        self._store, self._room_registry = store, room_registry

    async def finished(self, holder: str) -> list[Finished]:
        return await self._store.finished_by(holder, GAMES_KEPT)

    async def record(self, holder: str, code: str) -> str | None:
        try:
            async with self._room_registry.visit(code, holder) as room:
                whole = room.status == "over" and not room.settings.origin
                return await room.public_record(holder) if whole else None
        except Refusal as refusal:
            if refusal.code in ("not_found", "forbidden", "damaged"):
                return None
            raise


class MoveKeys:
    """Each works once. They lapse in minutes, so they need not outlast the server."""

    def __init__(self, seconds: int) -> None:
        self._seconds = seconds
        self._keys: dict[str, tuple[str, float]] = {}

    def make(self, holder: str) -> str:
        if len(self._keys) >= _KEYS_KEPT:
            del self._keys[next(iter(self._keys))]
        key = secrets.token_urlsafe(16)
        self._keys[key] = holder, time.monotonic() + self._seconds
        return key

    @contextmanager
    def using(self, key: str) -> Iterator[str]:
        """Whose it is. If the move fails, the key is still good."""
        holder, lapses = self._keys.pop(key, ("", 0))
        if not holder or time.monotonic() > lapses:
            raise Refusal("not_found", "That link is used, or has lapsed. Make another on the old device.")
        try:
            yield holder
        except Refusal:
            self._keys[key] = holder, lapses
            raise
