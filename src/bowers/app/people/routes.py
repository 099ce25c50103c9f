"""The routes of a person, in docs/host/people-protocol.md."""

from abc import abstractmethod
from typing import Annotated, Any, Protocol

from pydantic_core import from_json, to_json

from bowers.app.circles import updates as circle_updates
from bowers.app.circles.routes import CircleApp
from bowers.app.club import updates as club_updates
from bowers.app.club.routes import ClubApp
from bowers.app.open_tables.routes import OpenTablesApp
from bowers.app.people.labels import label_of
from bowers.app.people.service import People
from bowers.app.protocol import people as wire
from bowers.app.protocol.lobby import GameSummary
from bowers.app.protocol.practice import MoveKey
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.settings import handle_of
from bowers.app.routes import MeteredPractice, SharedApp
from bowers.app.routing import Access, BodyLimit, Offset, PersonId, Request, RouteTable, required_person

_ROW_BYTES = 600


class Passkeys(Protocol):
    """WebAuthn's two ceremonies. `host` is the name by which the browser reached the server."""

    async def creation_options(self, host: str, person: str, name: str) -> dict[str, Any]: ...

    async def add(self, host: str, person: str, credential: dict[str, Any], label: str) -> None: ...

    async def request_options(self, host: str) -> dict[str, Any]: ...

    async def owner(self, host: str, credential: dict[str, Any]) -> str: ...


class PeopleApp(SharedApp, ClubApp, CircleApp, OpenTablesApp):
    people: People
    passkeys: Passkeys

    @abstractmethod
    async def qr_of(self, link: str) -> str:
        """As the `data:` address of an image."""

    @abstractmethod
    async def game_of(self, code: str, person: str) -> GameSummary | None: ...


PeopleRequest = Request[PeopleApp]
routes = RouteTable()


def _label(request: PeopleRequest) -> str:
    return label_of(request.headers.get("user-agent", ""))


def _store_more(request: PeopleRequest, size: int = _ROW_BYTES) -> None:
    request.app.rooms.services.allowance.spend(request.address, size)


async def _owner(request: PeopleRequest) -> str:
    """The person, with this device on his list, since it may be about to have company."""
    person = await required_person(request)
    request.app.quotas.accounts.spend(request.address)
    if request.device not in await request.app.people.store.devices(person):
        _store_more(request)
        await request.app.people.store.enrol(person, request.device, _label(request))
    return person


Owner = Annotated[str, Access(_owner, "required")]


@routes.add("GET", "/api/me")
async def account(request: PeopleRequest, person: PersonId) -> wire.Account:
    store = request.app.people.store
    devices = {request.device: (_label(request), None, None), **await store.devices(person)}
    ratings = await request.app.matchmaker.ratings.store.of_person(person)
    return {
        **await store.me(person),
        "devices": [
            {
                "id": handle_of(each),
                "label": label,
                "added": added,
                "seen": seen,
                "this": each == request.device,
            }
            for each, (label, added, seen) in devices.items()
        ],
        "passkeys": await store.passkeys(person),
        "recovery": await store.has_recovery(person),
        "ratings": [record.to_json(game) for game, record in ratings.items()],
    }


@routes.add("PUT", "/api/me/name", status=204)
async def set_name(request: PeopleRequest, person: PersonId, body: wire.NameChange) -> None:
    _store_more(request)
    await request.app.people.store.set_name(person, body.name)


@routes.add("PUT", "/api/me/rules", body_limit=BodyLimit(lambda limits: limits.named_rules_bytes))
async def set_rules(request: PeopleRequest, person: PersonId, body: wire.RulesChange) -> wire.Me:
    store = request.app.people.store
    before = await store.me(person)
    _store_more(request, _ROW_BYTES + max(0, len(to_json(body.rules)) - len(to_json(before["rules"]))))
    if body.revision != before["revision"] or not await store.set_rules(person, body.rules, body.revision):
        raise Refusal("stale", "Another device has changed your rules.")
    return await store.me(person)


@routes.add("POST", "/api/me/blocks")
async def block(request: PeopleRequest, person: PersonId, body: wire.NewBlock) -> wire.Me:
    store, most = request.app.people.store, request.app.limits.blocks
    if body.id == handle_of(person):
        raise Refusal("conflict", "That is you.")
    if sum(each["id"] != body.id for each in (await store.me(person))["blocks"]) >= most:
        raise Refusal("conflict", f"You can mute or block {most} people. Let someone off first.")
    _store_more(request)
    await store.set_block(person, {"id": body.id, "name": body.name, "kind": body.kind})
    return await store.me(person)


@routes.add("DELETE", "/api/me/blocks/{id}")
async def unblock(request: PeopleRequest, person: PersonId, id: str) -> wire.Me:
    await request.app.people.store.lift_block(person, id)
    return await request.app.people.store.me(person)


# Devices


@routes.add("POST", "/api/me/links", status=201)
async def make_device_link(request: PeopleRequest, person: Owner, body: wire.LinkWish) -> MoveKey:
    app = request.app
    link = f"{request.origin}/me#link={await app.people.links.make(request.device)}"
    link += f"&table={body.table}" if body.table else ""
    return {
        "link": link,
        "qr": await app.qr_of(link),
        "seconds": app.limits.transfer_seconds,
        "local": app.local,
    }


