"""What reviews need from the program that runs them."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from bowers.app.protocol.coach import Coach
from bowers.app.review.deal import Grade
from bowers.app.rooms.services import Offload
from bowers.core.view import View


class Reviewer(NamedTuple):
    """Both offloads raise the engine's objections as refusals."""

    coach: Coach
    grade: Grade
    read: Offload
    """Runs what a reader is waiting for."""
    work: Offload
    """Runs the grading, where it holds up no reader."""
    note: Callable[[View], str]
    """What a reader should know of the coach in this view's game, in sentences; or nothing."""


class FileRepository(Protocol):
    """The files given for review, so that a review's address outlasts the program's memory."""

    async def save(self, name: str, file: bytes) -> None: ...

    async def load(self, name: str) -> bytes | None: ...
