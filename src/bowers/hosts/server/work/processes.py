"""A queue whose work is done in processes of low priority, so that it never holds up a table."""

import asyncio
import logging
import signal
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from pebble import ProcessPool

from bowers.app.protocol.limits import Capacity, Limits
from bowers.app.protocol.refusal import Refusal, fault
from bowers.core.errors import BowersError
from bowers.hosts.server.work.queue import WorkQueue
from bowers.system import processes

log = logging.getLogger(__name__)

T = TypeVar("T")


def _prepare(niceness: int) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # Pebble's handler would wait for compiled code to return.
    processes.lower_priority(niceness)


class ProcessQueue(WorkQueue):
    """For work whose cost a visitor chooses. The function, its arguments and its result must pickle.

    Jobs start in the order asked, one at a time. A slow one is left to run beside the next.
    """

    def __init__(self, jobs: str, capacity: Capacity, limits: Limits) -> None:
        super().__init__(jobs, capacity)
        self.limits = limits
        self._processes = [_Process() for _ in range(capacity.at_once)]
        self._slots = asyncio.Semaphore(capacity.at_once)
        self._turn = asyncio.Lock()
        self._closed = False

    async def run(
        self, work: Callable[..., T], /, *args: Any, has_left: Callable[[], Awaitable[bool]] | None = None
    ) -> T:
        """What `work` returns in a process. The engine's objections are raised as refusals.

        It is not begun if its asker `has_left` by the time that its turn comes.
        """
        async with self._enqueued(), self._slots, self._next_process() as process:
            if has_left and await has_left():
                raise Refusal("bad_request", "Nobody is waiting for the answer.")
            seconds = self.capacity.seconds
            try:
                if not self._closed:
                    return await process.run(work, args, seconds, self.limits)
            except TimeoutError:
                if not self._closed:
                    reason = f"The server gave that up after {seconds:g} seconds. It may be busy."
                    raise Refusal("full", reason) from None
            except Refusal:
                raise
            except BowersError as error:
                raise Refusal("bad_request", str(error)) from None
            except Exception:
                log.exception("One of the %s failed.", self._jobs)
                raise fault() from None
        raise Refusal("full", "The server is stopping. Try again in a while.")

    def close(self) -> None:
        """Give up the jobs in hand, and refuse all others."""
        self._closed = True
        for process in self._processes:
            process.close()

    @asynccontextmanager
    async def _next_process(self) -> AsyncIterator["_Process"]:
        await self._turn.acquire()
        process = next(
            each for each in self._processes if not each.deadline
        )  # The others end for want of work.
        passed = False

        def pass_the_turn() -> None:
            nonlocal passed
            if not passed:
                passed = True
                self._turn.release()

        slow = asyncio.get_running_loop().call_later(self.limits.slow_job_seconds, pass_the_turn)
        try:
            yield process
        finally:
            slow.cancel()
            pass_the_turn()


class _Process:
    """A pool of one, since a larger pool would start all its processes at once and never end an idle one."""

    def __init__(self) -> None:
        self.deadline: asyncio.Timeout | None = None
        """Of the job in hand, if there is one."""
        self._pool: ProcessPool | None = None
        self._idle: asyncio.TimerHandle | None = None

    async def run(self, work: Callable[..., T], args: Any, seconds: float | None, limits: Limits) -> T:
        if self._idle:
            self._idle.cancel()
        if not (self._pool and self._pool.active):
            self._stop()
            self._pool = ProcessPool(1, 0, _prepare, [limits.worker_niceness], processes.CONTEXT)
        job = self._pool.schedule(work, args)
        try:
            # Pebble's own time limit would never end a job that its process had failed to take up.
            async with asyncio.timeout(seconds) as self.deadline:
                return await asyncio.wrap_future(job)
        finally:
            self.deadline = None
            if job.cancelled():
                self._stop()
            self._idle = asyncio.get_running_loop().call_later(limits.idle_process_seconds, self._stop)

    def close(self) -> None:
        if self.deadline and not self.deadline.expired():
            self.deadline.reschedule(0)  # A stopped pool leaves its jobs unanswered.
        self._stop()

    def _stop(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.stop()  # type: ignore[no-untyped-call]
            threading.Thread(target=pool.join).start()  # It is the joining that ends the process.
