"""The open tables that are in use, and which of them a newcomer is sent to."""

import asyncio
import logging
from contextlib import AsyncExitStack, suppress

from bowers.app.open_tables.ratings import Ratings
from bowers.app.open_tables.steward import Steward
from bowers.app.protocol.circle import OpenTable
from bowers.app.protocol.messages import NewTable
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms import catalogue, contest, strangers
from bowers.app.rooms.background import BackgroundTasks
from bowers.app.rooms.registry import RoomRegistry
from bowers.app.rooms.room import Room
from bowers.app.rooms.settings import RoomSettings
from bowers.games import GAMES

log = logging.getLogger(__name__)

_CLOCK_SECONDS, _TILES_CLOCK_SECONDS = 30, 60
_LOOK_SECONDS = 0.5
_LISTED = 50


class Matchmaker:
    def __init__(self, rooms: RoomRegistry, ratings: Ratings, allowed: bool) -> None:
        self._rooms, self.ratings, self.allowed = rooms, ratings, allowed
        self._stewards: dict[str, Steward] = {}
        self._background = BackgroundTasks()
        self._matching = asyncio.Lock()

    async def table_for(self, name: str, person: str, address: str) -> str:
        """The one that he is playing at, or else the best that has a seat for him, or else a new one."""
        plan = self._plan(name)
        async with self._matching:
            tables = [each for each in self._stewards.values() if each.room.settings.game == plan.game]
            for each in tables:
                is_his = each.room.status != "over" and person in each.room.settings.holders | each.expected
                if is_his and not await self._is_shut(each.room):
                    return each.room.code
            for steward in sorted(filter(_has_room, tables), key=_freshest):
                if not await self._objection(steward, person, address):
                    break
            else:
                steward = await self._steward(await self._rooms.open(plan, "", address))
            steward.expect(person)
            return steward.room.code

    async def _is_shut(self, room: Room) -> bool:
        return room.is_deleted or await self._rooms.services.gate.is_closed("tables", room.code)

    async def _objection(self, steward: Steward, person: str, address: str) -> bool:
        if await self._is_shut(steward.room):
            return True
        directory, coming = self._rooms.services.directory, steward.expected
        if await directory.has_blocked([person], coming) or await directory.has_blocked(coming, [person]):
            return True
        return await strangers.objection(steward.room, person, address) is not None

    def listed(self) -> list[OpenTable]:
        peopled = [
            each for each in self._stewards.values() if each.room.status != "over" and _is_attended(each.room)
        ]
        best = sorted(peopled, key=lambda each: (not _has_room(each), _freshest(each)))[:_LISTED]
        return [_summary(each.room) for each in best]

    def _plan(self, name: str) -> RoomSettings:
        """Today's game, as the page offers it."""
        bots, limits = self._rooms.services.bots, self._rooms.services.limits
        game = GAMES[catalogue.settings_for(NewTable(game=name), bots).game]
        wish = NewTable(
            game=game.name,
            preset=game.usual_preset,
            options=dict(game.suggested.get(game.usual_preset, {})),
            clock=_CLOCK_SECONDS if game.table.has_tricks else _TILES_CLOCK_SECONDS,
            hints=False,
        )
        return catalogue.settings_for(wish, bots, limits).replace(open=True)

    def note_activity(self, code: str) -> None:
        """A table that has been read back from the store needs a steward again."""
        if code not in self._stewards:
            self._background.start(self._resume(code))

    async def _resume(self, code: str) -> None:
        with suppress(Refusal):
            await self._steward(code)

    async def _steward(self, code: str) -> Steward:
        visit = AsyncExitStack()
        room = await visit.enter_async_context(self._rooms.visit(code, ""))
        if steward := self._stewards.get(code):
            await visit.aclose()
            return steward
        steward = self._stewards[code] = Steward(room, self.ratings)
        self._background.start(self._attend(steward, visit))
        return steward

    async def _attend(self, steward: Steward, visit: AsyncExitStack) -> None:
        """The visit keeps the table in memory, or nobody would see that its last player had left."""
        async with visit:
            try:
                while await self._look(steward):  # noqa: ASYNC110, since most of what it looks for is time passing
                    await asyncio.sleep(_LOOK_SECONDS)
            except Exception:
                log.exception("Open table %s has lost its steward.", steward.room.code)
            finally:
                del self._stewards[steward.room.code]

    async def _look(self, steward: Steward) -> bool:
        with suppress(Refusal):  # What cannot be stored now is tried again.
            async with steward.room.lock:
                return not steward.room.is_deleted and await steward.look()
        return True


def _is_attended(room: Room) -> bool:
    return any(room.is_present(seat.person) for seat in room.settings.seats)


def _has_room(steward: Steward) -> bool:
    room = steward.room
    is_alive = room.status == "waiting" or _is_attended(room)
    return is_alive and len(strangers.free_seats(room.settings)) > len(steward.expected)


def _freshest(steward: Steward) -> tuple[int, int]:
    """The game that has gone least far, and of those the fullest."""
    room = steward.room
    return room.state.deal if room.state else 0, len(strangers.free_seats(room.settings)) - len(
        steward.expected
    )


def _summary(room: Room) -> OpenTable:
    settings = room.settings
    return {
        "code": room.code,
        "game": settings.game,
        "status": room.status,
        "deal": room.state.deal if room.state else 0,
        "names": [seat.name for seat in settings.seats if seat.person],
        "free": len(strangers.free_seats(settings)),
        "rated": contest.is_rated(settings),
    }
