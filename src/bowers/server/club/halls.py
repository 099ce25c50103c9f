"""All the evenings: beginning new ones, and fetching the one copy of each."""

import asyncio
import logging
import secrets
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from bowers.club.commands import Arrive
from bowers.club.evening import Evening, Settings
from bowers.rooms.parlor import Parlor, new_code
from bowers.rooms.rates import buckets
from bowers.rooms.settings import digest
from bowers.server.club import screens
from bowers.server.club.hall import Hall
from bowers.server.club.history import Histories, History
from bowers.server.club.planning import planned
from bowers.server.club.store import ClubStore, Kept, growth
from bowers.server.store import FILE_NAME, Store
from bowers.server.work.workers import Workers
from bowers.wire.refusal import Refusal

log = logging.getLogger(__name__)

MOST_EVENINGS = 1000
"""In one club."""
_ORGANISER_BYTES = 200


class Halls:
    def __init__(self, store: Store, parlor: Parlor, workers: Workers) -> None:
        self.store, self.parlor, self.workers = ClubStore(store.database), parlor, workers
        self.histories = Histories(self.store, workers.seasons)
        # A hall stays in memory for just as long as anything refers to it.
        self._halls: WeakValueDictionary[str, Hall] = WeakValueDictionary()
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._adding = asyncio.Lock()
        self._collecting: set[asyncio.Task[None]] = set()
        self._new_evenings = buckets(parlor.services.limits.new_evenings)
        self._misses = buckets(parlor.services.limits.unknown_codes)

    async def begin(
        self,
        settings: Settings,
        arrival: Arrive,
        *,
        club: str | None,
        season: str,
        once: str | None,
        holder: str,
        address: str,
    ) -> Kept:
        """A new evening, or the one that this holder has already begun with that `once`."""
        if club is not None and not await self.store.organises(club, holder):
            raise Refusal("forbidden", "Only that club's organiser can add an evening to it.")
        self.allow_planning(address)
        id = digest(f"{holder} {once or secrets.token_hex(8)}")
        history = await self.histories.of(club) if club else History()
        if len(history.evenings) >= MOST_EVENINGS:
            raise Refusal("conflict", f"A club has up to {MOST_EVENINGS:,} evenings. Begin a new one.")
        arrival = replace(arrival, members=history.members_named(arrival.names, taken=set()))
        evening = await planned(self.workers, settings, arrival, id)
        async with self._adding:
            if code := await self.store.begun_as(id, holder):
                return (await self.open(code)).kept
            self.parlor.services.allowance.spend(address, growth(None, evening))
            while True:
                kept = Kept(new_code(), club or new_code(), season, evening)
                if await self.store.add(kept, None if club else holder):
                    return kept

    async def change(self, hall: Hall, new: Evening, address: str) -> None:
        """At a visitor's word, and out of his share of the disk."""
        self.parlor.services.allowance.spend_on_play([address], growth(hall.evening, new))
        await hall.become(new)

    async def appoint(self, club: str, secret: str, address: str) -> None:
        if not await self.store.organises(club, secret):
            self.parlor.services.allowance.spend_on_play([address], _ORGANISER_BYTES)
            await self.store.appoint(club, secret)

    async def delete(self, hall: Hall) -> None:
        async with hall.lock:
            scored = any(sheet.score for round in hall.evening.rounds for sheet in round.sheets)
            if hall.evening.over and scored:
                raise Refusal("conflict", "Its standings are final. To delete it, open it again first.")
            await hall.delete()
            self._halls.pop(hall.kept.code, None)

    def allow_planning(self, address: str) -> None:
        if not self._new_evenings(address).take():
            raise Refusal(
                "too_fast", "Too many evenings and charts have come from your address. Wait a minute."
            )

    async def find(self, code: str, address: str) -> Hall:
        """By a code that a visitor gives."""
        self._refuse_guessing(address)
        hall = self._halls.get(code := code.upper()) or await self._load(code)
        if hall is None:
            raise self._missed(address, "evening")
        return hall

    async def open(self, code: str) -> Hall:
        """By a code that is stored here."""
        hall = self._halls.get(code) or await self._load(code)
        if hall is None:
            raise Refusal("not_found", "The organiser has deleted that evening.")
        return hall

    async def history(self, club: str, address: str) -> History:
        self._refuse_guessing(address)
        history = await self.histories.of(club.upper())
        if not history.evenings:
            raise self._missed(address, "club")
        return history

    async def has_compared(self, code: str, room: str) -> bool:
        """Whether every table has stopped, in the round of which this is a table."""
        rounds = (await self.open(code)).evening.rounds
        return any(each.compared and any(sheet.room == room for sheet in each.sheets) for each in rounds)

    def note_result(self, code: str) -> None:
        # In a task of its own: the table's lock is held here, and a hall's is always taken first.
        task = asyncio.create_task(self._collect(code))
        self._collecting.add(task)
        task.add_done_callback(self._collecting.discard)

    async def collect(self, hall: Hall) -> None:
        """Under the hall's lock. What cannot be saved now is collected when the next phone arrives."""
        with suppress(Refusal):
            await screens.collect(hall, self.parlor)

    async def _collect(self, code: str) -> None:
        with suppress(Refusal):
            hall = await self.open(code)
            async with hall.lock:
                await self.collect(hall)

    async def _load(self, code: str) -> Hall | None:
        async with self._loading.setdefault(code, asyncio.Lock()):
            if hall := self._halls.get(code):
                return hall
            try:
                if kept := await self.store.load(code, queue := self.workers.evenings):
                    phones = await self.store.phones(code)
                    hall = self._halls[code] = await queue.run(Hall, self.store, kept, phones)
            except Refusal:
                raise
            except Exception as error:
                log.error("Evening %s is damaged; a backup may hold it whole. %r", code, error)
                reason = (
                    f"This evening is damaged in the server's database, {FILE_NAME}, and cannot be opened."
                )
                raise Refusal("damaged", reason) from None
            return hall

    def _refuse_guessing(self, address: str) -> None:
        if self._misses(address).left() < 1:
            raise Refusal("too_fast", "Too many wrong codes have come from your address. Wait a moment.")

    def _missed(self, address: str, what: str) -> Refusal:
        self._misses(address).take()
        return Refusal("not_found", f"There is no {what} with that code.")
