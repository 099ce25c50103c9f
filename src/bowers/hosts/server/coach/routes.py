"""The coach's routes in docs/host/protocol.md."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from bowers.app.protocol import messages
from bowers.app.protocol.coach import (
    Advised,
    BestMoves,
    Calls,
    DealSteps,
    Decisions,
    NextMoves,
    Review,
    TableReview,
)
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Table
from bowers.app.rooms import catalogue, hints
from bowers.hosts.server.coach import jobs, reviews
from bowers.hosts.server.coach.reviews import Coach
from bowers.hosts.server.dependencies import (
    AnyTokenHash,
    Offset,
    TokenHash,
    Visited,
    address,
    app_state,
    body,
    link,
    new_table,
    read,
)
from bowers.hosts.server.openapi import TOKEN_OPTIONAL, gives, takes
from bowers.hosts.server.storage import uploads

router = APIRouter(prefix="/api")

HINTS_TOLD = 3
_SMALL_FILE = 5000
"""A smaller one costs as much to store."""


async def _coach(request: Request) -> Coach:
    coach: Coach = request.app.state.coach
    return coach


async def _admitted(request: Request) -> Coach:
    coach = await _coach(request)
    coach.admit(address(request))
    return coach


AtHand = Annotated[Coach, Depends(_coach)]
Asked = Annotated[Coach, Depends(_admitted)]
"""For a route that gives a worker something to do."""


async def _review(request: Request, coach: AtHand, name: str) -> reviews.ReviewSession:
    if review := coach.find(name):
        return review
    coach.admit(address(request))
    if (file := await uploads.load(app_state(request).store.database, name)) is None:
        raise Refusal("not_found", "The server no longer has that review. Open the game or file again.")
    review = await coach.open(file)
    review.uploaded = True
    return review


Reviewed = Annotated[reviews.ReviewSession, Depends(_review)]


def _progress(request: Request, review: reviews.ReviewSession, shared: str | None = None) -> Review:
    site = app_state(request).site
    lasting = site.link(request.headers["host"], review.name, "review") if review.uploaded else None
    return review.to_json(shared or lasting, not site.shared)


@router.post("/tables/{code}/hint", openapi_extra=takes(messages.Hint))
async def hint(request: Request, token_hash: TokenHash, room: Visited, coach: Asked) -> BestMoves:
    version = (await read(request, messages.Hint)).version
    advice = await coach.adviser.run(jobs.hint, hints.view_for(room, token_hash, version))
    await hints.count(room, token_hash, version)
    return {"advice": advice[:HINTS_TOLD], "choices": len(advice)}


@router.post("/advice", openapi_extra=takes(messages.Question))
async def advice(request: Request, coach: Asked) -> Advised:
    return await coach.adviser.run(jobs.answer, (await read(request, messages.Question)).model_dump())


@router.post("/advice/next", openapi_extra=takes(messages.Question))
async def next_moves(request: Request, coach: Asked) -> NextMoves:
    return await coach.adviser.run(hints.next_moves, await read(request, messages.Question))


@router.get("/tables/{code}/calls", openapi_extra=TOKEN_OPTIONAL)
async def calls(room: Visited, deal: int) -> Calls:
    return hints.calls(room, deal)


@router.post("/tables/{code}/review", openapi_extra=TOKEN_OPTIONAL)
async def review_table(
    request: Request, token_hash: AnyTokenHash, room: Visited, coach: Asked
) -> TableReview:
    # The worker is given what the asker may download, and nothing else.
    over, record = room.status == "over", await room.public_record(token_hash)
    review = await coach.open(record.encode())
    coach.resume_grading(review)
    shared = link(request, room.code, "review") if over else None
    seat = room.settings.seat_of(token_hash)
    duplicate = room.settings.duplicate is not None
    return {**_progress(request, review, shared), "seat": seat, "duplicate": duplicate}


@router.post("/reviews", openapi_extra={"requestBody": {"required": True, "content": {"*/*": {}}}})
async def review_file(request: Request, coach: Asked) -> Review:
    file = await body(request, coach.limits.file_bytes, "A file")
    review = await coach.open(file)
    size = max(len(file), _SMALL_FILE)
    if not review.uploaded and not app_state(request).review_files(address(request)).take(size):
        raise Refusal(
            "too_fast", "Your address has sent all the files that one may for now. Use bowers review."
        )
    await uploads.save(app_state(request).store.database, review.name, file, coach.limits.stored_files_bytes)
    review.uploaded = True
    coach.resume_grading(review)
    return _progress(request, review)


@router.get("/reviews/{name}")
async def progress(request: Request, coach: AtHand, review: Reviewed) -> Review:
    coach.resume_grading(review)
    return _progress(request, review)


@router.get("/reviews/{name}/egn", **gives("application/json"))
async def egn(review: Reviewed) -> Response:
    outline = review.outline
    if outline.egn is None:
        raise Refusal("conflict", outline.no_egn)
    download = {"Content-Disposition": f'attachment; filename="euchre-{review.name[:6]}.egn"'}
    return Response(outline.egn, media_type="application/json", headers=download)


@router.get("/reviews/{name}/deals/{deal}", response_model=DealSteps)
async def steps(coach: Asked, review: Reviewed, deal: int) -> Response:
    record = review.grading(deal).deal.record
    return Response(await coach.adviser.run(jobs.steps, record), media_type="application/json")


@router.get("/reviews/{name}/deals/{deal}/decisions")
async def decisions(coach: AtHand, review: Reviewed, deal: int, offset: Offset = 0) -> Decisions:
    grading = review.wanted = review.grading(deal)
    coach.resume_grading(review)
    page = grading.decisions[offset : offset + coach.limits.decisions_listed]
    return {"decisions": page, "more": offset + len(page) < grading.deal.decisions}


@router.post("/reviews/{name}/deals/{deal}/tables", status_code=201, openapi_extra=takes(messages.Again))
async def play_again(
    request: Request, token_hash: TokenHash, coach: Asked, review: Reviewed, deal: int
) -> Table:
    wish = await read(request, messages.Again)
    played = review.grading(deal).deal
    # A file may stop where a move is due, and then the play can go on from its end.
    last = played.moves - (played.result is not None)
    if not 0 <= wish.number <= last:
        raise Refusal("bad_request", f"number must be from 0 to {last} in this deal.")
    rules, origin = await coach.adviser.run(jobs.truncated, played.record, wish.number)
    plan = catalogue.settings_for(
        messages.NewTable(**rules, bots=wish.bots, pace=wish.pace), app_state(request).bots
    )
    return await new_table(request, plan.replace(origin=origin), token_hash)
