"""The routes of club nights and the score pad."""

import time
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response, WebSocket

from bowers.app.club import members, tools, updates
from bowers.app.club.connection import EveningConnection
from bowers.app.club.evening_session import EveningSession
from bowers.app.club.history import History, SeasonKey
from bowers.app.protocol import club as wire
from bowers.app.protocol.duplicate import Comparison
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.client import Client
from bowers.club.commands import Arrive
from bowers.club.evening import Settings
from bowers.club.names import LARGEST_LIST
from bowers.club.spreadsheet import evening_csv, season_csv
from bowers.hosts.server import names_routes
from bowers.hosts.server.dependencies import (
    AnyTokenHash,
    Offset,
    TokenHash,
    address,
    app_state,
    link,
    qr_code,
    read,
)
from bowers.hosts.server.openapi import gives, takes
from bowers.hosts.server.sockets import SocketChannel

router = APIRouter()
router.include_router(names_routes.router)


async def _session(request: Request, code: str) -> EveningSession:
    return await app_state(request).evenings.find(code, address(request))


async def _history(request: Request, code: str) -> History:
    return await app_state(request).evenings.history(code, address(request))


async def _organised(request: Request, token_hash: TokenHash, code: str) -> History:
    history = await _history(request, code)
    await _must_organise(request, code.upper(), token_hash)
    return history


async def _must_organise(request: Request, club: str, token_hash: str) -> None:
    if not await app_state(request).evenings.store.organises(club, token_hash):
        raise Refusal("forbidden", "Only the organiser can do that.")


Found = Annotated[EveningSession, Depends(_session)]
Past = Annotated[History, Depends(_history)]
Organised = Annotated[History, Depends(_organised)]


def _csv(data: bytes, name: str) -> Response:
    download = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(data, media_type="text/csv; charset=utf-8", headers=download)


@router.get("/api/pad")
async def pad_games() -> wire.PadGames:
    return tools.pad_games()


@router.post("/api/pad", openapi_extra=takes(wire.PadQuestion))
async def score_pad(request: Request) -> wire.PadAnswer:
    return await app_state(request).workers.pad.run(tools.score_pad, await read(request, wire.PadQuestion))


@router.post("/api/chart", openapi_extra=takes(wire.ChartQuestion))
async def chart(request: Request) -> wire.Chart:
    question = await read(request, wire.ChartQuestion)
    app_state(request).evenings.allow_planning(address(request))
    return await app_state(request).workers.charts.run(tools.chart, question)


@router.post("/api/evenings", status_code=201, openapi_extra=takes(wire.NewEvening))
async def begin_evening(request: Request, token_hash: TokenHash) -> wire.EveningSummary:
    wish = await read(request, wire.NewEvening, LARGEST_LIST)
    terms = wish.model_dump(
        include={"title", "format", "rounds", "minutes", "leftover", "ranking", "screens", "duplicate"}
    )
    settings, season = Settings(rules=tools.rules_of(wish), **terms), wish.season or time.strftime("%Y")
    pairs = None if wish.pairs is None else tuple((one, other) for one, other in wish.pairs)
    stored = await app_state(request).evenings.begin(
        settings,
        Arrive(tuple(wish.names), pairs),
        club=wish.club,
        season=season,
        once=wish.once,
        token_hash=token_hash,
        address=address(request),
    )
    return updates.summary(stored)


@router.get("/api/evenings")
async def my_evenings(request: Request, token_hash: TokenHash) -> wire.MyEvenings:
    store = app_state(request).evenings.store
    return {
        "organised": list(map(updates.summary, await store.organised_by(token_hash))),
        "joined": list(map(updates.summary, await store.joined_by(token_hash))),
    }


@router.get("/api/evenings/{code}")
async def one_evening(session: Found) -> wire.Evening:
    return updates.describe(session.stored)


@router.delete("/api/evenings/{code}", status_code=204)
async def delete_evening(request: Request, token_hash: TokenHash, session: Found) -> None:
    await _must_organise(request, session.stored.club, token_hash)
    await app_state(request).evenings.delete(session)


@router.get("/api/evenings/{code}/qr.svg", **gives("image/svg+xml"))
async def evening_qr(request: Request, session: Found) -> Response:
    return await qr_code(request, link(request, session.stored.code, "e"))


@router.get("/api/evenings/{code}/log")
async def evening_log(session: Found, offset: Offset = 0) -> wire.EveningLog:
    return updates.log(session.evening, offset)


@router.get("/api/evenings/{code}/rounds/{round}/deals", openapi_extra={"security": [{}]})
async def deals_compared(session: Found, token_hash: AnyTokenHash, round: int) -> Comparison:
    with tools.as_refusals():
        return updates.deals(session.evening, round, session.player_of(token_hash))


@router.get("/api/evenings/{code}/standings.csv", **gives("text/csv"))
async def standings_sheet(session: Found) -> Response:
    return _csv(evening_csv(session.evening), f"evening-{session.stored.code}")


@router.websocket("/api/evenings/{code}/socket")
async def evening_socket(socket: WebSocket, code: str) -> None:
    server = app_state(socket)
    client = Client(link(socket, code, "e"), not server.site.shared, server.limits)
    await socket.accept()
    await EveningConnection(SocketChannel(socket), code, server.evenings, client, address(socket)).serve()


@router.get("/api/clubs/{code}", openapi_extra={"security": [{}]})
async def one_club(request: Request, token_hash: AnyTokenHash, history: Past) -> wire.Club:
    seasons, latest = (
        await app_state(request).workers.seasons.run(history.seasons),
        history.evenings[0].summary,
    )
    return {
        "code": latest["club"],
        "title": latest["title"],
        "organiser": await app_state(request).evenings.store.organises(latest["club"], token_hash),
        "evenings": [each.summary for each in history.evenings],
        "seasons": [
            {
                "season": season,
                "game": game,
                "duplicate": duplicate,
                "members": list(map(updates.member, members)),
            }
            for (season, game, duplicate), members in seasons.items()
        ],
        "damaged": history.damaged,
    }


@router.get("/api/clubs/{code}/season.csv", **gives("text/csv"))
async def season_sheet(
    request: Request, history: Past, season: str, game: str, duplicate: bool = False
) -> Response:
    seasons = await app_state(request).workers.seasons.run(history.seasons)
    if (table := seasons.get(SeasonKey(season, game, duplicate))) is None:
        raise Refusal("not_found", "The club has no such season of that game.")
    return _csv(season_csv(table), f"season-{history.evenings[0].summary['club']}")


@router.get("/api/clubs/{code}/members")
async def club_members(request: Request, history: Organised) -> wire.Members:
    return await app_state(request).workers.seasons.run(history.members)


@router.post("/api/clubs/{code}/members", status_code=204, openapi_extra=takes(wire.MemberChange))
async def change_member(request: Request, history: Organised) -> None:
    wish = await read(request, wire.MemberChange)
    with tools.as_refusals():
        await members.change(app_state(request).evenings, history.roster, wish.change, address(request))
