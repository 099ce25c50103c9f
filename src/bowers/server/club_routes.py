"""The routes of club nights and the score pad."""

import asyncio
import time
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response, WebSocket

from bowers.club.evening import Settings
from bowers.club.names import LARGEST_LIST
from bowers.club.spreadsheet import evening_csv, season_csv
from bowers.rooms import stationery
from bowers.rooms.client import Client
from bowers.server import names_routes, qr
from bowers.server.club import news
from bowers.server.club.hall import Hall
from bowers.server.club.phone import PhoneConnection
from bowers.server.dependencies import AnyHolder, Holder, address, link, parts, read
from bowers.server.openapi import gives, takes
from bowers.server.sockets import SocketChannel
from bowers.wire import club as wire
from bowers.wire.duplicate import Comparison
from bowers.wire.refusal import Refusal

router = APIRouter()
router.include_router(names_routes.router)


async def _hall(request: Request, code: str) -> Hall:
    return await parts(request).halls.find(code, address(request))


Found = Annotated[Hall, Depends(_hall)]


def _csv(data: bytes, name: str) -> Response:
    download = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(data, media_type="text/csv; charset=utf-8", headers=download)


@router.get("/api/pad")
async def pad_games() -> wire.PadGames:
    return stationery.pad_games()


@router.post("/api/pad", openapi_extra=takes(wire.PadQuestion))
async def score_pad(request: Request) -> wire.PadAnswer:
    return await asyncio.to_thread(stationery.score_pad, await read(request, wire.PadQuestion))


@router.post("/api/chart", openapi_extra=takes(wire.ChartQuestion))
async def chart(request: Request) -> wire.Chart:
    question = await read(request, wire.ChartQuestion)
    parts(request).halls.allow_planning(address(request))
    return await asyncio.to_thread(stationery.chart, question)


@router.post("/api/evenings", status_code=201, openapi_extra=takes(wire.NewEvening))
async def begin_evening(request: Request, holder: Holder) -> wire.EveningSummary:
    wish = await read(request, wire.NewEvening, LARGEST_LIST)
    terms = wish.model_dump(
        include={"title", "format", "rounds", "minutes", "leftover", "ranking", "screens", "duplicate"}
    )
    settings, season = Settings(rules=stationery.rules_of(wish), **terms), wish.season or time.strftime("%Y")
    halls = parts(request).halls
    return news.summary(await halls.begin(settings, wish.names, wish.club, season, holder, address(request)))


@router.get("/api/evenings")
async def my_evenings(request: Request, holder: Holder) -> wire.MyEvenings:
    store = parts(request).halls.store
    return {
        "organised": list(map(news.summary, await store.organised_by(holder))),
        "joined": list(map(news.summary, await store.joined_by(holder))),
    }


@router.get("/api/evenings/{code}")
async def one_evening(hall: Found) -> wire.Evening:
    return news.describe(hall.kept)


@router.get("/api/evenings/{code}/qr.svg", **gives("image/svg+xml"))
async def evening_qr(request: Request, hall: Found) -> Response:
    return Response(await qr.svg(link(request, hall.kept.code, "e")), media_type="image/svg+xml")


@router.get("/api/evenings/{code}/log")
async def evening_log(hall: Found) -> wire.EveningLog:
    return news.log(hall.evening)


@router.get("/api/evenings/{code}/rounds/{round}/deals", openapi_extra={"security": [{}]})
async def deals_compared(hall: Found, holder: AnyHolder, round: int) -> Comparison:
    with stationery.refusing():
        return news.deals(hall.evening, round, hall.player_of(holder))


@router.get("/api/evenings/{code}/standings.csv", **gives("text/csv"))
async def standings_sheet(hall: Found) -> Response:
    return _csv(evening_csv(hall.evening), f"evening-{hall.kept.code}")


@router.websocket("/api/evenings/{code}/socket")
async def evening_socket(socket: WebSocket, code: str) -> None:
    server = parts(socket)
    client = Client(link(socket, code, "e"), not server.site.shared, server.limits)
    await socket.accept()
    await PhoneConnection(SocketChannel(socket), code, server.halls, client, address(socket)).serve()


@router.get("/api/clubs/{code}", openapi_extra={"security": [{}]})
async def one_club(request: Request, holder: AnyHolder, code: str) -> wire.Club:
    halls = parts(request).halls
    evenings, damaged = await halls.history(code, address(request))
    seasons = await asyncio.to_thread(news.seasons, evenings)
    return {
        "code": evenings[0].club,
        "title": evenings[0].evening.settings.title,
        "organiser": await halls.store.organises(evenings[0].club, holder),
        "evenings": list(map(news.summary, evenings)),
        "seasons": [
            {
                "season": season,
                "game": game,
                "duplicate": duplicate,
                "members": list(map(news.member, members)),
            }
            for (season, game, duplicate), members in seasons.items()
        ],
        "damaged": damaged,
    }


@router.get("/api/clubs/{code}/season.csv", **gives("text/csv"))
async def season_sheet(
    request: Request, code: str, season: str, game: str, duplicate: bool = False
) -> Response:
    evenings, _ = await parts(request).halls.history(code, address(request))
    members = (await asyncio.to_thread(news.seasons, evenings)).get(news.SeasonKey(season, game, duplicate))
    if members is None:
        raise Refusal("not_found", "The club has no such season of that game.")
    return _csv(season_csv(members), f"season-{evenings[0].club}")
