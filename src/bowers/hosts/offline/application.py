"""The application as one browser tab runs it: in the browser's database, with no workers."""

from collections.abc import Callable
from functools import partial
from typing import cast

from bowers.app.practice.service import Practice
from bowers.app.protocol.coach import Advice, Counsel
from bowers.app.protocol.limits import UNLIMITED, Limits
from bowers.app.protocol.table import Table
from bowers.app.review.registry import Reviews
from bowers.app.review.routes import ReviewApp
from bowers.app.rooms.registry import RoomRegistry
from bowers.app.rooms.room import Room
from bowers.app.rooms.services import Services
from bowers.app.routes import SharedApp
from bowers.coach.advice import at_a_glance
from bowers.core.view import View
from bowers.hosts.offline import grading, reviewing
from bowers.hosts.offline.bots import PlainBots, load_network
from bowers.hosts.offline.device_profile import DeviceProfile
from bowers.hosts.offline.storage import BrowserDatabase, OfflineRooms

LIMITS = Limits(
    idle_seconds=0,  # An empty table is let go at once, since another tab may play on.
    hello_seconds=24 * 3600,  # A phone may sleep before it says hello.
    unwatched_seconds=60,  # One grade may take a slow phone many seconds.
    questions=UNLIMITED,
    practice=UNLIMITED,
    uploads=UNLIMITED,
    review_files=UNLIMITED,
    new_evenings=UNLIMITED,
)
_TABLES = 100


class OfflineApp(SharedApp, ReviewApp):
    local = True

    def __init__(self, database: BrowserDatabase, overtaken: Callable[[str], None]) -> None:
        self.database, self._store = database, OfflineRooms(database, overtaken)
        services = Services(self._store, PlainBots(), LIMITS, note_departure=self._departed)
        super().__init__(RoomRegistry(services, _TABLES))
        self.reviews = Reviews(reviewing.REVIEWER, reviewing.DeviceFiles(database), LIMITS)

    def describe(self, room: Room) -> Table:
        load_network(room.settings)
        return super().describe(room)

    def practice(self, address: str) -> Practice:
        profile = DeviceProfile(self.database, self.rooms)
        return Practice(profile, profile, partial(reviewing.run, grading.grade_decisions))

    async def advise(self, view: View) -> Counsel:
        return {
            "advice": [cast(Advice, each.to_json()) for each in at_a_glance(view)],
            "coach": "instinct",
            "note": "",
        }

    async def unlist_game(self, code: str, person: str) -> None:
        async with self.rooms.visit(code, "") as room, room.lock:
            await self._store.set_listed(room.code, False)

    def _departed(self, still_here: int) -> None:
        self._store.release(self.rooms.codes)
