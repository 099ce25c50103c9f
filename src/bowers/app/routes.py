"""The routes of docs/host/protocol.md that both the server and the offline site serve."""

from abc import ABC, abstractmethod
from typing import Annotated

from bowers.app.application import App
from bowers.app.club import name_lists, pad_and_chart
from bowers.app.practice import lesson_service
from bowers.app.practice.download import read_file
from bowers.app.practice.service import Practice
from bowers.app.protocol import club, messages
from bowers.app.protocol import practice as wire
from bowers.app.protocol.coach import Calls, Counsel, HintGiven
from bowers.app.protocol.lobby import Checked
from bowers.app.protocol.names import NamesAsked, NamesRead
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Table, Verified
from bowers.app.rooms import catalogue, hints
from bowers.app.routing import (
    Access,
    BodyLimit,
    File,
    PersonId,
    QuestionQuota,
    Request,
    RouteTable,
    UploadQuota,
    VisibleRoom,
)
from bowers.club.names import LARGEST_LIST
from bowers.core.view import View


class SharedApp(App, ABC):
    @abstractmethod
    def practice(self, address: str) -> Practice:
        """Puzzles and My play, charged to this address."""

    @abstractmethod
    async def advise(self, view: View) -> Counsel:
        """The seat's choices, the best first."""

    @abstractmethod
    async def unlist_game(self, code: str, person: str) -> None:
        """Takes a game off the token's list. The game itself stays."""


SharedRequest = Request[SharedApp]


async def _practice(request: SharedRequest) -> Practice:
    request.app.quotas.practice.spend(request.address)
    return request.app.practice(request.address)


MeteredPractice = Annotated[Practice, Access(_practice)]

routes = RouteTable()

_HINTS_SHOWN = 3
_NAME_LIST = BodyLimit(lambda _: LARGEST_LIST, "A list of names")
_PROFILE_FILE = BodyLimit(lambda limits: limits.profile_bytes, "A file")

# Tables


@routes.add("POST", "/api/check")
async def check(request: SharedRequest, body: messages.NewTable) -> Checked:
    return catalogue.check(catalogue.settings_for(body, request.app.rooms.services.bots, request.app.limits))


@routes.add("POST", "/api/tables", status=201)
async def create_table(request: SharedRequest, person: PersonId, body: messages.NewTable) -> Table:
    settings = catalogue.settings_for(body, request.app.rooms.services.bots, request.app.limits)
    return await request.app.open_table(settings, person, request.address)


@routes.add("GET", "/api/tables/{code}")
async def one_table(request: SharedRequest, room: VisibleRoom) -> Table:
    return request.app.describe(room)


@routes.add("GET", "/api/tables/{code}/record", media_type="application/toml; charset=utf-8")
async def record(request: SharedRequest, room: VisibleRoom) -> File:
    return File(await room.public_record(request.person), f"{room.settings.game}-{room.code}.toml")


@routes.add("GET", "/api/tables/{code}/verify")
async def verify(request: SharedRequest, room: VisibleRoom) -> Verified:
    return await room.verify()


@routes.add("POST", "/api/tables/{code}/hint")
async def hint(
    request: SharedRequest, person: PersonId, room: VisibleRoom, _: QuestionQuota, body: messages.Hint
) -> HintGiven:
    counsel = await request.app.advise(hints.view_for(room, person, body.version))
    await hints.count(room, person, body.version)
    listed = [each for each in counsel["advice"] if each["listed"]]
    return {**counsel, "advice": listed[:_HINTS_SHOWN], "choices": len(counsel["advice"])}


@routes.add("GET", "/api/tables/{code}/calls")
async def calls(request: SharedRequest, room: VisibleRoom, deal: int) -> Calls:
    return await hints.calls(room, deal)


@routes.add("PUT", "/api/mine/{code}", status=204)
async def list_again(request: SharedRequest, person: PersonId, room: VisibleRoom) -> None:
    async with room.lock:  # or a seat just lost could stay on the list, which shows its scores
        if person not in room.settings.holders:
            raise Refusal("forbidden", "You have no seat at this table.")
        await room.store.list_game(room.code, person)


@routes.add("DELETE", "/api/mine/{code}", status=204)
async def forget(request: SharedRequest, person: PersonId, code: str) -> None:
    await request.app.unlist_game(code.upper(), person)


# A club's tools


@routes.add("GET", "/api/pad")
async def pad_games(request: SharedRequest) -> club.PadGames:
    return pad_and_chart.pad_games()


@routes.add("POST", "/api/pad")
async def score_pad(request: SharedRequest, body: club.PadQuestion) -> club.PadAnswer:
    return await request.app.offload("pad", pad_and_chart.score_pad, body)


@routes.add("POST", "/api/chart")
async def chart(request: SharedRequest, body: club.ChartQuestion) -> club.Chart:
    request.app.quotas.planning.spend(request.address)
    return await request.app.offload("charts", pad_and_chart.chart, body)


@routes.add("POST", "/api/names", body_limit=_NAME_LIST)
async def list_of_names(request: SharedRequest, query: NamesAsked, file: bytes) -> NamesRead:
    return await request.app.offload("names", name_lists.list_of_names, file, query)


# Lessons, puzzles and My play


@routes.add("GET", "/api/lessons/{game}")
async def course(request: SharedRequest, game: str) -> wire.Course:
    return lesson_service.course(game)


@routes.add("POST", "/api/lessons/{game}/{number}")
async def lesson_turn(
    request: SharedRequest, _: MeteredPractice, game: str, number: int, body: wire.LessonMoves
) -> wire.LessonTurn:
    return await request.app.offload("lessons", lesson_service.turn, game, number, body)


@routes.add("GET", "/api/puzzles/{game}/{name}")
async def puzzle(
    request: SharedRequest,
    person: PersonId,
    practice: MeteredPractice,
    game: str,
    name: str,
    theme: str = "",
    own: bool = False,
) -> wire.PosedPuzzle:
    return await practice.puzzle(person, game, name, theme, own)


@routes.add("POST", "/api/puzzles/{game}/{name}")
async def answer_puzzle(
    request: SharedRequest,
    person: PersonId,
    practice: MeteredPractice,
    game: str,
    name: str,
    body: wire.PuzzleAnswer,
) -> wire.JudgedPuzzle:
    return await practice.answer(person, game, name, body)


@routes.add("GET", "/api/my-play")
async def my_play(request: SharedRequest, person: PersonId, practice: MeteredPractice) -> wire.MyPlay:
    return await practice.my_play(person)


@routes.add("POST", "/api/my-play")
async def catch_up(request: SharedRequest, person: PersonId, practice: MeteredPractice) -> wire.MyPlay:
    return await practice.catch_up(person)


@routes.add("DELETE", "/api/my-play")
async def erase_my_play(request: SharedRequest, person: PersonId, practice: MeteredPractice) -> wire.MyPlay:
    return await practice.erase(person)


@routes.add("GET", "/api/my-play/file")
async def download_my_play(request: SharedRequest, person: PersonId, practice: MeteredPractice) -> File:
    return File(await practice.download(person), "my-play.json")


@routes.add("POST", "/api/my-play/file", body_limit=_PROFILE_FILE)
async def upload_my_play(
    request: SharedRequest, person: PersonId, practice: MeteredPractice, _: UploadQuota, file: bytes
) -> wire.MyPlay:
    profile = await request.app.offload("my_play_files", read_file, file, request.app.limits.profile_bytes)
    return await practice.add(person, profile)
