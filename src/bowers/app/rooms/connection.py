"""The life of one connection: hello, then messages in order, then goodbye."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, ClassVar, Protocol

from pydantic import TypeAdapter

from bowers.app.protocol import messages
from bowers.app.protocol.refusal import Refusal, fault, retrying
from bowers.app.protocol.table import Answer
from bowers.app.rooms.client import REFUSED, TRY_LATER, Client, Disconnected, encode
from bowers.app.rooms.gate import Place
from bowers.app.rooms.handler import RoomHandler
from bowers.app.rooms.rate_limits import Bucket
from bowers.app.rooms.registry import RoomRegistry
from bowers.app.rooms.settings import hash_secret

log = logging.getLogger(__name__)


class Channel(Protocol):
    """A client's transport, such as a WebSocket. Once it has gone, each call raises `Disconnected`."""

    async def receive(self) -> str | bytes: ...

    async def send(self, text: str) -> None: ...

    async def close(self, code: int) -> None: ...


class MessageHandler(Protocol):
    """Handles one client's messages to a table or an evening. The methods are called under its lock."""

    lock: asyncio.Lock

    async def connect(self, hello: messages.Hello) -> None: ...

    async def handle(self, message: Any) -> Answer: ...

    def disconnect(self) -> None: ...


class Connection:
    """To a table. For another kind of place, change `_MESSAGE`, `_PLACE` and `_visit`."""

    _MESSAGE: ClassVar[TypeAdapter[Any]] = messages.MESSAGE
    _PLACE: ClassVar[Place] = "tables"

    def __init__(
        self, channel: Channel, code: str, rooms: RoomRegistry, client: Client, address: str
    ) -> None:
        self._channel = channel
        self._code = code
        self._limits = rooms.services.limits
        self._rooms = rooms
        self._throttle = rooms.services.throttle
        self._client = client
        self._address = address
        self._rate = Bucket(self._limits.messages)
        self._id: int | str | None = None

    async def serve(self) -> None:
        await self._charged(self._serve)

    async def _charged(self, work: Callable[[], Awaitable[None]]) -> None:
        await self._throttle.charging(self._address, work())

    async def _serve(self) -> None:
        try:
            with self._rooms.socket_from(self._address, self._client):
                hello = await self._hello()
                if hello.token:
                    self._client.device = hash_secret(hello.token)
                    self._client.person = await self._rooms.services.directory.person_of(self._client.device)
                await self._pass_gate(hello)
                async with self._visit() as handler:
                    code = await self._stay(handler, hello)
                    self._id = None
                    await self._close(code, self._client.why_dropped)
        except Disconnected:
            pass
        except Exception as error:
            refusal = self._refusal(error)
            passing = refusal.status >= 429 and refusal.code != "damaged"
            await self._close(TRY_LATER if passing else REFUSED, refusal)

    async def _pass_gate(self, hello: messages.Hello) -> None:
        client, gate = self._client, self._rooms.services.gate
        client.place = f"{self._PLACE}/{self._code.upper()}"
        if hello.invitation and client.person:
            await gate.accept(client.person, hello.invitation, self._address)
        client.link += await gate.admit(client.person)
        await gate.must_be_open(self._PLACE, self._code)

    @asynccontextmanager
    async def _visit(self) -> AsyncIterator[MessageHandler]:
        async with self._rooms.visit(self._code, self._address) as room:
            yield RoomHandler(self._rooms, room, self._client, self._address)

    async def _hello(self) -> messages.Hello:
        try:
            async with asyncio.timeout(self._limits.hello_seconds):
                frame = await self._channel.receive()
            message = await self._parse(frame)
        except TimeoutError:
            message = None
        if not isinstance(message, messages.Hello):
            raise Refusal("bad_request", "The first message must be hello, and come promptly.")
        return message

    async def _stay(self, handler: MessageHandler, hello: messages.Hello) -> int:
        """Attend the table until the socket ends or is dropped, and give the code to close it with."""
        client = self._client
        reading: asyncio.Task[None] | None = None
        try:
            async with handler.lock:
                await retrying(partial(handler.connect, hello))
            client.send(self._accepted({}))
            client.deliver_by(self._channel.send)
            reading = asyncio.create_task(self._charged(partial(self._read, handler)))
            return await client.dropped
        finally:
            async with handler.lock:  # so that no command is cancelled between the disk and the table
                if reading:
                    reading.cancel()
                client.deliver_by(None)
                handler.disconnect()

    async def _read(self, handler: MessageHandler) -> None:
        while not self._client.dropped.done():
            try:
                message = await self._parse(await self._channel.receive())
                async with handler.lock:
                    if self._client.dropped.done():  # while the message waited, and its seat may have gone
                        return
                    answer = await retrying(partial(handler.handle, message))
                self._client.send(self._accepted(answer))
            except Disconnected:
                self._client.drop(1000)
            except Exception as error:
                self._client.send(self._rejected(self._refusal(error)))
                # Even refusals cost time, so a flood of them is read no faster than the limit.
                await asyncio.sleep(1 / self._limits.messages.per_second if self._rate.left() < 1 else 0)

    async def _parse(self, frame: str | bytes) -> Any:
        self._id = None
        allowed = self._rate.take()
        await self._throttle.take_turn(self._address)
        data = messages.read_object(frame)
        self._id = messages.take_id(data)
        if not allowed:
            raise Refusal("too_fast", f"Send at most {self._limits.messages.per_second:g} messages a second.")
        return messages.read_message(self._MESSAGE, data)

    def _accepted(self, answer: Answer) -> str:
        return encode({"type": "ok", "id": self._id, **answer})

    def _rejected(self, refusal: Refusal) -> str:
        return encode({"type": "error", "id": self._id, **refusal.to_json()})

    def _refusal(self, error: Exception) -> Refusal:
        if isinstance(error, Refusal):
            return error
        log.error("Fault at table %r", self._code, exc_info=error)
        return fault()

    async def _close(self, code: int, refusal: Refusal | None = None) -> None:
        with suppress(Disconnected, TimeoutError):  # a client that is not reading cannot be told
            async with asyncio.timeout(2):
                if refusal:
                    await self._channel.send(self._rejected(refusal))
                await self._channel.close(code)
