"""What every route may use. A table of routes declares what more it needs, and each host supplies that."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from bowers.app.protocol.table import Table
from bowers.app.rooms.registry import RoomRegistry
from bowers.app.rooms.room import Room
from bowers.app.rooms.settings import RoomSettings

T = TypeVar("T")

QueueName = Literal["charts", "lessons", "my_play_files", "names", "pad", "seasons"]


class App:
    def __init__(self, rooms: RoomRegistry) -> None:
        self.rooms, self.limits, self.quotas = rooms, rooms.services.limits, rooms.services.quotas

    async def offload(self, queue: QueueName, work: Callable[..., T], /, *args: Any) -> T:
        """Does slow work where it holds up no table. That may be another process, as its queue decides."""
        return work(*args)

    def describe(self, room: Room) -> Table:
        return room.to_json()

    async def open_table(self, settings: RoomSettings, host: str, address: str) -> Table:
        code = await self.rooms.open(settings, host, address)
        async with self.rooms.visit(code, address) as room:
            return self.describe(room)
