"""Keys that work once."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager

from bowers.app.protocol.refusal import Refusal

_MOST_KEYS = 10_000
_LAPSED = "That link is used, or has lapsed. Make another on the old device."


class OneTimeKeys:
    """They lapse in minutes, so they need not outlast the server."""

    def __init__(self, seconds: int, lapsed: str = _LAPSED) -> None:
        self._seconds, self._lapsed = seconds, lapsed
        self._keys: dict[str, tuple[str, float]] = {}

    def make(self, owner: str) -> str:
        if len(self._keys) >= _MOST_KEYS:
            del self._keys[next(iter(self._keys))]
        key = secrets.token_urlsafe(16)
        self._keys[key] = owner, time.monotonic() + self._seconds
        return key

    @contextmanager
    def using(self, key: str) -> Iterator[str]:
        """Whose it is. If what it was for is refused, the key is still good."""
        owner, lapses = self._keys.pop(key, ("", 0))
        if not owner or time.monotonic() > lapses:
            raise Refusal("not_found", self._lapsed)
        try:
            yield owner
        except Refusal:
            self._keys[key] = owner, lapses
            raise
