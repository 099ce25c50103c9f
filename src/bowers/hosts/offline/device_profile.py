"""Puzzles and My play, for the one player of this device."""

import json
import logging

from bowers.app.practice.grades import Grades
from bowers.app.practice.profile import Finished
from bowers.app.practice.service import Practice
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.registry import RoomRegistry
from bowers.hosts.offline import coaching
from bowers.hosts.offline.storage import BrowserDatabase, was_saved

log = logging.getLogger(__name__)


class DeviceProfile:
    """The `Shelf` and the `Tables` of practice."""

    def __init__(self, database: BrowserDatabase, room_registry: RoomRegistry) -> None:
        self._database, self._room_registry = database, room_registry

    async def get(self, holder: str) -> str | None:
        return await self._database.journal() or None

    async def put(self, holder: str, text: str, before: str | None) -> bool:
        return was_saved(await self._database.put_journal(text, before or ""))

    async def finished(self, holder: str) -> list[Finished]:
        games = [each for each in json.loads(await self._database.summaries()) if each["status"] == "over"]
        return [Finished(each["code"], each["game"], each["seat"], each["updated"]) for each in games]

    async def record(self, holder: str, code: str) -> str | None:
        try:
            async with self._room_registry.visit(code, "") as room:
                return None if room.settings.origin else await room.public_record(holder)
        except Refusal as refusal:
            if refusal.code in ("not_found", "damaged"):
                return None
            raise


async def _mark(record: str, seat: int, done: int) -> Grades:
    try:
        return coaching.mark(record, seat, done)
    except Exception:
        log.exception("A game could not be graded.")
        raise Refusal("fault", "That game could not be graded.") from None


def practice(database: BrowserDatabase, room_registry: RoomRegistry) -> Practice:
    journal = DeviceProfile(database, room_registry)
    return Practice(journal, journal, _mark)
