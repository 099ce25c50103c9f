"""Circles and their games, in SQL."""

import sqlite3
import time

from pydantic import TypeAdapter

from bowers.club.circle import Circle, CircleGame
from bowers.hosts.server.storage.database import Database, Write, execute_all
from bowers.hosts.server.work.threads import ThreadQueue

_CIRCLE, _GAME = TypeAdapter(Circle), TypeAdapter(CircleGame)


def _membership_writes(code: str, circle: Circle) -> list[Write]:
    added = [
        ("INSERT INTO circle_people VALUES (?, ?)", (code, each)) for each in set(circle.people.values())
    ]
    return [("DELETE FROM circle_people WHERE circle = ?", (code,)), *added]


def _parsed(rows: list[tuple[str]]) -> list[CircleGame]:
    return sorted((_GAME.validate_json(text) for (text,) in rows), key=lambda game: -game.at)


class SqlCircles:
    """A `CircleRepository`. It parses games on the `queue`, so that years of them hold up no move."""

    def __init__(self, database: Database, queue: ThreadQueue) -> None:
        self._database, self._queue = database, queue

    async def add(self, code: str, circle: Circle) -> bool:
        row = code, _CIRCLE.dump_json(circle).decode(), time.time()

        def work(db: sqlite3.Connection) -> bool:
            if is_new := db.execute("INSERT OR IGNORE INTO circles VALUES (?, ?, ?)", row).rowcount == 1:
                execute_all(db, _membership_writes(code, circle))
            return is_new

        return await self._database.run(work)

    async def load(self, code: str) -> Circle | None:
        rows = await self._database.rows("SELECT circle FROM circles WHERE code = ?", code)
        return _CIRCLE.validate_json(rows[0][0]) if rows else None

    async def save(self, code: str, circle: Circle, game: CircleGame | None = None) -> None:
        update = "UPDATE circles SET circle = ?, updated = ? WHERE code = ?"
        writes = [
            (update, (_CIRCLE.dump_json(circle).decode(), time.time(), code)),
            *_membership_writes(code, circle),
        ]
        if game:
            row = code, game.id, _GAME.dump_json(game).decode()
            writes.append(("INSERT OR REPLACE INTO circle_games VALUES (?, ?, ?)", row))
        await self._database.write(*writes)

    async def game(self, code: str, id: str) -> CircleGame | None:
        rows = await self._database.rows(
            "SELECT game FROM circle_games WHERE circle = ? AND id = ?", code, id
        )
        return next(iter(_parsed(rows)), None)

    async def games(self, code: str) -> list[CircleGame]:
        rows = await self._database.rows("SELECT game FROM circle_games WHERE circle = ?", code)
        return await self._queue.run(_parsed, rows)

    async def count_games(self, code: str) -> int:
        ((count,),) = await self._database.rows("SELECT count(*) FROM circle_games WHERE circle = ?", code)
        return int(count)

    async def of_person(self, person: str) -> dict[str, Circle]:
        query = """
            SELECT code, circles.circle FROM circles JOIN circle_people ON circle_people.circle = code
            WHERE person = ? ORDER BY updated DESC
        """
        return {code: _CIRCLE.validate_json(text) for code, text in await self._database.rows(query, person)}

    async def ended_at(self, table: str) -> float:
        ((updated,),) = await self._database.rows("SELECT updated FROM tables WHERE code = ?", table)
        return float(updated)
