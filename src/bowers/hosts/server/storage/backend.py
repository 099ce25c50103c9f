"""What differs between SQLite and PostgreSQL."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Literal

from sqlalchemy import Connection

from bowers.hosts.server.storage.schema import Schema

Trouble = Literal["contended", "damaged", "unavailable", "bad_value"]


class Backend(ABC):
    location: str
    """For the log. It has no password."""
    name: str
    """For visitors."""

    @abstractmethod
    def open(self, schema: Schema) -> Connection:
        """The first connection, with the schema brought up to date. Or CannotServe."""

    @abstractmethod
    def connect(self) -> Connection:
        """In autocommit, so that the caller says when a transaction begins."""

    @abstractmethod
    def begin(self, connection: Connection, wait: float | None) -> None:
        """After contention, `wait` is the seconds for which it may wait for another writer."""

    def commit(self, connection: Connection, topics: Collection[str]) -> None:
        connection.exec_driver_sql("COMMIT")

    @abstractmethod
    def trouble(self, error: BaseException) -> Trouble | None:
        """None for a fault of ours."""

    @abstractmethod
    def excuse(self, error: BaseException) -> str:
        """What a visitor is told, when work has failed for trouble that may pass."""

    def damage(self) -> str | None:
        """What is wrong with the stored data, as far as reading it all can show. It is slow."""
        return None
