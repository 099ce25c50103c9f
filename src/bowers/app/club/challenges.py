"""Challenges and the deal of the day: each person plays the same deals from seat 0, with the same bots."""

import re
from datetime import UTC, date, datetime, timedelta

from bowers import bots
from bowers.app.club.comparison import ComparedPlay, compare
from bowers.app.club.online_tables import OPPONENT, table_for
from bowers.app.club.pad_and_chart import as_refusals
from bowers.app.club.repository import Attempt, ChallengeRepository, ChallengeTerms
from bowers.app.protocol.duplicate import Comparison, TakeUp
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms import fairness
from bowers.app.rooms.rate_limits import WrongCodes, buckets
from bowers.app.rooms.registry import RoomRegistry, new_code
from bowers.app.rooms.services import FALLBACK, Offload
from bowers.club.duplicate import boards, duplicate_rules
from bowers.club.pad import Rules, club_games
from bowers.core.table import Kind
from bowers.games import find_game

DAYS_OPEN = 30
"""How far back a day's deal may be begun, if nobody has yet played it."""

_CHALLENGE_BYTES = 2000
_DAILY = re.compile(r"([a-z-]+)-(\d{4}-\d\d-\d\d)")


class Challenges:
    def __init__(self, store: ChallengeRepository, rooms: RoomRegistry, queue: Offload) -> None:
        self._queue = queue
        self.store, self._rooms = store, rooms
        self._new = buckets(rooms.services.limits.new_tables)
        self._wrong_codes = WrongCodes(rooms.services.limits)

    async def make(self, rules: Rules, deals: int, by: str, address: str) -> str:
        with as_refusals():
            terms = ChallengeTerms(duplicate_rules(rules, deals), OPPONENT, fairness.new_secret(), by)
        if not self._new(address).take():
            raise Refusal("too_fast", "Too many new challenges have come from your address. Wait a moment.")
        self._rooms.services.allowance.spend(address, _CHALLENGE_BYTES)
        while not await self.store.add(code := new_code(), terms):
            pass
        return code

    async def find(self, code: str, address: str) -> tuple[str, ChallengeTerms]:
        """With the code as it is stored. A day's deal is drawn when it is first asked for."""
        self._wrong_codes.must_allow(address)
        daily = _DAILY.fullmatch(code.lower())
        code = code.lower() if daily else code.upper()
        if (terms := await self.store.terms(code)) is None and daily:
            await self.store.add(code, await self._queue(_deal_of_the_day, *daily.groups()))
            terms = await self.store.terms(code)
        if terms is None:
            self._wrong_codes.note(address)
            raise Refusal("not_found", "There is no challenge with that code.")
        return code, terms

    async def start_attempt(
        self, code: str, terms: ChallengeTerms, person: str, requested: TakeUp, address: str
    ) -> None:
        """Deals this player's table, unless he has one."""
        if not await self.store.attempt(code, person):
            settings = table_for(terms.rules, terms.bots).replace(
                challenge=code, duplicate=terms.seed, pace=requested.pace
            )
            seat = settings.seats[0].replace(holder=person, name=requested.name)
            room_code = await self._rooms.open(settings.with_seat(0, seat), person, address)
            await self.store.begin(code, person, requested.name, room_code)
        attempt = await self.store.attempt(code, person)
        assert attempt is not None
        async with self._rooms.visit(attempt.room, address) as room, room.lock:
            if room.status == "waiting":
                await room.start()

    async def has_finished(self, code: str, person: str | None) -> bool:
        attempt = await self.store.attempt(code, person)
        return bool(attempt and attempt.over)

    async def comparison(self, code: str, terms: ChallengeTerms, person: str | None) -> Comparison:
        finished = [
            each if each.stored else await self._collect(each) for each in await self.store.finished(code)
        ]
        return await self._queue(_compared, terms, finished, person)

    async def _collect(self, attempt: Attempt) -> Attempt:
        try:
            async with self._rooms.visit(attempt.room, "") as room:
                played = boards(state) if (state := await room.whole_game()) else ()
        except Refusal as refusal:
            if refusal.code != "damaged":  # One that is only out of reach for now would skew the places.
                raise
            return attempt
        return await self.store.save_boards(attempt, played)


def _compared(terms: ChallengeTerms, finished: list[Attempt], person: str | None) -> Comparison:
    seats = table_for(terms.rules, terms.bots)
    return compare(
        [
            ComparedPlay(
                each.room,
                seats.with_seat_changed(0, name=each.name).names,
                each.boards(),
                each.person == person,
            )
            for each in finished
        ]
    )


def _deal_of_the_day(game: str, day: str) -> ChallengeTerms:
    # Each player goes by his own calendar, and the earliest on earth is 14 hours ahead.
    latest = (datetime.now(UTC) + timedelta(hours=14)).date()
    try:
        age = (latest - date.fromisoformat(day)).days
    except ValueError:
        raise Refusal("not_found", f"There is no such day as {day}.") from None
    if game not in (each.name for each in club_games()):
        raise Refusal("not_found", "That game has no deal of the day.")
    if not 0 <= age <= DAYS_OPEN:
        raise Refusal(
            "not_found", "That day has yet to come." if age < 0 else "Nobody played that day's deal."
        )
    rules = duplicate_rules(Rules(game, find_game(game).usual_preset), 1)
    while not _worth_playing(rules, seed := fairness.new_secret()):
        pass
    return ChallengeTerms(rules, OPPONENT, seed, day=day)


def _worth_playing(rules: Rules, seed: str) -> bool:
    """Whether, in ordinary play, seat 0 has a say in the bidding and several choices of card."""
    state, bot, choices = rules.deal(seed), bots.bot(FALLBACK, 0), []
    while not state.over:
        view = state.view(state.turn)
        if view.seat == 0 and len(view.legal) > 1:
            choices.append(view.kind)
        state = state.play(bot.choose(view))
    return 3 <= choices.count(Kind.PLAY) < len(choices)
