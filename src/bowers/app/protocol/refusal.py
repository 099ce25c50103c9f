"""The one way the server says no, over HTTP and over a socket alike."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, Literal, TypeVar, Unpack

from bowers.app.protocol.shape import Shape

T = TypeVar("T")

_RETRIES = 5

Code = Literal[
    "bad_request",
    "bad_options",
    "no_token",
    "forbidden",
    "uninvited",
    "banned",
    "not_found",
    "conflict",
    "stale",
    "illegal",
    "too_large",
    "too_fast",
    "fault",
    "full",
    "storage",
    "damaged",
]

_STATUS: dict[Code, int] = {
    "no_token": 401,
    "forbidden": 403,
    "uninvited": 403,
    "banned": 403,
    "not_found": 404,
    "conflict": 409,
    "stale": 409,
    "too_large": 413,
    "too_fast": 429,
    "fault": 500,
    "full": 503,
    "damaged": 503,
    "storage": 507,
}


class Details(Shape, total=False):
    option: str
    played: list[str]


class Refused(Details):
    error: Code
    message: str


class Refusal(Exception):
    """A request that changed nothing, with a code for programs and a sentence for the player."""

    def __init__(self, code: Code, message: str, **details: Unpack[Details]) -> None:
        super().__init__(message)
        self.code: Code = code
        self.status = _STATUS.get(code, 400)
        self.details = details

    def __reduce__(self) -> tuple[Any, ...]:
        """So that a worker process can raise one."""
        return partial(Refusal, **self.details), (self.code, str(self))

    def to_json(self) -> Refused:
        return {"error": self.code, "message": str(self), **self.details}


class Overtaken(Refusal):
    """Another server wrote to the table first. This one has caught up, so the request can be tried again."""

    def __init__(self) -> None:
        super().__init__("stale", "The table has just changed. Try again.")


async def retrying(request: Callable[[], Awaitable[T]]) -> T:
    for _ in range(_RETRIES):
        with suppress(Overtaken):
            return await request()
    return await request()


def fault() -> Refusal:
    """What a client is told of an unexpected error, whose own text might name a hidden card."""
    return Refusal("fault", "Something went wrong in the server. Its log has the details.")
