"""Going through a whole table a few rows at a time, so that no move waits long for the database."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from bowers.hosts.server.storage.database import Database
from bowers.hosts.server.storage.transaction import Transaction

T = TypeVar("T")


async def scan(
    database: Database,
    table: str,
    key: str,
    work: Callable[[Transaction, list[str]], list[T]],
    size: int = 200,
) -> list[T]:
    """All that `work` gives. It has a transaction for each batch of the table's keys."""
    query = f"SELECT DISTINCT {key} FROM {table} WHERE {key} > :after ORDER BY {key} LIMIT {size}"

    def batch(after: str, db: Transaction) -> tuple[Any, list[T]]:
        keys = [each for (each,) in db.rows(query, after=after)]
        return (keys[-1], work(db, keys)) if keys else (None, [])

    found: list[T] = []
    last = ""
    while last is not None:
        last, some = await database.run(partial(batch, last))
        found += some
    return found
