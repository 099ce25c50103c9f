"""Tables on disk, and every query about them."""

import json
import logging
import sqlite3
import time
from pathlib import Path

from pydantic import TypeAdapter

from bowers.app.people.repository import Amendment, Mentions
from bowers.app.practice.profile import Finished
from bowers.app.protocol.limits import DEFAULT_LIMITS, Limits
from bowers.app.protocol.lobby import GameSummary
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import ChatLine
from bowers.app.rooms import game
from bowers.app.rooms.services import GameChange, StoredRoom
from bowers.app.rooms.settings import MoveBatch, RoomSettings, handle_of
from bowers.games import GAMES
from bowers.hosts.server.storage.database import Database, Write, execute_all, is_damage
from bowers.hosts.server.storage.schema import MIGRATIONS

log = logging.getLogger(__name__)

FILE_NAME = "bowers.sqlite3"
_SUMMARY = TypeAdapter(GameSummary)


def _chat(code: str, text: str | None) -> tuple[ChatLine, ...]:
    try:
        return tuple(json.loads(text or "[]"))
    except (ValueError, TypeError):
        log.error("The talk at table %s is damaged. The game goes on without it.", code)
        return ()


def _summary(code: str, person: str, stored: str, standing: str, updated: float) -> GameSummary:
    settings = RoomSettings.model_validate_json(stored)
    name = settings.game
    seating = {"game": name, "title": GAMES[name].title, "seat": settings.seat_of(person)}
    summary = {"code": code, **seating, "names": settings.names, **json.loads(standing), "updated": updated}
    summary |= {"company": True} if any(seat.person not in (None, person) for seat in settings.seats) else {}
    summary |= {"circle": settings.circle} if settings.circle else {}
    summary |= {"held": held} if len(held := settings.seats_of(person)) > 1 else {}
    return _SUMMARY.validate_python({**summary, "duplicate": settings.duplicate is not None})


def _seating_writes(code: str, old: RoomSettings | None, new: RoomSettings) -> list[Write]:
    holders, people = (old.holders, old.people) if old else (set(), set())
    return [
        *((_UNLIST, (code, person)) for person in holders - new.holders),
        *((_LIST, (code, person)) for person in new.holders - holders),
        *((_MENTION, (code, handle_of(person))) for person in new.people - people),
    ]


def _chat_writes(code: str, lines: tuple[ChatLine, ...]) -> list[Write]:
    speakers = {line["by"] for line in lines if "by" in line}
    mentions = [(_MENTION, (code, handle)) for handle in speakers]
    return [("INSERT OR REPLACE INTO chats VALUES (?, ?)", (code, json.dumps(lines))), *mentions]


