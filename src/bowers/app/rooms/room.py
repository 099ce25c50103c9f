"""The one way that a table changes: stored first, and then sent to everyone."""

import asyncio
import time
from collections.abc import Awaitable

from bowers.app.protocol import table as wire
from bowers.app.protocol.refusal import Overtaken, Refusal
from bowers.app.protocol.table import Agent, Cause, ChatLine
from bowers.app.rooms import game, move_credit, updates
from bowers.app.rooms.allowance import growth
from bowers.app.rooms.autoplay import Autoplay
from bowers.app.rooms.client import REFUSED, Client, encode
from bowers.app.rooms.peers import Visitor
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
        if settings is not self.settings:
            settings = settings.noting_displaced(self.settings)
            await self._save(settings, None)
        self._apply_settings(settings)

    def _apply_settings(self, settings: RoomSettings) -> None:
        before, self.settings = self.settings, settings
        if settings is not before:
            self.state = self.state and game.named(self.state, settings)
        self.refresh()
        self._tell_unseated(before)

    def _tell_unseated(self, before: RoomSettings) -> None:
        for client in self.clients:
            if self.settings.why_unseated(client.person) != before.why_unseated(client.person):
                self.tell_if_unseated(client)

    async def update_chat(self, lines: tuple[ChatLine, ...]) -> None:
        await self._write(self.store.save_chat(self.code, self.revision, lines))
        self._apply_chat(lines)

    def _apply_chat(self, lines: tuple[ChatLine, ...]) -> None:
        before, self.chat = self.chat, lines
        tails = (lines[-count:] for count in range(1, len(lines) + 1))
        new = next((tail for tail in tails if lines == (*before, *tail)[-self.limits.chat_lines :]), None)
        self.broadcast({"type": "chat", "history": new is None, "lines": list(new or lines)})

    async def catch_up(self) -> None:
        """With what has been stored by another than this copy, and with who is at the other servers."""
        peers, host = self.services.peers, self.settings.host
        stored, elsewhere = await asyncio.gather(
            self.store.load(self.code, self.version), peers.visitors(self.code)
        )
        if stored is None:
            self.autoplay.stop()
            gone = Refusal("not_found", "This table has been deleted.")
            for client in self.clients:
                client.drop(REFUSED, gone)
            raise gone
        has_new_company, had_host, self.elsewhere = (
            elsewhere != self.elsewhere,
            self.is_present(host),
            elsewhere,
        )
        if had_host and not self.is_present(host):
            self.host_seen = time.time()
        if stored.revision != self.revision:
            await self._follow(stored)
        if has_new_company:
            self.refresh()

    async def _follow(self, stored: StoredRoom) -> None:
        """`stored` has only the new steps."""
        before, steps = self.settings, stored.steps
        settings = before if stored.settings == before else stored.settings
        is_played_on = (stored.opening, stored.version) == (self.opening, self.version + len(steps))
        # Someone whose seat has changed hands meanwhile must be shown nothing in between.
        if not is_played_on or (len(steps) > 1 and settings.holders != before.holders):
            stored = await self._start_afresh() or stored
        elif not steps and settings is not before:
            self._apply_settings(settings)
        else:
            for step in steps:
                change = GameChange(step.version, game.after(self.in_play(), step.moves), step=step)
                self._apply(change, settings, "move", step is steps[-1] and settings.seats[step.seat].hurried)
            self._tell_unseated(before)
        self.revision = stored.revision
        if stored.chat != self.chat:
            self._apply_chat(stored.chat)
        for number, (then, now) in enumerate(zip(before.seats, self.settings.seats, strict=False)):
            if now.hints > then.hints and now.holder == then.holder:
                self.broadcast({"type": "hint", "seat": number})

    async def _start_afresh(self) -> StoredRoom | None:
        if (stored := await self.store.load(self.code)) is None or stored.opening is None:
            return None
        state, self.proxies = await self._replayer(move_credit.replay, stored.opening, stored.steps)
        is_undo = stored.version > self.version and len(stored.steps) < len(self.steps)
        cause: Cause = "undo" if is_undo else "hello" if self.state or stored.steps else "start"
        before, self.steps = self.settings, list(stored.steps)
        self._apply(GameChange(stored.version, state, opening=stored.opening), stored.settings, cause)
        self._tell_unseated(before)
        return stored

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
        before, settings, began = self.in_play(), self.settings, time.monotonic()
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
        self.services.meter.note_move(agent, time.monotonic() - began)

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
        self._apply(change, settings, cause, fallback)

    def _apply(
        self, change: GameChange, settings: RoomSettings, cause: Cause, fallback: bool = False
    ) -> None:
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
        await self._write(self.store.save(self.code, self.revision, self.settings, settings, change))

    async def _write(self, saving: Awaitable[None]) -> None:
        try:
            await saving
        except Overtaken:
            await self.catch_up()
            raise
        self.revision += 1

    # What clients are told

    def to_json(self) -> wire.Table:
        return updates.describe(self)

    def send_table(self) -> None:
        peers = self.services.peers
        if peers.are_possible:
            peers.announce(
                self.code, [Visitor(peers.server, c.person, c.name, c.address) for c in self.clients]
            )
        described = self.to_json()
        for client in self.clients:
            client.send(encode(updates.table_update(self, described, client)))
        if self._host_timer:
            self._host_timer.cancel()
        if self.clients and (seconds := self.host_awaited_for()):
            self._host_timer = asyncio.get_running_loop().call_later(seconds + 0.1, self.send_table)

    def send_position(self, clients: list[Client], cause: Cause) -> None:
        if self.state is None or not clients:
            return
        positions = updates.Positions(self, self.state, cause, self.autoplay)
        texts: dict[tuple[int | None, bool], str] = {}
        for client in clients:
            if (kind := (client.seat, client.brief)) not in texts:
                texts[kind] = encode(positions.for_client(client))
            client.send(texts[kind])

    def tell_if_unseated(self, client: Client) -> None:
        unseated = self.settings.why_unseated(client.person)
        if unseated and unseated.why == "banned":
            client.drop(REFUSED, updates.refusal(unseated))
        elif unseated and self.settings.pending_seat(client.person) is None:
            client.send(encode(updates.notice(unseated)))
