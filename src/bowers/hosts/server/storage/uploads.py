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


async def save(database: Database, name: str, file: bytes, most_bytes: int) -> None:
    """The files that have gone longest unopened make room."""
    insert = "INSERT OR REPLACE INTO uploads VALUES (?, ?, ?)"
    await database.write((insert, (name, time.time(), file)), (_TRIM, (most_bytes, name)))


async def load(database: Database, name: str) -> bytes | None:
    def work(db: sqlite3.Connection) -> bytes | None:
        db.execute("UPDATE uploads SET opened = ? WHERE id = ?", (time.time(), name))
        row = db.execute("SELECT file FROM uploads WHERE id = ?", (name,)).fetchone()
        return row[0] if row else None

    return await database.run(work)
