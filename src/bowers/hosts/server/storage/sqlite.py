"""SQLite, in one file."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from bowers.app.protocol.limits import DEFAULT_LIMITS
from bowers.hosts.server.errors import CannotServe
from bowers.hosts.server.storage.backend import Backend, Trouble
from bowers.hosts.server.storage.schema import Schema

FILE_NAME = "bowers.sqlite3"
APPLICATION_ID = int.from_bytes(b"Bowr")
_CORRUPT = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",
    "foreign_keys = ON",
    "busy_timeout = 0",
)


def damaged(file: Path | str, cause: object) -> str:
    return (
        f"{file} is damaged ({cause}). Stop the server, run bowers restore on the latest backup, "
        "with the same --data folder, and start again."
    )


def cause_of(error: BaseException) -> BaseException:
    """The driver's own, which has no SQL in it."""
    return error.orig or error if isinstance(error, DBAPIError) else error


def _kind(error: BaseException) -> int:
    # The low byte is the kind of error, and the rest its detail.
    return (getattr(cause_of(error), "sqlite_errorcode", None) or 0) & 0xFF


class Sqlite(Backend):
    def __init__(self, path: Path, lock_seconds: float = DEFAULT_LIMITS.lock_seconds) -> None:
        self._path, self.location, self.name = path, str(path), path.name
        self._lock_seconds = lock_seconds

    def _connect(self, path: Path) -> sqlite3.Connection:
        # The file holds the secrets of games in play. SQLite gives its -wal file the same permissions.
        path.touch(mode=0o600)
        connection = sqlite3.connect(path, self._lock_seconds, isolation_level=None, check_same_thread=False)
        # A damaged row then fails alone, when it is parsed.
        connection.text_factory = lambda data: data.decode(errors="replace")
        return connection

    def _plain_connection(self) -> Connection:
        engine = create_engine(
            "sqlite://",
            creator=lambda: self._connect(self._path),
            poolclass=NullPool,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
        )
        return engine.connect()

    def connect(self) -> Connection:
        return self._tuned(self._plain_connection())

    def _tuned(self, connection: Connection) -> Connection:
        for pragma in _PRAGMAS:
            connection.exec_driver_sql(f"PRAGMA {pragma}")
        return connection

    def open(self, schema: Schema) -> Connection:
        try:
            with ExitStack() as on_failure:
                connection = on_failure.enter_context(self._plain_connection())
                self._migrate(connection, schema)
                self._tuned(connection)
                on_failure.pop_all()
        except (OSError, sqlite3.Error, DBAPIError) as error:
            if _kind(error) in _CORRUPT:
                raise CannotServe(damaged(self._path, cause_of(error))) from None
            raise CannotServe(f"Cannot open {self._path}: {cause_of(error)}.") from None
        return connection

    def _migrate(self, connection: Connection, schema: Schema) -> None:
        """All the way or not at all, keeping a copy of an older database."""
        path, run = self._path, connection.exec_driver_sql
        version, owner = run("PRAGMA user_version").scalar_one(), run("PRAGMA application_id").scalar_one()
        if owner != APPLICATION_ID and run("SELECT 1 FROM sqlite_master").first():
            raise CannotServe(f"{path} is not a Bowers database.")
        if version > schema.version:
            raise CannotServe(
                f"{path} was written by a newer Bowers. Upgrade, or choose another --data folder."
            )
        if 0 < version < schema.version:
            with closing(self._connect(path.with_name(f"{path.name}.v{version}"))) as copy:
                connection.connection.backup(copy)
        run("BEGIN IMMEDIATE")
        schema.migrate(connection, version)
        # Written even if nothing changes: SQLite opens a read-only file silently, and this finds it out.
        run(f"PRAGMA user_version = {schema.version}")
        run(f"PRAGMA application_id = {APPLICATION_ID}")
        run("COMMIT")

    def begin(self, connection: Connection, wait: float | None) -> None:
        if wait is None:
            connection.exec_driver_sql("BEGIN DEFERRED")  # So work that only reads needs no lock.
            return
        # SQLite never waits for a transaction that has read and then turns to writing.
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {max(0, round(1000 * wait))}")
        try:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        finally:
            connection.exec_driver_sql("PRAGMA busy_timeout = 0")

    def trouble(self, error: BaseException) -> Trouble | None:
        # SQLITE_ERROR is what a sound query gets when a table has gone.
        if _kind(error) in (*_CORRUPT, sqlite3.SQLITE_ERROR):
            return "damaged"
        if _kind(error) == sqlite3.SQLITE_BUSY:
            return "contended"
        return "unavailable" if isinstance(cause_of(error), sqlite3.OperationalError) else None

    def excuse(self, error: BaseException) -> str:
        is_busy = _kind(error) == sqlite3.SQLITE_BUSY
        cause = "Another program is writing to its database" if is_busy else "Its disk may be full"
        return f"The server could not save that, so nothing has changed ({cause_of(error)}). {cause}."

    def damage(self) -> str | None:
        """A connection of its own reads the disk, and holds up no move."""
        try:
            with closing(
                sqlite3.connect(f"{self._path.absolute().as_uri()}?mode=ro", uri=True)
            ) as connection:
                (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        except sqlite3.Error as error:
            if self.trouble(error) == "damaged":
                return str(error)
            return None if self._path.exists() else "the file has gone"
        return None if verdict == "ok" else str(verdict).splitlines()[-1]
