"""The application as the server runs it: in SQLite, with threads and processes for its slow work."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from bowers.app.admin.admission import Admission
from bowers.app.admin.routes import AdminApp
from bowers.app.admin.service import Admin
from bowers.app.application import QueueName
from bowers.app.circles.registry import Circles
from bowers.app.club.applying import ClubWorkers
from bowers.app.club.challenges import Challenges
from bowers.app.club.registry import EveningRegistry
from bowers.app.open_tables.matchmaker import Matchmaker
from bowers.app.open_tables.ratings import Ratings
from bowers.app.people.service import People
from bowers.app.practice.grading import grade_decisions
from bowers.app.practice.service import Practice
from bowers.app.protocol.coach import Counsel
from bowers.app.protocol.limits import Limits
from bowers.app.protocol.lobby import GameSummary
from bowers.app.review.registry import Reviews
from bowers.app.review.routes import ReviewApp
from bowers.app.rooms.allowance import Allowance
from bowers.app.rooms.peers import Peers
from bowers.app.rooms.registry import RoomRegistry
from bowers.app.rooms.services import Meter, Services, run_inline
from bowers.app.rooms.settings import RoomSettings
from bowers.app.rooms.throttle import Throttle
from bowers.app.routing import Request
from bowers.core.view import View
from bowers.hosts.server import qr
from bowers.hosts.server.addresses import Site
from bowers.hosts.server.bot_pool import BotPool
from bowers.hosts.server.coach.counsel import counsel
from bowers.hosts.server.coach.reviewer import expert_reviewer
from bowers.hosts.server.compiling import BackgroundCompiler
from bowers.hosts.server.folder import has_space
from bowers.hosts.server.gc_tuning import GarbageCollector
from bowers.hosts.server.passkeys import WebAuthnPasskeys
from bowers.hosts.server.storage.access import SqlAccess
from bowers.hosts.server.storage.admin import SqlAdmin
from bowers.hosts.server.storage.circles import SqlCircles
from bowers.hosts.server.storage.club import SqlChallenges, SqlEvenings
from bowers.hosts.server.storage.database import Database
from bowers.hosts.server.storage.game_lists import GameLists
from bowers.hosts.server.storage.keys import SqlKeys
from bowers.hosts.server.storage.people import SqlPeople
from bowers.hosts.server.storage.profiles import MeteredProfiles, SqlFinishedGames, SqlProfiles
from bowers.hosts.server.storage.ratings import SqlRatings
from bowers.hosts.server.storage.rooms import SqlRooms
from bowers.hosts.server.storage.scheduled_backups import ScheduledBackups
from bowers.hosts.server.storage.sqlite import Sqlite
from bowers.hosts.server.storage.uploads import SqlUploads
from bowers.hosts.server.watchdog import Watchdog
from bowers.hosts.server.work.workers import Workers
from bowers.hosts.warm_up import WarmUp

T = TypeVar("T")

_OPERATORS_LINK_LAPSED = "That link is used, or has lapsed. Run bowers admin link for another."


def _peers(database: Database, limits: Limits) -> Peers:
    if isinstance(database.backend, Sqlite):
        return Peers()
    from bowers.hosts.server.storage.peers import PostgresPeers
    from bowers.hosts.server.storage.postgres import Postgres

    assert isinstance(database.backend, Postgres)
    return PostgresPeers(database, database.backend, limits)


class ServerApp(AdminApp, ReviewApp):
    def __init__(
        self,
        folder: Path,
        database: Database,
        site: Site,
        limits: Limits,
        max_tables: int,
        open_tables: bool = False,
        meter: Meter | None = None,
        invite_only: bool = False,
        backups: ScheduledBackups | None = None,
    ) -> None:
        store, self.peers = SqlRooms(database, limits), _peers(database, limits)
        self.store, self.games, self.site, self.local = store, GameLists(store), site, not site.shared
        # PostgreSQL's disk is not this machine's, and says for itself when it is full.
        disk_has_space = partial(
            has_space, folder, 0 if self.peers.are_possible else limits.disk_reserve_bytes
        )
        self.warm_up = WarmUp()
        self.watchdog = Watchdog(limits.stalled_seconds)
        self.bots = BotPool(limits)
        self.workers = workers = Workers(limits)
        ratings = SqlRatings(store.database)
        people = SqlPeople(store, ratings)
        allowance = Allowance(limits.stored, disk_has_space)
        self.admission = Admission(SqlAccess(database), invite_only, limits, allowance)
        services = Services(
            store,
            self.bots,
            limits,
            allowance=allowance,
            throttle=Throttle(limits.loop_seconds, time.thread_time),
            offload=workers.records.run,
            offload_quick=workers.tables.run,
            # It is asked for under a table's lock, where one player's place in a queue would hold up all.
            qr=partial(run_inline, qr.data_uri),
            note_departure=GarbageCollector().note_departure,
            note_result=lambda evening: self.evenings.note_result(evening),
            compiler=BackgroundCompiler(self.warm_up),
            note_activity=self._note_activity,
            directory=people,
            gate=self.admission,
            peers=self.peers,
            may_see=self._may_see,
            meter=meter or Meter(),
        )
        super().__init__(RoomRegistry(services, max_tables))
        club_workers = ClubWorkers(workers.planning.run, workers.evenings.run, workers.seasons.run)
        self.evenings = EveningRegistry(
            SqlEvenings(store.database, workers.evenings), self.rooms, club_workers
        )
        self.challenges = Challenges(SqlChallenges(store.database), self.rooms, workers.challenges.run)
        uploads = SqlUploads(store.database, limits.stored_files_bytes)
        self.reviews = Reviews(expert_reviewer(workers), uploads, limits)
        self.circles = Circles(SqlCircles(store.database, workers.seasons), self.rooms)
        self.matchmaker = Matchmaker(
            self.rooms, Ratings(ratings, workers.tables.run, self.peers), open_tables
        )
        self.people = People(
            people,
            self.rooms,
            self.evenings,
            self.circles,
            SqlKeys(database, "device", limits.transfer_seconds),
        )
        self.backups = backups
        self.admin = Admin(
            SqlAdmin(database),
            self.admission,
            self.people,
            self.evenings,
            SqlKeys(database, "operator", limits.transfer_seconds, _OPERATORS_LINK_LAPSED),
            backups.describe if backups else lambda: None,
        )
        self.passkeys = WebAuthnPasskeys(people, database, site)
        self.transfer_keys = SqlKeys(database, "my play", limits.transfer_seconds)
        self._profiles = SqlProfiles(store.database, limits, services.allowance)

    async def offload(self, queue: QueueName, work: Callable[..., T], /, *args: Any) -> T:
        return await self.workers.queues[queue].run(work, *args)

    def practice(self, address: str) -> Practice:
        profiles, tables = MeteredProfiles(self._profiles, address), SqlFinishedGames(self.games, self.rooms)
        grader = partial(self.workers.grading.run, grade_decisions)
        return Practice(profiles, tables, grader, self.workers.my_play.run)

    async def advise(self, view: View) -> Counsel:
        return await counsel(view, self.workers.advice, self.warm_up)

    async def unlist_game(self, code: str, person: str) -> None:
        await self.store.unlist_game(code, person)

    async def qr_of(self, link: str) -> str:
        return await self.workers.qr.run(qr.data_uri, link)

    async def game_of(self, code: str, person: str) -> GameSummary | None:
        return await self.games.game_of(code, person)

    def _note_activity(self, code: str, settings: RoomSettings) -> None:
        if settings.circle:
            self.circles.note_activity(settings.circle)
        elif settings.open:
            self.matchmaker.note_activity(code)

    def hear(self, topic: str, subject: str) -> None:
        """What another server has changed."""
        match topic:
            case "table" | "open":
                self.rooms.note_change(subject)
                if topic == "open":
                    self.matchmaker.note_activity(subject)
            case "evening":
                self.evenings.note_change(subject)
            case "person" | "device":
                self.people.hang_up(topic, subject)
            case "closed":
                self.admin.hang_up({subject})
            case "all":
                for code in self.rooms.codes:
                    self.rooms.note_change(code)
                self.evenings.note_change(None)

    def stop_work(self) -> None:
        self.reviews.close()
        self.workers.close()

    async def _may_see(self, code: str, table: RoomSettings, person: str | None) -> bool:
        if table.evening:
            return await self.evenings.has_compared(table.evening, code)
        return await self.challenges.has_finished(table.challenge or "", person)


ServerRequest = Request[ServerApp]
