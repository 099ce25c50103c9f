"""The routes of advice and studies, in docs/host/protocol.md."""

from typing import cast

from bowers.app.protocol import coach as wire
from bowers.app.protocol import messages
from bowers.app.protocol.study import Studied
from bowers.app.protocol.view import NamelessView
from bowers.app.rooms import hints
from bowers.app.routing import (
    QuestionQuota,
    RouteTable,
)
from bowers.hosts.server import studying
from bowers.hosts.server.application import ServerRequest
from bowers.hosts.server.coach import jobs

routes = RouteTable()


@routes.add("POST", "/api/advice")
async def advice(request: ServerRequest, _: QuestionQuota, body: messages.Question) -> wire.Advised:
    view = await request.app.workers.advice.run(jobs.asked_about, body.model_dump())
    return {**await request.app.advise(view), "view": cast(NamelessView, view.to_json())}


@routes.add("POST", "/api/advice/next")
async def next_moves(request: ServerRequest, _: QuestionQuota, body: messages.Question) -> wire.NextMoves:
    return await request.app.workers.advice.run(hints.next_moves, body)


@routes.add("POST", "/api/study")
async def study(request: ServerRequest, _: QuestionQuota, body: messages.StudyQuestion) -> Studied:
    queue = request.app.workers.studies
    return await queue.run(studying.study, body, queue.limits.study_seconds, has_left=request.has_left)


@routes.add("GET", "/api/ecarte/advice")
async def ecarte_advice(
    request: ServerRequest,
    _: QuestionQuota,
    hand: str,
    turn_up: str,
    dealer: bool = False,
    score: str | None = None,
    ace_high: bool = False,
) -> wire.Verdict:
    return await request.app.workers.advice.run(jobs.ecarte_verdict, hand, turn_up, dealer, score, ace_high)
