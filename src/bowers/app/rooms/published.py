"""Taking up a change that has been stored, and telling the table's clients of it."""

import asyncio
import time

from bowers.app.protocol import table as wire
from bowers.app.protocol.table import Cause, ChatLine
from bowers.app.rooms import game, move_credit, updates
from bowers.app.rooms.autoplay import Autoplay
from bowers.app.rooms.client import REFUSED, Client, encode
from bowers.app.rooms.peers import Visitor
from bowers.app.rooms.positions import Positions
from bowers.app.rooms.services import GameChange
from bowers.app.rooms.settings import RoomSettings
from bowers.app.rooms.state import RoomState


class PublishedRoom(RoomState):
    autoplay: Autoplay
    _host_timer: asyncio.TimerHandle | None = None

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

    def _apply_settings(self, settings: RoomSettings) -> None:
        before, self.settings = self.settings, settings
        if settings is not before:
            self.state = self.state and game.named(self.state, settings)
        self.refresh()
        self._tell_unseated(before)

    def _apply_chat(self, lines: tuple[ChatLine, ...]) -> None:
        before, self.chat = self.chat, lines
        tails = (lines[-count:] for count in range(1, len(lines) + 1))
        new = next((tail for tail in tails if lines == (*before, *tail)[-self.limits.chat_lines :]), None)
        self.broadcast({"type": "chat", "history": new is None, "lines": list(new or lines)})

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
        positions = Positions(self, self.state, cause, self.autoplay)
        texts: dict[tuple[int | None, bool], str] = {}
        for client in clients:
            if (kind := (client.seat, client.brief)) not in texts:
                texts[kind] = positions.for_client(client)
            client.send(texts[kind])

    def _tell_unseated(self, before: RoomSettings) -> None:
        for client in self.clients:
            if self.settings.why_unseated(client.person) != before.why_unseated(client.person):
                self.tell_if_unseated(client)

    def tell_if_unseated(self, client: Client) -> None:
        unseated = self.settings.why_unseated(client.person)
        if unseated and unseated.why == "banned":
            client.drop(REFUSED, updates.refusal(unseated))
        elif unseated and self.settings.pending_seat(client.person) is None:
            client.send(encode(updates.notice(unseated)))
