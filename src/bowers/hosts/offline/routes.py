"""The routes of docs/host/protocol.md that work with no server, and two that only the offline site has."""

from contextlib import AbstractAsyncContextManager

from bowers.app.club import name_lists, tools
from bowers.app.practice import lesson_service
from bowers.app.practice.download import read_file
from bowers.app.protocol import club, messages, names, practice
from bowers.app.protocol.coach import BestMoves, Calls
from bowers.app.protocol.lobby import Checked
from bowers.app.protocol.table import Table, Verified
from bowers.app.rooms import catalogue, hints
from bowers.app.rooms.room import Room
from bowers.app.rooms.settings import RoomSettings, hash_secret
from bowers.hosts.offline import importing, restoring
from bowers.hosts.offline.backup import Backup
from bowers.hosts.offline.bots import load_network
from bowers.hosts.offline.coaching import hint
from bowers.hosts.offline.requests import File, Request, Router

TOKEN = "0" * 64
"""A device has one player, so that a backup's seats are his on the next device too."""
PLAYER = hash_secret(TOKEN)

route = Router()


def _visit(request: Request, code: str) -> AbstractAsyncContextManager[Room]:
    return request.rooms.visit(code, "")


def _plan(request: Request) -> RoomSettings:
    return catalogue.settings_for(request.read(messages.NewTable), request.rooms.services.bots)


async def _open(request: Request, plan: RoomSettings) -> Table:
    return await one_table(request, await request.rooms.open(plan, PLAYER, ""))


@route("POST /api/check")
async def check(request: Request) -> Checked:
    return catalogue.check(_plan(request))


@route("POST /api/tables")
async def create_table(request: Request) -> Table:
    return await _open(request, _plan(request))


@route("GET /api/tables/{code}")
async def one_table(request: Request, code: str) -> Table:
    async with _visit(request, code) as room:
        load_network(room.settings.game, len(room.settings.seats))
        return room.to_json()


@route("GET /api/tables/{code}/record")
async def record(request: Request, code: str) -> File:
    async with _visit(request, code) as room:
        return File(f"{room.settings.game}-{room.code}.toml", await room.public_record())


@route("GET /api/tables/{code}/verify")
async def verify(request: Request, code: str) -> Verified:
    async with _visit(request, code) as room:
        return await room.verify()


@route("POST /api/tables/{code}/hint")
async def take_hint(request: Request, code: str) -> BestMoves:
    version = request.read(messages.Hint).version
    async with _visit(request, code) as room:
        found = hint(hints.view_for(room, PLAYER, version))
        await hints.count(room, PLAYER, version)
        return found


@route("GET /api/tables/{code}/calls")
async def calls(request: Request, code: str) -> Calls:
    async with _visit(request, code) as room:
        return hints.calls(room, request.ask("deal", 0))


@route("PUT /api/mine/{code}")
async def list_again(request: Request, code: str) -> None:
    async with _visit(request, code) as room, room.lock:
        await request.store.set_listed(room.code, True)


@route("DELETE /api/mine/{code}")
async def forget(request: Request, code: str) -> None:
    async with _visit(request, code) as room, room.lock:
        await request.store.set_listed(room.code, False)


@route("GET /api/pad")
async def pad_games(request: Request) -> club.PadGames:
    return tools.pad_games()


@route("POST /api/pad")
async def score_pad(request: Request) -> club.PadAnswer:
    return tools.score_pad(request.read(club.PadQuestion))


@route("POST /api/names")
async def list_of_names(request: Request) -> names.NamesRead:
    asked = {name: request.ask(name, field.default) for name, field in names.NamesAsked.model_fields.items()}
    return name_lists.list_of_names(request.body, names.NamesAsked(**asked))


@route("POST /api/chart")
async def chart(request: Request) -> club.Chart:
    return tools.chart(request.read(club.ChartQuestion))


@route("GET /api/lessons/{game}")
async def course(request: Request, game: str) -> practice.Course:
    return lesson_service.course(game)


@route("POST /api/lessons/{game}/{number}")
async def lesson_turn(request: Request, game: str, number: str) -> practice.LessonTurn:
    return lesson_service.turn(
        game, int(number) if number.isdecimal() else 0, request.read(practice.LessonMoves)
    )


@route("GET /api/puzzles/{game}/{name}")
async def puzzle(request: Request, game: str, name: str) -> practice.PosedPuzzle:
    return await request.practice.puzzle(
        PLAYER, game, name, request.ask("theme", ""), request.ask("own", False)
    )


@route("POST /api/puzzles/{game}/{name}")
async def answer_puzzle(request: Request, game: str, name: str) -> practice.JudgedPuzzle:
    return await request.practice.answer(PLAYER, game, name, request.read(practice.PuzzleAnswer))


@route("GET /api/my-play")
async def my_play(request: Request) -> practice.MyPlay:
    return await request.practice.my_play(PLAYER)


@route("POST /api/my-play")
async def catch_up(request: Request) -> practice.MyPlay:
    return await request.practice.catch_up(PLAYER)


@route("DELETE /api/my-play")
async def erase_my_play(request: Request) -> practice.MyPlay:
    return await request.practice.erase(PLAYER)


@route("GET /api/my-play/file")
async def download_my_play(request: Request) -> File:
    return File("my-play.json", await request.practice.download(PLAYER))


@route("POST /api/my-play/file")
async def upload_my_play(request: Request) -> practice.MyPlay:
    return await request.practice.add(PLAYER, read_file(request.body))


@route("POST /api/records")
async def open_record(request: Request) -> importing.Imported:
    """A table that goes on from where a file stops."""
    plan, opened = importing.plan(request.body, request.rooms.services)
    return {**opened, "code": (await _open(request, plan))["code"]}


@route("POST /api/backup")
async def restore(request: Request) -> restoring.Restored:
    return await restoring.restore(Backup(request.body), request.database, request.practice, PLAYER)
