"""A request from the page, and finding the route that answers it."""

import logging
import re
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar
from urllib.parse import parse_qsl, unquote, urlsplit

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from bowers.app.practice.service import Practice
from bowers.app.protocol import messages
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.registry import RoomRegistry
from bowers.hosts.offline.storage import BrowserDatabase, OfflineRooms

log = logging.getLogger(__name__)

T = TypeVar("T")


class Request(NamedTuple):
    rooms: RoomRegistry
    database: BrowserDatabase
    store: OfflineRooms
    practice: Practice
    method: str
    url: str
    body: bytes

    def read(self, model: type[T]) -> T:
        return messages.read(TypeAdapter(model), messages.read_object(self.body))

    def ask(self, name: str, default: T) -> T:
        """One of the query's values, of the same type as its default."""
        given = dict(parse_qsl(urlsplit(self.url).query)).get(name, default)
        try:
            return TypeAdapter(type(default)).validate_python(given)
        except ValidationError as error:
            raise Refusal("bad_request", f"{name}: {error.errors()[0]['msg']}.") from None


class File(NamedTuple):
    """An answer that is not JSON."""

    name: str
    text: str


class Response(NamedTuple):
    status: int
    text: str
    file_name: str = ""


Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Any]])


class Router:
    def __init__(self) -> None:
        self.handlers: dict[str, Callable[..., Awaitable[Any]]] = {}

    def __call__(self, route: str) -> Callable[[Handler], Handler]:
        """Declares a route as the OpenAPI document spells it: "GET /api/tables/{code}"."""

        def declare(handler: Handler) -> Handler:
            self.handlers[route] = handler
            return handler

        return declare

    async def answer(self, request: Request) -> Response:
        asked = f"{request.method} {urlsplit(request.url).path}"
        try:
            found = await self._dispatch(request, asked)
        except Refusal as error:
            refusal = error
        except Exception:
            log.exception("Fault in %s", asked)
            refusal = Refusal("fault", "Something went wrong. The browser's console has the details.")
        else:
            if isinstance(found, File):
                return Response(200, found.text, found.name)
            return Response(200, to_json(found).decode())
        return Response(refusal.status, to_json(refusal.to_json()).decode())

    async def _dispatch(self, request: Request, asked: str) -> Any:
        for route, handler in self.handlers.items():
            if match := re.fullmatch(re.sub(r"\{\w+\}", "([^/]+)", route), asked):
                return await handler(request, *map(unquote, match.groups()))
        raise Refusal("not_found", "That needs Bowers running on a computer, and this copy has no server.")
