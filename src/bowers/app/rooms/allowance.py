"""What one address may add to the store, so that none can fill the disk."""

import json
from collections.abc import Callable, Iterable

from bowers.app.protocol.limits import UNLIMITED, Rate
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.rate_limits import buckets
from bowers.app.rooms.settings import MoveBatch, RoomSettings

# Measured in SQLite, with room for its indexes and its half-empty pages.
TABLE_BYTES = 6000
"""A table's rows as it starts: its settings, its opening, and its place in the players' lists."""
_STEP_BYTES = 70


def size_of(value: object) -> int:
    return len(json.dumps(value))


def growth(old: RoomSettings, new: RoomSettings, step: MoveBatch | None = None) -> int:
    grown = 0 if new is old else len(new.model_dump_json().encode()) - len(old.model_dump_json().encode())
    return max(0, grown) + (_STEP_BYTES + size_of(step.moves) if step else 0)


class Allowance:
    """In bytes. Half is reserved for games in play, which go on after new things have been refused."""

    def __init__(self, rate: Rate = UNLIMITED, has_space: Callable[[], bool] = lambda: True) -> None:
        self._left = buckets(rate)
        self._reserved = rate.burst / 2
        self._has_space = has_space

    def must_have_space(self) -> None:
        if not self._has_space():
            raise Refusal(
                "storage", "The server's disk is nearly full, so it only finishes the games in play."
            )

    def spend(self, address: str, size: int) -> None:
        """On something new, such as a table or a line of chat."""
        self.must_have_space()
        left = self._left(address)
        if left.left() - size < self._reserved:
            raise _used_up()
        left.take(size)

    def spend_on_play(self, addresses: Iterable[str], size: int) -> None:
        """The first at the table who can pays for it. With nobody there, it is the server's own doing."""
        present = list(addresses)
        if size and present and not any(self._left(address).take(size) for address in present):
            raise _used_up()


def _used_up() -> Refusal:
    return Refusal("too_fast", "Your address has stored all that one may for now. Try again in an hour.")
