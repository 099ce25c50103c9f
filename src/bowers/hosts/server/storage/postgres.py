"""PostgreSQL, which several servers may share."""

import secrets
from collections.abc import Collection
from contextlib import ExitStack
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, NullPool, create_engine, inspect, text
from sqlalchemy.exc import DBAPIError

from bowers.app.protocol.limits import Limits
from bowers.hosts.server.errors import CannotServe
from bowers.hosts.server.storage.backend import Backend, Trouble
from bowers.hosts.server.storage.schema import Schema
from bowers.hosts.server.storage.sqlite import cause_of

CHANNEL = "bowers"
_OLDEST = 14
"""The first with `idle_session_timeout`."""
_TOPICS_AT_ONCE = 100
"""A notification holds under 8,000 bytes."""
_MIGRATION_LOCK = int.from_bytes(b"Bowr")
_CONTENDED = (
    psycopg.errors.SerializationFailure,
    psycopg.errors.DeadlockDetected,
    psycopg.errors.LockNotAvailable,
)
_NOTIFY = text("SELECT pg_notify(:channel, :payload)")


class Postgres(Backend):
    name = "PostgreSQL"

    def __init__(self, url: str, limits: Limits) -> None:
        try:
            parts = conninfo_to_dict(url) if url.startswith(("postgresql://", "postgres://")) else None
        except psycopg.Error:  # Its message may repeat the password.
            parts = None
        if parts is None:
            raise CannotServe("--database must be like postgresql://USER:PASSWORD@HOST/NAME.")
        self._url, self._limits = url, limits
        self.location = (
            f"PostgreSQL's {parts.get('dbname', 'database')} at {parts.get('host', 'this machine')}"
        )
        self.server = f"bowers-{secrets.token_hex(6)}"
        """This process's name among the database's sessions, by which the others know that it is alive."""
        self._engine = create_engine(
            "postgresql+psycopg://",
            creator=lambda: self.raw_connection(self.server),
            poolclass=NullPool,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
        )

    def raw_connection(self, name: str) -> psycopg.Connection[Any]:
        # A database that has vanished from the network must not be waited for until TCP gives up.
        alive: dict[str, Any] = {"keepalives_idle": 2, "keepalives_interval": 1, "tcp_user_timeout": 5000}
        return psycopg.connect(self._url, autocommit=True, application_name=name, connect_timeout=2, **alive)

    def connect(self) -> Connection:
        return self._timed(self._engine.connect())

    def _timed(self, connection: Connection) -> Connection:
        """A server that freezes loses its session, and with that its locks."""
        silence, waiting = (
            max(1, round(1000 * each)) for each in (self._limits.silence_seconds, self._limits.lock_seconds)
        )
        connection.exec_driver_sql(
            f"SET idle_session_timeout = {silence}; SET idle_in_transaction_session_timeout = {silence};"
            f"SET lock_timeout = {waiting}"
        )
        return connection

    def open(self, schema: Schema) -> Connection:
        return self._timed(self.migrated(schema))

    def migrated(self, schema: Schema) -> Connection:
        """A connection with no time limits."""
        try:
            with ExitStack() as on_failure:
                connection = on_failure.enter_context(self._engine.connect())
                self._migrate(connection, schema)
                on_failure.pop_all()
        except (psycopg.Error, DBAPIError) as error:
            raise CannotServe(
                f"Cannot open {self.location}: {str(cause_of(error)).splitlines()[0]}"
            ) from None
        return connection

    def _migrate(self, connection: Connection, schema: Schema) -> None:
        if (connection.dialect.server_version_info or ()) < (_OLDEST,):
            raise CannotServe(f"Bowers needs PostgreSQL {_OLDEST} or later.")
        run = connection.exec_driver_sql
        run("BEGIN")
        run(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")  # Servers may start together.
        present = set(inspect(connection).get_table_names())
        if "bowers_schema" not in present:
            if present:
                raise CannotServe(
                    f"{self.location} has another program's tables. Give Bowers an empty database."
                )
            run("CREATE TABLE bowers_schema AS SELECT 0 AS version")
        version = run("SELECT version FROM bowers_schema").scalar_one()
        if version > schema.version:
            raise CannotServe(f"{self.location} was written by a newer Bowers. Upgrade this server.")
        schema.migrate(connection, version)
        run(f"UPDATE bowers_schema SET version = {schema.version}")
        run("COMMIT")

    def begin(self, connection: Connection, wait: float | None) -> None:
        # As in SQLite, work sees one moment, and cannot write over a change that it has not seen.
        connection.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ")

    def commit(self, connection: Connection, topics: Collection[str]) -> None:
        listed = list(topics)
        for first in range(0, len(listed), _TOPICS_AT_ONCE):
            payload = " ".join([self.server, *listed[first : first + _TOPICS_AT_ONCE]])
            connection.execute(_NOTIFY, {"channel": CHANNEL, "payload": payload})
        super().commit(connection, topics)

    def trouble(self, error: BaseException) -> Trouble | None:
        cause = cause_of(error)
        if isinstance(cause, _CONTENDED):
            return "contended"
        if isinstance(cause, psycopg.DataError):  # such as a NUL in a text, which SQLite would take
            return "bad_value"
        is_down = isinstance(cause, psycopg.OperationalError | psycopg.InternalError | psycopg.InterfaceError)
        return "unavailable" if is_down else None

    def excuse(self, error: BaseException) -> str:
        if self.trouble(error) == "contended":
            return "The server could not save that, so nothing has changed. Its database is busy."
        # If the line broke during the commit, nobody here knows how that ended.
        return (
            "The server cannot use its database just now. The game is safe, and will go on when it is back."
        )
