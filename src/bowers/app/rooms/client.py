"""One connection as a table sees it: who it is, and what is waiting to go out to it."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

from pydantic_core import to_json

from bowers.app.protocol.limits import DEFAULT_LIMITS, Limits
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import ServerMessage
from bowers.app.rooms.eager import start_eagerly
from bowers.app.rooms.rate_limits import Bucket

REFUSED = 4400
REPLACED = 4409
TRY_LATER = 1013


Send = Callable[[str], Coroutine[Any, Any, None]]


class Disconnected(Exception):
    pass


def encode(message: ServerMessage) -> str:
    return to_json(message).decode()


class Client:
    """Sending never waits, so a client that stops reading holds up nobody."""

    def __init__(self, link: str, local: bool, limits: Limits = DEFAULT_LIMITS) -> None:
        self.link = link
        self.local = local
        self.address = ""
        self.place = ""
        """Such as tables/K7QM2X."""
        self.device: str | None = None
        """The hash of its token."""
        self.person: str | None = None
        self.name = ""
        """What it last called itself in the chat."""
        self.seat: int | None = None
        self.brief = False
        """Its positions leave out the old lines of the score sheet."""
        self.shown: int | None = None
        """The latest version that it has put before its player, if it is a client that says."""
        self.chat = Bucket(limits.chat)
        self.dropped: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self.why_dropped: Refusal | None = None
        self._backlog = limits.backlog
        self._outbox: deque[str] = deque()
        self._send: Send | None = None
        self._writing: asyncio.Task[None] | None = None
        """Only while the channel makes it wait."""

    def is_same_person(self, other: "Client") -> bool:
        return self.person is not None and self.person == other.person

    def send(self, text: str) -> None:
        if len(self._outbox) >= self._backlog:
            self.drop(TRY_LATER)
        else:
            self._outbox.append(text)
            self._flush()

    def drop(self, code: int, why: Refusal | None = None) -> None:
        """Nothing more is sent to it but `why`, and nothing more that it says is obeyed."""
        if not self.dropped.done():
            self.why_dropped = why
            self.dropped.set_result(code)

    def deliver_by(self, send: Send | None) -> None:
        """From now on. With None, a message that is waiting to go is given up."""
        self._send = send
        if self._writing:
            self._writing.cancel()
        self._flush()

    def _flush(self) -> None:
        if self._send and (self._writing is None or self._writing.done()):
            self._writing = start_eagerly(self._write(self._send))

    async def _write(self, send: Send) -> None:
        try:
            while self._outbox and not self.dropped.done():
                await send(self._outbox.popleft())
        except Disconnected:
            self.drop(1000)
