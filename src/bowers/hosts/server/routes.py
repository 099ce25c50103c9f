"""The routes that only the server has, apart from the coach's. `app/routes.py` has those that it shares."""

from bowers.app.club.routes import Session
from bowers.app.protocol.lobby import Catalogue, ManualPage, MyGames
from bowers.app.protocol.practice import MoveKey, MyPlay
from bowers.app.rooms.catalogue import catalogue
from bowers.app.routes import MeteredPractice
from bowers.app.routing import File, Offset, PersonId, RouteTable, VisibleRoom
from bowers.hosts.server import manual, qr
from bowers.hosts.server.application import ServerRequest

routes = RouteTable()


@routes.add("GET", "/api/catalogue", open_to="anyone")
async def whole_catalogue(request: ServerRequest) -> Catalogue:
    app = request.app
    return {
        **catalogue(app.bots, app.limits),
        "address": request.origin,
        "open_tables": app.matchmaker.allowed,
        "invite_only": app.admission.invite_only,
    }


@routes.add("GET", "/api/rules/{name}")
async def rules(request: ServerRequest, name: str) -> ManualPage:
    return manual.rules(name)


@routes.add("GET", "/api/mine")
async def my_games(request: ServerRequest, person: PersonId, offset: Offset = 0) -> MyGames:
    most = request.app.limits.games_listed
    games, damaged = await request.app.games.games_of(person, offset, most + 1)
    return {"games": games[:most], "more": len(games) > most, "damaged": damaged}


@routes.add("GET", "/api/tables/{code}/qr.svg", media_type="image/svg+xml")
async def table_qr(request: ServerRequest, room: VisibleRoom) -> File:
    path = f"c/{room.settings.circle}" if room.settings.circle else f"t/{room.code}"
    return File(await request.app.workers.qr.run(qr.image, request.link(path)))


@routes.add("GET", "/api/evenings/{code}/qr.svg", media_type="image/svg+xml")
async def evening_qr(request: ServerRequest, session: Session) -> File:
    return File(await request.app.workers.qr.run(qr.image, request.link(f"e/{session.stored.code}")))


@routes.add("POST", "/api/my-play/keys", status=201)
async def make_move_key(request: ServerRequest, person: PersonId, _: MeteredPractice) -> MoveKey:
    app = request.app
    link = f"{request.link('my-play')}#key={await app.transfer_keys.make(request.device)}"
    return {
        "link": link,
        "qr": await app.qr_of(link),
        "seconds": app.limits.transfer_seconds,
        "local": app.local,
    }


@routes.add("POST", "/api/my-play/keys/{key}")
async def use_move_key(
    request: ServerRequest, person: PersonId, practice: MeteredPractice, key: str
) -> MyPlay:
    async with request.app.transfer_keys.using(key) as device:
        sender = await request.app.rooms.services.directory.person_of(device)
        await practice.count_all(sender)  # This is the slow part, and need keep no other transfer waiting.
        async with request.app.people.changing():
            return await practice.transfer(sender, person)
