"""One connection as a table sees it: who it is, and what is waiting to go out to it."""

import asyncio
from collections.abc import Awaitable, Callable

from pydantic_core import to_json

from bowers.app.protocol.limits import DEFAULT_LIMITS, Limits
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import ServerMessage
from bowers.app.rooms.rate_limits import Bucket

REFUSED = 4400
REPLACED = 4409
TRY_LATER = 1013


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
        self._outbox: asyncio.Queue[str] = asyncio.Queue(limits.backlog)

    def is_same_person(self, other: "Client") -> bool:
        return self.person is not None and self.person == other.person

    def send(self, text: str) -> None:
        if self._outbox.full():
            self.drop(TRY_LATER)
        else:
            self._outbox.put_nowait(text)

    def drop(self, code: int, why: Refusal | None = None) -> None:
        """Nothing more is sent to it but `why`, and nothing more that it says is obeyed."""
        if not self.dropped.done():
            self.why_dropped = why
            self.dropped.set_result(code)

    async def deliver(self, send: Callable[[str], Awaitable[None]]) -> None:
        """Until it is dropped."""
        while (text := await self._outbox.get()) and not self.dropped.done():
            await send(text)
