"""The coach's routes in docs/protocol.md."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from bowers import View
from bowers.server import asking, catalogue, limits, messages
from bowers.server.asking import Holder, Json, Visited
from bowers.server.coach import lessons
from bowers.server.coach.reviews import Coach
from bowers.server.refusal import Refusal
from bowers.server.table import Table

router = APIRouter(prefix="/api")

HINTS_TOLD = 3


async def _coach(request: Request) -> Coach:
    coach: Coach = request.app.state.coach
    return coach


async def _admitted(request: Request) -> Coach:
    coach = await _coach(request)
    coach.admit(asking.address(request))
    return coach


AtHand = Annotated[Coach, Depends(_coach)]
Asked = Annotated[Coach, Depends(_admitted)]
"""For a route that gives a worker something to do."""


def _hint_due(table: Table, holder: str, version: int) -> tuple[int, View]:
    seat = table.arrangement.seat_of(holder)
    if seat is None:
        raise Refusal("forbidden", "You have no seat at this table.")
    if not table.arrangement.hints:
        raise Refusal("forbidden", "The host has turned hints off at this table.")
    state = table.in_play()
    if version != table.version:
        raise Refusal("stale", "The game has moved on since you asked.")
    if state.turn != seat:
        raise Refusal("conflict", "It is not your turn.")
    return seat, state.view(seat)


@router.post("/tables/{code}/hint")
async def hint(request: Request, holder: Holder, table: Visited, coach: Asked) -> Json:
    version = (await asking.read(request, messages.HINT)).version
    _, view = _hint_due(table, holder, version)
    advice = await coach.adviser.run(lessons.hint, view)
    # The table played on meanwhile. A hint is given only if it is still due, and once it is on the record.
    async with table.lock:
        number, _ = _hint_due(table, holder, version)
        seat = table.arrangement.seats[number]
        if seat.hinted != version:
            counted = seat.but(hints=seat.hints + 1, hinted=version)
            await table.rearrange(table.arrangement.with_seat(number, counted))
            table.broadcast({"type": "hint", "seat": number})
    return {"advice": advice[:HINTS_TOLD], "choices": len(advice)}


@router.post("/advice")
async def advice(request: Request, coach: Asked) -> Json:
    return await coach.adviser.run(
        lessons.answer, (await asking.read(request, messages.QUESTION)).model_dump()
    )


@router.post("/tables/{code}/review")
async def review_table(request: Request, table: Visited, coach: Asked) -> Json:
    # The worker is given what anyone may download, and nothing else.
    over, record = table.status == "over", await asking.public_record(table)
    review = await coach.open(record.encode())
    coach.attend(review)
    link = asking.link(request, table.code, "review") if over else None
    seat = table.arrangement.seat_of(asking.any_holder(request))
    return {**review.to_json(), "seat": seat, "link": link, "local": not request.app.state.site.shared}


@router.post("/reviews")
async def review_file(request: Request, coach: Asked) -> Json:
    review = await coach.open(await asking.body(request, limits.FILE_BYTES, "A file"))
    coach.attend(review)
    return review.to_json()


@router.get("/reviews/{name}")
async def progress(coach: AtHand, name: str) -> Json:
    review = coach.find(name)
    coach.attend(review)
    return review.to_json()


@router.get("/reviews/{name}/egn")
async def egn(coach: AtHand, name: str) -> Response:
    outline = coach.find(name).outline
    if outline.egn is None:
        raise Refusal("conflict", outline.no_egn)
    download = {"Content-Disposition": f'attachment; filename="euchre-{name[:6]}.egn"'}
    return Response(outline.egn, media_type="application/json", headers=download)


@router.get("/reviews/{name}/deals/{deal}")
async def steps(coach: Asked, name: str, deal: int) -> Response:
    record = coach.find(name).marking(deal).deal.record
    return Response(await coach.adviser.run(lessons.steps, record), media_type="application/json")


@router.get("/reviews/{name}/deals/{deal}/decisions")
async def decisions(coach: AtHand, name: str, deal: int, offset: asking.Offset = 0) -> Json:
    review = coach.find(name)
    marking = review.wanted = review.marking(deal)
    coach.attend(review)
    page = marking.decisions[offset : offset + limits.DECISIONS_LISTED]
    return {"decisions": page, "more": offset + len(page) < marking.deal.decisions}


@router.post("/reviews/{name}/deals/{deal}/tables", status_code=201)
async def play_again(request: Request, holder: Holder, coach: Asked, name: str, deal: int) -> Json:
    wish, review = await asking.read(request, messages.AGAIN), coach.find(name)
    played = review.marking(deal).deal
    # A file may stop where a move is due, and then the play can go on from its end.
    last = played.moves - (played.result is not None)
    if not 0 <= wish.number <= last:
        raise Refusal("bad_request", f"number must be from 0 to {last} in this deal.")
    rules, origin = await coach.adviser.run(lessons.cut_short, played.record, wish.number)
    plan = catalogue.plan(messages.Settings(**rules, bots=wish.bots, pace=wish.pace))
    return await asking.new_table(request, plan.but(origin=origin), holder)
