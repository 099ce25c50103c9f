"""All the tables: opening new ones, fetching them from the store, and letting idle ones go."""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bowers.rooms import fairness
from bowers.rooms.rates import buckets
from bowers.rooms.room import Room
from bowers.rooms.services import Services
from bowers.rooms.settings import Settings
from bowers.wire.refusal import Refusal

# No 0, O, 1, I or L: codes are read aloud and copied by eye.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE = re.compile(f"[{_ALPHABET}]{{6}}")

NO_MORE_SOCKETS = "The server has all the connections it can take. Try again in a while."


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(6))


@dataclass
class _Place:
    room: asyncio.Task[Room | None]
    visitors: int = 0
    eviction: asyncio.TimerHandle | None = None


class Parlor:
    def __init__(self, services: Services, max_tables: int) -> None:
        self.services = services
        self.sockets = 0
        self._max_tables = max_tables
        self._places: dict[str, _Place] = {}
        self._new_tables = buckets(services.limits.new_tables)
        self._misses = buckets(services.limits.unknown_codes)

    @property
    def codes(self) -> list[str]:
        """Of the tables in memory."""
        return list(self._places)

    async def open(self, plan: Settings, host: str, address: str) -> str:
        """Save a new table like `plan`, with a secret of its own, and give its code."""
        self._make_room()
        if not self._new_tables(address).take():
            raise Refusal("too_fast", "Too many new tables have come from your address. Wait a moment.")
        settings = plan.but(host=host, secret=fairness.new_secret())
        while True:
            code = new_code()
            if await self.services.store.add(code, settings):
                return code

    @asynccontextmanager
    async def visit(self, code: str, address: str) -> AsyncIterator[Room]:
        """The one copy of a table, kept in memory while anyone is visiting it."""
        code = code.upper()
        if self._misses(address).left() < 1:
            raise Refusal("too_fast", "Too many wrong codes have come from your address. Wait a moment.")
        missing = Refusal("not_found", "There is no table with that code.")
        if not _CODE.fullmatch(code):
            raise missing
        if code not in self._places:
            self._make_room()
            self._places[code] = _Place(asyncio.create_task(self._load(code)))
        place, room = self._places[code], None
        place.visitors += 1
        if place.eviction:
            place.eviction.cancel()
        try:
            room = await asyncio.shield(place.room)
            if room is None:
                self._misses(address).take()
                raise missing
            yield room
        finally:
            place.visitors -= 1
            self.services.note_departure(self.sockets + len(self._places))
            if not place.visitors and (room is None or room.status == "over"):
                self._evict(code)
            elif not place.visitors:
                # Long enough to outlast a refresh.
                place.eviction = asyncio.get_running_loop().call_later(
                    self.services.limits.idle_seconds, self._evict, code
                )

    async def _load(self, code: str) -> Room | None:
        try:
            if (saved := await self.services.store.load(code)) is None:
                return None
            room = Room(code, saved, self.services)
            await room.restore()
            room.to_json()  # settings that no game has would otherwise fail at every visit
        except Refusal:
            raise
        except Exception as error:
            raise self.services.store.spoil(code, error) from None
        return room

    def _evict(self, code: str) -> None:
        if eviction := self._places.pop(code).eviction:
            eviction.cancel()
        self.services.note_departure(self.sockets + len(self._places))

    def must_have_room(self) -> None:
        """For one more table, and for someone to come to it."""
        if self.sockets >= self.services.limits.sockets:
            raise Refusal("full", NO_MORE_SOCKETS)
        self._in_the_way()

    def _make_room(self) -> None:
        if idle := self._in_the_way():
            self._evict(idle)

    def _in_the_way(self) -> str | None:
        """The idle table that must leave memory before another comes in, if one must."""
        if len(self._places) < self._max_tables:
            return None
        idle = next((code for code, place in self._places.items() if not place.visitors), None)
        if idle is None:
            raise Refusal("full", f"All {self._max_tables:,} tables are in use. Try again in a while.")
        return idle
