"""The routes of reviews, in docs/host/protocol.md."""

from typing import Annotated

from bowers.app.application import App
from bowers.app.protocol import coach as wire
from bowers.app.protocol import messages
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Table
from bowers.app.review import deal as jobs
from bowers.app.review.outline import truncated
from bowers.app.review.registry import Reviews
from bowers.app.review.session import ReviewSession
from bowers.app.rooms import catalogue
from bowers.app.routing import (
    Access,
    BodyLimit,
    File,
    Offset,
    PersonId,
    QuestionQuota,
    Request,
    RouteTable,
    VisibleRoom,
)


class ReviewApp(App):
    reviews: Reviews
    local: bool
    """Whether its links work only on this machine."""


ReviewRequest = Request[ReviewApp]

routes = RouteTable()

_SMALL_FILE = 5000
"""A smaller one costs as much to store."""


async def _review(request: ReviewRequest) -> ReviewSession:
    app, name = request.app, request.path["name"]
    if review := app.reviews.find(name):
        return review
    app.quotas.questions.spend(request.address)
    if (file := await app.reviews.files.load(name)) is None:
        raise Refusal("not_found", "That review is no longer kept. Open the game or file again.")
    review = await app.reviews.open(file)
    review.uploaded = True
    return review


Review = Annotated[ReviewSession, Access(_review)]


def _progress(request: ReviewRequest, review: ReviewSession, table: str | None = None) -> wire.Review:
    """Grading goes on while someone asks after it. Only a finished table or a stored file has a link."""
    request.app.reviews.resume_grading(review, request.address)
    name = table or (review.name if review.uploaded else None)
    link = request.link(f"review/{name}") if name and request.origin else None
    return review.to_json(request.app.reviews.reviewer, link, request.app.local)


@routes.add("POST", "/api/tables/{code}/review")
async def review_table(request: ReviewRequest, room: VisibleRoom, _: QuestionQuota) -> wire.TableReview:
    # The worker is given what the asker may download, and nothing else.
    over, record = room.status == "over", await room.public_record(request.person)
    review = await request.app.reviews.open(record.encode())
    if room.services.peers.are_possible:  # The next request for it may go to another server.
        await request.app.reviews.files.save(review.name, record.encode())
    seat, duplicate = room.settings.seat_of(request.person), room.settings.duplicate is not None
    since = 0 if seat is None else room.settings.seats[seat].since
    progress = _progress(request, review, room.code if over else None)
    return {**progress, "seat": seat, "since": since, "duplicate": duplicate, "over": over}


@routes.add("POST", "/api/reviews", body_limit=BodyLimit(lambda limits: limits.file_bytes, "A file"))
async def review_file(request: ReviewRequest, _: QuestionQuota, file: bytes) -> wire.Review:
    app = request.app
    review = await app.reviews.open(file)
    if not review.uploaded:
        app.quotas.review_files.spend(request.address, max(len(file), _SMALL_FILE))
    await app.reviews.files.save(review.name, file)
    review.uploaded = True
    return _progress(request, review)


@routes.add("GET", "/api/reviews/{name}")
async def progress(request: ReviewRequest, review: Review) -> wire.Review:
    return _progress(request, review)


@routes.add("GET", "/api/reviews/{name}/egn")
async def egn(request: ReviewRequest, review: Review) -> File:
    if review.outline.egn is None:
        raise Refusal("conflict", review.outline.no_egn)
    return File(review.outline.egn, f"euchre-{review.name[:6]}.egn")


@routes.add("GET", "/api/reviews/{name}/deals/{deal}", response_model=wire.DealSteps)
async def steps(request: ReviewRequest, _: QuestionQuota, review: Review, deal: int) -> File:
    return File(await request.app.reviews.reviewer.read(jobs.steps, review.grading(deal).deal.record))


@routes.add("GET", "/api/reviews/{name}/deals/{deal}/decisions")
async def decisions(request: ReviewRequest, review: Review, deal: int, offset: Offset = 0) -> wire.Decisions:
    grading = review.wanted = review.grading(deal)
    request.app.reviews.resume_grading(review, request.address)
    page = grading.decisions[offset : offset + request.app.limits.decisions_listed]
    return {"decisions": page, "more": offset + len(page) < grading.deal.decisions}


@routes.add("POST", "/api/reviews/{name}/deals/{deal}/tables", status=201)
async def play_again(
    request: ReviewRequest,
    person: PersonId,
    _: QuestionQuota,
    review: Review,
    deal: int,
    body: messages.Again,
) -> Table:
    app, played = request.app, review.grading(deal).deal
    # A file may stop where a move is due, and then the play can go on from its end.
    last = played.moves - (played.result is not None)
    if not 0 <= body.number <= last:
        raise Refusal("bad_request", f"number must be from 0 to {last} in this deal.")
    rules, origin, seat = await app.reviews.reviewer.read(truncated, played.record, body.number)
    wish = messages.NewTable(**rules, bots=body.bots, partner=body.partner, pace=body.pace)
    settings = catalogue.settings_for(wish, app.rooms.services.bots, seat=seat)
    return await app.open_table(settings.replace(origin=origin), person, request.address)
