"""What an open table has in place of a host: it deals, notices who has left, and has the game rated."""

import time

from bowers.app.open_tables.ratings import Ratings
from bowers.app.rooms import contest
from bowers.app.rooms.room import Room


class Steward:
    def __init__(self, room: Room, ratings: Ratings) -> None:
        self.room, self._ratings = room, ratings
        self._expected_until: dict[str, float] = {}
        self._first_sat: float | None = None
        self._missed: dict[str, float] = {}
        self._rated: set[str] = set()

    def expect(self, person: str) -> None:
        self._expected_until[person] = time.monotonic() + self.room.limits.hello_seconds

    @property
    def expected(self) -> set[str]:
        """Those who have just been sent here, and have yet to sit."""
        now, known = time.monotonic(), self.room.settings.people
        return {each for each, until in self._expected_until.items() if now < until and each not in known}

    async def look(self) -> bool:
        """Under the table's lock. Whether there will be more to do."""
        room, now = self.room, time.monotonic()
        if room.status == "waiting":
            await self._gather(now)
        elif room.status == "playing":
            await self._notice_departures(now)
        await self._rate()

        return room.status != "over" and bool(
            self.expected or any(seat.person for seat in room.settings.seats)
        )

    async def _gather(self, now: float) -> None:
        room, settings = self.room, self.room.settings
        if not settings.holders:
            self._first_sat = None
            return
        self._first_sat = self._first_sat or now
        is_full = all(room.is_present(seat.holder) for seat in settings.seats)
        if not is_full and now - self._first_sat < room.limits.gathering_seconds:
            return
        addresses = {client.person: client.address for client in room.everyone}
        settings = settings.replace(contenders=())
        for number, seat in enumerate(settings.seats):
            if seat.holder and seat.holder in addresses:
                settings = contest.with_contender(settings, number, seat.holder, addresses[seat.holder])
            else:
                settings = settings.with_seat(number, seat.vacated())
        await room.update_settings(settings)
        if settings.holders:
            await room.start()

    async def _notice_departures(self, now: float) -> None:
        room, settings = self.room, self.room.settings
        seated = {seat.person: seat for seat in settings.seats if seat.person}
        away = [person for person, seat in seated.items() if seat.stand_in or not room.is_present(person)]
        self._missed = {person: self._missed.get(person, now) for person in away}
        gone = [
            person for person, since in self._missed.items() if now - since >= room.limits.leaving_seconds
        ]
        if len(gone) == len(seated) > 1 and not any(each.left for each in settings.contenders):
            settings = settings.replace(contenders=())  # When all go at once, the fault is the network's.
        for person in gone:
            settings = contest.with_departure(settings, person)
        if gone:
            await room.update_settings(settings)

    async def _rate(self) -> None:
        room, settings = self.room, self.room.settings
        winners = room.state.winners if room.state and room.state.over else None
        results = contest.results(settings, winners)
        due = {each: result for each, result in results.items() if each in settings.people - self._rated}
        if due:
            await self._ratings.settle(room.code, settings, due, winners)
            self._rated |= due.keys()
