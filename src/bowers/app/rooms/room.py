"""The one way that a table changes: stored first, and then sent to everyone."""

import asyncio
import time

from bowers.app.protocol import table as wire
from bowers.app.protocol.table import Agent, Cause, ChatLine
from bowers.app.rooms import game, move_credit, updates
from bowers.app.rooms.allowance import growth
from bowers.app.rooms.autoplay import Autoplay
from bowers.app.rooms.client import REFUSED, Client, encode
from bowers.app.rooms.services import GameChange, Offload, Services, StoredRoom
from bowers.app.rooms.settings import MoveBatch, RoomSettings
from bowers.app.rooms.state import RoomState


class Room(RoomState):
    """Whoever changes a room holds its `lock`, and nothing here changes until the store has it."""

    def __init__(self, code: str, stored: StoredRoom, services: Services) -> None:
        super().__init__(code, stored, services)
        self.autoplay = Autoplay(self, self.play, self.replan)
        self._host_timer: asyncio.TimerHandle | None = None

    @property
    def _replayer(self) -> Offload:
        is_short = len(self.steps) <= self.limits.quick_steps
        return self.services.offload_quick if is_short else self.services.offload

    async def restore(self) -> None:
        """Play the stored steps again."""
        if self.opening is None:
            return
        state, self.proxies = await self._replayer(move_credit.replay, self.opening, self.steps)
        self.state = game.named(state, self.settings)
        if game.is_endless(state, self.limits.deals):
            await self._advance(await self._stopped(GameChange(self.version, state)), self.settings, "hello")

    async def update_settings(self, settings: RoomSettings) -> None:
        before = self.settings
        if settings is not before:
            settings = settings.noting_displaced(before)
            await self._save(settings, None)
            self.settings = settings
            self.state = self.state and game.named(self.state, settings)
        self.refresh()
        for client in self.clients:
            if settings.why_unseated(client.person) != before.why_unseated(client.person):
                self.tell_if_unseated(client)

    def adopt(self, settings: RoomSettings, opening: str | None, chat: tuple[ChatLine, ...]) -> None:
        """Takes up a change of who the people are, which the store has already."""
        self.settings, self.opening, self.chat = settings, opening, chat
        self.state = self.state and self.state.replace(names=settings.names)
        self.refresh()
        self.broadcast({"type": "chat", "history": True, "lines": list(chat)})

    def refresh(self) -> None:
        """Tell everyone of a change in the seats or in who is here."""
        clock_state, moved = self.autoplay.clock_state, self._reseat()
        self.autoplay.plan()
        self.send_table()
        self.send_position(moved, "hello")
        if self.autoplay.clock_state != clock_state:
            self.send_position([client for client in self.clients if client not in moved], "clock")

    def replan(self) -> None:
        """Tell everyone if the clock has just started or run out."""
        clock_state = self.autoplay.clock_state
        self.autoplay.plan()
        if self.autoplay.clock_state != clock_state:
            self.send_position(self.clients, "clock")

    def _reseat(self) -> list[Client]:
        """Give each client the seat that its person now holds. Those who have moved, and are still here."""
        moved = [c for c in self.clients if c.seat != self.settings.seat_of(c.person, c.seat)]
        for client in moved:
            client.seat = self.settings.seat_of(client.person)
            if client.seat is None and self.settings.duplicate:
                # His seat was his right to watch. If he has another, a new `hello` will find it.
                self.clients.remove(client)
                client.drop(REFUSED, updates.shut_out())
        return [client for client in moved if client in self.clients]

    async def start(self) -> None:
        state, opening = await self.services.offload_quick(game.begin, self.settings)
        await self._advance(GameChange(self.version + 1, state, opening=opening), self.settings, "start")

    async def play(
        self, seat: int, agent: Agent, moves: list[str], fallback: bool = False, call_stand_in: bool = False
    ) -> None:
        before, settings = self.in_play(), self.settings
        if agent == "claim":
            state, played = game.after(before, moves), tuple(map(str, moves))
        else:
            state, played = game.play(before, moves)
        own = agent in ("player", "claim")
        if own or call_stand_in:
            settings = settings.with_stand_in(seat, call_stand_in)
        sitter = settings.seats[seat]
        if fallback or sitter.hurried:
            settings = settings.with_seat_changed(
                seat, fallbacks=sitter.fallbacks + fallback, hurried=fallback
            )
        step = MoveBatch(self.version + 1, seat, agent, played, own and len(before.legal) > 1)
        change = GameChange(step.version, state, step=step)
        if game.is_endless(state, self.limits.deals):
            change = await self._stopped(change)
        elif state.deal > before.deal and not state.over:
            settings = settings.with_guests_seated(state.deal)
        await self._advance(change, settings, "move", fallback)

    async def _stopped(self, change: GameChange) -> GameChange:
        """The same game, had it been meant from the start to end with the deal just finished."""
        assert self.opening is not None
        opening = game.ending_after(self.opening, change.state.deal - 1)
        steps = [*self.steps, change.step] if change.step else self.steps
        state = await self._replayer(game.replay, opening, steps)
        return change._replace(state=state, opening=opening)

    async def undo(self, seat: int, point: int) -> None:
        assert self.opening is not None
        state = await self._replayer(game.replay, self.opening, self.steps[:point])
        settings = move_credit.with_undo(self.settings, self.in_play(), state, self.steps[point])
        change = GameChange(self.version + 1, state, undone=self.steps[point].version)
        await self._advance(change, settings.with_stand_in(seat, False), "undo")

    async def _advance(
        self, change: GameChange, settings: RoomSettings, cause: Cause, fallback: bool = False
    ) -> None:
        await self._save(settings, change)
        before, status, settings_changed = self.state, self.status, settings is not self.settings
        self.settings, self.version, self.fell_back = settings, change.version, fallback
        self.state = (
            game.named(change.state, settings) if settings_changed or change.opening else change.state
        )
        self.opening = change.opening or self.opening
        if change.step and before:
            self.steps.append(change.step)
            self.proxies += move_credit.proxy(before, change.step)
        if change.undone is not None:
            self.steps = [step for step in self.steps if step.version < change.undone]
            self.proxies = [each for each in self.proxies if each.step.version < change.undone]
        ended = before and (self.state.over or self.state.deal > before.deal)
        self.deal_just_ended = before.deal if before and ended else None
        self.waiting_since = time.monotonic()
        if settings_changed:
            self._reseat()
        self.autoplay.plan()
        if settings_changed or self.status != status:
            self.send_table()
        self.send_position(self.clients, cause)
        if self.state.over and settings.evening:
            self.services.note_result(settings.evening)
        if self.status != status:
            self.services.note_activity(self.code, settings)

    async def _save(self, settings: RoomSettings, change: GameChange | None) -> None:
        size = growth(self.settings, settings, change.step if change else None)
        self.services.allowance.spend_on_play((client.address for client in self.clients), size)
        await self.store.save(self.code, self.settings, settings, change)

    # What clients are told

    def to_json(self) -> wire.Table:
        return updates.describe(self)

    def send_table(self) -> None:
        described = self.to_json()
        for client in self.clients:
            client.send(encode(updates.table_update(self, described, client)))
        if self._host_timer:
            self._host_timer.cancel()
        if self.clients and (seconds := self.host_awaited_for()):
            self._host_timer = asyncio.get_running_loop().call_later(seconds + 0.1, self.send_table)

    def send_position(self, clients: list[Client], cause: Cause) -> None:
        if self.state is None:
            return
        texts: dict[tuple[int | None, bool], str] = {}
        for client in clients:
            if (kind := (client.seat, client.brief)) not in texts:
                texts[kind] = encode(updates.position(self, self.state, client, cause, self.autoplay))
            client.send(texts[kind])

    def tell_if_unseated(self, client: Client) -> None:
        unseated = self.settings.why_unseated(client.person)
        if unseated and self.settings.pending_seat(client.person) is None:
            client.send(encode(updates.notice(unseated)))
