"""The routes of lessons, puzzles and My play."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from bowers.app.practice import grading, lesson_service
from bowers.app.practice.download import read_file
from bowers.app.practice.grades import Grades
from bowers.app.practice.service import Practice
from bowers.app.protocol import practice as wire
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.rate_limits import buckets
from bowers.hosts.server import qr
from bowers.hosts.server.coach.reviews import Coach
from bowers.hosts.server.dependencies import AppState, TokenHash, address, app_state, body, link, read
from bowers.hosts.server.openapi import gives, takes
from bowers.hosts.server.storage.profiles import FinishedTables, MeteredProfiles, SqlProfiles, TransferKeys

router = APIRouter(prefix="/api")


class Study:
    """What these routes share."""

    def __init__(self, server: AppState, coach: Coach) -> None:
        limits = server.limits
        self._profiles = SqlProfiles(server.store.database, limits, server.rooms.services.allowance)
        self._tables = FinishedTables(server.store, server.rooms)
        self._coach, self._offload = coach, server.workers.my_play.run
        self.keys, self.moving = TransferKeys(limits.transfer_seconds), asyncio.Lock()
        self.requests, self.uploads = buckets(limits.practice), buckets(limits.uploads)

    def practice(self, address: str) -> Practice:
        return Practice(MeteredProfiles(self._profiles, address), self._tables, self._grader, self._offload)

    async def _grader(self, record: str, seat: int, done: int) -> Grades:
        return await self._coach.grader.run(grading.grade_decisions, record, seat, done)


async def _study(request: Request) -> Study:
    study: Study = request.app.state.study
    if not study.requests(address(request)).take():
        raise Refusal("too_fast", "Too many requests have come from your address. Wait a moment.")
    return study


Admitted = Annotated[Study, Depends(_study)]


async def _practice(request: Request, study: Admitted) -> Practice:
    return study.practice(address(request))


Practising = Annotated[Practice, Depends(_practice)]


@router.get("/lessons/{game}")
async def course(game: str) -> wire.Course:
    return lesson_service.course(game)


@router.post("/lessons/{game}/{number}", openapi_extra=takes(wire.LessonMoves))
async def lesson_turn(request: Request, _: Admitted, game: str, number: int) -> wire.LessonTurn:
    moves = await read(request, wire.LessonMoves)
    return await app_state(request).workers.lessons.run(lesson_service.turn, game, number, moves)


@router.get("/puzzles/{game}/{name}")
async def puzzle(
    token_hash: TokenHash, practice: Practising, game: str, name: str, theme: str = "", own: bool = False
) -> wire.PosedPuzzle:
    return await practice.puzzle(token_hash, game, name, theme, own)


@router.post("/puzzles/{game}/{name}", openapi_extra=takes(wire.PuzzleAnswer))
async def answer_puzzle(
    request: Request, token_hash: TokenHash, practice: Practising, game: str, name: str
) -> wire.JudgedPuzzle:
    return await practice.answer(token_hash, game, name, await read(request, wire.PuzzleAnswer))


@router.get("/my-play")
async def my_play(token_hash: TokenHash, practice: Practising) -> wire.MyPlay:
    return await practice.my_play(token_hash)


@router.post("/my-play")
async def catch_up(token_hash: TokenHash, practice: Practising) -> wire.MyPlay:
    return await practice.catch_up(token_hash)


@router.delete("/my-play")
async def erase_my_play(token_hash: TokenHash, practice: Practising) -> wire.MyPlay:
    return await practice.erase(token_hash)


@router.get("/my-play/file", **gives("application/json"))
async def download_my_play(token_hash: TokenHash, practice: Practising) -> Response:
    return Response(await practice.download(token_hash), media_type="application/json")


@router.post("/my-play/file", openapi_extra={"requestBody": {"required": True, "content": {"*/*": {}}}})
async def upload_my_play(
    request: Request, token_hash: TokenHash, study: Admitted, practice: Practising
) -> wire.MyPlay:
    if not study.uploads(address(request)).take():
        raise Refusal("too_fast", "Too many files have come from your address. Wait a minute.")
    server = app_state(request)
    file = await body(request, most := server.limits.profile_bytes, "A file")
    return await practice.add(token_hash, await server.workers.my_play_files.run(read_file, file, most))


@router.post("/my-play/keys", status_code=201)
async def make_move_key(request: Request, token_hash: TokenHash, study: Admitted) -> wire.MoveKey:
    server = app_state(request)
    address = f"{link(request, '', 'my-play').rstrip('/')}#key={study.keys.make(token_hash)}"
    seconds, local = server.limits.transfer_seconds, not server.site.shared
    image = await server.workers.qr.run(qr.data_uri, address)
    return {"link": address, "qr": image, "seconds": seconds, "local": local}


@router.post("/my-play/keys/{key}")
async def use_move_key(token_hash: TokenHash, study: Admitted, practice: Practising, key: str) -> wire.MyPlay:
    with study.keys.using(key) as sender:
        await practice.count_all(sender)  # This is the slow part, and need keep no other move waiting.
        async with study.moving:
            return await practice.transfer(sender, token_hash)
