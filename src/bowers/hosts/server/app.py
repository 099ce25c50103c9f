"""The routes of docs/host/protocol.md."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from bowers.app.protocol.lobby import Catalogue, Checked, Health, ManualPage, MyGames
from bowers.app.protocol.messages import NewTable
from bowers.app.protocol.refusal import Refusal, Refused, fault
from bowers.app.protocol.table import Table, Verified
from bowers.app.rooms import catalogue
from bowers.app.rooms.client import Client
from bowers.app.rooms.connection import Connection
from bowers.app.rooms.settings import RoomSettings
from bowers.hosts.server import club_routes, duplicate_routes, manual, practice_routes
from bowers.hosts.server.coach import ecarte
from bowers.hosts.server.coach import routes as coaching
from bowers.hosts.server.coach.reviews import Coach
from bowers.hosts.server.dependencies import (
    AnyTokenHash,
    AppState,
    Offset,
    TokenHash,
    Visited,
    address,
    app_state,
    link,
    new_table,
    qr_code,
    read,
)
from bowers.hosts.server.guard import Guard
from bowers.hosts.server.health import report
from bowers.hosts.server.openapi import TOKEN_OPTIONAL, Api, gives, takes
from bowers.hosts.server.page import add_page
from bowers.hosts.server.sockets import SocketChannel

_SOCKET = (
    "The WebSocket at /api/tables/{code}/socket takes ClientMessage and gives ServerMessage. "
    "That at /api/evenings/{code}/socket takes ClubRequest, and gives ClubNews, Accepted and Rejected."
)

router = APIRouter()


async def _plan(request: Request) -> RoomSettings:
    return catalogue.settings_for(await read(request, NewTable), app_state(request).bots)


Plan = Annotated[RoomSettings, Depends(_plan)]


@router.head("/api/health", include_in_schema=False)
@router.get("/api/health", responses={503: {"model": Health}})
async def health(request: Request, response: Response) -> Health:
    found = await report(app_state(request), request.app.state.coach)
    response.status_code = 200 if found["ok"] else 503
    return found


@router.get("/api/catalogue")
async def whole_catalogue(request: Request) -> Catalogue:
    address = app_state(request).site.for_friends(request.headers["host"])
    return {**catalogue.catalogue(app_state(request).bots, app_state(request).limits), "address": address}


@router.get("/api/rules/{name}")
async def rules(name: str) -> ManualPage:
    return manual.rules(name)


@router.post("/api/check", openapi_extra=takes(NewTable))
async def check(plan: Plan) -> Checked:
    return catalogue.check(plan)


@router.post("/api/tables", status_code=201, openapi_extra=takes(NewTable))
async def create_table(request: Request, token_hash: TokenHash, plan: Plan) -> Table:
    return await new_table(request, plan, token_hash)


@router.get("/api/tables/{code}", openapi_extra=TOKEN_OPTIONAL)
async def one_table(room: Visited) -> Table:
    return room.to_json()


@router.get("/api/tables/{code}/qr.svg", openapi_extra=TOKEN_OPTIONAL, **gives("image/svg+xml"))
async def table_qr(request: Request, room: Visited) -> Response:
    return await qr_code(request, link(request, room.code))


@router.get("/api/tables/{code}/record", openapi_extra=TOKEN_OPTIONAL, **gives("application/toml"))
async def record(token_hash: AnyTokenHash, room: Visited) -> Response:
    text = await room.public_record(token_hash)
    download = {"Content-Disposition": f'attachment; filename="{room.settings.game}-{room.code}.toml"'}
    return Response(text, media_type="application/toml; charset=utf-8", headers=download)


@router.get("/api/tables/{code}/verify", openapi_extra=TOKEN_OPTIONAL)
async def verify(room: Visited) -> Verified:
    return await room.verify()


@router.websocket("/api/tables/{code}/socket")
async def table_socket(socket: WebSocket, code: str) -> None:
    server = app_state(socket)
    client = Client(link(socket, code), not server.site.shared, server.limits)
    await socket.accept()
    await Connection(SocketChannel(socket), code, server.rooms, client, address(socket)).serve()


@router.get("/api/mine")
async def my_games(request: Request, token_hash: TokenHash, offset: Offset = 0) -> MyGames:
    most = app_state(request).limits.games_listed
    games, damaged = await app_state(request).store.games_of(token_hash, offset, most + 1)
    return {"games": games[:most], "more": len(games) > most, "damaged": damaged}


@router.put("/api/mine/{code}", status_code=204)
async def list_again(token_hash: TokenHash, room: Visited) -> None:
    async with room.lock:  # or a seat just lost could stay on the list, which shows its scores
        if token_hash not in room.settings.holders:
            raise Refusal("forbidden", "You have no seat at this table.")
        await room.store.list_game(room.code, token_hash)


@router.delete("/api/mine/{code}", status_code=204)
async def forget(request: Request, token_hash: TokenHash, code: str) -> None:
    await app_state(request).store.unlist_game(code.upper(), token_hash)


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
            refusal = Refusal("bad_request", f"{first['loc'][-1]}: {first['msg']}.")
        case ClientDisconnect():
            refusal = Refusal("bad_request", "The request was cut short.")
        case _:
            refusal = fault()  # Starlette raises it again afterwards, and uvicorn logs it
    return JSONResponse(refusal.to_json(), refusal.status)


@asynccontextmanager
async def _housekeeping(app: FastAPI) -> AsyncIterator[None]:
    app_state: AppState = app.state.parts

    async def sweep() -> None:
        while True:
            await app_state.store.problem()
            with suppress(Refusal):  # the store has logged it, and the next sweep will do
                await app_state.store.drop_unstarted(sparing=app_state.rooms.codes)
            await asyncio.sleep(6 * 3600)

    task = asyncio.create_task(sweep())
    yield
    task.cancel()


def api() -> FastAPI:
    """The routes, which need their parts before they can answer."""
    app = Api(
        title="Bowers",
        version=str(catalogue.PROTOCOL),
        description=_SOCKET,
        openapi_url="/api/openapi.json",
        docs_url=None,  # These two pages would load their scripts from other hosts.
        redoc_url=None,
        responses={"default": {"model": Refused, "description": "A refusal"}},
        generate_unique_id_function=lambda route: route.name,
        lifespan=_housekeeping,
    )
    app.include_router(router)
    app.include_router(coaching.router)
    app.include_router(ecarte.router)
    app.include_router(practice_routes.router)
    app.include_router(club_routes.router)
    app.include_router(duplicate_routes.router)
    return app


def create_app(app_state: AppState, coach: Coach) -> ASGIApp:
    app = api()
    app.state.parts, app.state.coach = app_state, coach
    app.state.study = practice_routes.Study(app_state, coach)
    add_page(app)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    for error in (Refusal, HTTPException, RequestValidationError, ClientDisconnect, Exception):
        app.add_exception_handler(error, _refuse)
    return Guard(app, app_state.site, app_state.limits)
