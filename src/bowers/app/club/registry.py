"""All the evenings: beginning new ones, and fetching the one copy of each."""

import asyncio
import logging
import secrets
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from bowers.app.club import online_tables
from bowers.app.club.applying import ClubWorkers, planned
from bowers.app.club.evening_session import EveningSession
from bowers.app.club.history import Histories, History
from bowers.app.club.repository import EveningChange, EveningRepository, StoredEvening, growth
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.background import BackgroundTasks
from bowers.app.rooms.rate_limits import WrongCodes
from bowers.app.rooms.registry import RoomRegistry, new_code
from bowers.app.rooms.settings import hash_secret
from bowers.club.commands import Arrive
from bowers.club.evening import Evening, Settings

log = logging.getLogger(__name__)

MOST_EVENINGS = 1000
"""In one club."""
_ORGANISER_BYTES = 200


def _found(session: EveningSession | None) -> EveningSession:
    if session is None:
        raise Refusal("not_found", "The organiser has deleted that evening.")
    return session


class EveningRegistry:
    def __init__(self, store: EveningRepository, rooms: RoomRegistry, workers: ClubWorkers) -> None:
        self.store, self.rooms, self.workers = store, rooms, workers
        self.histories = Histories(self.store, workers.seasons)
        # A session stays in memory for as long as anything refers to it.
        self._sessions: WeakValueDictionary[str, EveningSession] = WeakValueDictionary()
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._peers = rooms.services.peers
        self._background = BackgroundTasks()
        self._wrong_codes = WrongCodes(rooms.services.limits)

    async def begin(
        self,
        settings: Settings,
        arrival: Arrive,
        *,
        club: str | None,
        season: str,
        once: str | None,
        person: str,
        address: str,
    ) -> StoredEvening:
        """A new evening, or the one that this token has already begun with that `once`."""
        if club is not None and not await self.store.organises(club, person):
            raise Refusal("forbidden", "Only that club's organiser can add an evening to it.")
        if club is not None:
            await self.rooms.services.gate.must_be_open("clubs", club)
        self.rooms.services.quotas.planning.spend(address)
        id = hash_secret(f"{person} {once or secrets.token_hex(8)}")
        history = await self.histories.of(club) if club else History()
        if len(history.evenings) >= MOST_EVENINGS:
            raise Refusal("conflict", f"A club has up to {MOST_EVENINGS:,} evenings. Begin a new one.")
        arrival = replace(arrival, members=history.members_named(arrival.names, taken=set()))
        evening = await planned(self.workers, settings, arrival, id)
        async with self._peers.lock("new evenings"):
            if code := await self.store.begun_as(id, person):
                return (await self.open(code)).stored
            self.rooms.services.allowance.spend(address, growth(EveningChange.between(None, evening)))
            while True:
                stored = StoredEvening(new_code(), club or new_code(), season, evening)
                if await self.store.add(stored, None if club else person):
                    return stored

    async def change(self, session: EveningSession, new: Evening, address: str) -> None:
        """At a visitor's word, and out of his share of the disk."""
        allowance = self.rooms.services.allowance
        await session.save_and_publish(new, lambda change: allowance.spend_on_play([address], growth(change)))

    async def appoint(self, club: str, secret: str, address: str) -> None:
        if not await self.store.organises(club, secret):
            self.rooms.services.allowance.spend_on_play([address], _ORGANISER_BYTES)
            await self.store.appoint(club, secret)

    async def delete(self, session: EveningSession) -> None:
        async with session.lock, session.exclusive():
            scored = any(sheet.score for round in session.evening.rounds for sheet in round.sheets)
            if session.evening.over and scored:
                raise Refusal("conflict", "Its standings are final. To delete it, open it again first.")
            await session.delete()
            self._sessions.pop(session.stored.code, None)

    async def must_organise(self, club: str, person: str | None) -> None:
        if not await self.store.organises(club, person):
            raise Refusal("forbidden", "Only the organiser can do that.")

    async def find(self, code: str, address: str) -> EveningSession:
        """By a code that a visitor gives."""
        self._wrong_codes.must_allow(address)
        session = await self._current(code.upper())
        if session is None:
            raise self._missed(address, "evening")
        return session

    async def open(self, code: str) -> EveningSession:
        """By a code that is stored here."""
        return _found(await self._current(code))

    async def _current(self, code: str) -> EveningSession | None:
        if (session := self._sessions.get(code)) is None:
            return await self._load(code)
        if self._peers.are_possible:
            async with session.lock:
                await session.catch_up()
        return None if session.is_deleted else session

    def note_change(self, code: str | None) -> None:
        """Another server has changed this evening, or with None may have changed any."""
        for each in list(self._sessions) if code is None else [code]:
            if session := self._sessions.get(each):
                self._background.start(self._catch_up(session))

    async def _catch_up(self, session: EveningSession) -> None:
        with suppress(Refusal):
            async with session.lock:
                await session.catch_up()

    async def history(self, club: str, address: str) -> History:
        self._wrong_codes.must_allow(address)
        history = await self.histories.of(club.upper())
        if not history.evenings:
            raise self._missed(address, "club")
        return history

    async def has_compared(self, code: str, room: str) -> bool:
        """Whether every table has stopped, in the round of which this is a table."""
        # Not caught up, since that takes the evening's lock, and the table's may be held.
        rounds = _found(self._sessions.get(code) or await self._load(code)).evening.rounds
        return any(each.compared and any(sheet.room == room for sheet in each.sheets) for each in rounds)

    def note_result(self, code: str) -> None:
        # In a task of its own: the table's lock is held here, and an evening's is always taken first.
        self._background.start(self._collect(code))

    async def collect(self, session: EveningSession) -> None:
        """Under the evening's lock. What cannot be saved now is collected when the next client connects."""
        with suppress(Refusal):
            await online_tables.collect_scores(session, self.rooms)

    async def _collect(self, code: str) -> None:
        with suppress(Refusal):
            session = await self.open(code)
            async with session.lock, session.exclusive():
                await self.collect(session)

    async def _load(self, code: str) -> EveningSession | None:
        async with self._loading.setdefault(code, asyncio.Lock()):
            if session := self._sessions.get(code):
                return session
            try:
                if stored := await self.store.load(code):
                    devices = await self.store.devices(code)
                    session = self._sessions[code] = await self.workers.evenings(
                        EveningSession, self.store, self._peers, stored, devices
                    )
            except Refusal:
                raise
            except Exception as error:
                log.error("Evening %s is damaged; a backup may hold it whole. %r", code, error)
                reason = "This evening is damaged in the server's database, and cannot be opened."
                raise Refusal("damaged", reason) from None
            return session

    def _missed(self, address: str, what: str) -> Refusal:
        self._wrong_codes.note(address)
        return Refusal("not_found", f"There is no {what} with that code.")
