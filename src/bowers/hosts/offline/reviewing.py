"""Reviews on this device: `instinct` as their coach, and their files in the browser's database."""

import asyncio
import base64
from collections.abc import Callable
from typing import Any, TypeVar

from bowers.app.protocol.refusal import Refusal
from bowers.app.review.reviewer import Reviewer
from bowers.core.errors import BowersError
from bowers.core.view import View
from bowers.hosts.offline import grading
from bowers.hosts.offline.dispatch import fault
from bowers.hosts.offline.storage import BrowserDatabase, was_saved

T = TypeVar("T")

_BREATH = 0.005
"""Seconds between two grades, in which the page's requests are answered."""


async def run(work: Callable[..., T], /, *args: Any) -> T:
    """As the server's workers do, it raises only refusals."""
    try:
        return work(*args)
    except BowersError as error:
        raise Refusal("bad_request", str(error)) from None
    except Exception:
        raise fault(work.__name__) from None


async def _run_when_idle(work: Callable[..., T], /, *args: Any) -> T:
    await asyncio.sleep(_BREATH)
    return await run(work, *args)


def _note(view: View) -> str:
    if not grading.can_grade(view):
        return "It cannot grade this game, and only shows the move that it would make."
    return "It marks only the faults that it is sure of, and misses many that the full coach would find."


REVIEWER = Reviewer("instinct", grading.grade, run, _run_when_idle, _note)


class DeviceFiles:
    """The reviews' `FileRepository`."""

    def __init__(self, database: BrowserDatabase) -> None:
        self._database = database

    async def save(self, name: str, file: bytes) -> None:
        was_saved(await self._database.put_file(name, base64.b64encode(file).decode()))

    async def load(self, name: str) -> bytes | None:
        return base64.b64decode(await self._database.file(name)) or None
