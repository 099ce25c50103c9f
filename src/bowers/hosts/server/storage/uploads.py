"""The files given for review, stored so that a review's link outlasts the server's memory."""

import time

from bowers.hosts.server.storage.database import Database
from bowers.hosts.server.storage.transaction import Transaction

_ROW_BYTES = 2000
"""Counted for each file besides its length, which bounds the number of small ones."""
_TRIM = f"""
    DELETE FROM uploads WHERE id IN (
        SELECT id FROM (
            SELECT id, sum(length(file) + {_ROW_BYTES}) OVER (ORDER BY opened DESC, id) AS total
            FROM uploads
        ) AS sizes WHERE total > :most AND id != :id
    )
"""


class SqlUploads:
    """The reviews' `FileRepository`."""

    def __init__(self, database: Database, most_bytes: int) -> None:
        self._database, self._most_bytes = database, most_bytes

    async def save(self, name: str, file: bytes) -> None:
        """The files that have gone longest unopened make room."""

        def work(db: Transaction) -> None:
            db.put("uploads", "id", id=name, opened=time.time(), file=file)
            db.execute(_TRIM, most=self._most_bytes, id=name)

        await self._database.run(work)

    async def load(self, name: str) -> bytes | None:
        def work(db: Transaction) -> bytes | None:
            db.execute("UPDATE uploads SET opened = :now WHERE id = :id", now=time.time(), id=name)
            row = db.row("SELECT file FROM uploads WHERE id = :id", id=name)
            return row[0] if row else None

        return await self._database.run(work)
