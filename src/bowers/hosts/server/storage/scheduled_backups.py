"""Backups that the server makes by itself, of which it keeps the latest few."""

import asyncio
import logging
import os
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from anyio import CapacityLimiter, to_thread

from bowers.app.admin.status import in_bytes
from bowers.core.errors import BadOptions, BowersError
from bowers.core.words import counted
from bowers.hosts.server.errors import CannotServe
from bowers.hosts.server.storage.backup import back_up

log = logging.getLogger(__name__)

_NAME = "bowers-%Y-%m-%dT%H%M%SZ.sqlite3"
_LOOK_SECONDS = 600
"""Also how soon one that failed is tried again. A longer sleep would not count a laptop's being shut."""


class Schedule(NamedTuple):
    folder: Path
    hours: float
    keep: int

    @staticmethod
    def of(folder: Path | None, hours: float | None, keep: int | None) -> "Schedule | None":
        """From the flags, any of which may be missing."""
        if folder is None and (hours, keep) != (None, None):
            raise BadOptions("Say where the backups go, with --backup-to FOLDER.")
        if hours is not None and not 0 < hours < float("inf"):
            raise BadOptions("--backup-every must be a number of hours above 0.")
        return Schedule(folder, hours or 24, keep or 7) if folder else None


class ScheduledBackups:
    """The files' names are all its memory, so restarts neither put off a backup nor push out old ones."""

    def __init__(self, data: Path, schedule: Schedule) -> None:
        self._data, self._schedule = data, schedule
        self._failure: str | None = None
        try:
            schedule.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise CannotServe(f"Cannot keep backups in {schedule.folder}: {error.strerror}.") from None
        if not os.access(schedule.folder, os.W_OK):
            raise CannotServe(f"Cannot keep backups in {schedule.folder}: it cannot be written to.")

    def _made(self) -> list[tuple[float, Path]]:
        """The oldest first. One from the future, by a clock since corrected, is ignored."""
        found = []
        for file in self._schedule.folder.glob("bowers-*.sqlite3"):
            with suppress(ValueError):
                found.append((datetime.strptime(file.name, _NAME).replace(tzinfo=UTC).timestamp(), file))
        return sorted(each for each in found if each[0] <= time.time())

    def make_if_due(self) -> float:
        """Gives the seconds after which to ask again. Nothing is deleted until a sound copy is made."""
        folder, hours, keep = self._schedule
        try:
            if (made := self._made()) and (left := made[-1][0] + 3600 * hours - time.time()) > 0:
                return min(left, _LOOK_SECONDS)
            back_up(self._data, folder / datetime.now(UTC).strftime(_NAME))
            for _, file in self._made()[:-keep]:
                file.unlink()
            self._failure = None
        except (BowersError, OSError) as error:
            self._failure = str(error)
            log.error("The scheduled backup failed. %s", self._failure)
        return min(max(1, 3600 * hours), _LOOK_SECONDS)

    async def run(self) -> None:
        limiter = CapacityLimiter(1)
        while True:
            seconds = await to_thread.run_sync(self.make_if_due, limiter=limiter)
            await asyncio.sleep(seconds)

    def describe(self) -> str:
        words = f"{self._schedule.folder} has no backup yet."
        with suppress(OSError):
            if made := self._made():
                size = in_bytes(sum(file.stat().st_size for _, file in made))
                words = f"{self._schedule.folder} has {counted(len(made), 'backup')}, in {size}."
                words += f" The latest is of {datetime.fromtimestamp(made[-1][0], UTC):%Y-%m-%d %H:%M} UTC."
        return f"The last backup failed. {self._failure} {words}" if self._failure else words
