"""What a piece of work does with the database. Its SQL is that which SQLite and PostgreSQL share."""

from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, CursorResult, TextClause, bindparam, text


@lru_cache(maxsize=1000)
def _prepared(sql: str, lists: tuple[str, ...]) -> TextClause:
    return text(sql).bindparams(*(bindparam(name, expanding=True) for name in lists))


class Transaction:
    """A value is named in the SQL as `:name`. A list is for `IN :name`, and must not be empty."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.topics: dict[str, None] = {}

    def _result(self, sql: str, values: dict[str, Any]) -> CursorResult[Any]:
        lists = tuple(name for name, value in values.items() if type(value) is list)
        return self._connection.execute(_prepared(sql, lists), values)

    def execute(self, sql: str, /, **values: Any) -> int:
        """Gives the number of rows that it changed."""
        return self._result(sql, values).rowcount

    def rows(self, sql: str, /, **values: Any) -> list[Any]:
        return list(self._result(sql, values).all())

    def row(self, sql: str, /, **values: Any) -> Any:
        """The first, or None."""
        return self._result(sql, values).first()

    def add(self, table: str, /, **row: Any) -> bool:
        """False, with nothing written, if a row has its key already."""
        return self.execute(f"{_insertion(table, tuple(row))} ON CONFLICT DO NOTHING", **row) == 1

    def put(self, table: str, key: str, /, **row: Any) -> None:
        """In place of any row with the same values in the `key` columns."""
        updates = ", ".join(f"{name} = excluded.{name}" for name in row if name not in key.split(", "))
        self.execute(f"{_insertion(table, tuple(row))} ON CONFLICT ({key}) DO UPDATE SET {updates}", **row)

    def notify(self, kind: str, subject: str) -> None:
        """Tells any other servers, if and when this is committed."""
        self.topics[f"{kind}:{subject}"] = None


@lru_cache(maxsize=100)
def _insertion(table: str, columns: tuple[str, ...]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(f':{name}' for name in columns)})"
