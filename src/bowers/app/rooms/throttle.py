"""One address's share of the event loop's time. What it asks beyond that is delayed, and nobody else is."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Generator
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from bowers.app.protocol.limits import UNLIMITED, Rate
from bowers.app.rooms.rate_limits import Bucket, buckets

T = TypeVar("T")

TURN_SECONDS = 0.0003
"""For each request, message or bot's move: what is spent on it before and after the part that is timed."""


class Throttle:
    """The rate is of seconds by `clock`."""

    def __init__(self, rate: Rate = UNLIMITED, clock: Callable[[], float] = time.perf_counter) -> None:
        self._left = buckets(rate)
        self._clock = clock
        self._lines: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def take_turn(self, *addresses: str) -> str:
        """Waits until the one of these addresses with most to spare may have more done, and gives it."""
        address = max(addresses, key=lambda each: self._left(each).left(), default="")
        left = self._left(address)
        if address not in self._lines and not left.seconds_in_debt():
            left.owe(TURN_SECONDS)
            return address
        # In single file, or all who were waiting would go at once when the debt was paid.
        async with self._lines.setdefault(address, asyncio.Lock()):
            if seconds := left.seconds_in_debt():
                await asyncio.sleep(seconds)
            left.owe(TURN_SECONDS)
        return address

    def charging(self, address: str, work: Awaitable[T]) -> Awaitable[T]:
        """The same work, with its running charged to the address. Its waiting is free."""
        return cast(Awaitable[T], _Timed(work.__await__(), self._left(address), self._clock))


class _Timed(Generator[Any, Any, Any]):
    """Stands between a coroutine and its task, which runs it from one wait to the next by these two calls."""

    def __init__(self, steps: Generator[Any, Any, Any], left: Bucket, clock: Callable[[], float]) -> None:
        self._steps, self._left, self._clock = steps, left, clock

    def __await__(self) -> Generator[Any, Any, Any]:
        return self

    def send(self, value: Any) -> Any:
        return self._step(self._steps.send, value)

    def throw(self, *error: Any) -> Any:
        return self._step(self._steps.throw, *error)

    def _step(self, resume: Callable[..., Any], *arguments: Any) -> Any:
        began = self._clock()
        try:
            return resume(*arguments)
        finally:
            self._left.owe(self._clock() - began)
