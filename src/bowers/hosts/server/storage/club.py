"""Club evenings, their scores, and challenges, in SQL.

An evening is stored as it stands, since replaying its commands would freeze the planner. It is stored in
parts, so that a score writes one sheet and one event.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterator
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
from bowers.hosts.server.storage.database import Database, Write, execute_all
from bowers.hosts.server.work.threads import ThreadQueue

_EVENING, _SHEET, _EVENT = TypeAdapter(Evening), TypeAdapter(Sheet), TypeAdapter(LogEntry)
_APPOINT = "INSERT OR IGNORE INTO organisers VALUES (?, ?)"
_TERMS, _BOARDS = TypeAdapter(ChallengeTerms), TypeAdapter(tuple[Board, ...])
_OVER = """instr(standing, '"status": "over"') > 0"""
_ATTEMPT = f"holder, name, room, {_OVER}, boards"
_ATTEMPTS = "attempts JOIN tables ON tables.code = room"


def _score_and_log_writes(code: str, change: EveningChange) -> Iterator[Write]:
    old, new = change.old, change.new
    if old and len(old.rounds) > len(new.rounds):
        yield "DELETE FROM sheets WHERE evening = ? AND round > ?", (code, len(new.rounds))
    for round, table in change.sheets:
        sheet = _SHEET.dump_json(new.table(round, table)[1]).decode()
        yield "INSERT OR REPLACE INTO sheets VALUES (?, ?, ?, ?)", (code, round, table, sheet)
    for number in range(len(old.log) if old else 0, len(new.log)):
        event = _EVENT.dump_json(new.log[number]).decode()
        yield "INSERT INTO events VALUES (?, ?, ?)", (code, number, event)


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

    async def add(self, stored: StoredEvening, founder: str | None) -> bool:
        def work(db: sqlite3.Connection) -> bool:
            query = "SELECT 1 FROM evenings WHERE code = ? OR club = ?"
            if db.execute(query, (stored.code, founder and stored.club)).fetchone():
                return False
            text = _EVENING.dump_json(outline(stored.evening)).decode()
            db.execute(
                "INSERT INTO evenings VALUES (?, ?, ?, ?)", (stored.code, stored.club, stored.season, text)
            )
            execute_all(db, _score_and_log_writes(stored.code, EveningChange.between(None, stored.evening)))
            if founder:
                db.execute(_APPOINT, (founder, stored.club))
            return True

        return await self._database.run(work)

    async def load(self, code: str, log: bool = True) -> StoredEvening | None:
        def work(db: sqlite3.Connection) -> tuple[Any, list[Any], list[Any]]:
            row = db.execute("SELECT club, season, outline FROM evenings WHERE code = ?", (code,)).fetchone()
            query = "SELECT round, sheet FROM sheets WHERE evening = ? ORDER BY round, number"
            sheets = db.execute(query, (code,)).fetchall()
            query = "SELECT event FROM events WHERE evening = ? ORDER BY number"
            return row, sheets, db.execute(query, (code,)).fetchall() if log else []

        row, sheets, events = await self._database.run(work)
        if row is None:
            return None
        club, season, outline_json = row
        evening = await self._queue.run(_parsed, outline_json, sheets, events)
        played = await self.games_over(undecided_rooms(evening))
        return StoredEvening(code, club, season, await self._queue.run(with_stored_winners, evening, played))

    async def devices(self, code: str) -> dict[int, str]:
        query = "SELECT player, holder FROM phones WHERE evening = ?"
        return await self._database.run(lambda db: dict(db.execute(query, (code,))))

    async def begun_as(self, id: str, person: str) -> str | None:
        query = """
            SELECT code FROM organisers JOIN evenings USING (club)
            JOIN events ON evening = code AND number = 0 WHERE secret = ? AND instr(event, ?)
        """
        row = await self._database.run(lambda db: db.execute(query, (person, id)).fetchone())
        return row[0] if row else None

    async def delete(self, stored: StoredEvening) -> None:
        disband = "DELETE FROM organisers WHERE club = ? AND club NOT IN (SELECT club FROM evenings)"
        await self._database.write(
            ("DELETE FROM evenings WHERE code = ?", (stored.code,)), (disband, (stored.club,))
        )

    async def save(self, code: str, change: EveningChange) -> None:
        writes = list(_score_and_log_writes(code, change))
        if change.outlined:
            text = _EVENING.dump_json(outline(change.new)).decode()
            writes.append(("UPDATE evenings SET outline = ? WHERE code = ?", (text, code)))
        await self._database.write(*writes)

    async def set_season(self, code: str, season: str) -> None:
        await self._database.write(("UPDATE evenings SET season = ? WHERE code = ?", (season, code)))

    async def set_devices(self, code: str, old: dict[int, str], new: dict[int, str]) -> None:
        forget = "DELETE FROM phones WHERE evening = ? AND player = ?"
        await self._database.write(
            *((forget, (code, player)) for player, _ in old.items() - new.items()),
            *(("INSERT INTO phones VALUES (?, ?, ?)", (code, *each)) for each in new.items() - old.items()),
        )

    async def organises(self, club: str, secret: str | None) -> bool:
        query = "SELECT 1 FROM organisers WHERE secret = ? AND club = ?"
        return await self._database.run(lambda db: db.execute(query, (secret, club)).fetchone() is not None)

    async def appoint(self, club: str, secret: str) -> None:
        await self._database.write((_APPOINT, (secret, club)))

    async def dismiss_all_but(self, club: str, secret: str) -> None:
        await self._database.write(("DELETE FROM organisers WHERE club = ? AND secret != ?", (club, secret)))

    async def games_over(self, rooms: Collection[str]) -> dict[str, Score]:
        query = (
            f"SELECT code, standing FROM tables WHERE code IN (SELECT value FROM json_each(?)) AND {_OVER}"
        )
        if not rooms:
            return {}
        rows = await self._database.run(lambda db: db.execute(query, (json.dumps([*rooms]),)).fetchall())
        ended = {code: json.loads(standing) for code, standing in rows}
        return {
            code: Score((game["scores"][0], game["scores"][1]), winners=sides_of(game["winners"]))
            for code, game in ended.items()
        }

    async def revisions(self, club: str) -> dict[str, Revision]:
        query = """
            SELECT code, season, (SELECT max(number) FROM events WHERE evening = code)
            FROM evenings WHERE club = ?
        """
        rows = await self._database.run(lambda db: db.execute(query, (club,)).fetchall())
        return {code: Revision(season, events) for code, season, events in rows}

    async def organised_by(self, person: str) -> list[StoredEvening]:
        query = "FROM organisers JOIN evenings USING (club) WHERE secret = ?"
        return await self._latest(query, person)

    async def joined_by(self, person: str) -> list[StoredEvening]:
        return await self._latest("FROM phones JOIN evenings ON code = evening WHERE holder = ?", person)

    async def _latest(self, source: str, person: str) -> list[StoredEvening]:
        query = f"SELECT code, club, season, outline {source} ORDER BY evenings.rowid DESC LIMIT 50"
        rows = await self._database.run(lambda db: db.execute(query, (person,)).fetchall())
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
        insert = "INSERT OR IGNORE INTO challenges VALUES (?, ?)"
        row = code, _TERMS.dump_json(terms).decode()
        return await self._database.run(lambda db: db.execute(insert, row).rowcount == 1)

    async def terms(self, code: str) -> ChallengeTerms | None:
        query = "SELECT terms FROM challenges WHERE code = ?"
        row = await self._database.run(lambda db: db.execute(query, (code,)).fetchone())
        return _TERMS.validate_json(row[0]) if row else None

    async def attempt(self, code: str, person: str | None) -> Attempt | None:
        query = f"SELECT {_ATTEMPT} FROM {_ATTEMPTS} WHERE challenge = ? AND holder = ?"
        row = await self._database.run(lambda db: db.execute(query, (code, person)).fetchone())
        return Attempt(*row) if row else None

    async def finished(self, code: str) -> list[Attempt]:
        query = f"SELECT {_ATTEMPT} FROM {_ATTEMPTS} WHERE challenge = ? AND {_OVER} ORDER BY attempts.rowid"
        rows = await self._database.run(lambda db: db.execute(query, (code,)).fetchall())
        return [Attempt(*row) for row in rows]

    async def count_finished(self, code: str) -> int:
        query = f"SELECT count(*) FROM {_ATTEMPTS} WHERE challenge = ? AND {_OVER}"
        return int(await self._database.run(lambda db: db.execute(query, (code,)).fetchone()[0]))

    async def begin(self, code: str, person: str, name: str, room: str) -> None:
        insert = "INSERT OR IGNORE INTO attempts VALUES (?, ?, ?, ?, NULL)"
        await self._database.write((insert, (code, person, name, room)))

    async def save_boards(self, attempt: Attempt, boards: tuple[Board, ...]) -> Attempt:
        saved = attempt._replace(stored=_BOARDS.dump_json(boards).decode())
        # On a full disk they are shown all the same, and collected again next time.
        with suppress(Refusal):
            await self._database.write(
                ("UPDATE attempts SET boards = ? WHERE room = ?", (saved.stored, saved.room))
            )
        return saved

    async def attempted_by(self, person: str) -> list[tuple[str, ChallengeTerms, bool, int]]:
        query = f"""
            SELECT challenge, terms, {_OVER},
                (SELECT count(*) FROM {_ATTEMPTS} WHERE challenge = challenges.code AND {_OVER})
            FROM {_ATTEMPTS} JOIN challenges ON challenges.code = challenge
            WHERE holder = ? ORDER BY attempts.rowid DESC LIMIT 50
        """
        rows = await self._database.run(lambda db: db.execute(query, (person,)).fetchall())
        return [(code, _TERMS.validate_json(terms), bool(done), count) for code, terms, done, count in rows]
