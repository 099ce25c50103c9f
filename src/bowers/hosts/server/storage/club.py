"""Club evenings, their scores, and challenges, in SQL.

An evening is stored as it stands, since replaying its commands would freeze the planner. It is stored in
parts, so that a score writes one sheet and one event.
"""

import json
import time
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from bowers.app.club.repository import (
    Attempt,
    ChallengeTerms,
    EveningChange,
    Revision,
    StoredEvening,
    outline,
)
from bowers.app.protocol.refusal import Refusal
from bowers.club.duplicate import Board
from bowers.club.evening import Evening, LogEntry, Score, Sheet
from bowers.club.pad import sides_of
from bowers.club.winners import undecided_rooms, with_stored_winners
from bowers.hosts.server.storage.database import Database
from bowers.hosts.server.storage.rooms import IS_OVER
from bowers.hosts.server.storage.transaction import Transaction
from bowers.hosts.server.work.threads import ThreadQueue

_EVENING, _SHEET, _EVENT = TypeAdapter(Evening), TypeAdapter(Sheet), TypeAdapter(LogEntry)
_TERMS, _BOARDS = TypeAdapter(ChallengeTerms), TypeAdapter(tuple[Board, ...])
_REVISION = "season, (SELECT max(number) FROM events WHERE evening = code)"
_ATTEMPT = f"holder, name, room, {IS_OVER}, boards"
_ATTEMPTS = "attempts JOIN tables ON tables.code = room"


def _save_scores_and_log(db: Transaction, code: str, change: EveningChange) -> None:
    old, new = change.old, change.new
    if old and len(old.rounds) > len(new.rounds):
        db.execute(
            "DELETE FROM sheets WHERE evening = :code AND round > :last", code=code, last=len(new.rounds)
        )
    for round, table in change.sheets:
        sheet = _SHEET.dump_json(new.table(round, table)[1]).decode()
        db.put("sheets", "evening, round, number", evening=code, round=round, number=table, sheet=sheet)
    for number in range(len(old.log) if old else 0, len(new.log)):
        event = _EVENT.dump_json(new.log[number]).decode()
        db.execute(
            "INSERT INTO events VALUES (:code, :number, :event)", code=code, number=number, event=event
        )


def _parsed(outline_json: str, sheets: list[tuple[int, str]], events: list[tuple[str]]) -> Evening:
    evening, by_round = _EVENING.validate_json(outline_json), defaultdict(list)
    for number, text in sheets:
        by_round[number].append(_SHEET.validate_json(text))
    rounds = tuple(replace(each, sheets=tuple(by_round[n])) for n, each in enumerate(evening.rounds, 1))
    if any(len(round.sheets) != len(round.seating.tables) for round in rounds):
        raise ValueError("a round lacks a sheet")
    # Someone stored with only a name stays the same member when that is corrected.
    players = tuple(each if each.member else replace(each, member=each.identity) for each in evening.players)
    log = tuple(_EVENT.validate_json(text) for (text,) in events)
    return replace(evening, players=players, rounds=rounds, log=log)


