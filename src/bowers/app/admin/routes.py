"""The routes of invitations and of the operator, in docs/host/admin.md."""

from typing import Annotated

from bowers.app.admin import protocol as wire
from bowers.app.admin.admission import Admission
from bowers.app.admin.service import Admin
from bowers.app.people.routes import PeopleApp
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.settings import handle_of
from bowers.app.routing import Access, PersonId, Request, RouteTable, required_person


class AdminApp(PeopleApp):
    admission: Admission
    admin: Admin


AdminRequest = Request[AdminApp]
routes = RouteTable()


@routes.add("POST", "/api/invitations", status=201)
async def make_invitation(request: AdminRequest, person: PersonId) -> wire.Invitation:
    app = request.app
    if not app.admission.invite_only:
        raise Refusal("conflict", "This server needs no invitation. Send its address.")
    key, lapses = await app.admission.invitation(handle_of(person))
    link = f"{request.origin}/?invite={key}"
    return {"link": link, "qr": await app.qr_of(link), "key": key, "lapses": lapses}


@routes.add("POST", "/api/me/invitation", status=204, open_to="uninvited")
async def accept_invitation(request: AdminRequest, person: PersonId, body: wire.TypedKey) -> None:
    await request.app.admission.accept(person, body.key, request.address)


async def _operator(request: AdminRequest) -> None:
    """Where the request comes from says nothing: behind a proxy, all of them come from this machine."""
    await required_person(request)
    if not await request.app.admission.store.is_operator(request.device):
        raise Refusal("forbidden", "This is for whoever runs the server. Run bowers admin link there.")


Operator = Annotated[None, Access(_operator, "required")]


@routes.add("POST", "/api/admin/devices", status=204, open_to="anyone")
async def sign_in_as_operator(request: AdminRequest, person: PersonId, body: wire.TypedKey) -> None:
    request.app.quotas.accounts.spend(request.address)
    await request.app.admin.sign_in(body.key, request.device, person)


@routes.add("GET", "/api/admin", open_to="anyone")
async def admin_status(request: AdminRequest, _: Operator) -> wire.AdminStatus:
    return await request.app.admin.status()


@routes.add("GET", "/api/admin/entries", open_to="anyone")
async def admin_entries(
    request: AdminRequest, _: Operator, what: wire.Kind, words: wire.Words = ""
) -> wire.AdminEntries:
    return await request.app.admin.find(what, words)


@routes.add("POST", "/api/admin/orders", open_to="anyone")
async def admin_order(request: AdminRequest, _: Operator, body: wire.AdminOrder) -> wire.AdminAnswer:
    return await request.app.admin.obey(body, request.origin)
