"""Puzzles and My play, for the one player of this device."""

import json
import logging

from bowers.offline import coaching
from bowers.offline.storage import Database, was_saved
from bowers.practice.journal import Finished
from bowers.practice.marks import Marks
from bowers.practice.service import Practice
from bowers.rooms.parlor import Parlor
from bowers.wire.refusal import Refusal

log = logging.getLogger(__name__)


class Journal:
    """The `Shelf` and the `Tables` of practice."""

    def __init__(self, database: Database, parlor: Parlor) -> None:
        self._database, self._parlor = database, parlor

    async def get(self, holder: str) -> str | None:
        return await self._database.journal() or None

    async def put(self, holder: str, text: str, before: str | None) -> bool:
        return was_saved(await self._database.put_journal(text, before or ""))

    async def finished(self, holder: str) -> list[Finished]:
        games = [each for each in json.loads(await self._database.summaries()) if each["status"] == "over"]
        return [Finished(each["code"], each["game"], each["seat"], each["updated"]) for each in games]

    async def record(self, holder: str, code: str) -> str | None:
        try:
            async with self._parlor.visit(code, "") as room:
                return None if room.settings.origin else await room.public_record(holder)
        except Refusal as refusal:
            if refusal.code in ("not_found", "damaged"):
                return None
            raise


async def _mark(record: str, seat: int, done: int) -> Marks:
    try:
        return coaching.mark(record, seat, done)
    except Exception:
        log.exception("A game could not be graded.")
        raise Refusal("fault", "That game could not be graded.") from None


def practice(database: Database, parlor: Parlor) -> Practice:
    journal = Journal(database, parlor)
    return Practice(journal, journal, _mark)
