"""Copying a folder's SQLite database to PostgreSQL."""

import hashlib
from pathlib import Path

from sqlalchemy import Connection, Table, select
from sqlalchemy.exc import DBAPIError

from bowers.app.protocol.limits import DEFAULT_LIMITS
from bowers.core.errors import BadOptions, BowersError
from bowers.hosts.server.folder import lock_folder
from bowers.hosts.server.storage.postgres import Postgres
from bowers.hosts.server.storage.schema import SCHEMA
from bowers.hosts.server.storage.sqlite import FILE_NAME, Sqlite, cause_of, damaged

_ROWS_AT_ONCE = 1000


def copy_to_postgres(folder: Path, url: str) -> dict[str, int]:
    """All of it or none. Gives the number of rows in each table, once both sides are seen to agree."""
    if not (path := folder / FILE_NAME).is_file():
        raise BadOptions(f"There is no {path}. Name the server's folder with --data.")
    sqlite, postgres, tables = Sqlite(path), Postgres(url, DEFAULT_LIMITS), SCHEMA.metadata.sorted_tables
    with lock_folder(folder), sqlite.open(SCHEMA) as source, postgres.migrated(SCHEMA) as target:
        if cause := sqlite.damage():
            raise BowersError(damaged(path, cause))
        target.exec_driver_sql("BEGIN")
        try:
            if any(target.execute(select(table).limit(1)).first() for table in tables):
                raise BadOptions(f"{postgres.location} has games or people already. Give an empty database.")
            counts = {table.name: _copy(table, source, target) for table in tables}
            target.exec_driver_sql("COMMIT")
        except DBAPIError as error:
            cause = str(cause_of(error)).partition("\n")[0]
            raise BowersError(f"Cannot copy to {postgres.location}: {cause}. Nothing was copied.") from None
    return counts


def _copy(table: Table, source: Connection, target: Connection) -> int:
    for rows in source.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
        target.execute(table.insert(), list(map(dict, rows)))
    count, digest = _fingerprint(table, source)
    if (count, digest) != _fingerprint(table, target):
        raise BowersError(f"The copy of {table.name} differs from the original. Nothing was copied.")
    return count


def _fingerprint(table: Table, connection: Connection) -> tuple[int, int]:
    """Of every value, in whatever order the rows come."""
    count = digest = 0
    for row in connection.execute(select(table)):
        count, digest = (
            count + 1,
            digest + int.from_bytes(hashlib.sha256(ascii(tuple(row)).encode()).digest()),
        )
    return count, digest
