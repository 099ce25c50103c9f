"""One evening in memory, and the connections that follow it. A change is stored first, and then published."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from pydantic_core import to_json

from bowers.app.club import updates
from bowers.app.club.repository import (
    EveningChange,
    EveningRepository,
    Revision,
    StoredEvening,
    changed_sheets,
)
from bowers.app.protocol.club import ClubNews, TableSheet
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.client import Client
from bowers.app.rooms.peers import Peers
from bowers.club.evening import Evening

_DELETED = "The organiser has deleted this evening."
_GATHERING_SECONDS = 0.05
"""What goes to every subscriber waits so long, so that all the scores at the bell are a few messages."""


def encode(message: ClubNews) -> str:
    return to_json(message).decode()


@dataclass(eq=False)
class Subscriber:
    client: Client
    organiser: bool = False
    player: int | None = None


class EveningSession:
    """Whoever changes it holds its `lock`, and then `exclusive`."""

    def __init__(
        self, store: EveningRepository, peers: Peers, stored: StoredEvening, devices: dict[int, str]
    ) -> None:
        self._peers = peers
        self.store, self.stored, self.devices = store, stored, devices
        self.lock = asyncio.Lock()
        self.subscribers: list[Subscriber] = []
        self._outline = self._outline_now()
        self._gathered = self._gather()
        self._gathering = False
        self.is_deleted = False

    @property
    def evening(self) -> Evening:
        return self.stored.evening

    def player_of(self, person: str | None) -> int | None:
        return next((player for player, held in self.devices.items() if held == person), None)

    def must_exist(self) -> None:
        if self.is_deleted:
            raise Refusal("not_found", _DELETED)

    @asynccontextmanager
    async def exclusive(self) -> AsyncIterator[None]:
        """No other server changes it meanwhile, and it has what they have done."""
        async with self._peers.lock(f"evening {self.stored.code}"):
            await self.catch_up()
            yield

    async def catch_up(self) -> None:
        """Under its lock."""
        if self.is_deleted or not self._peers.are_possible:
            return
        code, known = self.stored.code, Revision(self.stored.season, len(self.evening.log) - 1)
        revision, devices = await asyncio.gather(self.store.revision(code), self.store.devices(code))
        if revision != known:
            if (stored := await self.store.load(code)) is None:
                self._note_deleted()
                return
            change, self.stored = EveningChange.between(self.evening, stored.evening), stored
            self._publish(change._replace(outlined=change.outlined or stored.season != known.season))
        if devices != self.devices:
            self._publish_devices(devices)

    async def delete(self) -> None:
        await self.store.delete(self.stored)
        self._note_deleted()

    def _note_deleted(self) -> None:
        self.is_deleted = True
        self._broadcast(encode({"type": "notice", "error": "not_found", "message": _DELETED}))

    async def save_and_publish(
        self, new: Evening, charge: Callable[[EveningChange], None] | None = None
    ) -> None:
        self.must_exist()
        old = self.evening
        if new is old:
            return
        change = EveningChange.between(old, new)
        if charge:
            charge(change)
        await self.store.save(self.stored.code, change)
        self.stored = self.stored._replace(evening=new)
        self._publish(change)

    def _publish(self, change: EveningChange) -> None:
        old, new, changed = change.old or change.new, change.new, list(change.sheets)
        if change.outlined:
            # Someone put in another's chair has not seen that table's sheet.
            redrawn = [
                n for n, (a, b) in enumerate(zip(old.seatings, new.seatings, strict=False), 1) if a != b
            ]
            changed += [(n, table + 1) for n in redrawn for table in range(len(new.round(n).sheets))]
            self._send_sheets(self.subscribers, changed)
            self._send_outline()
            self._send_gathered()
        else:
            self._send_sheets(self.subscribers, changed)
            if any(old.table(*place)[1].score != new.table(*place)[1].score for place in changed):
                self._send_soon()

    async def set_season(self, season: str) -> None:
        await self.store.set_season(self.stored.code, season)
        self.stored = self.stored._replace(season=season)
        self._send_outline()

    async def set_devices(self, devices: dict[int, str]) -> None:
        await self.store.set_devices(self.stored.code, self.devices, devices)
        self._publish_devices(devices)

    def _publish_devices(self, devices: dict[int, str]) -> None:
        self.devices = devices
        for subscriber in self.subscribers:
            if subscriber.player != self.player_of(subscriber.client.person):
                self.introduce(subscriber)
        self._send_soon()

    def welcome(self, subscriber: Subscriber) -> None:
        self.subscribers.append(subscriber)
        for text in (self._outline, *self._gathered):
            subscriber.client.send(text)
        self.introduce(subscriber)

    def introduce(self, subscriber: Subscriber) -> None:
        """Tell a subscriber who it is, after all the sheets that are its business."""
        client = subscriber.client
        subscriber.player = self.player_of(client.person)
        self._send_sheets([subscriber], list(changed_sheets(None, self.evening)), whole=True)
        you: ClubNews = {
            "type": "you",
            "player": subscriber.player,
            "organiser": subscriber.organiser,
            "link": client.link,
            "local": client.local,
            "now": time.time(),
        }
        client.send(encode(you))

    def _send_sheets(
        self, subscribers: Iterable[Subscriber], places: list[tuple[int, int]], whole: bool = False
    ) -> None:
        fours = {place: self.evening.table(*place)[0] for place in places}
        made: dict[tuple[int, int], TableSheet] = {}
        for subscriber in subscribers:
            theirs = [
                place for place, four in fours.items() if subscriber.organiser or subscriber.player in four
            ]
            made |= {place: updates.sheet(self.evening, *place) for place in theirs if place not in made}
            if theirs or whole:
                subscriber.client.send(
                    encode({"type": "sheets", "whole": whole, "sheets": [made[p] for p in theirs]})
                )

    def _outline_now(self) -> str:
        return encode({"type": "evening", "evening": updates.describe(self.stored)})

    def _gather(self) -> tuple[str, ...]:
        return encode(updates.standings_update(self.evening)), encode(
            {"type": "phones", "players": sorted(self.devices)}
        )

    def _send_outline(self) -> None:
        self._outline = self._outline_now()
        self._broadcast(self._outline)

    def _send_soon(self) -> None:
        if not self._gathering:
            self._gathering = True
            asyncio.get_running_loop().call_later(_GATHERING_SECONDS, self._send_gathered)

    def _send_gathered(self) -> None:
        before, self._gathered, self._gathering = self._gathered, self._gather(), False
        for text in self._gathered:
            if text not in before:
                self._broadcast(text)

    def _broadcast(self, text: str) -> None:
        for subscriber in self.subscribers:
            subscriber.client.send(text)
