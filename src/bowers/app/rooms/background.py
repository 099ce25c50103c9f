"""Work that nobody waits for."""

import asyncio
from collections.abc import Coroutine


class BackgroundTasks:
    """The event loop keeps only a weak reference to a task, so this keeps each until it is done."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
