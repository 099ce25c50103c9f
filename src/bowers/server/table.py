"""A table in memory: its state, the one way that changes, and what each client is told."""

import asyncio
import time
from typing import Any

from bowers import State
from bowers.server import catalogue, fairness, game, limits
from bowers.server.arrangement import Agent, Arrangement, Status, Step
from bowers.server.autoplay import Autoplay
from bowers.server.client import Client, encode
from bowers.server.refusal import Refusal
from bowers.server.store import Progress, Saved, Store
from bowers.server.thinking import Mind


class Table:
    """Whoever changes a table holds its `lock`, and nothing here changes until the store has it."""

    def __init__(self, code: str, saved: Saved, state: State | None, store: Store, mind: Mind) -> None:
        self.code = code
        self.arrangement = saved.arrangement
        self.opening = saved.opening
        self.version = saved.version
        self.steps = list(saved.steps)
        self.chat = saved.chat
        self.state = state
        self.store = store
        self.lock = asyncio.Lock()
        self.clients: list[Client] = []
        self.waiting_since = time.monotonic()
        self.deal_just_ended: int | None = None
        self.autoplay = Autoplay(self, mind)

    @property
    def status(self) -> Status:
        return "waiting" if self.state is None else "over" if self.state.over else "playing"

    def in_play(self) -> State:
        if self.state is None:
            raise Refusal("conflict", "The game has not started.")
        if self.state.over:
            raise Refusal("conflict", "The game is over.")
        return self.state

    def is_present(self, holder: str | None) -> bool:
        return holder is not None and any(client.holder == holder for client in self.clients)

    def is_host(self, client: Client) -> bool:
        host = self.arrangement.host
        return client.holder == host or (client.seat is not None and not self.is_present(host))

    def undo_point(self, seat: int | None) -> int | None:
        """How many steps would stand if this seat took back its last choice, or None if it may not."""
        if seat is None or self.status != "playing" or len(self.arrangement.holders) != 1:
            return None
        return next((n for n in reversed(range(len(self.steps))) if self.steps[n].chosen), None)

    # Changes

    async def rearrange(self, arrangement: Arrangement) -> None:
        if arrangement is not self.arrangement:
            await self.store.save(self.code, self.arrangement, arrangement, None)
            self.arrangement = arrangement
        self.refresh()

    def refresh(self) -> None:
        """Tell everyone of a change in the seats or in who is here."""
        deadline = self.autoplay.deadline
        moved = [c for c in self.clients if c.seat != self.arrangement.seat_of(c.holder)]
        for client in moved:
            client.seat = self.arrangement.seat_of(client.holder)
        self.autoplay.plan()
        self.send_table()
        self.send_position(moved, "hello")
        if self.autoplay.deadline != deadline:
            self.send_position([client for client in self.clients if client not in moved], "clock")

    async def start(self) -> None:
        state, opening = await asyncio.to_thread(game.begin, self.arrangement)
        await self._advance(Progress(self.version + 1, state, opening=opening), self.arrangement, "start")

    async def play(self, seat: int, agent: Agent, moves: list[str]) -> None:
        before = self.in_play()
        if before.deal > limits.DEALS:
            # Every position carries the score sheet, so an endless game would come to slow the others.
            raise Refusal(
                "full", f"A table stops after {limits.DEALS:,} deals. Its record can be downloaded."
            )
        state, played = game.play(before, moves)
        step = Step(self.version + 1, seat, agent, played, agent == "player" and len(before.legal) > 1)
        arrangement = self.arrangement.with_stand_in(seat, False) if agent == "player" else self.arrangement
        await self._advance(Progress(step.version, state, step=step), arrangement, "move")

    async def undo(self, seat: int, point: int) -> None:
        assert self.opening is not None
        state = await asyncio.to_thread(game.replay, self.opening, self.steps[:point])
        progress = Progress(self.version + 1, state, undone=self.steps[point].version)
        await self._advance(progress, self.arrangement.with_stand_in(seat, False), "undo")

    async def _advance(self, progress: Progress, arrangement: Arrangement, cause: str) -> None:
        await self.store.save(self.code, self.arrangement, arrangement, progress)
        before, status, rearranged = self.state, self.status, arrangement is not self.arrangement
        self.arrangement, self.state, self.version = arrangement, progress.state, progress.version
        self.opening = progress.opening or self.opening
        if progress.step:
            self.steps.append(progress.step)
        if progress.undone is not None:
            self.steps = [step for step in self.steps if step.version < progress.undone]
        ended = before and (self.state.over or self.state.deal > before.deal)
        self.deal_just_ended = before.deal if before and ended else None
        self.waiting_since = time.monotonic()
        self.autoplay.plan()
        if rearranged or self.status != status:
            self.send_table()
        self.send_position(self.clients, cause)

    # What clients are told

    def to_json(self) -> dict[str, Any]:
        table = self.arrangement
        seats = [
            {
                "name": name,
                "person": seat.holder is not None,
                "bot": seat.bot,
                "present": seat.holder is None or self.is_present(seat.holder),
                "stand_in": seat.stand_in,
                "expected": seat.expected if self.state is None else None,
                "hints": seat.hints,
            }
            for name, seat in zip(table.names, table.seats, strict=True)
        ]
        promise = fairness.published(table.secret, table.entropy, reveal=self.status == "over")
        return {
            "code": self.code,
            "status": self.status,
            **catalogue.describe(table),
            "pace": table.pace,
            "clock": table.clock,
            "hints": table.hints,
            "seats": seats,
            "spectators": sum(client.seat is None for client in self.clients),
            "rematch": table.rematch,
            "fairness": None if table.origin else promise,
        }

    def broadcast(self, message: dict[str, Any]) -> None:
        text = encode(message)
        for client in self.clients:
            client.send(text)

    def send_table(self) -> None:
        table = self.to_json()
        for client in self.clients:
            you = {"seat": client.seat, "host": self.is_host(client)}
            where = {"link": client.link, "local": client.local}
            client.send(encode({"type": "table", "table": table, "you": you, **where}))

    def send_position(self, clients: list[Client], cause: str) -> None:
        if self.state is None:
            return
        texts: dict[int | None, str] = {}
        for client in clients:
            if client.seat not in texts:
                texts[client.seat] = encode(self._position(self.state, client.seat, cause))
            client.send(texts[client.seat])

    def _position(self, state: State, seat: int | None, cause: str) -> dict[str, Any]:
        view = state.view(seat)
        closing = None
        if cause == "hello":
            closing = state.closing_view(seat)
        elif cause == "move" and self.deal_just_ended:
            # Not always the last deal: in écarté the next may turn a king and end the game at once.
            closing = state.closing_view(seat, self.deal_just_ended)
        # Where a deal is played again its dealer was given, and nobody cut.
        cut = state.cut if cause == "start" and not self.arrangement.origin else ()
        return {
            "type": "position",
            "version": self.version,
            "cause": cause,
            "by": {"seat": self.steps[-1].seat, "agent": self.steps[-1].agent} if cause == "move" else None,
            "view": view.to_json(),
            "closing": None if closing is None else closing.to_json(),
            "cut": [{"seat": each, "card": card} for each, card in cut],
            "shortcuts": game.shortcuts(view),
            "can_undo": self.undo_point(seat) is not None,
            "clock": self.autoplay.seconds_left(),
        }
