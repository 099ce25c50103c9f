"""A queue whose work is done on threads."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from anyio import CapacityLimiter, to_thread

from bowers.app.protocol.limits import Capacity
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.rate_limits import Bucket
from bowers.hosts.server.work.occupancy import Occupancy
from bowers.hosts.server.work.queue import CLIENT_ADDRESS, WorkQueue

T = TypeVar("T")


class ThreadQueue(WorkQueue):
    """For short work, or work on objects in memory.

    A thread cannot be stopped, and shares the interpreter with the event loop, which it slows while it runs.
    So an address that has used up its `seconds` is refused for a while.
    """

    def __init__(self, jobs: str, capacity: Capacity, seconds: Callable[[str], Bucket]) -> None:
        super().__init__(jobs, capacity)
        self.occupancy = Occupancy(capacity.at_once)
        self._limiter = CapacityLimiter(capacity.at_once)
        self._seconds = seconds

    async def run(self, work: Callable[..., T], /, *args: Any) -> T:
        address, taken = CLIENT_ADDRESS.get(), 0.0

        def timed() -> T:
            nonlocal taken
            began = time.thread_time()
            try:
                return self.occupancy.run(lambda: work(*args))
            finally:
                taken = time.thread_time() - began

        async with self._enqueued():
            # Not made to wait, since its caller may hold a lock that others need.
            if address is not None and self._seconds(address).left() <= 0:
                raise Refusal("too_fast", "Your address has asked much of the server. Wait a minute.")
            try:
                return await to_thread.run_sync(timed, limiter=self._limiter, abandon_on_cancel=True)
            finally:
                if address is not None:
                    self._seconds(address).owe(taken)
