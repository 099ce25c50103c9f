"""A person's games, listed from what is stored beside each, with no replaying."""

import json
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json
from sqlalchemy.exc import DatabaseError

from bowers.app.practice.profile import Finished
from bowers.app.protocol.lobby import GameSummary
from bowers.app.rooms.settings import RoomSettings
from bowers.games import GAMES
from bowers.hosts.server.storage.rooms import IS_OVER, SqlRooms
from bowers.hosts.server.storage.transaction import Transaction

_SUMMARY = TypeAdapter(GameSummary)
_UNREADABLE = (ValueError, TypeError, KeyError)
_DATES = "SELECT code, CAST(updated AS DOUBLE PRECISION) FROM tables WHERE code IN :codes"
_ROWS = "SELECT code, arrangement, standing FROM tables WHERE code IN :codes"
_AT_ONCE = 500
_FINISHED = f"""
    SELECT code, arrangement, CAST(updated AS DOUBLE PRECISION) FROM listings JOIN tables USING (code)
    WHERE holder = :holder AND {IS_OVER} ORDER BY updated DESC, code LIMIT :count
"""


def _summary(code: str, person: str, stored: str, standing: str, updated: float) -> GameSummary:
    settings = RoomSettings.model_validate_json(stored)
    name = settings.game
    seating = {"game": name, "title": GAMES[name].title, "seat": settings.seat_of(person)}
    summary = {"code": code, **seating, "names": settings.names, **json.loads(standing), "updated": updated}
    summary |= {"company": True} if any(seat.person not in (None, person) for seat in settings.seats) else {}
    summary |= {"circle": settings.circle} if settings.circle else {}
    summary |= {"held": held} if len(held := settings.seats_of(person)) > 1 else {}
    return _SUMMARY.validate_python({**summary, "duplicate": settings.duplicate is not None})


class GameLists:
    def __init__(self, rooms: SqlRooms) -> None:
        self._rooms, self._database = rooms, rooms.database
        self._unlistable: set[str] = set()
        """The damaged tables that take no place on a page of games."""

    async def game_of(self, code: str, person: str) -> GameSummary | None:
        row = await self._database.row(
            "SELECT arrangement, standing, updated FROM tables WHERE code = :code", code=code
        )
        try:
            return _summary(code, person, *row) if row else None
        except _UNREADABLE as error:
            self._rooms.mark_damaged(code, error)
            return None

    async def games_of(self, person: str, offset: int, count: int) -> tuple[list[GameSummary], list[str]]:
        """Some of them, the latest first, and the codes of those that cannot be read."""
        faults: dict[str, Exception] = {}

        def work(db: Transaction) -> list[GameSummary]:
            codes = [
                code for (code,) in db.rows("SELECT code FROM listings WHERE holder = :holder", holder=person)
            ]
            dates = dict(self._sound_rows(db, _DATES, codes, faults))
            latest = sorted(dates, key=lambda code: (-dates[code], code))
            skipped = set([code for code in latest if code not in self._unlistable][:offset])
            waiting = [code for code in latest if code not in skipped]
            games: list[GameSummary] = []
            # Only those on the page are parsed.
            while page := waiting[: count - len(games)]:
                del waiting[: len(page)]
                found = {code: rest for code, *rest in self._sound_rows(db, _ROWS, page, faults)}
                for code in filter(found.__contains__, page):
                    try:
                        games.append(_summary(code, person, found[code][0], found[code][1], dates[code]))
                    except _UNREADABLE as error:
                        faults[code] = error
            return games

        games = await self._database.run(work)
        self._unlistable.update(faults)
        for code, error in faults.items():
            self._rooms.mark_damaged(code, error)
        return games, list(faults)

    def _sound_rows(
        self, db: Transaction, query: str, codes: list[str], faults: dict[str, Exception]
    ) -> list[Any]:
        """Where the file is damaged, by halves, so that one row hides no other."""
        if len(codes) <= _AT_ONCE:
            try:
                return db.rows(query, codes=codes) if codes else []
            except DatabaseError as error:
                if not self._database.is_damage(error):
                    raise
                if len(codes) == 1:
                    faults[codes[0]] = error
                    return []
        halves = codes[: len(codes) // 2], codes[len(codes) // 2 :]
        return [row for half in halves for row in self._sound_rows(db, query, half, faults)]

    async def finished_by(self, person: str, count: int) -> list[Finished]:
        """The latest first."""
        found = []
        for code, arrangement, at in await self._database.rows(_FINISHED, holder=person, count=count):
            with suppress(*_UNREADABLE, StopIteration):
                settings = from_json(arrangement)
                own = (
                    n
                    for n, seat in enumerate(settings["seats"])
                    if seat["holder"] == person and not seat.get("companion")
                )
                found.append(Finished(code, GAMES[settings["game"]].name, next(own), at))
        return found