class SqlEvenings:
    """An `EveningRepository`. It parses on the `queue`, so that a long evening holds up no move."""

    def __init__(self, database: Database, queue: ThreadQueue) -> None:
        self._database, self._queue = database, queue

    async def _change(self, code: str, work: Callable[[Transaction], object]) -> None:
        def notifying(db: Transaction) -> None:
            work(db)
            db.notify("evening", code)

        await self._database.run(notifying)

    async def add(self, stored: StoredEvening, founder: str | None) -> bool:
        code, club, season, evening = stored

        def work(db: Transaction) -> bool:
            if founder and db.row("SELECT 1 FROM evenings WHERE club = :club", club=club):
                return False
            text = _EVENING.dump_json(outline(evening)).decode()
            if not db.add("evenings", code=code, club=club, season=season, outline=text, added=time.time()):
                return False
            _save_scores_and_log(db, code, EveningChange.between(None, evening))
            if founder:
                db.add("organisers", secret=founder, club=club)
            return True

        return await self._database.run(work)

    async def load(self, code: str, log: bool = True) -> StoredEvening | None:
        def work(db: Transaction) -> tuple[Any, list[Any], list[Any]]:
            row = db.row("SELECT club, season, outline FROM evenings WHERE code = :code", code=code)
            sheets = db.rows(
                "SELECT round, sheet FROM sheets WHERE evening = :code ORDER BY round, number", code=code
            )
            query = "SELECT event FROM events WHERE evening = :code ORDER BY number"
            return row, sheets, db.rows(query, code=code) if log else []

        row, sheets, events = await self._database.run(work)
        if row is None:
            return None
        club, season, outline_json = row
        evening = await self._queue.run(_parsed, outline_json, sheets, events)
        played = await self.games_over(undecided_rooms(evening))
        return StoredEvening(code, club, season, await self._queue.run(with_stored_winners, evening, played))

    async def devices(self, code: str) -> dict[int, str]:
        query = "SELECT player, holder FROM phones WHERE evening = :code ORDER BY player"
        return dict(await self._database.rows(query, code=code))

    async def begun_as(self, id: str, person: str) -> str | None:
        query = """
            SELECT code FROM organisers JOIN evenings USING (club)
            JOIN events ON evening = code AND number = 0 WHERE secret = :person AND event LIKE :pattern
        """
        row = await self._database.row(query, person=person, pattern=f"%{id}%")
        return row[0] if row else None

    async def delete(self, stored: StoredEvening) -> None:
        def work(db: Transaction) -> None:
            db.execute("DELETE FROM evenings WHERE code = :code", code=stored.code)
            if not db.row("SELECT 1 FROM evenings WHERE club = :club", club=stored.club):
                db.execute("DELETE FROM organisers WHERE club = :club", club=stored.club)

        await self._change(stored.code, work)

    async def save(self, code: str, change: EveningChange) -> None:
        text = _EVENING.dump_json(outline(change.new)).decode() if change.outlined else None

        def work(db: Transaction) -> None:
            _save_scores_and_log(db, code, change)
            if text:
                db.execute("UPDATE evenings SET outline = :text WHERE code = :code", text=text, code=code)

        await self._change(code, work)

    async def set_season(self, code: str, season: str) -> None:
        update = "UPDATE evenings SET season = :season WHERE code = :code"
        await self._change(code, lambda db: db.execute(update, season=season, code=code))

    async def set_devices(self, code: str, old: dict[int, str], new: dict[int, str]) -> None:
        def work(db: Transaction) -> None:
            for player in old.keys() - new.keys():
                db.execute(
                    "DELETE FROM phones WHERE evening = :code AND player = :player", code=code, player=player
                )
            for player, holder in new.items() - old.items():
                db.put("phones", "evening, player", evening=code, player=player, holder=holder)

        await self._change(code, work)

    async def organises(self, club: str, secret: str | None) -> bool:
        query = "SELECT 1 FROM organisers WHERE secret = :secret AND club = :club"
        return secret is not None and await self._database.row(query, secret=secret, club=club) is not None

    async def appoint(self, club: str, secret: str) -> None:
        await self._database.run(lambda db: db.add("organisers", secret=secret, club=club))

    async def dismiss_all_but(self, club: str, secret: str) -> None:
        delete = "DELETE FROM organisers WHERE club = :club AND secret != :secret"
        await self._database.execute(delete, club=club, secret=secret)

    async def games_over(self, rooms: Collection[str]) -> dict[str, Score]:
        query = f"SELECT code, standing FROM tables WHERE code IN :rooms AND {IS_OVER}"
        rows = await self._database.rows(query, rooms=[*rooms]) if rooms else []
        ended = {code: json.loads(standing) for code, standing in rows}
        return {
            code: Score((game["scores"][0], game["scores"][1]), winners=sides_of(game["winners"]))
            for code, game in ended.items()
        }

    async def revisions(self, club: str) -> dict[str, Revision]:
        query = f"SELECT code, {_REVISION} FROM evenings WHERE club = :club"
        rows = await self._database.rows(query, club=club)
        return {code: Revision(season, events) for code, season, events in rows}

    async def revision(self, code: str) -> Revision | None:
        query = f"SELECT {_REVISION} FROM evenings WHERE code = :code"
        row = await self._database.row(query, code=code)
        return Revision(*row) if row else None

    async def organised_by(self, person: str) -> list[StoredEvening]:
        query = "FROM organisers JOIN evenings USING (club) WHERE secret = :person"
        return await self._latest(query, person)

    async def joined_by(self, person: str) -> list[StoredEvening]:
        return await self._latest(
            "FROM phones JOIN evenings ON code = evening WHERE holder = :person", person
        )

    async def _latest(self, source: str, person: str) -> list[StoredEvening]:
        query = f"SELECT code, club, season, outline {source} ORDER BY added DESC LIMIT 50"
        rows = await self._database.rows(query, person=person)
        found = []
        for code, club, season, outline_json in rows:
            with suppress(ValueError):
                evening = await self._queue.run(_EVENING.validate_json, outline_json)
                found.append(StoredEvening(code, club, season, evening))
        return sorted(found, key=lambda stored: -stored.evening.began)


