"""The cookie that keeps a device's token when the browser erases what scripts have stored.

It acts for nobody. This route gives the token back to the server's own page, and at an invite-only server it
shows that a picture or a download is a member's. So another site can do nothing with it, even where a browser
would send it.
"""

import re
from collections.abc import Mapping
from contextlib import suppress

from starlette.requests import cookie_parser

from bowers.app.protocol import messages
from bowers.app.protocol.people import Arrival, Arrived
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.settings import hash_secret
from bowers.app.routing import PersonId, RouteTable
from bowers.hosts.server.application import ServerRequest

_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow. Each visit starts it again."""

routes = RouteTable()


_SECURE_NAME = "__Host-bowers"
"""The prefix keeps a sibling site from setting it."""


def _plain_name(headers: Mapping[str, str]) -> str:
    """Cookies know nothing of ports, and two servers on one machine are two places."""
    port = re.search(r":(\d+)$", headers["host"])
    return f"bowers-{port[1] if port else 80}"


def device_in_cookie(headers: Mapping[str, str]) -> str | None:
    cookies = cookie_parser(headers.get("cookie", ""))
    token = cookies.get(_SECURE_NAME) or cookies.get(_plain_name(headers), "")
    return hash_secret(token) if re.fullmatch(messages.TOKEN_PATTERN, token) else None


def _name_and_terms(request: ServerRequest) -> tuple[str, str]:
    terms = f"Max-Age={_SECONDS}; HttpOnly; SameSite=Strict"
    if request.headers.get("origin", "").startswith("https://"):
        return _SECURE_NAME, f"{terms}; Secure; Path=/"
    path = "/api" if request.app.admission.invite_only else "/api/me/visits"
    return _plain_name(request.headers), f"{terms}; Path={path}"


@routes.add("POST", "/api/me/visits", open_to="anyone")
async def arrive(request: ServerRequest, person: PersonId, body: Arrival) -> Arrived:
    app, (name, terms) = request.app, _name_and_terms(request)
    token = request.headers["authorization"].split()[-1]
    kept = cookie_parser(request.headers.get("cookie", "")).get(name, "")
    is_restored = body.new and re.fullmatch(messages.TOKEN_PATTERN, kept)
    if is_restored:
        token, person = kept, await app.rooms.services.directory.person_of(hash_secret(kept))
    request.answer_headers["Set-Cookie"] = f"{name}={token}; {terms}"
    with suppress(Refusal):  # A full disk must not keep him out.
        await app.people.store.note_seen(hash_secret(token))
    return {**await app.people.store.me(person), "token": token if is_restored else None}
