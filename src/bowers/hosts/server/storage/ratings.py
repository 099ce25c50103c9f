"""Ratings at open tables, in SQL."""

from collections.abc import Collection, Mapping

from bowers.app.open_tables.ratings import Entry, Record
from bowers.app.rooms.contest import Result
from bowers.club.ratings import Skill
from bowers.hosts.server.storage.database import Database
from bowers.hosts.server.storage.transaction import Transaction


class SqlRatings:
    """A `RatingRepository`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def records(self, people: Collection[str], game: str) -> dict[str, Record]:
        query = "SELECT person, mu, sigma, games FROM ratings WHERE game = :game AND person IN :people"
        rows = await self._database.rows(query, game=game, people=[*people])
        found = {person: Record(Skill(mu, sigma), games) for person, mu, sigma, games in rows}
        return dict.fromkeys(people, Record()) | found

    async def of_person(self, person: str) -> dict[str, Record]:
        query = "SELECT game, mu, sigma, games FROM ratings WHERE person = :person ORDER BY game"
        rows = await self._database.rows(query, person=person)
        return {game: Record(Skill(mu, sigma), games) for game, mu, sigma, games in rows}

    async def entries(self, table: str) -> dict[str, tuple[Result, int]]:
        query = "SELECT person, result, change FROM rated_games WHERE code = :code"
        return {
            person: (result, change)
            for person, result, change in await self._database.rows(query, code=table)
        }

    async def enter(self, table: str, game: str, entries: Mapping[str, Entry]) -> None:
        def work(db: Transaction) -> None:
            for person, (result, change, after) in entries.items():
                if (
                    db.add("rated_games", code=table, person=person, result=result, change=change)
                    and after.skill
                ):
                    _set(db, person, game, after.skill, after.games)

        await self._database.run(work)


def _set(db: Transaction, person: str, game: str, skill: Skill, games: int) -> None:
    db.put("ratings", "person, game", person=person, game=game, mu=skill.mu, sigma=skill.sigma, games=games)


def merge_ratings(db: Transaction, old: str, new: str) -> None:
    """Each counts by its games."""
    query = """
        SELECT game, sum(mu * games) / sum(games), min(sigma), sum(games) FROM ratings
        WHERE person IN :both GROUP BY game
    """
    for game, mu, sigma, games in db.rows(query, both=[old, new]):
        _set(db, new, game, Skill(mu, sigma), games)
