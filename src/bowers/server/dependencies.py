"""What the routes need to know of a request: who asks, from where, about which table, and saying what."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from typing import Annotated, NamedTuple, TypeVar

from fastapi import Depends, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import TypeAdapter
from starlette.requests import HTTPConnection

from bowers.rooms.parlor import Parlor
from bowers.rooms.rates import Bucket
from bowers.rooms.room import Room
from bowers.rooms.settings import Settings, digest
from bowers.server import qr
from bowers.server.addresses import Site, visitor_address
from bowers.server.bot_pool import BotPool
from bowers.server.club.challenges import Challenges
from bowers.server.club.halls import Halls
from bowers.server.store import Store
from bowers.server.work.workers import Workers
from bowers.wire import messages
from bowers.wire.limits import Limits
from bowers.wire.refusal import Refusal
from bowers.wire.table import Table

T = TypeVar("T")
_BEARER = HTTPBearer(scheme_name="token", description="64 lower-case hex digits.", auto_error=False)


class Parts(NamedTuple):
    parlor: Parlor
    store: Store
    bots: BotPool
    site: Site
    limits: Limits
    halls: Halls
    challenges: Challenges
    workers: Workers
    received: Callable[[str], Bucket]
    review_files: Callable[[str], Bucket]


def parts(connection: HTTPConnection) -> Parts:
    found: Parts = connection.app.state.parts
    return found


def address(connection: HTTPConnection) -> str:
    return visitor_address(connection.client)


def link(connection: HTTPConnection, code: str, page: str = "t") -> str:
    return parts(connection).site.link(connection.headers["host"], code.upper(), page)


async def qr_code(request: Request, link: str) -> Response:
    return Response(await parts(request).workers.qr.run(qr.image, link), media_type="image/svg+xml")


async def _any_holder(bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]) -> str | None:
    token = bearer.credentials if bearer else ""
    return digest(token) if re.fullmatch(messages.TOKEN_PATTERN, token) else None


AnyHolder = Annotated[str | None, Depends(_any_holder)]


async def _holder(holder: AnyHolder) -> str:
    if holder is None:
        raise Refusal("no_token", "Send your token, 64 hex digits, as Authorization: Bearer TOKEN.")
    return holder


async def body(request: Request, most: int, what: str = "A request") -> bytes:
    too_large = Refusal("too_large", f"{what} can have at most {most:,} bytes.")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    data, server = bytearray(), parts(request)
    try:
        async with asyncio.timeout(server.limits.body_seconds):
            async for chunk in request.stream():
                data += chunk
                if len(data) > most:
                    raise too_large
                if not server.received(address(request)).take(len(chunk)):
                    raise Refusal("too_fast", "Too much has been sent from your address. Wait a minute.")
    except TimeoutError:
        raise Refusal("bad_request", f"{what} took too long to arrive.") from None
    return bytes(data)


async def read(request: Request, model: type[T], most: int | None = None) -> T:
    limits = parts(request).limits
    data = messages.read_object(await body(request, most or limits.message_bytes))
    return messages.read(TypeAdapter(model), data, limits)


async def _room(request: Request, holder: AnyHolder, code: str) -> AsyncIterator[Room]:
    """The only way for a route to reach a table by its code. The socket makes the same check at `hello`."""
    async with parts(request).parlor.visit(code, address(request)) as room:
        await room.must_show(holder)
        yield room


async def new_table(request: Request, plan: Settings, host: str) -> Table:
    code = await parts(request).parlor.open(plan, host, address(request))
    async with parts(request).parlor.visit(code, address(request)) as room:
        return room.to_json()


Holder = Annotated[str, Depends(_holder)]
Visited = Annotated[Room, Depends(_room)]
Offset = Annotated[int, Query(ge=0, le=10**9)]
