"""Circles and their games, in SQL."""

import time

from pydantic import TypeAdapter

from bowers.club.circle import Circle, CircleGame
from bowers.hosts.server.storage.database import Database
from bowers.hosts.server.storage.transaction import Transaction
from bowers.hosts.server.work.threads import ThreadQueue

_CIRCLE, _GAME = TypeAdapter(Circle), TypeAdapter(CircleGame)


def _save_people(db: Transaction, code: str, circle: Circle) -> None:
    db.execute("DELETE FROM circle_people WHERE circle = :code", code=code)
    for person in circle.people.values():
        db.add("circle_people", circle=code, person=person)


def _parsed(rows: list[tuple[str]]) -> list[CircleGame]:
    return sorted((_GAME.validate_json(text) for (text,) in rows), key=lambda game: -game.at)


class SqlCircles:
    """A `CircleRepository`. It parses games on the `queue`, so that years of them hold up no move."""

    def __init__(self, database: Database, queue: ThreadQueue) -> None:
        self._database, self._queue = database, queue

    async def add(self, code: str, circle: Circle) -> bool:
        def work(db: Transaction) -> bool:
            if is_new := db.add(
                "circles", code=code, circle=_CIRCLE.dump_json(circle).decode(), updated=time.time()
            ):
                _save_people(db, code, circle)
            return is_new

        return await self._database.run(work)

    async def load(self, code: str) -> Circle | None:
        row = await self._database.row("SELECT circle FROM circles WHERE code = :code", code=code)
        return _CIRCLE.validate_json(row[0]) if row else None

    async def save(self, code: str, circle: Circle, game: CircleGame | None = None) -> None:
        def work(db: Transaction) -> None:
            db.put(
                "circles", "code", code=code, circle=_CIRCLE.dump_json(circle).decode(), updated=time.time()
            )
            _save_people(db, code, circle)
            if game:
                db.put(
                    "circle_games", "circle, id", circle=code, id=game.id, game=_GAME.dump_json(game).decode()
                )

        await self._database.run(work)

    async def game(self, code: str, id: str) -> CircleGame | None:
        query = "SELECT game FROM circle_games WHERE circle = :code AND id = :id"
        return next(iter(_parsed(await self._database.rows(query, code=code, id=id))), None)

    async def games(self, code: str) -> list[CircleGame]:
        rows = await self._database.rows("SELECT game FROM circle_games WHERE circle = :code", code=code)
        return await self._queue.run(_parsed, rows)

    async def count_games(self, code: str) -> int:
        (count,) = await self._database.row(
            "SELECT count(*) FROM circle_games WHERE circle = :code", code=code
        )
        return int(count)

    async def of_person(self, person: str) -> dict[str, Circle]:
        query = """
            SELECT code, circles.circle FROM circles JOIN circle_people ON circle_people.circle = code
            WHERE person = :person ORDER BY updated DESC
        """
        return {
            code: _CIRCLE.validate_json(text)
            for code, text in await self._database.rows(query, person=person)
        }

    async def ended_at(self, table: str) -> float:
        (updated,) = await self._database.row("SELECT updated FROM tables WHERE code = :code", code=table)
        return float(updated)
