"""Puzzles and My play, for the one player of this device."""

import json

from bowers.app.practice.finished_games import FinishedGames
from bowers.app.practice.profile import Finished
from bowers.app.rooms.registry import RoomRegistry
from bowers.hosts.offline.storage import BrowserDatabase, was_saved


class DeviceProfile(FinishedGames):
    """It is also the `ProfileRepository`."""

    def __init__(self, database: BrowserDatabase, rooms: RoomRegistry) -> None:
        super().__init__(rooms)
        self._database = database

    async def get(self, person: str) -> str | None:
        return await self._database.journal() or None

    async def put(self, person: str, text: str, before: str | None) -> bool:
        return was_saved(await self._database.put_journal(text, before or ""))

    async def finished(self, person: str) -> list[Finished]:
        games = [each for each in json.loads(await self._database.summaries()) if each["status"] == "over"]
        return [Finished(each["code"], each["game"], each["seat"], each["updated"]) for each in games]
