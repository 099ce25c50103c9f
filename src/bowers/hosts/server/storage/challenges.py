"""Challenges on disk, and who has played each."""

from contextlib import suppress

from pydantic import TypeAdapter

from bowers.app.club.repository import Attempt, ChallengeTerms
from bowers.app.protocol.refusal import Refusal
from bowers.club.duplicate import Board
from bowers.hosts.server.storage.database import Database

_TERMS, _BOARDS = TypeAdapter(ChallengeTerms), TypeAdapter(tuple[Board, ...])
_OVER = """instr(standing, '"status": "over"') > 0"""
_ATTEMPT = f"holder, name, room, {_OVER}, boards"
_ATTEMPTS = "attempts JOIN tables ON tables.code = room"


class SqlChallenges:
    """A `ChallengeRepository`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, code: str, terms: ChallengeTerms) -> bool:
        insert, row = (
            "INSERT OR IGNORE INTO challenges VALUES (?, ?)",
            (code, _TERMS.dump_json(terms).decode()),
        )
        return await self._database.run(lambda db: db.execute(insert, row).rowcount == 1)

    async def terms(self, code: str) -> ChallengeTerms | None:
        query = "SELECT terms FROM challenges WHERE code = ?"
        row = await self._database.run(lambda db: db.execute(query, (code,)).fetchone())
        return _TERMS.validate_json(row[0]) if row else None

    async def attempt(self, code: str, token_hash: str | None) -> Attempt | None:
        query = f"SELECT {_ATTEMPT} FROM {_ATTEMPTS} WHERE challenge = ? AND holder = ?"
        row = await self._database.run(lambda db: db.execute(query, (code, token_hash)).fetchone())
        return Attempt(*row) if row else None

    async def finished(self, code: str) -> list[Attempt]:
        query = f"SELECT {_ATTEMPT} FROM {_ATTEMPTS} WHERE challenge = ? AND {_OVER} ORDER BY attempts.rowid"
        rows = await self._database.run(lambda db: db.execute(query, (code,)).fetchall())
        return [Attempt(*row) for row in rows]

    async def count_finished(self, code: str) -> int:
        query = f"SELECT count(*) FROM {_ATTEMPTS} WHERE challenge = ? AND {_OVER}"
        return int(await self._database.run(lambda db: db.execute(query, (code,)).fetchone()[0]))

    async def begin(self, code: str, token_hash: str, name: str, room: str) -> None:
        insert = "INSERT OR IGNORE INTO attempts VALUES (?, ?, ?, ?, NULL)"
        await self._database.write((insert, (code, token_hash, name, room)))

    async def save_boards(self, attempt: Attempt, boards: tuple[Board, ...]) -> Attempt:
        saved = attempt._replace(stored=_BOARDS.dump_json(boards).decode())
        # On a full disk they are shown all the same, and collected again next time.
        with suppress(Refusal):
            await self._database.write(
                ("UPDATE attempts SET boards = ? WHERE room = ?", (saved.stored, saved.room))
            )
        return saved

    async def attempted_by(self, token_hash: str) -> list[tuple[str, ChallengeTerms, bool, int]]:
        query = f"""
            SELECT challenge, terms, {_OVER},
                (SELECT count(*) FROM {_ATTEMPTS} WHERE challenge = challenges.code AND {_OVER})
            FROM {_ATTEMPTS} JOIN challenges ON challenges.code = challenge
            WHERE holder = ? ORDER BY attempts.rowid DESC LIMIT 50
        """
        rows = await self._database.run(lambda db: db.execute(query, (token_hash,)).fetchall())
        return [(code, _TERMS.validate_json(terms), bool(done), count) for code, terms, done, count in rows]
