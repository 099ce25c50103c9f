"""The one way that a table changes: stored first, and then sent to everyone."""

import logging
import time
from collections.abc import Awaitable

from bowers.app.protocol.refusal import Overtaken
from bowers.app.protocol.table import Agent, Cause, ChatLine
from bowers.app.rooms import ending, game, move_credit
from bowers.app.rooms.allowance import growth
from bowers.app.rooms.autoplay import Autoplay
from bowers.app.rooms.replica import Replica
from bowers.app.rooms.services import GameChange, Services, StoredRoom
from bowers.app.rooms.settings import MoveBatch, RoomSettings
from bowers.core.errors import BowersError

log = logging.getLogger(__name__)


class Room(Replica):
    """Whoever changes a room holds its `lock`, and nothing here changes until the store has it."""

    def __init__(self, code: str, stored: StoredRoom, services: Services) -> None:
        super().__init__(code, stored, services)
        self.autoplay = Autoplay(self, self.play, self.replan)

    async def restore(self, stored_ending: str | None) -> None:
        """Play the stored steps again, or only the last deal of a finished game."""
        if self.opening is None:
            return
        if stored_ending and await self._restore_ending(self.opening, stored_ending):
            return
        state, self.proxies = await self._replayer(move_credit.replay, self.opening, self.steps)
        self.state = game.named(state, self.settings)
        if game.is_endless(state, self.limits.deals):
            await self._advance(await self._stopped(GameChange(self.version, state)), self.settings, "hello")

    async def _restore_ending(self, opening: str, text: str) -> bool:
        try:
            state, self.proxies = await self.services.offload_quick(ending.read, opening, text, self.steps)
        except (BowersError, LookupError, ValueError):
            log.error("The ending of table %s is damaged, so its game is played again.", self.code)
            return False
        self.state, self.is_abridged = game.named(state, self.settings), True
        return True

    async def update_settings(self, settings: RoomSettings) -> None:
        if settings is not self.settings:
            settings = settings.noting_displaced(self.settings)
            await self._save(settings, None)
        self._apply_settings(settings)

    async def update_chat(self, lines: tuple[ChatLine, ...]) -> None:
        await self._write(self.store.save_chat(self.code, self.revision, lines))
        self._apply_chat(lines)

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
        if change.state.over:
            last = move_credit.proxy(self.in_play(), change.step) if change.step else []
            change = change._replace(ending=ending.written(change.state, [*self.proxies, *last]))
        await self._save(settings, change)
        self._apply(change, settings, cause, fallback)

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
