"""All the tables: opening new ones, fetching them from the store, and letting idle ones go."""

import asyncio
import re
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass

from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms import fairness
from bowers.app.rooms.allowance import TABLE_BYTES
from bowers.app.rooms.background import BackgroundTasks
from bowers.app.rooms.client import TRY_LATER, Client
from bowers.app.rooms.rate_limits import WrongCodes, buckets
from bowers.app.rooms.room import Room
from bowers.app.rooms.services import Services
from bowers.app.rooms.settings import RoomSettings

# No 0, O, 1, I or L: codes are read aloud and copied by eye.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE = re.compile(f"[{_ALPHABET}]{{6}}")


def new_code(length: int = 6) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def _count_down(counts: Counter[str], key: str) -> None:
    counts[key] -= 1
    if not counts[key]:
        del counts[key]


@dataclass
class _CachedRoom:
    room: asyncio.Task[Room | None]
    visitors: int = 0
    eviction: asyncio.TimerHandle | None = None
    is_behind: bool = False
    """A task is about to catch it up."""

    @property
    def loaded(self) -> Room | None:
        is_loaded = self.room.done() and not self.room.cancelled() and not self.room.exception()
        return self.room.result() if is_loaded else None

    @property
    def steps(self) -> int:
        return len(room.steps) if (room := self.loaded) else 0


class RoomRegistry:
    def __init__(self, services: Services, max_tables: int) -> None:
        self.services = services
        self._clients: set[Client] = set()
        self._max_tables = max_tables
        self._cache: dict[str, _CachedRoom] = {}
        self._background = BackgroundTasks()
        self._sockets_of: Counter[str] = Counter()
        self._visits_of: dict[str, Counter[str]] = {}
        """For each address, the tables that it keeps in memory."""
        self._new_tables = buckets(services.limits.new_tables)
        self._wrong_codes = WrongCodes(services.limits)

    @property
    def sockets(self) -> int:
        return len(self._clients)

    def hang_up(self, on: Callable[[Client], bool]) -> None:
        """These clients are no longer who they were, and must say hello again."""
        for client in filter(on, self._clients):
            client.drop(TRY_LATER)

    @property
    def codes(self) -> list[str]:
        """Of the tables in memory."""
        return list(self._cache)

    async def open(self, plan: RoomSettings, host: str, address: str) -> str:
        """Save a new table like `plan`, with a secret of its own, and give its code."""
        self._make_room()
        if not self._new_tables(address).take():
            raise Refusal("too_fast", "Too many new tables have come from your address. Wait a moment.")
        settings = plan.replace(host=host, secret=fairness.new_secret())
        # Its rules and any origin are stored again in its opening.
        self.services.allowance.spend(address, TABLE_BYTES + 2 * len(settings.model_dump_json().encode()))
        while True:
            code = new_code()
            if await self.services.store.add(code, settings):
                return code

    @asynccontextmanager
    async def visit(self, code: str, address: str) -> AsyncIterator[Room]:
        """The one copy of a table, kept in memory while anyone is visiting it."""
        code = code.upper()
        self._wrong_codes.must_allow(address)
        missing = Refusal("not_found", "There is no table with that code.")
        if not _CODE.fullmatch(code):
            raise missing
        self._must_be_within_share(code, address)
        may_be_behind = code in self._cache and self.services.peers.are_possible
        if code not in self._cache:
            self._make_room()
            self._cache[code] = _CachedRoom(asyncio.create_task(self._load(code)))
        cached, room = self._cache[code], None
        cached.visitors += 1
        self._visits_of.setdefault(address, Counter())[code] += 1
        if cached.eviction:
            cached.eviction.cancel()
        try:
            room = await asyncio.shield(cached.room)
            if room is None or room.is_deleted:
                self._wrong_codes.note(address)
                raise missing
            if may_be_behind:  # The visitor may know of a change that this server has yet to hear of.
                async with room.lock:
                    await room.catch_up()
            yield room
        finally:
            cached.visitors -= 1
            _count_down(self._visits_of[address], code)
            if not self._visits_of[address]:
                del self._visits_of[address]
            self.services.note_departure(self.sockets + len(self._cache))
            if not cached.visitors and (room is None or room.status == "over"):
                self._evict(code)
            elif not cached.visitors:
                # Long enough to outlast a refresh.
                cached.eviction = asyncio.get_running_loop().call_later(
                    self.services.limits.idle_seconds, self._evict, code
                )

    def note_change(self, code: str) -> None:
        """Another has written to this table, or come to it."""
        if (cached := self._cache.get(code)) and not cached.is_behind:
            cached.is_behind = True
            self._background.start(self._catch_up(cached))

    async def refresh(self, code: str) -> None:
        """As `note_change`, for a caller who must know that it is done."""
        if cached := self._cache.get(code):
            await self._catch_up(cached)

    async def _catch_up(self, cached: _CachedRoom) -> None:
        # If the store is out of reach, every table is caught up when it is back.
        with suppress(Refusal):
            if room := await asyncio.shield(cached.room):
                async with room.lock:
                    cached.is_behind = False
                    await room.catch_up()

    def _must_be_within_share(self, code: str, address: str) -> None:
        visits, limits = self._visits_of.get(address, ()), self.services.limits
        if address and code not in visits:
            tables = sum(1 + self._cache[each].steps // limits.steps_per_table for each in visits)
            if tables >= limits.tables_per_address:
                raise Refusal("full", "Your address has all the tables open that one may. Leave some first.")

    @contextmanager
    def socket_from(self, address: str, client: Client) -> Iterator[None]:
        self._must_take_a_socket()
        if self._sockets_of[address] >= self.services.limits.sockets_per_address:
            raise Refusal("full", "Your address has all the connections that one may. Close some first.")
        self._clients.add(client)
        self._sockets_of[address] += 1
        try:
            yield
        finally:
            self._clients.discard(client)
            _count_down(self._sockets_of, address)

    async def _load(self, code: str) -> Room | None:
        try:
            if (stored := await self.services.store.load(code)) is None:
                return None
            room = Room(code, stored, self.services)
            room.elsewhere = await self.services.peers.visitors(code)
            await room.restore(stored.ending)
            room.to_json()  # settings that no game has would otherwise fail at every visit
        except Refusal:
            raise
        except Exception as error:
            raise self.services.store.mark_damaged(code, error) from None
        return room

    def _evict(self, code: str) -> None:
        cached = self._cache.pop(code)
        if cached.eviction:
            cached.eviction.cancel()
        if room := cached.loaded:
            room.autoplay.stop()
        self.services.note_departure(self.sockets + len(self._cache))

    def must_have_room(self) -> None:
        """For one more table, and for someone to come to it."""
        self.services.allowance.must_have_space()
        self._must_take_a_socket()
        self._in_the_way()

    def _must_take_a_socket(self) -> None:
        if self.sockets >= self.services.limits.sockets:
            raise Refusal("full", "The server has all the connections it can take. Try again in a while.")

    def _make_room(self) -> None:
        if idle := self._in_the_way():
            self._evict(idle)

    def _in_the_way(self) -> str | None:
        """The idle table that must leave memory before another comes in, if one must."""
        if len(self._cache) < self._max_tables:
            return None
        idle = next((code for code, cached in self._cache.items() if not cached.visitors), None)
        if idle is None:
            raise Refusal("full", f"All {self._max_tables:,} tables are in use. Try again in a while.")
        return idle
