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


async def _grader(record: str, seat: int, done: int) -> Grades:
    try:
        return coaching.grade_decisions(record, seat, done)
    except Exception:
        log.exception("A game could not be graded.")
        raise Refusal("fault", "That game could not be graded.") from None


def practice(database: BrowserDatabase, rooms: RoomRegistry) -> Practice:
    profile = DeviceProfile(database, rooms)
    return Practice(profile, profile, _grader)
