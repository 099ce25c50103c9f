"""Where a command is applied. One that draws a chart may take seconds, so it goes to another process."""

import asyncio
import secrets
import time
from dataclasses import replace
from weakref import WeakValueDictionary

from bowers.club import commands
from bowers.club.changes import apply, begin
from bowers.club.evening import Evening, Settings
from bowers.rooms import stationery
from bowers.server.work.workers import Workers
from bowers.wire.club import Chart, ChartQuestion

_REDRAWING = (
    commands.Arrive,
    commands.Attend,
    commands.Partner,
    commands.Stay,
    commands.Exchange,
    commands.Recall,
    commands.Adjust,
)


def applied(
    evening: Evening, command: commands.Command, once: str | None = None, by: int | None = None
) -> Evening:
    with stationery.refusing():
        return apply(evening, command, id=once or secrets.token_hex(8), at=time.time(), by=by)


def _begun(settings: Settings, arrival: commands.Arrive, id: str) -> Evening:
    with stationery.refusing():
        return begin(settings, arrival, seed=secrets.randbits(128), at=time.time(), id=id)


class Planner:
    """An address has one job in hand at a time, so that it cannot fill the queue against other clubs."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def chart(self, question: ChartQuestion, address: str) -> Chart:
        async with self._turn(f"chart {address}"):
            return await self._workers.charts.run(stationery.chart, question)

    async def begin(self, settings: Settings, arrival: commands.Arrive, id: str, address: str) -> Evening:
        async with self._turn(address):
            return await self._workers.planning.run(_begun, settings, arrival, id)

    async def apply(
        self, evening: Evening, command: commands.Command, once: str, by: int | None, address: str
    ) -> Evening:
        if isinstance(command, commands.CallRound):
            return await self._workers.evenings.run(applied, evening, command, once, by)
        if not isinstance(command, _REDRAWING):
            return applied(evening, command, once, by)
        # Only the sender's own lines bear on his command.
        own = tuple(event for event in evening.log if event.by == by)
        async with self._turn(address):
            new = await self._workers.planning.run(applied, replace(evening, log=own), command, once, by)
        return replace(new, log=(*evening.log, new.log[-1])) if len(new.log) > len(own) else evening

    def _turn(self, key: str) -> asyncio.Lock:
        return self._turns.setdefault(key, asyncio.Lock())
