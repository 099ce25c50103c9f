"""The ASGI application: every route, the two sockets, the page, and the OpenAPI document."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import chain
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import TypeAdapter
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from bowers.app.admin.routes import routes as admin_routes
from bowers.app.circles.routes import routes as circle_routes
from bowers.app.club.connection import EveningConnection
from bowers.app.club.routes import routes as club_routes
from bowers.app.open_tables.routes import routes as open_table_routes
from bowers.app.people.routes import routes as people_routes
from bowers.app.protocol import club, messages, table
from bowers.app.protocol.lobby import Health
from bowers.app.protocol.refusal import Refusal, Refused, fault
from bowers.app.review.routes import routes as review_routes
from bowers.app.rooms import catalogue
from bowers.app.rooms.client import Client
from bowers.app.rooms.connection import Connection
from bowers.app.routes import routes as shared_routes
from bowers.hosts.server.addresses import visitor_address
from bowers.hosts.server.application import ServerApp
from bowers.hosts.server.coach_routes import routes as coach_routes
from bowers.hosts.server.cookie import routes as cookie_routes
from bowers.hosts.server.endpoints import add_route
from bowers.hosts.server.guard import Guard
from bowers.hosts.server.health import report
from bowers.hosts.server.page import add_page
from bowers.hosts.server.routes import routes as server_routes
from bowers.hosts.server.sockets import SocketChannel

_SOCKETS = (
    "The WebSocket at /api/tables/{code}/socket takes ClientMessage and gives ServerMessage. "
    "That at /api/evenings/{code}/socket takes ClubRequest, and gives ClubNews, Accepted and Rejected."
)
_SOCKET_MESSAGES: tuple[Any, ...] = (
    table.ServerMessage,
    messages.ClientMessage,
    club.ClubRequest,
    club.ClubNews,
)

_ROUTE_TABLES = (
    *(shared_routes, server_routes, coach_routes, review_routes, club_routes),
    *(people_routes, cookie_routes, circle_routes, open_table_routes, admin_routes),
)

router = APIRouter()
"""For what a `Route` cannot declare: a status that varies, and sockets."""


@router.head("/api/health", include_in_schema=False)
@router.get("/api/health", responses={503: {"model": Health}})
async def health(request: Request, response: Response) -> Health:
    found = await report(request.app.state.server)
    response.status_code = 200 if found["ok"] else 503
    return found


@router.websocket("/api/tables/{code}/socket")
async def table_socket(socket: WebSocket, code: str) -> None:
    client, rooms = await _accept(socket, code, "t"), socket.app.state.server.rooms
    await Connection(SocketChannel(socket), code, rooms, client, visitor_address(socket.client)).serve()


@router.websocket("/api/evenings/{code}/socket")
async def evening_socket(socket: WebSocket, code: str) -> None:
    client, evenings = await _accept(socket, code, "e"), socket.app.state.server.evenings
    address = visitor_address(socket.client)
    await EveningConnection(SocketChannel(socket), code, evenings, client, address).serve()


async def _accept(socket: WebSocket, code: str, page: str) -> Client:
    server: ServerApp = socket.app.state.server
    await socket.accept()
    return Client(server.site.link(socket.headers["host"], code.upper(), page), server.local, server.limits)


async def _refuse(request: Request, error: Exception) -> Response:
    match error:
        case Refusal():
            refusal = error
        case HTTPException(status_code=404):
            refusal = Refusal("not_found", "There is nothing at that address.")
        case HTTPException():
            return JSONResponse(Refusal("bad_request", f"{error.detail}.").to_json(), error.status_code)
        case RequestValidationError():
            first = error.errors()[0]
            refusal = messages.invalid(first["loc"][1], first)  # after "path", "query" or "body"
        case ClientDisconnect():
            refusal = Refusal("bad_request", "The request was cut short.")
        case _:
            refusal = fault()  # Starlette raises it again afterwards, and uvicorn logs it
    return JSONResponse(refusal.to_json(), refusal.status)


@asynccontextmanager
async def _housekeeping(app: FastAPI) -> AsyncIterator[None]:
    server: ServerApp = app.state.server

    async def sweep() -> None:
        while True:
            await server.store.database.problem()
            with suppress(Refusal):  # the store has logged it, and the next sweep will do
                await server.store.drop_unstarted(sparing=server.rooms.codes)
                await server.admin.expire()
            await asyncio.sleep(6 * 3600)

    chores = (sweep(), server.peers.attend(server.hear), server.watchdog.run())
    tasks = [asyncio.create_task(work) for work in chores]
    if server.backups:
        tasks.append(asyncio.create_task(server.backups.run()))
    yield
    for task in tasks:
        task.cancel()


class _Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """OpenAPI has no place for a socket, so its messages are added to the components."""
        if self.openapi_schema:
            return self.openapi_schema
        document = super().openapi()
        schemas = document["components"]["schemas"]
        _, found = TypeAdapter.json_schemas(
            [(n, "validation", TypeAdapter(shape)) for n, shape in enumerate(_SOCKET_MESSAGES)],
            ref_template="#/components/schemas/{model}",
        )
        for name, schema in found["$defs"].items():
            if set(schemas.setdefault(name, schema).get("properties", ())) != set(
                schema.get("properties", ())
            ):
                raise TypeError(f"Two shapes on the wire are called {name}, and one would hide the other.")
        for schema in schemas.values():
            # Said outright, it would let a misspelt field pass the page's type check.
            if schema.get("additionalProperties") is True:
                del schema["additionalProperties"]
        return document


def api() -> FastAPI:
    """The routes, which need `state.server` before they can answer."""
    app = _Api(
        title="Bowers",
        version=str(catalogue.PROTOCOL),
        description=_SOCKETS,
        openapi_url="/api/openapi.json",
        docs_url=None,  # These two pages would load their scripts from other hosts.
        redoc_url=None,
        responses={"default": {"model": Refused, "description": "A refusal"}},
        generate_unique_id_function=lambda route: route.name,
        separate_input_output_schemas=False,
        lifespan=_housekeeping,
    )
    app.include_router(router)
    for route in chain(*_ROUTE_TABLES):
        add_route(app.router, route)
    return app


def create_app(server: ServerApp) -> ASGIApp:
    app = api()
    app.state.server = server
    add_page(app)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    for error in (Refusal, HTTPException, RequestValidationError, ClientDisconnect, Exception):
        app.add_exception_handler(error, _refuse)
    return Guard(app, server.site, server.limits)
