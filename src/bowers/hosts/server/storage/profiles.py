"""Where the server stores each player's profile, and finds his games."""

import asyncio

from bowers.app.practice.finished_games import FinishedGames
from bowers.app.practice.profile import MOST_GAMES, Finished
from bowers.app.protocol.limits import Limits
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.allowance import Allowance
from bowers.app.rooms.rate_limits import buckets
from bowers.app.rooms.registry import RoomRegistry
from bowers.hosts.server.storage.database import Database
from bowers.hosts.server.storage.game_lists import GameLists
from bowers.hosts.server.storage.transaction import Transaction

_ROW_BYTES = 300
"""Counted for a new profile besides its length, which bounds the number of small ones."""


def _stored(db: Transaction, person: str) -> str | None:
    row = db.row("SELECT journal FROM journals WHERE holder = :holder", holder=person)
    return None if row is None else str(row[0])


class SqlProfiles:
    """Everyone's, and what each address has left to read and to store."""

    def __init__(self, database: Database, limits: Limits, allowance: Allowance) -> None:
        self.must_have_space = allowance.must_have_space
        self.database, self.largest = database, limits.profile_bytes
        self.reading, self.growth = buckets(limits.profile_reading), buckets(limits.profile_growth)
        self.one_at_a_time = asyncio.Lock()
        """Or a burst of requests would all be read before any was charged."""


class MeteredProfiles:
    """A `ProfileRepository`, for one address."""

    def __init__(self, profiles: SqlProfiles, address: str) -> None:
        self._profiles = profiles
        self._reading, self._growth = profiles.reading(address), profiles.growth(address)

    async def get(self, person: str) -> str | None:
        profiles = self._profiles
        async with profiles.one_at_a_time:
            if self._reading.left() < profiles.largest:
                raise Refusal("too_fast", "Too many requests have come from your address. Wait a moment.")
            text = await profiles.database.run(lambda db: _stored(db, person))
            self._reading.take(len(text or ""))
        return text

    async def put(self, person: str, text: str, before: str | None) -> bool:
        size = len(text.encode())
        growth = size + _ROW_BYTES if before is None else size - len(before.encode())
        if growth > 0:
            self._spend(growth, size)

        def work(db: Transaction) -> bool:
            if _stored(db, person) != before:
                return False
            db.put("journals", "holder", holder=person, journal=text)
            return True

        return await self._profiles.database.run(work)

    def _spend(self, growth: int, size: int) -> None:
        if size > self._profiles.largest:
            raise Refusal("too_large", f"My play can hold at most {self._profiles.largest:,} bytes.")
        self._profiles.must_have_space()
        if not self._growth.take(growth):
            raise Refusal("too_fast", "Your address has stored all that it may today. Try again tomorrow.")


class SqlFinishedGames(FinishedGames):
    def __init__(self, store: GameLists, rooms: RoomRegistry) -> None:
        super().__init__(rooms)
        self._store = store

    async def finished(self, person: str) -> list[Finished]:
        return await self._store.finished_by(person, MOST_GAMES)
