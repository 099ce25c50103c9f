"""All the circles. Each follows its table from one rematch to the next, and counts the games as they end."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Protocol

from pydantic_core import to_json

from bowers.app.club.history import new_member
from bowers.app.protocol.refusal import Refusal, retrying
from bowers.app.rooms import catalogue, lobby
from bowers.app.rooms.background import BackgroundTasks
from bowers.app.rooms.rate_limits import WrongCodes
from bowers.app.rooms.registry import RoomRegistry, new_code
from bowers.app.rooms.rematch import next_table
from bowers.app.rooms.room import Room
from bowers.club.circle import Circle, CircleGame, Sitter, enrolled

_CIRCLE_BYTES = 2000


class CircleRepository(Protocol):
    """A write is lasting when it returns. One that cannot be made raises a Refusal, and changes nothing."""

    async def add(self, code: str, circle: Circle) -> bool:
        """False if the code is in use."""

    async def load(self, code: str) -> Circle | None: ...

    async def save(self, code: str, circle: Circle, game: CircleGame | None = None) -> None:
        """The game is added, or replaces the one with its id."""

    async def game(self, code: str, id: str) -> CircleGame | None: ...

    async def games(self, code: str) -> list[CircleGame]:
        """The latest first."""

    async def count_games(self, code: str) -> int: ...

    async def of_person(self, person: str) -> dict[str, Circle]:
        """By code, the one that changed last first."""

    async def ended_at(self, table: str) -> float: ...


class Circles:
    """A circle's lock is taken before its table's."""

    def __init__(self, store: CircleRepository, rooms: RoomRegistry) -> None:
        self.store, self._rooms, self._limits = store, rooms, rooms.services.limits
        self._lock = rooms.services.peers.lock
        self._background = BackgroundTasks()
        self._wrong_codes = WrongCodes(self._limits)

    async def found(self, room: Room, title: str, person: str, address: str) -> str:
        """A circle that begins with this table and its rematches; or the one that they have already."""
        async with room.lock:
            settings = room.settings
            if person != settings.host and person not in settings.holders:
                raise Refusal("forbidden", "Only one of a table's players can make it a circle.")
            if settings.counts or settings.open or settings.origin:
                raise Refusal("conflict", "Only an ordinary table among friends can become a circle.")
            if known := await self._circle_of(room, address):
                return known
            circle = Circle(title, room.code)
            if (seat := settings.seat_of(person)) is not None:
                circle, _ = self._enrolled(circle, [Sitter(settings.seats[seat].name, person)])
            self._rooms.services.allowance.spend(address, _CIRCLE_BYTES)
            while not await self.store.add(code := new_code(), circle):
                pass
            await room.update_settings(settings.replace(circle=code))
        return code

    async def _circle_of(self, room: Room, address: str) -> str | None:
        settings = room.settings
        while not settings.circle and settings.rematch and await room.store.has(settings.rematch):
            async with self._rooms.visit(settings.rematch, address) as following:
                settings = following.settings
        return settings.circle

    @asynccontextmanager
    async def visit(self, code: str, address: str) -> AsyncIterator[Circle]:
        """The circle, up to date and locked."""
        self._wrong_codes.must_allow(address)
        async with self._lock(f"circle {code}"):
            if (circle := await self.store.load(code)) is None:
                self._wrong_codes.note(address)
                raise Refusal("not_found", "There is no circle with that code.")
            # Its past can be read even if its table cannot.
            with suppress(Refusal):
                while (later := await retrying(partial(self._one_step_on, code, circle, address))) != circle:
                    circle = later
            yield circle

    async def table(self, code: str, address: str) -> str:
        """The code of its game in play, or else of the lobby for the next."""
        async with (
            self.visit(code, address) as circle,
            self._rooms.visit(circle.table, address) as room,
            room.lock,
        ):
            return await next_table(room, self._rooms, address) if room.status == "over" else room.code

    def note_activity(self, code: str) -> None:
        """In a task of its own, since the table's lock is held."""
        self._background.start(self._follow(code))

    async def _follow(self, code: str) -> None:
        with suppress(Refusal):
            async with self.visit(code, ""):
                pass

    async def _one_step_on(self, code: str, circle: Circle, address: str) -> Circle:
        """Safe at any time, as after a crash."""
        game = None
        async with self._rooms.visit(circle.table, address) as room, room.lock:
            settings, state = room.settings, room.state
            if settings.circle is None:
                await room.update_settings(settings.replace(circle=code))
            if circle.counted:
                has_next = settings.rematch and await room.store.has(settings.rematch)
                later = replace(circle, table=settings.rematch or "", counted=False) if has_next else circle
            elif state:
                sitters = [
                    Sitter(seat.name, None if seat.companion else seat.person) if seat.person else None
                    for seat in settings.seats
                ]
                later, members = self._enrolled(circle, sitters)
                if state.over:
                    later, teams = replace(later, counted=True), tuple(map(tuple, catalogue.teams(settings)))
                    at, scores = await self.store.ended_at(room.code), tuple(state.scores)
                    game = CircleGame(
                        room.code, at, settings.game, members, teams, scores, state.winners, room.code
                    )
            else:
                later, _ = self._enrolled(
                    lobby.without_banned(settings, circle), lobby.newcomers(settings, circle)
                )
        if later != circle:
            await self.store.save(code, later, game)
        return later

    def _enrolled(
        self, circle: Circle, sitters: list[Sitter | None]
    ) -> tuple[Circle, tuple[str | None, ...]]:
        return enrolled(circle, sitters, new_member, self._limits.circle_members)

    async def add_game(
        self, code: str, circle: Circle, game: CircleGame, names: list[str], address: str
    ) -> None:
        """One that was played with real cards. Sent twice, it counts once."""
        if await self.store.game(code, game.id):
            return
        if await self.store.count_games(code) >= self._limits.circle_games:
            raise Refusal(
                "conflict", f"A circle takes up to {self._limits.circle_games:,} games from the pad."
            )
        circle, members = self._enrolled(circle, list(map(Sitter, names)))
        game = replace(game, members=members, at=time.time())
        self._rooms.services.allowance.spend(address, 4 * len(to_json(game)))
        await self.store.save(code, circle, game)

    async def change_all(self, person: str, change: Callable[[Circle], Circle]) -> None:
        """Each circle of which he is a member."""
        for code in await self.store.of_person(person):
            async with self._lock(f"circle {code}"):
                if circle := await self.store.load(code):
                    await self.store.save(code, change(circle))