@routes.add("POST", "/api/me/join", open_to="uninvited")
async def join(
    request: PeopleRequest, person: PersonId, practice: MeteredPractice, body: wire.Proof
) -> wire.Me:
    app, people = request.app, request.app.people
    directory = app.rooms.services.directory
    app.quotas.accounts.spend(request.address)
    _store_more(request)
    async with people.changing():
        match body.link, body.recovery, body.passkey:
            case str(key), None, None:
                async with people.links.using(key) as device:
                    await people.join(
                        request.device, _label(request), await directory.person_of(device), practice
                    )
            case None, str(code), None:
                await people.join(request.device, _label(request), await people.recovered_by(code), practice)
            case None, None, dict(credential):
                owner = await app.passkeys.owner(request.headers["host"], credential)
                await people.join(request.device, _label(request), owner, practice)
            case _:
                raise Refusal("bad_request", "Send one of link, recovery and passkey.")
    return await people.store.me(await directory.person_of(request.device))


@routes.add("DELETE", "/api/me/devices/{id}", status=204)
async def remove_device(request: PeopleRequest, person: PersonId, id: str) -> None:
    people = request.app.people
    async with people.changing():
        devices = await people.store.devices(person)
        device = next((each for each in devices if handle_of(each) == id), None)
        if device is None or request.device not in devices:
            raise Refusal("not_found", "You have no such device.")
        if len(devices) == 1 and not (
            await people.store.has_recovery(person) or await people.store.passkeys(person)
        ):
            raise Refusal("conflict", "That is your only way in. Make a recovery code first.")
        await people.remove_device(device)


@routes.add("POST", "/api/me/recovery", status=201)
async def make_recovery_code(request: PeopleRequest, person: Owner, body: wire.Agreed) -> wire.RecoveryCode:
    return {"code": await request.app.people.new_recovery_code(person)}


@routes.add("POST", "/api/me/passkeys/options", open_to="uninvited")
async def passkey_options(
    request: PeopleRequest, person: PersonId, body: wire.PasskeyWish
) -> wire.PasskeyOptions:
    app, host = request.app, request.headers["host"]
    app.quotas.accounts.spend(request.address)
    if body.to == "use":
        return {"options": await app.passkeys.request_options(host)}
    name = (await app.people.store.me(person))["name"]
    return {"options": await app.passkeys.creation_options(host, person, name)}


@routes.add("POST", "/api/me/passkeys", status=204)
async def add_passkey(request: PeopleRequest, person: Owner, body: wire.NewPasskey) -> None:
    app = request.app
    if len(await app.people.store.passkeys(person)) >= app.limits.devices:
        raise Refusal("conflict", f"A person can have {app.limits.devices} passkeys. Remove one first.")
    _store_more(request, 4 * _ROW_BYTES)
    await app.passkeys.add(request.headers["host"], person, body.credential, _label(request))


@routes.add("DELETE", "/api/me/passkeys/{id}", status=204)
async def remove_passkey(request: PeopleRequest, person: PersonId, id: str) -> None:
    await request.app.people.store.remove_passkey(person, id)


# All that is his


@routes.add("GET", "/api/me/file")
async def belongings(
    request: PeopleRequest, person: PersonId, practice: MeteredPractice, offset: Offset = 0
) -> wire.Belongings:
    app, most = request.app, request.app.limits.games_downloaded
    codes = await app.people.store.tables(person)
    games = [await _own_game(request, code, person) for code in codes[offset : offset + most]]
    following = offset + most if len(codes) > offset + most else None
    part: wire.Belongings = {"games": list(filter(None, games)), "next": following}
    if offset:
        return part
    evenings = [*await app.evenings.store.organised_by(person), *await app.evenings.store.joined_by(person)]
    return {
        "account": await account(request, person),
        "my_play": from_json(await practice.download(person)),
        "circles": [
            circle_updates.summary(*each) for each in (await app.circles.store.of_person(person)).items()
        ],
        "evenings": [club_updates.summary(each) for each in {each.code: each for each in evenings}.values()],
        **part,
    }


async def _own_game(request: PeopleRequest, code: str, person: str) -> wire.OwnGame | None:
    """With as much of its record as anyone may have."""
    if (summary := await request.app.game_of(code, person)) is None:
        return None
    game: wire.OwnGame = {**summary, "toml": None, "said": []}
    try:
        async with request.app.rooms.visit(code, request.address) as room:
            game["said"] = [line for line in room.chat if line.get("by") == handle_of(person)]
            await room.must_be_visible_to(person)
            game["toml"] = await room.public_record(person)
    except Refusal as refusal:
        if refusal.code == "forbidden":  # Its scores would tell him something of the deals.
            return None
        if refusal.code not in ("conflict", "damaged", "not_found"):
            raise
    return game


@routes.add("POST", "/api/me/erase", status=204)
async def erase(request: PeopleRequest, person: PersonId, body: wire.Agreed) -> None:
    request.app.quotas.accounts.spend(request.address)
    async with request.app.people.changing():
        await request.app.people.erase(person)
