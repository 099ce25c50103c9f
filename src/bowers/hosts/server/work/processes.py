"""A queue whose work is done in processes of low priority, so that it never holds up a table."""

import asyncio
import logging
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar, cast

from anyio import CapacityLimiter, to_thread

from bowers.app.protocol.limits import Capacity, Limits
from bowers.app.protocol.refusal import Refusal, fault
from bowers.core.errors import BowersError
from bowers.hosts.server.work.queue import WorkQueue
from bowers.system import processes

log = logging.getLogger(__name__)

T = TypeVar("T")

_Outcome = tuple[str, Any]


def _serve(pipe: Any, niceness: int) -> None:
    """Answer until the pipe closes."""
    if sys.platform == "win32":
        import ctypes

        below_normal, kernel = 0x4000, ctypes.windll.kernel32
        kernel.SetPriorityClass(ctypes.c_void_p(kernel.GetCurrentProcess()), below_normal)
    else:
        os.nice(niceness)
    with suppress(EOFError, OSError):
        while True:
            work, args = pipe.recv()
            outcome: _Outcome
            try:
                outcome = "done", work(*args)
            except Refusal as refusal:
                outcome = "refused", refusal
            except BowersError as error:
                outcome = "refused", Refusal("bad_request", str(error))
            except Exception:
                outcome = "failed", traceback.format_exc()
            pipe.send(outcome)


class ProcessQueue(WorkQueue):
    """For work whose cost a visitor chooses. The function, its arguments and its result must pickle.

    Jobs start in the order asked, one at a time. A slow one is left to run beside the next.
    """

    def __init__(self, jobs: str, capacity: Capacity, limits: Limits) -> None:
        super().__init__(jobs, capacity)
        self.limits = limits
        self._processes = [_Process() for _ in range(capacity.at_once)]
        self._room = asyncio.Semaphore(capacity.at_once)
        self._turn = asyncio.Lock()
        self._closed = False

    async def run(self, work: Callable[..., T], /, *args: Any) -> T:
        """What `work` returns in a process. The engine's objections are raised as refusals."""
        async with self._place(), self._room:
            outcome, answer = await self._in_turn((work, args))
        if self._closed:
            raise Refusal("full", "The server is stopping. Try again in a while.")
        if outcome == "refused":
            raise answer
        if outcome == "failed":
            log.error("One of the %s failed.\n%s", self._jobs, answer)
            raise fault()
        return cast(T, answer)

    def close(self) -> None:
        """Give up the jobs in hand, and refuse all others."""
        self._closed = True
        for process in self._processes:
            process.stop()

    async def _in_turn(self, job: object) -> _Outcome:
        await self._turn.acquire()
        process = next(each for each in self._processes if not each.busy)  # The others end for want of work.
        passed = False

        def pass_the_turn() -> None:
            nonlocal passed
            if not passed:
                passed = True
                self._turn.release()

        slow = asyncio.get_running_loop().call_later(self.limits.slow_job_seconds, pass_the_turn)
        try:
            if self._closed:
                return "closed", None
            return await process.ask(job, self.capacity.seconds, self.limits)
        finally:
            slow.cancel()
            pass_the_turn()


class _Process:
    """It starts when needed and ends when idle. Not an executor's, which cannot be stopped in mid-job."""

    def __init__(self) -> None:
        self.busy = False
        self._running: tuple[BaseProcess, Any] | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._listener = CapacityLimiter(1)
        """The thread that waits for its answer."""

    def stop(self) -> None:
        if self._running:
            self._running[0].kill()
            self._running = None

    async def ask(self, job: object, seconds: float | None, limits: Limits) -> _Outcome:
        if self._idle:
            self._idle.cancel()
        pipe = self._pipe(limits.coach_niceness)

        def exchange() -> _Outcome:
            pipe.send(job)
            return cast(_Outcome, pipe.recv())

        self.busy = True
        try:
            async with asyncio.timeout(seconds):
                return await to_thread.run_sync(exchange, limiter=self._listener, abandon_on_cancel=True)
        except TimeoutError:
            self.stop()
            raise Refusal(
                "full", f"The server gave that up after {seconds:g} seconds. It may be busy."
            ) from None
        except (EOFError, OSError):
            self.stop()
            return "failed", "Its process ended in the middle of a job."
        except asyncio.CancelledError:
            self.stop()  # or its answer would go to the next question
            raise
        finally:
            self.busy = False
            self._idle = asyncio.get_running_loop().call_later(limits.idle_process_seconds, self.stop)

    def _pipe(self, niceness: int) -> Any:
        if self._running is None or not self._running[0].is_alive():
            ours, theirs = processes.CONTEXT.Pipe()
            process = processes.CONTEXT.Process(target=_serve, args=(theirs, niceness), daemon=True)
            process.start()
            theirs.close()
            self._running = process, ours
        return self._running[1]
