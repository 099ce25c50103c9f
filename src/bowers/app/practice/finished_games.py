"""Where My play finds a player's games."""

from abc import ABC, abstractmethod

from bowers.app.practice.profile import Finished
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.registry import RoomRegistry


class FinishedGames(ABC):
    def __init__(self, rooms: RoomRegistry) -> None:
        self._rooms = rooms

    @abstractmethod
    async def finished(self, person: str) -> list[Finished]:
        """The games that he has played to the end, the latest first."""

    async def record(self, person: str, code: str) -> str | None:
        """None if it is not that of a whole, finished game, or cannot be had."""
        try:
            async with self._rooms.visit(code, person) as room:
                whole = room.status == "over" and not room.settings.origin
                return await room.public_record(person) if whole else None
        except Refusal as refusal:
            if refusal.code in ("not_found", "forbidden", "damaged"):
                return None
            raise
