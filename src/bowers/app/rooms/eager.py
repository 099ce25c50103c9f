"""Running a coroutine at once, as asyncio's eager tasks do from Python 3.12."""

import asyncio
from collections.abc import Coroutine, Generator
from typing import Any


def start_eagerly(work: Coroutine[Any, Any, None]) -> asyncio.Task[None] | None:
    """Gives a task for the rest, if it has to wait. Waking a task costs more than writing to a socket."""
    try:
        awaited = work.send(None)
    except StopIteration:
        return None
    return asyncio.create_task(_Resumed(work, awaited))


class _Resumed(Coroutine[Any, Any, None]):
    """A coroutine that has been started, which first tells its task what it is waiting for."""

    def __init__(self, work: Coroutine[Any, Any, None], awaited: Any) -> None:
        self._work, self._untold = work, [awaited]

    def send(self, value: Any) -> Any:
        return self._untold.pop() if self._untold else self._work.send(value)

    def throw(self, *error: Any) -> Any:
        self._untold.clear()
        return self._work.throw(*error)

    def close(self) -> None:
        self._work.close()

    def __await__(self) -> Generator[Any, Any, None]:
        raise TypeError("Only its task runs it.")
