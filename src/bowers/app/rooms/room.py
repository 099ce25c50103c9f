"""The one way that a table changes: stored first, and then told to everyone."""

import asyncio
import time

from bowers.app.protocol import table as wire
from bowers.app.protocol.table import Agent, Cause
from bowers.app.rooms import game, history, updates
from bowers.app.rooms.allowance import growth
from bowers.app.rooms.autoplay import Autoplay
from bowers.app.rooms.client import REFUSED, Client, encode
from bowers.app.rooms.services import Offload, Progress, Saved, Services
from bowers.app.rooms.settings import MoveBatch, RoomSettings
from bowers.app.rooms.state import RoomState


class Room(RoomState):
    """Whoever changes a room holds its `lock`, and nothing here changes until the store has it."""

    def __init__(self, code: str, saved: Saved, services: Services) -> None:
        super().__init__(code, saved, services)
        self.autoplay = Autoplay(self, self.play, self.replan)
        if (awaited := saved.settings.host_awaited - time.time()) > 0:
            asyncio.get_running_loop().call_later(awaited + 0.1, self.send_table)

    @property
    def _replayer(self) -> Offload:
        is_short = len(self.steps) <= self.limits.quick_steps
        return self.services.offload_quick if is_short else self.services.offload

    async def restore(self) -> None:
        """Play the stored steps again."""
        if self.opening is None:
            return
        state, self.proxies = await self._replayer(history.replay, self.opening, self.steps)
        self.state = game.named(state, self.settings)
        if game.is_endless(state, self.limits.deals):
            await self._advance(await self._stopped(Progress(self.version, state)), self.settings, "hello")

    async def rearrange(self, settings: RoomSettings) -> None:
        before = self.settings
        if settings is not before:
            settings = settings.noting_displaced(before)
            await self._save(settings, None)
            self.settings = settings
            self.state = self.state and game.named(self.state, settings)
        self.refresh()
        for client in self.clients:
            if settings.why_unseated(client.holder) != before.why_unseated(client.holder):
                self.tell_if_unseated(client)

    def refresh(self) -> None:
        """Tell everyone of a change in the seats or in who is here."""
        face, moved = self.autoplay.face, self._reseat()
        self.autoplay.plan()
        self.send_table()
        self.send_position(moved, "hello")
        if self.autoplay.face != face:
            self.send_position([client for client in self.clients if client not in moved], "clock")

    def replan(self) -> None:
        """Tell everyone if the clock has just started or run out."""
        face = self.autoplay.face
        self.autoplay.plan()
        if self.autoplay.face != face:
            self.send_position(self.clients, "clock")

    def _reseat(self) -> list[Client]:
        """Give each client the seat that its token now holds. Those who have moved, and are still here."""
        moved = [c for c in self.clients if c.seat != self.settings.seat_of(c.holder)]
        for client in moved:
            client.seat = self.settings.seat_of(client.holder)
            if client.seat is None and self.settings.duplicate:
                # His seat was his right to watch. If he has another, a new `hello` will find it.
                self.clients.remove(client)
                client.drop(REFUSED, updates.shut_out())
        return [client for client in moved if client in self.clients]

    async def start(self) -> None:
        state, opening = await self.services.offload_quick(game.begin, self.settings)
        await self._advance(Progress(self.version + 1, state, opening=opening), self.settings, "start")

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
            settings = settings.with_seat(
                seat, sitter.but(fallbacks=sitter.fallbacks + fallback, hurried=fallback)
            )
        step = MoveBatch(self.version + 1, seat, agent, played, own and len(before.legal) > 1)
        progress = Progress(step.version, state, step=step)
        if game.is_endless(state, self.limits.deals):
            progress = await self._stopped(progress)
        elif state.deal > before.deal and not state.over:
            settings = settings.with_guests_seated(state.deal)
        await self._advance(progress, settings, "move", fallback)

    async def _stopped(self, progress: Progress) -> Progress:
        """The same game, had it been meant from the start to end with the deal just finished."""
        assert self.opening is not None
        opening = game.ending_after(self.opening, progress.state.deal - 1)
        steps = [*self.steps, progress.step] if progress.step else self.steps
        state = await self._replayer(game.replay, opening, steps)
        return progress._replace(state=state, opening=opening)

    async def undo(self, seat: int, point: int) -> None:
        assert self.opening is not None
        state = await self._replayer(game.replay, self.opening, self.steps[:point])
        settings = history.with_undo(self.settings, self.in_play(), state, self.steps[point])
        progress = Progress(self.version + 1, state, undone=self.steps[point].version)
        await self._advance(progress, settings.with_stand_in(seat, False), "undo")

    async def _advance(
        self, progress: Progress, settings: RoomSettings, cause: Cause, fallback: bool = False
    ) -> None:
        await self._save(settings, progress)
        before, status, rearranged = self.state, self.status, settings is not self.settings
        self.settings, self.version, self.fell_back = settings, progress.version, fallback
        self.state = (
            game.named(progress.state, settings) if rearranged or progress.opening else progress.state
        )
        self.opening = progress.opening or self.opening
        if progress.step and before:
            self.steps.append(progress.step)
            self.proxies += history.proxy(before, progress.step)
        if progress.undone is not None:
            self.steps = [step for step in self.steps if step.version < progress.undone]
            self.proxies = [each for each in self.proxies if each.step.version < progress.undone]
        ended = before and (self.state.over or self.state.deal > before.deal)
        self.deal_just_ended = before.deal if before and ended else None
        self.waiting_since = time.monotonic()
        if rearranged:
            self._reseat()
        self.autoplay.plan()
        if rearranged or self.status != status:
            self.send_table()
        self.send_position(self.clients, cause)
        if self.state.over and settings.evening:
            self.services.note_result(settings.evening)

    async def _save(self, settings: RoomSettings, progress: Progress | None) -> None:
        size = growth(self.settings, settings, progress.step if progress else None)
        self.services.allowance.spend_on_play((client.address for client in self.clients), size)
        await self.store.save(self.code, self.settings, settings, progress)

    # What clients are told

    def to_json(self) -> wire.Table:
        return updates.describe(self)

    def send_table(self) -> None:
        described = self.to_json()
        for client in self.clients:
            client.send(encode(updates.table_update(self, described, client)))

    def send_position(self, clients: list[Client], cause: Cause) -> None:
        if self.state is None:
            return
        texts: dict[tuple[int | None, bool], str] = {}
        for client in clients:
            if (kind := (client.seat, client.brief)) not in texts:
                texts[kind] = encode(updates.position(self, self.state, client, cause, self.autoplay))
            client.send(texts[kind])

    def tell_if_unseated(self, client: Client) -> None:
        unseated = self.settings.why_unseated(client.holder)
        if unseated and self.settings.pending_seat(client.holder) is None:
            client.send(encode(updates.notice(unseated)))
