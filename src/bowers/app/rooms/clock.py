"""The turn clock."""

import time


class Clock:
    """The time left for one move. It can be stopped, but nothing gives back what has been used."""

    def __init__(self, seconds: int) -> None:
        self.seconds = seconds
        self.given_at = time.monotonic()
        self.started = False
        self._used = 0.0
        self._running_since: float | None = None

    def left(self) -> float:
        running = 0 if self._running_since is None else time.monotonic() - self._running_since
        return max(0.0, self.seconds - self._used - running)

    def run(self, running: bool) -> None:
        self._used = self.seconds - self.left()
        self._running_since = time.monotonic() if running else None
        self.started |= running
