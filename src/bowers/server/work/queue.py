"""What every queue of work has in common: a bound, a refusal beyond it, and an account of itself."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from bowers.wire.limits import Capacity
from bowers.wire.lobby import QueueLoad
from bowers.wire.refusal import Refusal


class WorkQueue:
    """`jobs` is what a refusal calls them, such as "charts to draw"."""

    def __init__(self, jobs: str, capacity: Capacity) -> None:
        self.capacity = capacity
        self._jobs = jobs
        self._taken_at: dict[object, float] = {}
        """Each job that is running or waiting, oldest first."""
        self._refused = 0

    def load(self) -> QueueLoad:
        now = time.monotonic()
        return {
            "jobs": len(self._taken_at),
            "most": self.capacity.jobs,
            "oldest": round(now - next(iter(self._taken_at.values()), now), 1),
            "refused": self._refused,
        }

    @contextmanager
    def _place(self) -> Iterator[None]:
        if len(self._taken_at) >= self.capacity.jobs:
            self._refused += 1
            raise Refusal("full", f"The server has too many {self._jobs} just now. Try again in a moment.")
        self._taken_at[job := object()] = time.monotonic()
        try:
            yield
        finally:
            del self._taken_at[job]
