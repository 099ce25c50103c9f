"""The moves a table makes by itself: its bots', its stand-ins', and those of a clock that has run out."""

import asyncio
import logging
import time
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from bowers.server import limits
from bowers.server.arrangement import Agent, digest
from bowers.server.refusal import Refusal, fault
from bowers.server.thinking import Mind

if TYPE_CHECKING:
    from bowers.server.table import Table

log = logging.getLogger(__name__)


class _Duty(NamedTuple):
    version: int
    seat: int
    agent: Agent
    allowance: int = 0
    """Seconds for the person to move first."""


class Autoplay:
    def __init__(self, table: "Table", mind: Mind) -> None:
        self._table = table
        self._mind = mind
        self._duty: _Duty | None = None
        self._task: asyncio.Task[None] | None = None
        self._lapses: Counter[int] = Counter()
        self._out_of_time: int | None = None
        self.deadline: float | None = None

    def seconds_left(self) -> float | None:
        return None if self.deadline is None else round(max(0, self.deadline - time.monotonic()), 1)

    def attend(self, seat: int) -> None:
        """The person in this seat has shown that they are there."""
        del self._lapses[seat]
        if self._out_of_time == seat:
            self._out_of_time = None

    def plan(self) -> None:
        """Call under the table's lock after any change. The lock keeps a move from being cut off mid-save."""
        if self._table.state and self._table.state.turn != self._out_of_time:
            self._out_of_time = None
        duty = self._due()
        if duty == self._duty:
            return
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()
        self._duty = duty
        self.deadline = time.monotonic() + duty.allowance if duty and duty.allowance else None
        self._task = asyncio.create_task(self._persist(duty)) if duty else None

    def _due(self) -> _Duty | None:
        table = self._table
        if table.state is None or (turn := table.state.turn) is None or not table.clients:
            return None
        if table.state.deal > limits.DEALS:
            return None
        seat, clock = table.arrangement.seats[turn], table.arrangement.clock
        if seat.holder is None or seat.stand_in:
            return _Duty(table.version, turn, "stand_in" if seat.holder else "bot")
        if clock:
            return _Duty(table.version, turn, "clock", 0 if self._out_of_time == turn else clock)
        return None

    async def _persist(self, duty: _Duty) -> None:
        await asyncio.sleep(duty.allowance)
        logged = False
        while self._duty == duty:
            try:
                await (self._call_time(duty.seat) if duty.allowance else self._move(duty))
            except Exception as error:
                if not (logged or isinstance(error, Refusal)):
                    log.exception("Table %s could not make its move.", self._table.code)
                    logged = True
                refusal = error if isinstance(error, Refusal) else fault()
                self._table.broadcast({"type": "notice", **refusal.to_json()})
                await asyncio.sleep(limits.RETRY_SECONDS)

    async def _call_time(self, seat: int) -> None:
        table = self._table
        async with table.lock:
            if self._lapses[seat]:
                await table.rearrange(table.arrangement.with_stand_in(seat, True))
            else:
                self._lapses[seat] += 1
                self._out_of_time = seat
                self.plan()

    async def _move(self, duty: _Duty) -> None:
        table = self._table
        ready = time.monotonic() + self._pause(duty.seat)
        # Hashed, so that a bot's choices say nothing about the secret; by step, so that undo replays them.
        seed = int(digest(f"bot:{table.arrangement.secret}:{len(table.steps)}")[:15], 16)
        level = table.arrangement.seats[duty.seat].bot
        move = await self._mind.choose(level, table.in_play().view(duty.seat), seed)
        await asyncio.sleep(ready - time.monotonic())
        async with table.lock:
            await table.play(duty.seat, duty.agent, [move])

    def _pause(self, seat: int) -> float:
        table = self._table
        if table.deal_just_ended:
            return table.arrangement.pace * 3
        again = table.steps and table.steps[-1].seat == seat
        return table.arrangement.pace / 3 if again else table.arrangement.pace
