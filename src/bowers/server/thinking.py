"""Bots think on threads, against a clock, so that no bot can stop a game or the server."""

import asyncio
import logging
import os
import random
import threading
from collections import defaultdict
from contextlib import suppress

import bowers
from bowers import View
from bowers.server import limits

log = logging.getLogger(__name__)

FALLBACK = "book"


class Thinkers:
    """The threads of the whole server. Each level has its own, so a slow one never starves the fallback."""

    def __init__(self) -> None:
        threads = max(4, os.cpu_count() or 1)
        self._free: defaultdict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(threads))

    async def begin(self, level: str, view: View, seed: int) -> asyncio.Future[str | None]:
        """Wait for a thread and start it thinking. The result is None if the bot failed."""
        free = self._free[level]
        await free.acquire()
        loop = asyncio.get_running_loop()
        thought: asyncio.Future[str | None] = loop.create_future()
        thought.add_done_callback(lambda _: free.release())

        def think() -> None:
            move = None
            try:
                move = str(view.read(bowers.bot(level, seed=seed).choose(view)))
            except Exception:
                log.exception("The %s bot failed; another moves for it.", level)
            finally:
                with suppress(RuntimeError):  # the server stopped meanwhile
                    loop.call_soon_threadsafe(thought.set_result, move)

        # Not an executor: that would wait at exit for a bot that never answers.
        threading.Thread(target=think, name=f"bot-{level}", daemon=True).start()
        return thought


class Mind:
    """One table's use of the bots."""

    def __init__(self, thinkers: Thinkers) -> None:
        self._thinkers = thinkers
        self._overdue: dict[str, asyncio.Future[str | None]] = {}

    async def choose(self, level: str, view: View, seed: int) -> str:
        """A legal move, come what may: the level's own, or else the fallback's, or else any."""
        if len(view.legal) > 1:
            for candidate in dict.fromkeys((level, FALLBACK)):
                if move := await self._ask(candidate, view, seed):
                    return move
        return str(random.Random(seed).choice(view.legal))

    async def _ask(self, level: str, view: View, seed: int) -> str | None:
        # A thread cannot be stopped. While one is stuck, or compiling, the table does not tie up another.
        if level in self._overdue and not self._overdue[level].done():
            return None
        thought = None
        try:
            async with asyncio.timeout(limits.BOT_SECONDS):
                thought = await self._thinkers.begin(level, view, seed)
                return await asyncio.shield(thought)
        except TimeoutError:
            log.warning("The %s bot overran its %g seconds; another moves for it.", level, limits.BOT_SECONDS)
            if thought:
                self._overdue[level] = thought
            return None
