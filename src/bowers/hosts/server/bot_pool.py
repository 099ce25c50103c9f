"""Bots think on threads, against a clock, so that no bot can stop a game or the server.

A bot that searches gets less effort the longer it has waited for a thread. So the queue grows only until
the cores keep up with it. If the wait runs out, the fallback moves instead. And since the fallback shares
the cores, no search begins while it is behind.
"""

import asyncio
import logging
import random
import time
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from statistics import fmean

from anyio import CapacityLimiter, to_thread
from loky import cpu_count

from bowers import View, bots
from bowers.app.protocol.limits import Limits
from bowers.app.rooms.services import FALLBACK, BotMove
from bowers.bots.base import Bot
from bowers.bots.expert import Expert
from bowers.bots.instinct import Instinct, outputs
from bowers.bots.instinct.evaluation import is_covered
from bowers.bots.temperament import in_place_of, parted
from bowers.bots.timing import could_tell, decoy
from bowers.hosts.server.work.occupancy import Occupancy

log = logging.getLogger(__name__)

_FAILED = "The %s bot failed; another moves for it."
LEAST_EFFORT = 1 / 16
_GRACE = 0.2
"""The share of the longest wait that costs no effort. A few tables may chance to ask at once."""


def effort_after(waited: float) -> float:
    """From 1 down to LEAST_EFFORT, as the wait for a thread goes from none (0) to all that is allowed (1)."""
    return float(LEAST_EFFORT ** min(1, max(0, (waited - _GRACE) / (1 - _GRACE))))


def _searcher(level: str) -> type[Expert] | None:
    """The lower levels cost about what the fallback does, so nothing is saved by hurrying them."""
    kind = bots.BOTS.get(parted(level).level)
    return kind if isinstance(kind, type) and issubclass(kind, Expert) else None


def _choose(make: Callable[[], Bot], view: View, public: View | None) -> str:
    """Given the `public` view, a forced move costs the same time as any other, and may overrun too."""
    other = public and decoy(public, random.Random())
    subject = view if len(view.legal) > 1 else other
    move = subject and subject.read(make().choose(subject))
    return str(move if subject is view else view.legal[0])


def _is_quick(view: View) -> bool:
    """Whether the fallback takes less time over this than handing it to a thread would."""
    return bots.BOTS[FALLBACK] is Instinct and outputs.quickest is not outputs.in_python and is_covered(view)


async def _on_the_loop(level: str, view: View, seed: int) -> str | None:
    await asyncio.sleep(0)  # People's moves go first, and the wait shows whether the loop is behind.
    try:
        return _choose(partial(bots.bot, level, seed), view, None)
    except Exception:
        log.exception(_FAILED, level)
        return None


class _Threads:
    """One level's. A thread is reserved first, since how long that takes decides what it is given to do."""

    def __init__(self, level: str) -> None:
        self._level = level
        # More searches than cores would all be slow, with no queue to show it.
        size = max(2 if _searcher(level) else 4, cpu_count())
        self._free, self._limiter = asyncio.Semaphore(size), CapacityLimiter(size)
        self.occupancy = Occupancy(size)

    async def reserve(self, seconds: float | None) -> bool:
        """Whether a thread came free in time. If so, `run` or `release` must follow."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return await self._free.acquire()
        return False

    def release(self) -> None:
        self._free.release()

    async def run(self, choose: Callable[[], str]) -> str | None:
        """The bot's move, or None if it failed."""
        try:
            return await to_thread.run_sync(
                self.occupancy.run, choose, limiter=self._limiter, abandon_on_cancel=True
            )
        except Exception:
            log.exception(_FAILED, self._level)
            return None
        finally:
            self.release()


class BotPool:
    """The threads of the whole server. Each level has its own, so a slow one never starves the fallback."""

    def __init__(self, limits: Limits) -> None:
        self.levels: Collection[str] = bots.BOTS
        self.default = bots.DEFAULT
        self.fallbacks = 0
        self._limits = limits
        self._levels: dict[str, _Threads] = {}
        self._overdue: set[tuple[str, str]] = set()
        self._asked_at: dict[str, float] = {}
        """When each table asked the fallback for the move that it still awaits, oldest first."""
        self._efforts: deque[float] = deque(maxlen=100)

    @property
    def effort(self) -> float:
        """The mean over the last searches asked for, with 0 for each that found no thread."""
        return round(fmean(self._efforts or [1]), 2)

    @property
    def occupancies(self) -> dict[str, Occupancy]:
        """Of each level that has been asked for a move."""
        return {level: threads.occupancy for level, threads in self._levels.items()}

    def _threads(self, level: str) -> _Threads:
        if level not in self._levels:
            self._levels[level] = _Threads(level)
        return self._levels[level]

    async def decide(
        self, code: str, level: str, view: View, public: View, seed: int, exact: bool = False
    ) -> BotMove:
        """A legal move, come what may: the level's own, or else the fallback's, or else any."""
        if len(view.legal) == 1 and not could_tell(public):
            return BotMove(str(view.legal[0]), False)
        if move := await (
            self._wait_for(level, view, public, seed) if exact else self._ask(code, level, view, public, seed)
        ):
            return BotMove(move, False)
        self.fallbacks += 1
        if level != (fallback := in_place_of(level, FALLBACK)):
            self._asked_at[code] = time.monotonic()
            try:
                if _searcher(level) and _is_quick(view):
                    move = await _on_the_loop(fallback, view, seed)
                else:
                    # Its few milliseconds are lost in a searcher's beat, and a crowded server needs them.
                    move = await self._ask(code, fallback, view, None if _searcher(level) else public, seed)
            finally:
                self._asked_at.pop(code, None)
        return BotMove(move or str(random.Random(seed).choice(view.legal)), True)

    async def _wait_for(self, level: str, view: View, public: View, seed: int) -> str | None:
        threads = self._threads(parted(level).level)
        await threads.reserve(None)
        return await threads.run(partial(_choose, partial(bots.bot, level, seed), view, public))

    async def _ask(self, code: str, level: str, view: View, public: View | None, seed: int) -> str | None:
        # A thread cannot be stopped. While one is stuck, or compiling, the table does not tie up another.
        if (code, level) in self._overdue:
            return None
        task, seconds, threads = None, self._limits.bot_seconds, self._threads(parted(level).level)
        try:
            async with asyncio.timeout(seconds):
                if not (make := await self._reserve(threads, level, seed)):
                    return None
                task = asyncio.create_task(threads.run(partial(_choose, make, view, public)))
                return await asyncio.shield(task)
        except TimeoutError:
            log.warning("The %s bot overran its %g seconds; another moves for it.", level, seconds)
            if task:
                self._overdue.add((code, level))
                task.add_done_callback(lambda _: self._overdue.discard((code, level)))
            return None

    async def _reserve(self, threads: _Threads, level: str, seed: int) -> Callable[[], Bot] | None:
        """Wait for a thread. Gives what makes the bot, with the effort that there is time for."""
        searcher, temperament = _searcher(level), parted(level).temperament
        if not searcher:
            await threads.reserve(None)
            return partial(bots.bot, level, seed)
        began, longest = time.monotonic(), self._limits.queue_seconds
        found = not self._is_behind() and await threads.reserve(longest)
        if found and self._is_behind():
            threads.release()
            found = False
        effort = effort_after((time.monotonic() - began) / longest) if found else 0
        self._efforts.append(effort)
        return partial(searcher, seed, effort=effort, temperament=temperament) if effort else None

    def _is_behind(self) -> bool:
        now = time.monotonic()
        return now - next(iter(self._asked_at.values()), now) > _GRACE * self._limits.queue_seconds
