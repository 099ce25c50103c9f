"""Challenges on disk, and who has played each."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter

from bowers.club.duplicate import Board
from bowers.club.pad import Rules
from bowers.server.database import Database
from bowers.wire.refusal import Refusal


@dataclass(frozen=True)
class Terms:
    rules: Rules
    bots: str
    seed: str
    by: str | None = None
    day: str | None = None
    """For a deal of the day, its date."""


class Attempt(NamedTuple):
    """One person's go at a challenge."""

    holder: str
    name: str
    room: str
    over: bool
    stored: str | None
    """Its boards, copied from the table once it is over, so that a comparison need not replay every game."""

    def boards(self) -> tuple[Board, ...]:
        """Read here and not with the row, since every table's moves wait for the database's thread."""
        return _BOARDS.validate_json(self.stored) if self.stored else ()


_TERMS, _BOARDS = TypeAdapter(Terms), TypeAdapter(tuple[Board, ...])
_OVER = """instr(standing, '"status": "over"') > 0"""
_ATTEMPT = f"holder, name, room, {_OVER}, boards"
_ATTEMPTS = "attempts JOIN tables ON tables.code = room"


class ChallengeStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, code: str, terms: Terms) -> bool:
        """False if the code is in use."""
        insert, row = (
            "INSERT OR IGNORE INTO challenges VALUES (?, ?)",
            (code, _TERMS.dump_json(terms).decode()),
        )
        return await self._database.run(lambda db: db.execute(insert, row).rowcount == 1)

    async def terms(self, code: str) -> Terms | None:
        query = "SELECT terms FROM challenges WHERE code = ?"
        row = await self._database.run(lambda db: db.execute(query, (code,)).fetchone())
        return _TERMS.validate_json(row[0]) if row else None

    async def attempt(self, code: str, holder: str | None) -> Attempt | None:
        query = f"SELECT {_ATTEMPT} FROM {_ATTEMPTS} WHERE challenge = ? AND holder = ?"
        row = await self._database.run(lambda db: db.execute(query, (code, holder)).fetchone())
        return Attempt(*row) if row else None

    async def finished(self, code: str) -> list[Attempt]:
        """In the order begun."""
        query = f"SELECT {_ATTEMPT} FROM {_ATTEMPTS} WHERE challenge = ? AND {_OVER} ORDER BY attempts.rowid"
        rows = await self._database.run(lambda db: db.execute(query, (code,)).fetchall())
        return [Attempt(*row) for row in rows]

    async def count_finished(self, code: str) -> int:
        query = f"SELECT count(*) FROM {_ATTEMPTS} WHERE challenge = ? AND {_OVER}"
        return int(await self._database.run(lambda db: db.execute(query, (code,)).fetchone()[0]))

    async def begin(self, code: str, holder: str, name: str, room: str) -> None:
        """Only a holder's first table counts."""
        insert = "INSERT OR IGNORE INTO attempts VALUES (?, ?, ?, ?, NULL)"
        await self._database.write((insert, (code, holder, name, room)))

    async def keep_boards(self, attempt: Attempt, boards: tuple[Board, ...]) -> Attempt:
        kept = attempt._replace(stored=_BOARDS.dump_json(boards).decode())
        # On a full disk they are shown all the same, and collected again next time.
        with suppress(Refusal):
            await self._database.write(
                ("UPDATE attempts SET boards = ? WHERE room = ?", (kept.stored, kept.room))
            )
        return kept

    async def of_holder(self, holder: str) -> list[tuple[str, Terms, bool, int]]:
        """The latest first, each with whether he has finished it, and how many have."""
        query = f"""
            SELECT challenge, terms, {_OVER},
                (SELECT count(*) FROM {_ATTEMPTS} WHERE challenge = challenges.code AND {_OVER})
            FROM {_ATTEMPTS} JOIN challenges ON challenges.code = challenge
            WHERE holder = ? ORDER BY attempts.rowid DESC LIMIT 50
        """
        rows = await self._database.run(lambda db: db.execute(query, (holder,)).fetchall())
        return [(code, _TERMS.validate_json(terms), bool(done), count) for code, terms, done, count in rows]
