"""The other servers that share the store, if there are any.

Each keeps its own copy of the tables that its clients are at. A write names the revision that it follows,
so only one can succeed, and the others are told to catch up.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

Topic = Literal["person", "device"]
"""Whose sockets must say hello again."""


class Visitor(NamedTuple):
    """A client, as another server knows it."""

    server: str
    person: str | None
    name: str
    address: str


class Peers:
    """Here there are none."""

    are_possible = False
    server = ""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def lock(self, name: str) -> AsyncIterator[None]:
        """One holder at a time, among all the servers."""
        async with self._locks.setdefault(name, asyncio.Lock()):
            yield

    async def visitors(self, code: str) -> list[Visitor]:
        """Those at this table by way of other servers."""
        return []

    def announce(self, code: str, visitors: Sequence[Visitor]) -> None:
        """These are at it by way of this one."""

    async def tell(self, topic: Topic, subject: str) -> None:
        pass

    async def attend(self, hear: Callable[[str, str], None]) -> None:
        """For as long as the server runs. It hears each topic and subject, or `all` if some were missed."""
