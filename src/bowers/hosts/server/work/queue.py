"""What every queue of work has in common: a bound, turns among addresses, and an account of itself."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from bowers.app.protocol.limits import Capacity
from bowers.app.protocol.lobby import QueueLoad
from bowers.app.protocol.refusal import Refusal

CLIENT_ADDRESS: ContextVar[str | None] = ContextVar("asker", default=None)
"""The address of the visitor whose request or socket is being served."""

_SHARE = 3 / 4
"""Of a queue, the most that one address may fill."""


@dataclass
class _AddressQueue:
    """One address's jobs. Only the first few stand in the queue, so others never wait behind them all."""

    front: asyncio.Semaphore
    jobs: int = 0


class WorkQueue:
    """`jobs` is what a refusal calls them, such as "charts to draw"."""

    def __init__(self, jobs: str, capacity: Capacity) -> None:
        self.capacity = capacity
        self._jobs = jobs
        self._queued_at: dict[object, float] = {}
        """Each job that is running or waiting, oldest first."""
        self._by_address: dict[str | None, _AddressQueue] = {}
        self._refused = 0

    def load(self) -> QueueLoad:
        now = time.monotonic()
        return {
            "jobs": len(self._queued_at),
            "most": self.capacity.jobs,
            "oldest": round(now - next(iter(self._queued_at.values()), now), 1),
            "refused": self._refused,
        }

    @asynccontextmanager
    async def _enqueued(self) -> AsyncIterator[None]:
        address, most = CLIENT_ADDRESS.get(), self.capacity.jobs
        own = self._by_address.get(address) or _AddressQueue(asyncio.Semaphore(self.capacity.at_once))
        if len(self._queued_at) >= most or (address is not None and own.jobs >= _SHARE * most):
            self._refused += 1
            raise Refusal("full", f"The server has too many {self._jobs} just now. Try again in a moment.")
        self._queued_at[job := object()] = time.monotonic()
        self._by_address[address] = own
        own.jobs += 1
        try:
            async with own.front:
                yield
        finally:
            del self._queued_at[job]
            own.jobs -= 1
            if not own.jobs:
                del self._by_address[address]
