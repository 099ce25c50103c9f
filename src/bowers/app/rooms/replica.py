"""Bringing one server's copy of a table up to date with what another has stored."""

import asyncio
import time

from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Cause
from bowers.app.rooms import game, move_credit
from bowers.app.rooms.client import REFUSED
from bowers.app.rooms.published import PublishedRoom
from bowers.app.rooms.services import GameChange, StoredRoom


class Replica(PublishedRoom):
    async def catch_up(self) -> None:
        """With what has been stored by another than this copy, and with who is at the other servers."""
        peers, host = self.services.peers, self.settings.host
        stored, elsewhere = await asyncio.gather(
            self.store.load(self.code, self.version), peers.visitors(self.code)
        )
        if stored is None:
            self.is_deleted = True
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
        # Someone whose seat has changed hands meanwhile must be shown nothing in between.
        is_same_company = settings.holders == before.holders
        has_begun = self.opening is None and stored.version == self.version + 1 + len(steps)
        if stored.opening and has_begun and steps and is_same_company:  # A bot has already moved.
            first = await self._replayer(game.replay, stored.opening, ())
            self._apply(GameChange(self.version + 1, first, opening=stored.opening), settings, "start")
        is_played_on = (stored.opening, stored.version) == (self.opening, self.version + len(steps))
        if not is_played_on or (len(steps) > 1 and not is_same_company):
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
