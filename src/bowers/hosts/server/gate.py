"""The check that every route makes first: of bans, invitations and closures."""

from collections.abc import Mapping
from typing import cast, get_args

from bowers.app.rooms.gate import Place
from bowers.app.routing import File, Route
from bowers.hosts.server.application import ServerApp
from bowers.hosts.server.cookie import device_in_cookie

_PLACES = get_args(Place)


async def pass_gate(
    app: ServerApp, route: Route, person: str | None, device: str, headers: Mapping[str, str], code: str
) -> str:
    """Gives the invitation for the request's links. `person` is None if the route has no use for one."""
    admission = app.admission
    if route.open_to != "members":
        if route.open_to == "uninvited":
            await admission.must_not_be_banned(person)
        return ""
    if admission.invite_only and person is None:
        # A browser sends no token for a picture, or for a link that is followed.
        is_file = route.method == "GET" and route.returns is File
        if known := device or (is_file and device_in_cookie(headers)):
            person = await app.rooms.services.directory.person_of(known)
    invitation = await admission.admit(person)
    if code and (place := route.path.split("/")[2]) in _PLACES:
        await admission.must_be_open(cast(Place, place), code)
    return invitation
