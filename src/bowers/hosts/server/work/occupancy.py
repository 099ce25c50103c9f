"""How long each of a set of threads has been at its job. One that is stuck cannot be stopped, only seen."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Occupancy:
    def __init__(self, threads: int) -> None:
        self._threads = threads
        self._began: dict[object, float] = {}

    def run(self, work: Callable[[], T]) -> T:
        """Call on the thread itself, so that a job counts even after its asker has given up."""
        self._began[job := object()] = time.monotonic()
        try:
            return work()
        finally:
            del self._began[job]

    def stuck(self, seconds: float) -> int:
        """How many threads have been at one job for so long."""
        now = time.monotonic()
        return sum(now - began >= seconds for began in self._began.copy().values())

    def is_stalled(self, seconds: float) -> bool:
        return self.stuck(seconds) >= self._threads
