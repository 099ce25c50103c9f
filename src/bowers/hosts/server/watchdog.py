"""Noticing that the event loop has stalled, which only another thread can do while it lasts."""

import asyncio
import logging
import sys
import threading
import time
import traceback
from collections.abc import Callable

log = logging.getLogger(__name__)

_BEAT_SECONDS = 0.25
_FRAMES_LOGGED = 8


class Watchdog:
    """The loop beats a few times a second. A beat that is `stalled_seconds` late is a stall."""

    def __init__(self, stalled_seconds: float) -> None:
        self.note_lag: Callable[[float], None] = lambda seconds: None
        """Called with how late each beat was."""
        self.loop: asyncio.AbstractEventLoop | None = None
        """While it is being watched."""
        self._stalled_seconds = stalled_seconds
        self._due: float | None = None
        self._last_stall = 0.0
        self._recovered_at = 0.0

    @property
    def overdue(self) -> float:
        """Seconds since the next beat should have come. Any thread may ask."""
        due = self._due
        return 0 if due is None else max(0, time.monotonic() - due)

    @property
    def recent_stall(self) -> float:
        """The length of a stall that has just ended, or 0. A loop that keeps stalling thus stays unwell."""
        if (overdue := self.overdue) >= self._stalled_seconds:  # A request can be served before the beat.
            return overdue
        return self._last_stall if time.monotonic() < self._recovered_at else 0

    async def run(self) -> None:
        self.loop, stopped = asyncio.get_running_loop(), threading.Event()
        watched = (threading.get_ident(), stopped)
        threading.Thread(target=self._watch, args=watched, name="watchdog", daemon=True).start()
        try:
            while True:
                self._due = time.monotonic() + _BEAT_SECONDS
                await asyncio.sleep(_BEAT_SECONDS)
                self.note_lag(lag := self.overdue)
                if lag >= self._stalled_seconds:
                    self._last_stall, self._recovered_at = lag, time.monotonic() + self._stalled_seconds
        finally:
            self.loop = self._due = None
            stopped.set()

    def _watch(self, loop_thread: int, stopped: threading.Event) -> None:
        reported = None
        while not stopped.wait(self._stalled_seconds / 5):
            if (due := self._due) != reported and (overdue := self.overdue) >= self._stalled_seconds:
                reported = due
                stack = traceback.extract_stack(sys._current_frames()[loop_thread], _FRAMES_LOGGED)
                where = ", from ".join(f"{at.filename}:{at.lineno} in {at.name}" for at in reversed(stack))
                log.error("The event loop has been stalled for %.1f seconds, at %s", overdue, where)
