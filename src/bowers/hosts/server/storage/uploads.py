"""The files given for review, stored so that a review's link outlasts the server's memory."""

import sqlite3
import time

from bowers.hosts.server.storage.database import Database

_ROW_BYTES = 2000
"""Counted for each file besides its length, which bounds the number of small ones."""
_TRIM = f"""
    DELETE FROM uploads WHERE id IN (
        SELECT id FROM (
            SELECT id, sum(length(file) + {_ROW_BYTES}) OVER (ORDER BY opened DESC, rowid DESC) AS total
            FROM uploads
        ) WHERE total > ? AND id != ?
    )
"""


class SqlUploads:
    """The reviews' `FileRepository`."""

    def __init__(self, database: Database, most_bytes: int) -> None:
        self._database, self._most_bytes = database, most_bytes

    async def save(self, name: str, file: bytes) -> None:
        """The files that have gone longest unopened make room."""
        insert = "INSERT OR REPLACE INTO uploads VALUES (?, ?, ?)"
        await self._database.write((insert, (name, time.time(), file)), (_TRIM, (self._most_bytes, name)))

    async def load(self, name: str) -> bytes | None:
        def work(db: sqlite3.Connection) -> bytes | None:
            db.execute("UPDATE uploads SET opened = ? WHERE id = ?", (time.time(), name))
            row = db.execute("SELECT file FROM uploads WHERE id = ?", (name,)).fetchone()
            return row[0] if row else None

        return await self._database.run(work)
