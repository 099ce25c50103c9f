"""The routes of circles, in docs/host/people-protocol.md."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from bowers.app.application import App
from bowers.app.circles import updates
from bowers.app.circles.registry import Circles
from bowers.app.club import pad_and_chart
from bowers.app.protocol import circle as wire
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Table
from bowers.app.rooms import catalogue
from bowers.app.routing import AnyPersonId, Offset, PersonId, Request, RouteTable, VisibleRoom
from bowers.club.circle import Circle, CircleGame
from bowers.core.words import name_key

_GAMES_LISTED = 30
_PAIRS = (0, 2), (1, 3)


class CircleApp(App):
    circles: Circles
    local: bool


CircleRequest = Request[CircleApp]
routes = RouteTable()


async def _belongs(request: CircleRequest, circle: Circle, person: str | None) -> bool:
    """A member does, and so does whoever is about to become one."""
    if person is None or circle.member_of(person):
        return person is not None
    async with request.app.rooms.visit(circle.table, request.address) as room:
        seats = room.settings.seats
        return person == room.settings.host or any(person in (seat.holder, seat.kept_for) for seat in seats)


@asynccontextmanager
async def _own_circle(request: CircleRequest, code: str, person: str) -> AsyncIterator[Circle]:
    async with request.app.circles.visit(code, request.address) as circle:
        if not await _belongs(request, circle, person):
            raise Refusal("forbidden", "Only one of the circle's players can do that.")
        yield circle


@routes.add("POST", "/api/tables/{code}/circle", status=201)
async def found_circle(
    request: CircleRequest, person: PersonId, room: VisibleRoom, body: wire.CircleTitle
) -> wire.Circle:
    code = await request.app.circles.found(room, body.title, person, request.address)
    return await one_circle(request, person, code)


@routes.add("GET", "/api/circles")
async def my_circles(request: CircleRequest, person: PersonId) -> wire.MyCircles:
    circles = await request.app.circles.store.of_person(person)
    return {"circles": [updates.summary(*each) for each in circles.items()]}


@routes.add("GET", "/api/circles/{code}")
async def one_circle(
    request: CircleRequest, person: AnyPersonId, code: str, offset: Offset = 0
) -> wire.Circle:
    app, code = request.app, code.upper()
    table: wire.CircleTable | None = None
    async with app.circles.visit(code, request.address) as circle:
        games, member = await app.circles.store.games(code), circle.member_of(person) is not None
        with suppress(Refusal):
            member = await _belongs(request, circle, person)
            async with app.rooms.visit(circle.table, request.address) as room:
                names = [seat.expected or seat.name or None for seat in room.settings.seats]
                rules = catalogue.describe(room.settings)
                table = {"code": room.code, "status": room.status, "rules": rules, "names": names}
    return {
        **updates.summary(code, circle),
        "link": request.link(f"c/{code}"),
        "local": app.local,
        "member": member,
        "table": table,
        "tallies": await app.offload("seasons", updates.tallies, circle, games, time.time()),
        "games": updates.past_games(circle, games[offset : offset + _GAMES_LISTED]),
        "more": len(games) > offset + _GAMES_LISTED,
    }


@routes.add("POST", "/api/circles/{code}/table")
async def circle_table(request: CircleRequest, code: str) -> Table:
    app = request.app
    async with app.rooms.visit(
        await app.circles.table(code.upper(), request.address), request.address
    ) as room:
        return app.describe(room)


@routes.add("PUT", "/api/circles/{code}/title", status=204)
async def rename_circle(request: CircleRequest, person: PersonId, code: str, body: wire.CircleTitle) -> None:
    async with _own_circle(request, code.upper(), person) as circle:
        await request.app.circles.store.save(code.upper(), replace(circle, title=body.title))


@routes.add("DELETE", "/api/circles/{code}/me", status=204)
async def leave_circle(request: CircleRequest, person: PersonId, code: str) -> None:
    """His games stay in its tally, and he is a member again when he next plays."""
    async with request.app.circles.visit(code.upper(), request.address) as circle:
        others = {member: each for member, each in circle.people.items() if each != person}
        await request.app.circles.store.save(code.upper(), replace(circle, people=others))


@routes.add("POST", "/api/circles/{code}/games", status=204)
async def add_pad_game(request: CircleRequest, person: PersonId, code: str, body: wire.PadGame) -> None:
    app = request.app
    if len(set(map(name_key, body.names))) < len(body.names):
        raise Refusal("bad_request", "The four players need four different names.")
    pad = await app.offload("pad", pad_and_chart.score_pad, body)
    if not pad["winners"]:
        raise Refusal("conflict", "That game is not over yet.")
    totals = [sum(line.points[side] for line in pad["lines"][: pad["counted"]]) for side in (0, 1)]
    winners = tuple(sorted(seat for side in pad["winners"] for seat in _PAIRS[side]))
    kind = pad_and_chart.rules_of(body).game
    game = CircleGame(f"pad-{body.once}", 0, kind, (), _PAIRS, (*totals, *totals), winners)
    async with _own_circle(request, code.upper(), person) as circle:
        await app.circles.add_game(code.upper(), circle, game, body.names, request.address)


@routes.add("PUT", "/api/circles/{code}/games/{id}", status=204)
async def strike_game(
    request: CircleRequest, person: PersonId, code: str, id: str, body: wire.Strike
) -> None:
    store, code = request.app.circles.store, code.upper()
    async with _own_circle(request, code, person) as circle:
        if (game := await store.game(code, id)) is None:
            raise Refusal("not_found", "The circle has no such game.")
        await store.save(code, circle, replace(game, struck=body.struck))
