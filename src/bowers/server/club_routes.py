"""The routes of club nights and the score pad."""

import time
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response, WebSocket

from bowers.club.commands import Arrive
from bowers.club.evening import Settings
from bowers.club.names import LARGEST_LIST
from bowers.club.spreadsheet import evening_csv, season_csv
from bowers.rooms import stationery
from bowers.rooms.client import Client
from bowers.server import names_routes
from bowers.server.club import members, news
from bowers.server.club.hall import Hall
from bowers.server.club.history import History, SeasonKey
from bowers.server.club.phone import PhoneConnection
from bowers.server.dependencies import AnyHolder, Holder, Offset, address, link, parts, qr_code, read
from bowers.server.openapi import gives, takes
from bowers.server.sockets import SocketChannel
from bowers.wire import club as wire
from bowers.wire.duplicate import Comparison
from bowers.wire.refusal import Refusal

router = APIRouter()
router.include_router(names_routes.router)


async def _hall(request: Request, code: str) -> Hall:
    return await parts(request).halls.find(code, address(request))


async def _history(request: Request, code: str) -> History:
    return await parts(request).halls.history(code, address(request))


async def _organised(request: Request, holder: Holder, code: str) -> History:
    history = await _history(request, code)
    await _must_organise(request, code.upper(), holder)
    return history


async def _must_organise(request: Request, club: str, holder: str) -> None:
    if not await parts(request).halls.store.organises(club, holder):
        raise Refusal("forbidden", "Only the organiser can do that.")


Found = Annotated[Hall, Depends(_hall)]
Past = Annotated[History, Depends(_history)]
Organised = Annotated[History, Depends(_organised)]


def _csv(data: bytes, name: str) -> Response:
    download = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(data, media_type="text/csv; charset=utf-8", headers=download)


@router.get("/api/pad")
async def pad_games() -> wire.PadGames:
    return stationery.pad_games()


@router.post("/api/pad", openapi_extra=takes(wire.PadQuestion))
async def score_pad(request: Request) -> wire.PadAnswer:
    return await parts(request).workers.pad.run(stationery.score_pad, await read(request, wire.PadQuestion))


@router.post("/api/chart", openapi_extra=takes(wire.ChartQuestion))
async def chart(request: Request) -> wire.Chart:
    question = await read(request, wire.ChartQuestion)
    parts(request).halls.allow_planning(address(request))
    return await parts(request).workers.charts.run(stationery.chart, question)


@router.post("/api/evenings", status_code=201, openapi_extra=takes(wire.NewEvening))
async def begin_evening(request: Request, holder: Holder) -> wire.EveningSummary:
    wish = await read(request, wire.NewEvening, LARGEST_LIST)
    terms = wish.model_dump(
        include={"title", "format", "rounds", "minutes", "leftover", "ranking", "screens", "duplicate"}
    )
    settings, season = Settings(rules=stationery.rules_of(wish), **terms), wish.season or time.strftime("%Y")
    pairs = None if wish.pairs is None else tuple((one, other) for one, other in wish.pairs)
    kept = await parts(request).halls.begin(
        settings,
        Arrive(tuple(wish.names), pairs),
        club=wish.club,
        season=season,
        once=wish.once,
        holder=holder,
        address=address(request),
    )
    return news.summary(kept)


@router.get("/api/evenings")
async def my_evenings(request: Request, holder: Holder) -> wire.MyEvenings:
    store, queue = parts(request).halls.store, parts(request).workers.seasons
    return {
        "organised": list(map(news.summary, await store.organised_by(holder, queue))),
        "joined": list(map(news.summary, await store.joined_by(holder, queue))),
    }


@router.get("/api/evenings/{code}")
async def one_evening(hall: Found) -> wire.Evening:
    return news.describe(hall.kept)


@router.delete("/api/evenings/{code}", status_code=204)
async def delete_evening(request: Request, holder: Holder, hall: Found) -> None:
    await _must_organise(request, hall.kept.club, holder)
    await parts(request).halls.delete(hall)


@router.get("/api/evenings/{code}/qr.svg", **gives("image/svg+xml"))
async def evening_qr(request: Request, hall: Found) -> Response:
    return await qr_code(request, link(request, hall.kept.code, "e"))


@router.get("/api/evenings/{code}/log")
async def evening_log(hall: Found, offset: Offset = 0) -> wire.EveningLog:
    return news.log(hall.evening, offset)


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
async def one_club(request: Request, holder: AnyHolder, history: Past) -> wire.Club:
    seasons, latest = await parts(request).workers.seasons.run(history.seasons), history.evenings[0].summary
    return {
        "code": latest["club"],
        "title": latest["title"],
        "organiser": await parts(request).halls.store.organises(latest["club"], holder),
        "evenings": [each.summary for each in history.evenings],
        "seasons": [
            {
                "season": season,
                "game": game,
                "duplicate": duplicate,
                "members": list(map(news.member, members)),
            }
            for (season, game, duplicate), members in seasons.items()
        ],
        "damaged": history.damaged,
    }


@router.get("/api/clubs/{code}/season.csv", **gives("text/csv"))
async def season_sheet(
    request: Request, history: Past, season: str, game: str, duplicate: bool = False
) -> Response:
    seasons = await parts(request).workers.seasons.run(history.seasons)
    if (table := seasons.get(SeasonKey(season, game, duplicate))) is None:
        raise Refusal("not_found", "The club has no such season of that game.")
    return _csv(season_csv(table), f"season-{history.evenings[0].summary['club']}")


@router.get("/api/clubs/{code}/members")
async def club_members(request: Request, history: Organised) -> wire.Members:
    return await parts(request).workers.seasons.run(history.members)


@router.post("/api/clubs/{code}/members", status_code=204, openapi_extra=takes(wire.MemberChange))
async def change_member(request: Request, history: Organised) -> None:
    wish = await read(request, wire.MemberChange)
    with stationery.refusing():
        await members.change(parts(request).halls, history.roster, wish.change, address(request))
