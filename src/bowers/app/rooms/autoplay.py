"""The moves a table makes by itself: its bots', its stand-ins', and those of a clock that has run out."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Literal, NamedTuple

from bowers.app.protocol.refusal import Overtaken, Refusal, fault
from bowers.app.protocol.table import Agent, Update
from bowers.app.rooms.clock import Clock
from bowers.app.rooms.services import FALLBACK
from bowers.app.rooms.settings import hash_secret
from bowers.app.rooms.state import RoomState
from bowers.bots import delays
from bowers.bots.temperament import in_place_of, parted
from bowers.bots.timing import on_the_beat
from bowers.core.table import Kind
from bowers.core.view import View

log = logging.getLogger(__name__)


Play = Callable[[int, Agent, list[str], bool, bool], Awaitable[None]]
"""`Room.play`."""


class _Action(NamedTuple):
    version: int
    seat: int
    agent: Agent | Literal["hold", "count"]
    """Who is to move for the seat; or else whether its clock is waiting for the page, or running."""
    seconds: int = 0


def _notice(message: str) -> Update:
    return {"type": "notice", "error": "compiling", "message": message}


class Autoplay:
    def __init__(self, room: RoomState, play: Play, replan: Callable[[], None]) -> None:
        self._room = room
        self._play = play
        self._replan = replan
        self._action: _Action | None = None
        self._task: asyncio.Task[None] | None = None
        self._timeouts: Counter[int] = Counter()
        self._out_of_time: int | None = None
        self._clock = Clock(0)
        self._clocked = 0
        """The version that the clock was set for."""
        self._untimed = 0
        """The version whose clock was taken away."""
        self._was_attended = self._is_stopped = False
        self._delays: dict[str, str] = {}
        """By level, why the table was last told that its bot could not move."""

    @property
    def clock_state(self) -> object:
        """What clients have been told of the clock. When it changes, they are told again."""
        return self._action if self._action and self._action.seconds else None

    @property
    def held(self) -> bool:
        return self._action is not None and self._action.agent == "hold"

    def seconds_left(self) -> float | None:
        return round(self._clock.left(), 1) if self.clock_state else None

    def standing_notices(self) -> list[Update]:
        """For someone who arrives after the table was told, as its host does when a bot moves first."""
        return [_notice(delays.playing(delay)) for delay in set(self._delays.values()) if delay]

    def attend(self, seat: int) -> None:
        """The person in this seat has shown that they are there."""
        del self._timeouts[seat]

    def stop_timing(self) -> None:
        """The move now awaited may take as long as it likes."""
        self._untimed, self._out_of_time = self._room.version, None
        self._replan()

    def stop(self) -> None:
        """The table is leaving memory, and the next copy of it must be the only one that moves."""
        self._action, self._is_stopped = None, True
        if self._task:
            self._task.cancel()

    def plan(self) -> None:
        """Call under the table's lock after any change. The lock keeps a move from being cut off mid-save."""
        action = self._due()
        if action == self._action:
            return
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()
        self._action = action
        self._task = asyncio.create_task(self._persist(action)) if action else None

    def _due(self) -> _Action | None:
        room = self._room
        if self._is_stopped or room.state is None or (turn := room.state.turn) is None:
            return None
        seat = room.settings.seats[turn]
        # A move keeps the clock that it was given, or the host could refill his own and cut short another's.
        if self._clocked != room.version or not self._clock.seconds:
            self._clocked, self._clock = room.version, Clock(room.settings.clock if seat.holder else 0)
            if not (self._clock.seconds and self._finishing(turn)):
                self._out_of_time = None
        seconds = 0 if self._untimed == room.version else self._clock.seconds
        held = bool(seconds) and not self._clock.started and self._time_to_show(turn) > 0
        self._clock.run(bool(room.clients or room.elsewhere) and not held)
        if seconds and not self._clock.left() and not seat.stand_in and self._out_of_time is None:
            self._timeouts[turn] += 1
            self._out_of_time = turn
        self._was_attended |= bool(room.clients)
        if not room.clients and not (self._was_attended and self._is_awaited(turn)):
            return None
        if self._out_of_time == turn:
            return _Action(room.version, turn, "clock") if room.keeps_time_for(turn) else None
        if seat.holder is None or seat.stand_in:
            return _Action(room.version, turn, "stand_in" if seat.holder else "bot") if room.leads else None
        return _Action(room.version, turn, "hold" if held else "count", seconds) if seconds else None

    def _is_awaited(self, turn: int) -> bool:
        """In a game over days, the bots must move while nobody is there, or nobody's turn would come."""
        settings = self._room.settings
        if len(settings.holders) < 2 or settings.counts or settings.seats[turn].holder:
            return False
        return any(seat.person and not seat.stand_in for seat in settings.seats)

    def _finishing(self, turn: int) -> bool:
        """Whether the clock is part of the way through a turn of several moves. A lead is a new turn."""
        room = self._room
        if self._out_of_time != turn or room.deal_just_ended or not room.steps:
            return False
        last = room.steps[-1]
        its_own = (last.version, last.agent) == (room.version, "clock")
        return its_own and room.in_play().view(None).kind is not Kind.PLAY

    def _time_to_show(self, turn: int) -> float:
        """How much longer the clock will wait for this seat's page to reach the present position."""
        room = self._room
        shown = [client.shown for client in room.clients if client.seat == turn]
        if not shown or any(version is None or version >= room.version for version in shown):
            return 0
        # Enough, at the slowest speed, for each move since his last and for a deal's result.
        recent = reversed(room.steps[-30:])
        moves = next((n for n, step in enumerate(recent) if step.seat == turn), 30)
        return self._clock.given_at + min(room.limits.showing_seconds, 15 + 2.5 * moves) - time.monotonic()

    async def _persist(self, action: _Action) -> None:
        logged = False
        while self._action == action:
            try:
                if action.agent == "hold" or action.agent == "count":
                    await asyncio.sleep(self._time_to_show(action.seat) if self.held else self._clock.left())
                    async with self._room.lock:
                        self._replan()
                else:
                    throttle = self._room.services.throttle
                    payer = await throttle.take_turn(*{client.address for client in self._room.clients})
                    await throttle.charging(payer, self._move(action.seat, action.agent))
            except Overtaken:
                pass
            except Exception as error:
                if not (logged or isinstance(error, Refusal)):
                    log.exception("Table %s could not make its move.", self._room.code)
                    logged = True
                refusal = error if isinstance(error, Refusal) else fault()
                self._room.broadcast({"type": "notice", **refusal.to_json()})
                await asyncio.sleep(self._room.limits.retry_seconds)

    async def _move(self, seat: int, agent: Agent) -> None:
        room, began = self._room, time.monotonic()
        state = room.in_play()
        public = state.view(None)
        level = room.settings.seats[seat].bot if agent == "bot" else FALLBACK
        if agent == "bot" and not await self._is_ready(parted(level).level, public):
            agent, level = "stand_in", in_place_of(level, FALLBACK)
        # Hashed, so that a bot's choices say nothing about the secret; by step, so that undo replays them.
        moment = f"{room.settings.secret}:{len(room.steps)}"
        if shared := room.settings.duplicate:  # one position gets one answer at every table
            moment = f"{shared}:{public.deal}:{public.public_log.length}"
        seed = int(hash_secret(f"bot:{moment}")[:15], 16)
        move, fallback = await room.services.bots.decide(
            room.code, level, state.view(seat), public, seed, bool(shared)
        )
        taken = time.monotonic() - began
        await asyncio.sleep(max(pause := self._pause(seat), on_the_beat(level, public, taken)) - taken)
        async with room.lock:
            gone = agent == "clock" and self._timeouts[seat] > 1
            await self._play(seat, agent, [move], fallback, gone)
        room.services.meter.note_bot_lateness(max(0, time.monotonic() - began - pause))

    async def _is_ready(self, level: str, public: View) -> bool:
        """Whether the seat's own bot is to move. The table is told when that changes."""
        room, compiler = self._room, self._room.services.compiler
        if not compiler:
            return True
        delay = await compiler.delay(level, public)
        if delay == delays.COMPILING and room.settings.duplicate:
            room.broadcast(_notice(delays.waiting(delay)))
            await compiler.finish(public)
            delay = await compiler.delay(level, public)
        if delay != self._delays.get(level, ""):
            self._delays[level] = delay
            room.broadcast(_notice(delays.playing(delay)))
        return not delay

    def _pause(self, seat: int) -> float:
        room = self._room
        if not room.clients:
            return 0
        if room.deal_just_ended:
            return room.settings.pace * 3
        again = room.steps and room.steps[-1].seat == seat
        return room.settings.pace / 3 if again else room.settings.pace
