"""The routes of open tables, in docs/host/people-protocol.md."""

from typing import Annotated

from bowers.app.application import App
from bowers.app.open_tables.matchmaker import Matchmaker
from bowers.app.protocol import circle as wire
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Table
from bowers.app.routing import Access, PersonId, Request, RouteTable, VisibleRoom


class OpenTablesApp(App):
    matchmaker: Matchmaker


OpenRequest = Request[OpenTablesApp]
routes = RouteTable()


async def _matchmaker(request: OpenRequest) -> Matchmaker:
    if not request.app.matchmaker.allowed:
        raise Refusal("forbidden", "This server has no open tables. Whoever runs it can give --open-tables.")
    return request.app.matchmaker


Allowed = Annotated[Matchmaker, Access(_matchmaker)]


@routes.add("GET", "/api/open-tables")
async def open_tables(request: OpenRequest, matchmaker: Allowed) -> wire.OpenTables:
    return {"tables": matchmaker.listed()}


@routes.add("POST", "/api/open-tables")
async def play_with_people(
    request: OpenRequest, person: PersonId, matchmaker: Allowed, body: wire.WantedGame
) -> Table:
    code = await matchmaker.table_for(body.game, person, request.address)
    async with request.app.rooms.visit(code, request.address) as room:
        return request.app.describe(room)


@routes.add("GET", "/api/tables/{code}/rating")
async def rated_result(request: OpenRequest, person: PersonId, room: VisibleRoom) -> wire.RatedResult:
    if result := await request.app.matchmaker.ratings.result(room.code, room.settings.game, person):
        return result
    raise Refusal("not_found", "You have not been rated at this table.")