class SqlChallenges:
    """A `ChallengeRepository`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, code: str, terms: ChallengeTerms) -> bool:
        return await self._database.run(
            lambda db: db.add("challenges", code=code, terms=_TERMS.dump_json(terms).decode())
        )

    async def terms(self, code: str) -> ChallengeTerms | None:
        row = await self._database.row("SELECT terms FROM challenges WHERE code = :code", code=code)
        return _TERMS.validate_json(row[0]) if row else None

    async def attempt(self, code: str, person: str | None) -> Attempt | None:
        query = f"SELECT {_ATTEMPT} FROM {_ATTEMPTS} WHERE challenge = :code AND holder = :person"
        row = await self._database.row(query, code=code, person=person or "")
        return Attempt(*row) if row else None

    async def finished(self, code: str) -> list[Attempt]:
        query = f"SELECT {_ATTEMPT} FROM {_ATTEMPTS} WHERE challenge = :code AND {IS_OVER} ORDER BY added"
        return [Attempt(*row) for row in await self._database.rows(query, code=code)]

    async def count_finished(self, code: str) -> int:
        query = f"SELECT count(*) FROM {_ATTEMPTS} WHERE challenge = :code AND {IS_OVER}"
        return int((await self._database.row(query, code=code))[0])

    async def begin(self, code: str, person: str, name: str, room: str) -> None:
        row = {"challenge": code, "holder": person, "name": name, "room": room, "added": time.time()}
        await self._database.run(lambda db: db.add("attempts", **row))

    async def save_boards(self, attempt: Attempt, boards: tuple[Board, ...]) -> Attempt:
        saved = attempt._replace(stored=_BOARDS.dump_json(boards).decode())
        # On a full disk they are shown all the same, and collected again next time.
        with suppress(Refusal):
            update = "UPDATE attempts SET boards = :boards WHERE room = :room"
            await self._database.execute(update, boards=saved.stored, room=saved.room)
        return saved

    async def attempted_by(self, person: str) -> list[tuple[str, ChallengeTerms, bool, int]]:
        query = f"""
            SELECT challenge, terms, {IS_OVER},
                (SELECT count(*) FROM {_ATTEMPTS} WHERE challenge = challenges.code AND {IS_OVER})
            FROM {_ATTEMPTS} JOIN challenges ON challenges.code = challenge
            WHERE holder = :person ORDER BY added DESC LIMIT 50
        """
        rows = await self._database.rows(query, person=person)
        return [(code, _TERMS.validate_json(terms), bool(done), count) for code, terms, done, count in rows]