class SqlRooms:
    """A `RoomRepository`, and the lists of games."""

    def __init__(self, folder: Path, limits: Limits = DEFAULT_LIMITS) -> None:
        self._limits = limits
        self._path = folder / FILE_NAME
        self.database = Database(self._path, MIGRATIONS, limits.lock_seconds)
        self.damaged_codes: set[str] = set()
        """The codes of tables that were found unreadable."""
        self._unlistable: set[str] = set()
        """Those of them that take no place on a page of games."""

    def mark_damaged(self, code: str, error: Exception) -> Refusal:
        """The error may name a hidden card, so it goes only to the log."""
        if is_damage(error):
            return self.database.damaged(error)
        if code not in self.damaged_codes:
            self.damaged_codes.add(code)
            log.error("Table %s in %s is damaged; a backup may hold it whole. %r", code, self._path, error)
        reason = f"This table is damaged in the server's database, {FILE_NAME}, and cannot be opened."
        return Refusal("damaged", f"{reason} Whoever runs the server may restore it from a backup.")

    def close(self) -> None:
        self.database.close()

    async def add(self, code: str, settings: RoomSettings) -> bool:
        row = (code, settings.model_dump_json(), json.dumps(game.standing(None)), time.time())
        insert = "INSERT OR IGNORE INTO tables VALUES (?, ?, NULL, 0, ?, ?)"

        def work(db: sqlite3.Connection) -> bool:
            if is_new := db.execute(insert, row).rowcount == 1:
                execute_all(db, _seating_writes(code, None, settings))
            return is_new

        return await self.database.run(work)

    async def has(self, code: str) -> bool:
        query = "SELECT 1 FROM tables WHERE code = ?"
        return await self.database.run(lambda db: db.execute(query, (code,)).fetchone() is not None)

    async def load(self, code: str) -> StoredRoom | None:
        def work(db: sqlite3.Connection) -> StoredRoom | None:
            query = "SELECT arrangement, opening, version, lines FROM tables LEFT JOIN chats USING (code)"
            row = db.execute(f"{query} WHERE code = ?", (code,)).fetchone()
            if row is None:
                return None
            query = "SELECT version, seat, agent, moves, chosen FROM steps WHERE code = ? ORDER BY version"
            steps = tuple(
                MoveBatch(version, seat, agent, tuple(json.loads(moves)), bool(chosen))
                for version, seat, agent, moves, chosen in db.execute(query, (code,)).fetchall()
            )
            settings = RoomSettings.model_validate_json(row[0])
            return StoredRoom(settings, row[1], row[2], steps, _chat(code, row[3]))

        return await self.database.run(work)

    async def save(self, code: str, old: RoomSettings, new: RoomSettings, change: GameChange | None) -> None:
        now = time.time()
        writes: list[Write] = []
        if new is not old:
            writes.append((_REARRANGE, (new.model_dump_json(), now, code)))
            writes += _seating_writes(code, old, new)
        if change:
            update = "UPDATE tables SET version = ?, standing = ?, updated = ? WHERE code = ?"
            standing = json.dumps(game.standing(change.state))
            writes.append((update, (change.version, standing, now, code)))
            if change.opening:
                writes.append(("UPDATE tables SET opening = ? WHERE code = ?", (change.opening, code)))
            if step := change.step:
                row = (code, step.version, step.seat, step.agent, json.dumps(step.moves), step.chosen)
                writes.append(("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", row))
            if change.undone is not None:
                writes.append(("DELETE FROM steps WHERE code = ? AND version >= ?", (code, change.undone)))
        await self.database.write(*writes)

    async def save_chat(self, code: str, lines: tuple[ChatLine, ...]) -> None:
        await self.database.write(*_chat_writes(code, lines))

    async def amend(self, code: str, person: str, amend: Amendment) -> Mentions | None:
        """Its date stays, and so does its being off a list."""

        def work(db: sqlite3.Connection) -> Mentions | None:
            query = (
                "SELECT arrangement, opening, lines FROM tables LEFT JOIN chats USING (code) WHERE code = ?"
            )
            if (row := db.execute(query, (code,)).fetchone()) is None:
                return None
            old = RoomSettings.model_validate_json(row[0])
            new = amend(Mentions(old, row[1], _chat(code, row[2])))
            writes = _seating_writes(code, old, new.settings) + _chat_writes(code, new.chat)
            if not db.execute(
                "SELECT 1 FROM listings WHERE code = ? AND holder = ?", (code, person)
            ).fetchone():
                writes = [each for each in writes if each[0] != _LIST]
            update = "UPDATE tables SET arrangement = ?, opening = ? WHERE code = ?"
            execute_all(db, [*writes, (update, (new.settings.model_dump_json(), new.opening, code))])
            for seat in new.settings.seats[:1] if old.challenge else ():
                db.execute("UPDATE attempts SET name = ? WHERE room = ?", (seat.name, code))
            db.execute("DELETE FROM mentions WHERE code = ? AND handle = ?", (code, handle_of(person)))
            return new

        try:
            return await self.database.run(work)
        except (ValueError, KeyError) as error:
            self.mark_damaged(code, error)
            return None

    async def game_of(self, code: str, person: str) -> GameSummary | None:
        query = "SELECT arrangement, standing, updated FROM tables WHERE code = ?"
        row = await self.database.run(lambda db: db.execute(query, (code,)).fetchone())
        try:
            return row and _summary(code, person, *row)
        except (ValueError, TypeError, KeyError) as error:
            self.mark_damaged(code, error)
            return None

    async def list_game(self, code: str, person: str) -> None:
        await self.database.write((_LIST, (code, person)))

    async def unlist_game(self, code: str, person: str) -> None:
        await self.database.write((_UNLIST, (code, person)))

    async def games_of(self, person: str, offset: int, count: int) -> tuple[list[GameSummary], list[str]]:
        """Some of a person's games, the latest first, and the codes of those that cannot be read."""
        faults: dict[str, Exception] = {}

        def work(db: sqlite3.Connection) -> list[GameSummary]:
            # A row at a time, so that a damaged one hides no other. Only those on the page are parsed.
            dated: list[tuple[float, str]] = []
            query = "SELECT CAST(updated AS REAL), code FROM tables WHERE code = ?"
            for (code,) in db.execute("SELECT code FROM listings WHERE holder = ?", (person,)).fetchall():
                try:
                    dated += db.execute(query, (code,))
                except sqlite3.DatabaseError as error:
                    faults[code] = error
            games: list[GameSummary] = []
            skipped, query = 0, "SELECT arrangement, standing FROM tables WHERE code = ?"
            for updated, code in sorted(dated, key=lambda row: (-row[0], row[1])):
                if len(games) == count:
                    break
                if skipped < offset and code not in self._unlistable:
                    skipped += 1
                    continue
                try:
                    arrangement, standing = db.execute(query, (code,)).fetchone()
                    games.append(_summary(code, person, arrangement, standing, updated))
                except (sqlite3.DatabaseError, ValueError, TypeError, KeyError) as error:
                    faults[code] = error
            return games

        games = await self.database.run(work)
        self._unlistable.update(faults)
        for code, error in faults.items():
            self.mark_damaged(code, error)
        return games, list(faults)

    async def finished_by(self, person: str, count: int) -> list[Finished]:
        """The latest first. SQLite does the parsing, since every move waits meanwhile."""
        values = {"holder": person, "count": count}
        rows = await self.database.run(lambda db: db.execute(_FINISHED, values).fetchall())
        return [
            Finished(code, name, seat, at)
            for code, name, seat, at in rows
            if name in GAMES and seat is not None
        ]

    async def drop_unstarted(self, sparing: list[str]) -> None:
        delete = """
            DELETE FROM tables
            WHERE opening IS NULL AND updated < ? AND code NOT IN (SELECT value FROM json_each(?))
            AND CASE WHEN json_valid(arrangement) THEN json_extract(arrangement, '$.circle') END IS NULL
        """
        await self.database.write(
            (delete, (time.time() - self._limits.unstarted_seconds, json.dumps(sparing)))
        )


_FINISHED = """
    SELECT code, json_extract(arrangement, '$.game'), (
        SELECT key FROM json_each(arrangement, '$.seats')
        WHERE type = 'object' AND json_extract(value, '$.holder') = :holder
        AND NOT coalesce(json_extract(value, '$.companion'), FALSE)
    ), CAST(updated AS REAL)
    FROM tables WHERE code IN (
        SELECT code FROM listings JOIN tables USING (code)
        WHERE holder = :holder
        AND CASE WHEN json_valid(standing) THEN json_extract(standing, '$.status') = 'over' END
        ORDER BY updated DESC LIMIT :count
    ) AND json_valid(arrangement)
    ORDER BY updated DESC, code
"""
# A finished game is dated by its end, whatever is done at its table afterwards.
_REARRANGE = """
    UPDATE tables SET arrangement = ?, updated = CASE
        WHEN NOT json_valid(standing) OR json_extract(standing, '$.status') = 'over' THEN updated ELSE ?
    END WHERE code = ?
"""
_LIST = "INSERT OR IGNORE INTO listings VALUES (?, ?)"
_MENTION = "INSERT OR IGNORE INTO mentions VALUES (?, ?)"
_UNLIST = "DELETE FROM listings WHERE code = ? AND holder = ?"
