"""Answering a request from the page with a `Route`, as FastAPI does on the server."""

import logging
import re
from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import to_json

from bowers.app.application import App
from bowers.app.protocol import messages
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.settings import hash_secret
from bowers.app.routing import File, Request, Route

log = logging.getLogger(__name__)

TOKEN = "0" * 64
"""A device has one player, so that a backup's seats are his on the next device too."""


class Response(NamedTuple):
    status: int
    text: str
    """Bytes could not be posted to the page."""
    file_name: str = ""


async def answer(app: App, routes: Iterable[Route], method: str, url: str, body: bytes) -> Response:
    parts = urlsplit(url)
    try:
        route, path = _match(routes, method, parts.path)
        request = Request(app, path, hash_secret(TOKEN))
        async with route.admit(request) as granted:
            arguments = _arguments(route, dict(parse_qsl(parts.query)) | path, body)
            found = await route.handler(request, **granted, **arguments)
    except Refusal as error:
        refusal = error
    except Exception:
        refusal = fault(f"{method} {parts.path}")
    else:
        content, name = found if isinstance(found, File) else File(to_json(found))
        return Response(200, content if isinstance(content, str) else content.decode(), name)
    return Response(refusal.status, to_json(refusal.to_json()).decode())


def fault(where: str) -> Refusal:
    """Logs the exception being handled, and gives what the player is told of it."""
    log.exception("Fault in %s", where)
    return Refusal("fault", "Something went wrong. The browser's console has the details.")


def _match(routes: Iterable[Route], method: str, path: str) -> tuple[Route, dict[str, str]]:
    for route in routes:
        pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", route.path)
        if route.method == method and (match := re.fullmatch(pattern, path)):
            return route, {name: unquote(value) for name, value in match.groupdict().items()}
    raise Refusal("not_found", "That needs Bowers running on a computer, and this copy has no server.")


def _arguments(route: Route, given: dict[str, str], body: bytes) -> dict[str, Any]:
    arguments = {}
    for each in route.parameters:
        is_whole_query = isinstance(each.annotation, type) and issubclass(each.annotation, BaseModel)
        value = given if is_whole_query else given.get(each.name, each.default)
        if value is each.empty:
            raise Refusal("bad_request", f"{each.name}: Field required.")
        arguments[each.name] = _validated(each.name, each.annotation, value)
    if route.body:
        kind = route.body.annotation
        arguments[route.body.name] = body if kind is bytes else _validated("", kind, messages.read_body(body))
    return arguments


def _validated(name: str, kind: Any, value: object) -> Any:
    try:
        return TypeAdapter(kind).validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        raise messages.invalid(first["loc"][0] if first["loc"] else name, first) from None
