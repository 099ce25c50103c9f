"""Ratings at open tables, in SQL."""

import json
import sqlite3
from collections.abc import Collection, Mapping

from bowers.app.open_tables.ratings import Entry, Record
from bowers.app.rooms.contest import Result
from bowers.club.ratings import Skill
from bowers.hosts.server.storage.database import Database, Write

_SET = "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)"


class SqlRatings:
    """A `RatingRepository`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def records(self, people: Collection[str], game: str) -> dict[str, Record]:
        query = """
            SELECT person, mu, sigma, games FROM ratings
            WHERE game = ? AND person IN (SELECT value FROM json_each(?))
        """
        rows = await self._database.rows(query, game, json.dumps([*people]))
        found = {person: Record(Skill(mu, sigma), games) for person, mu, sigma, games in rows}
        return dict.fromkeys(people, Record()) | found

    async def of_person(self, person: str) -> dict[str, Record]:
        rows = await self._database.rows(
            "SELECT game, mu, sigma, games FROM ratings WHERE person = ?", person
        )
        return {game: Record(Skill(mu, sigma), games) for game, mu, sigma, games in rows}

    async def entries(self, table: str) -> dict[str, tuple[Result, int]]:
        rows = await self._database.rows(
            "SELECT person, result, change FROM rated_games WHERE code = ?", table
        )
        return {person: (result, change) for person, result, change in rows}

    async def enter(self, table: str, game: str, entries: Mapping[str, Entry]) -> None:
        writes: list[Write] = []
        for person, (result, change, after) in entries.items():
            writes.append(("INSERT INTO rated_games VALUES (?, ?, ?, ?)", (table, person, result, change)))
            if after.skill:
                writes.append((_SET, (person, game, *after.skill, after.games)))
        await self._database.write(*writes)


def merge_ratings(db: sqlite3.Connection, old: str, new: str) -> None:
    """Each counts by its games."""
    query = """
        SELECT game, sum(mu * games) / sum(games), min(sigma), sum(games) FROM ratings
        WHERE person IN (?, ?) GROUP BY game
    """
    db.executemany(_SET, [(new, *row) for row in db.execute(query, (old, new)).fetchall()])
