"""A queue whose work is done on threads."""

from collections.abc import Callable
from typing import Any, TypeVar

from anyio import CapacityLimiter, to_thread

from bowers.server.work.queue import WorkQueue
from bowers.wire.limits import Capacity

T = TypeVar("T")


class ThreadQueue(WorkQueue):
    """For short work, or work on objects in memory.

    A thread cannot be stopped, and shares the interpreter with the event loop, which it slows while it runs.
    """

    def __init__(self, jobs: str, capacity: Capacity) -> None:
        super().__init__(jobs, capacity)
        self._limiter = CapacityLimiter(capacity.at_once)

    async def run(self, work: Callable[..., T], /, *args: Any) -> T:
        with self._place():
            return await to_thread.run_sync(work, *args, limiter=self._limiter, abandon_on_cancel=True)
