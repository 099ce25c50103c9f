"""One evening in memory, and the phones that follow it. A change is stored first, and then told."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass

from pydantic_core import to_json

from bowers.app.club import updates
from bowers.app.club.repository import EveningRepository, StoredEvening, changed_sheets, outline
from bowers.app.protocol.club import ClubNews, TableSheet
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.client import REFUSED, Client
from bowers.club.evening import Evening

_GATHERING_SECONDS = 0.05
"""What goes to every phone waits so long, so that a hall full of scores at the bell is a few messages."""


def encode(message: ClubNews) -> str:
    return to_json(message).decode()


@dataclass(eq=False)
class Follower:
    client: Client
    organiser: bool = False
    player: int | None = None


class EveningSession:
    """Whoever changes it holds its `lock`."""

    def __init__(self, store: EveningRepository, stored: StoredEvening, phones: dict[int, str]) -> None:
        self.store, self.stored, self.phones = store, stored, phones
        self.lock = asyncio.Lock()
        self.followers: list[Follower] = []
        self._outline = self._outline_now()
        self._gathered = self._gather()
        self._gathering = False
        self._deleted = False

    @property
    def evening(self) -> Evening:
        return self.stored.evening

    def player_of(self, holder: str | None) -> int | None:
        return next((player for player, held in self.phones.items() if held == holder), None)

    def must_exist(self) -> None:
        if self._deleted:
            raise Refusal("not_found", "The organiser has deleted this evening.")

    async def delete(self) -> None:
        await self.store.delete(self.stored)
        self._deleted = True
        for follower in self.followers:
            follower.client.drop(REFUSED)

    async def become(self, new: Evening) -> None:
        self.must_exist()
        old = self.evening
        if new is old:
            return
        await self.store.save(self.stored.code, old, new)
        self.stored = self.stored._replace(evening=new)
        changed = list(changed_sheets(old, new))
        if outline(new) != outline(old):
            # Someone put in another's chair has not seen that table's sheet.
            redrawn = [
                n for n, (a, b) in enumerate(zip(old.seatings, new.seatings, strict=False), 1) if a != b
            ]
            changed += [(n, table + 1) for n in redrawn for table in range(len(new.round(n).sheets))]
            self._send_sheets(self.followers, changed)
            self._send_outline()
            self._send_gathered()
        else:
            self._send_sheets(self.followers, changed)
            if any(old.table(*place)[1].score != new.table(*place)[1].score for place in changed):
                self._send_soon()

    async def set_season(self, season: str) -> None:
        await self.store.set_season(self.stored.code, season)
        self.stored = self.stored._replace(season=season)
        self._send_outline()

    async def set_phones(self, phones: dict[int, str]) -> None:
        await self.store.set_phones(self.stored.code, self.phones, phones)
        self.phones = phones
        for follower in self.followers:
            if follower.player != self.player_of(follower.client.holder):
                self.introduce(follower)
        self._send_soon()

    def welcome(self, follower: Follower) -> None:
        self.followers.append(follower)
        for text in (self._outline, *self._gathered):
            follower.client.send(text)
        self.introduce(follower)

    def introduce(self, follower: Follower) -> None:
        """Tell a phone who it is, after all the sheets that are its business."""
        client = follower.client
        follower.player = self.player_of(client.holder)
        self._send_sheets([follower], list(changed_sheets(None, self.evening)), whole=True)
        you: ClubNews = {
            "type": "you",
            "player": follower.player,
            "organiser": follower.organiser,
            "link": client.link,
            "local": client.local,
            "now": time.time(),
        }
        client.send(encode(you))

    def _send_sheets(
        self, followers: Iterable[Follower], places: list[tuple[int, int]], whole: bool = False
    ) -> None:
        fours = {place: self.evening.table(*place)[0] for place in places}
        made: dict[tuple[int, int], TableSheet] = {}
        for follower in followers:
            theirs = [place for place, four in fours.items() if follower.organiser or follower.player in four]
            made |= {place: updates.sheet(self.evening, *place) for place in theirs if place not in made}
            if theirs or whole:
                follower.client.send(
                    encode({"type": "sheets", "whole": whole, "sheets": [made[p] for p in theirs]})
                )

    def _outline_now(self) -> str:
        return encode({"type": "evening", "evening": updates.describe(self.stored)})

    def _gather(self) -> tuple[str, ...]:
        return encode(updates.table_of_places(self.evening)), encode(
            {"type": "phones", "players": sorted(self.phones)}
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
        for follower in self.followers:
            follower.client.send(text)
