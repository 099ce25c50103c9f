"""What the routes need to know of a request: who asks, from where, about which table, and saying what."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from typing import Annotated, NamedTuple, TypeVar

from fastapi import Depends, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import TypeAdapter
from starlette.requests import HTTPConnection

from bowers.app.club.challenges import Challenges
from bowers.app.club.registry import EveningRegistry
from bowers.app.protocol import messages
from bowers.app.protocol.limits import Limits
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Table
from bowers.app.rooms.rate_limits import Bucket
from bowers.app.rooms.registry import RoomRegistry
from bowers.app.rooms.room import Room
from bowers.app.rooms.settings import RoomSettings, hash_secret
from bowers.hosts.server import qr
from bowers.hosts.server.addresses import Site, visitor_address
from bowers.hosts.server.bot_pool import BotPool
from bowers.hosts.server.storage.rooms import SqlRooms
from bowers.hosts.server.work.workers import Workers

T = TypeVar("T")
_BEARER = HTTPBearer(scheme_name="token", description="64 lower-case hex digits.", auto_error=False)


class AppState(NamedTuple):
    rooms: RoomRegistry
    store: SqlRooms
    bots: BotPool
    site: Site
    limits: Limits
    evenings: EveningRegistry
    challenges: Challenges
    workers: Workers
    received: Callable[[str], Bucket]
    review_files: Callable[[str], Bucket]


def app_state(connection: HTTPConnection) -> AppState:
    found: AppState = connection.app.state.parts
    return found


def address(connection: HTTPConnection) -> str:
    return visitor_address(connection.client)


def link(connection: HTTPConnection, code: str, page: str = "t") -> str:
    return app_state(connection).site.link(connection.headers["host"], code.upper(), page)


async def qr_code(request: Request, link: str) -> Response:
    return Response(await app_state(request).workers.qr.run(qr.image, link), media_type="image/svg+xml")


async def _any_token_hash(
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
) -> str | None:
    token = bearer.credentials if bearer else ""
    return hash_secret(token) if re.fullmatch(messages.TOKEN_PATTERN, token) else None


AnyTokenHash = Annotated[str | None, Depends(_any_token_hash)]


async def _token_hash(token_hash: AnyTokenHash) -> str:
    if token_hash is None:
        raise Refusal("no_token", "Send your token, 64 hex digits, as Authorization: Bearer TOKEN.")
    return token_hash


async def body(request: Request, most: int, what: str = "A request") -> bytes:
    too_large = Refusal("too_large", f"{what} can have at most {most:,} bytes.")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    data, server = bytearray(), app_state(request)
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
    limits = app_state(request).limits
    data = messages.read_object(await body(request, most or limits.message_bytes))
    return messages.read(TypeAdapter(model), data, limits)


async def _room(request: Request, token_hash: AnyTokenHash, code: str) -> AsyncIterator[Room]:
    """The only way for a route to reach a table by its code. The socket makes the same check at `hello`."""
    async with app_state(request).rooms.visit(code, address(request)) as room:
        await room.must_be_visible_to(token_hash)
        yield room


async def new_table(request: Request, plan: RoomSettings, host: str) -> Table:
    code = await app_state(request).rooms.open(plan, host, address(request))
    async with app_state(request).rooms.visit(code, address(request)) as room:
        return room.to_json()


TokenHash = Annotated[str, Depends(_token_hash)]
Visited = Annotated[Room, Depends(_room)]
Offset = Annotated[int, Query(ge=0, le=10**9)]
