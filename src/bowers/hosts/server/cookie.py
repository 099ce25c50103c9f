"""The cookie that keeps a device's token when the browser erases what scripts have stored.

It opens no route. Only this one reads it, and gives the token back to the server's own page. So another
site can do nothing with it, even where a browser would send it.
"""

import re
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


def _name_and_terms(request: ServerRequest) -> tuple[str, str]:
    terms = f"Max-Age={_SECONDS}; HttpOnly; SameSite=Strict"
    if request.headers.get("origin", "").startswith("https://"):
        return "__Host-bowers", f"{terms}; Secure; Path=/"  # The prefix keeps a sibling site from setting it.
    # Cookies know nothing of ports, and two servers on one machine are two places.
    port = re.search(r":(\d+)$", request.headers["host"])
    return f"bowers-{port[1] if port else 80}", f"{terms}; Path=/api/me/visits"


@routes.add("POST", "/api/me/visits")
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
