"""Declaring routes, with no web framework, so that the server and the offline site can both serve them.

A handler takes the `Request` first. The annotation of each other parameter says where its value comes from:

- `Annotated[T, Access(...)]`: from a check of who may use the route, made before the body is read
- a `Strict` model: the body, as JSON
- `bytes`: the body, as it came
- anything else: the path if that names it, or else the query
"""

import inspect
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import Field

from bowers.app.application import App
from bowers.app.protocol.limits import Limits
from bowers.app.protocol.messages import Strict
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.room import Room

A_co = TypeVar("A_co", bound=App, covariant=True)
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Any]])


async def _stays() -> bool:
    return False


@dataclass(frozen=True)
class Request(Generic[A_co]):
    app: A_co
    path: Mapping[str, str]
    person: str | None
    address: str = ""
    """What limits are counted by."""
    origin: str = ""
    """How links for the client's friends begin. The offline site has none."""
    cleanup: AsyncExitStack = field(default_factory=AsyncExitStack)
    """It closes when the handler has finished."""
    has_left: Callable[[], Awaitable[bool]] = _stays
    """Whether the client has stopped waiting for the answer."""
    device: str = ""
    """The hash of the token, which is one of the person's."""
    headers: Mapping[str, str] = field(default_factory=dict)
    answer_headers: dict[str, str] = field(default_factory=dict)
    invitation: str = ""
    """The query that lets the client's friends in, where they need to be invited."""

    def link(self, path: str) -> str:
        return f"{self.origin}/{path}{self.invitation}"


class File(NamedTuple):
    """An answer that is sent as it is, in the route's `media_type`. One with a name is a download."""

    content: str | bytes
    name: str = ""


class Access(NamedTuple):
    check: Callable[[Request[Any]], Awaitable[Any]]
    """Gives the parameter's value, or raises a Refusal."""
    token: Literal["optional", "required"] | None = None


class BodyLimit(NamedTuple):
    """A server applies it as the body arrives."""

    size: Callable[[Limits], int] = lambda limits: limits.message_bytes
    subject: str = "A request"


@dataclass
class Route:
    method: str
    path: str
    handler: Callable[..., Awaitable[Any]]
    status: int = 200
    media_type: str = "application/json"
    response_model: type | None = None
    """The shape of a `File` that holds JSON."""
    body_limit: BodyLimit = field(default_factory=BodyLimit)
    open_to: Literal["members", "uninvited", "anyone"] = "members"
    """On a server that is not invite-only all are members. Only `anyone` includes those who are banned."""

    def __post_init__(self) -> None:
        signature = inspect.signature(self.handler)
        self.returns = signature.return_annotation
        self.access: dict[str, Access] = {}
        self.body: inspect.Parameter | None = None
        self.parameters: list[inspect.Parameter] = []
        for each in list(signature.parameters.values())[1:]:
            kind = each.annotation
            if isinstance(access := getattr(kind, "__metadata__", [None])[0], Access):
                self.access[each.name] = access
            elif isinstance(kind, type) and issubclass(kind, Strict | bytes):
                self.body = each
            else:
                self.parameters.append(each)

    @asynccontextmanager
    async def admit(self, request: Request[App]) -> AsyncIterator[dict[str, Any]]:
        """Makes the access checks in the order of the handler's parameters, and gives their values."""
        async with request.cleanup:
            yield {name: await access.check(request) for name, access in self.access.items()}


class RouteTable(list[Route]):
    def add(self, method: str, path: str, **options: Any) -> Callable[[Handler], Handler]:
        """A decorator. The options are `Route`'s fields."""

        def declare(handler: Handler) -> Handler:
            self.append(Route(method, path, handler, **options))
            return handler

        return declare


async def _any_person(request: Request[App]) -> str | None:
    return request.person


async def required_person(request: Request[App]) -> str:
    if request.person is None:
        raise Refusal("no_token", "Send your token, 64 hex digits, as Authorization: Bearer TOKEN.")
    return request.person


async def _visible_room(request: Request[App]) -> Room:
    """The only way for a route to reach a table by its code. The socket makes the same check at `hello`."""
    visit = request.app.rooms.visit(request.path["code"], request.address)
    room = await request.cleanup.enter_async_context(visit)
    await room.must_be_visible_to(request.person)
    return room


async def _question_quota(request: Request[App]) -> None:
    request.app.quotas.questions.spend(request.address)


async def _upload_quota(request: Request[App]) -> None:
    request.app.quotas.uploads.spend(request.address)


AnyPersonId = Annotated[str | None, Access(_any_person, "optional")]
PersonId = Annotated[str, Access(required_person, "required")]
VisibleRoom = Annotated[Room, Access(_visible_room, "optional")]
QuestionQuota = Annotated[None, Access(_question_quota)]
UploadQuota = Annotated[None, Access(_upload_quota)]
Offset = Annotated[int, Field(ge=0, le=10**9)]
