"""Puzzles and My play, for the one player of this device."""

import json

from bowers.app.practice.profile import Finished
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.registry import RoomRegistry
from bowers.hosts.offline.storage import BrowserDatabase, was_saved


class DeviceProfile:
    """The `ProfileRepository` and the `FinishedGames` of practice."""

    def __init__(self, database: BrowserDatabase, rooms: RoomRegistry) -> None:
        self._database, self._rooms = database, rooms

    async def get(self, token_hash: str) -> str | None:
        return await self._database.journal() or None

    async def put(self, token_hash: str, text: str, before: str | None) -> bool:
        return was_saved(await self._database.put_journal(text, before or ""))

    async def finished(self, token_hash: str) -> list[Finished]:
        games = [each for each in json.loads(await self._database.summaries()) if each["status"] == "over"]
        return [Finished(each["code"], each["game"], each["seat"], each["updated"]) for each in games]

    async def record(self, token_hash: str, code: str) -> str | None:
        try:
            async with self._rooms.visit(code, "") as room:
                return None if room.settings.origin else await room.public_record(token_hash)
        except Refusal as refusal:
            if refusal.code in ("not_found", "damaged"):
                return None
            raise
