"""One phone at an evening: who it is, and what its messages do."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import assert_never

from bowers.club.commands import ByPlayers
from bowers.club.evening import Evening
from bowers.rooms.client import REPLACED, Client
from bowers.rooms.connection import Attendee, Channel, Connection
from bowers.rooms.settings import digest
from bowers.rooms.stationery import refusing
from bowers.server.club import orders, screens
from bowers.server.club.hall import Follower, Hall
from bowers.server.club.halls import Halls
from bowers.wire import club as wire
from bowers.wire.messages import Hello
from bowers.wire.refusal import Refusal
from bowers.wire.table import Answer


class Phone:
    def __init__(self, halls: Halls, hall: Hall, client: Client, address: str) -> None:
        self._halls, self._hall, self._client, self._address = halls, hall, client, address
        self._me = Follower(client)
        self.lock = hall.lock

    async def arrive(self, hello: Hello) -> None:
        hall, client, services = self._hall, self._client, self._halls.parlor.services
        hall.must_exist()
        client.holder = digest(hello.token) if hello.token else None
        if hello.key is not None:
            if not await hall.store.organises(hall.kept.club, digest(hello.key)):
                raise Refusal("forbidden", "That organiser's link has been withdrawn, or is not whole.")
            await self._halls.appoint(hall.kept.club, self._holder(), self._address)
        self._me.organiser = await hall.store.organises(hall.kept.club, client.holder)
        twins = [each for each in hall.followers if client.holder and each.client.holder == client.holder]
        if len(twins) >= services.limits.sockets_per_token:
            twins[0].client.drop(REPLACED)
            hall.followers.remove(twins[0])
        known = self._me.organiser or hall.player_of(client.holder)
        if len(hall.followers) >= services.limits.phones and not known:
            raise Refusal("full", "This evening has all the phones it can take.")
        await self._halls.collect(hall)
        hall.welcome(self._me)

    def depart(self) -> None:
        if self._me in self._hall.followers:
            self._hall.followers.remove(self._me)

    async def obey(self, message: wire.Request) -> Answer:
        hall = self._hall
        hall.must_exist()
        match message:
            case wire.Order():
                await self._order(message)
            case wire.PickName(type="pick"):
                await self._pick(message.player)
            case wire.PickName():
                await self._release(message.player)
            case wire.OnScreen(type="enter"):
                with refusing():
                    code = await screens.enter(
                        hall, self._halls.parlor, message.round, self._player(), self._address
                    )
                return {"code": code}
            case wire.OnScreen():
                await self._must_organise()
                with refusing():
                    await screens.stop(hall, self._halls.parlor, message.round)
            case wire.CountFor():
                await self._must_organise()
                await hall.set_season(message.season or "")
            case wire.Plain(type="share"):
                return await self._share()
            case wire.Plain(type="revoke"):
                await self._revoke()
            case wire.Plain():
                pass
            case Hello():
                raise Refusal("conflict", "This socket has already said hello.")
            case _:
                assert_never(message)
        return {}

    def _holder(self) -> str:
        if self._client.holder is None:
            raise Refusal("no_token", "Say hello with a token to do that.")
        return self._client.holder

    def _player(self) -> int:
        if self._me.player is None:
            raise Refusal("forbidden", "Pick your name first.")
        return self._me.player

    async def _must_organise(self) -> None:
        # Asked anew each time: the right may have been withdrawn at another of the club's evenings.
        if not await self._hall.store.organises(self._hall.kept.club, self._client.holder):
            raise Refusal("forbidden", "Only the organiser can do that.")

    async def _order(self, order: wire.Order) -> None:
        command, by = order.command, None
        # An organiser who plays gives his side's word like anyone else.
        if isinstance(command, ByPlayers) and (not self._me.organiser or command.type == "report"):
            by = self._player()
        else:
            await self._must_organise()
        with refusing():
            await orders.carry_out(self._halls, self._hall, command, by, order.once, self._address)

    async def _pick(self, player: int) -> None:
        hall, holder = self._hall, self._holder()
        with refusing():
            name = hall.evening.player(player).name
        if hall.phones.get(player) == holder:
            return
        if player in hall.phones:
            raise Refusal("conflict", f"{name} is on another phone. The organiser can free the name.")
        if self._me.player is not None:
            raise Refusal("conflict", f"This phone is {hall.evening.name(self._me.player)}'s.")
        await hall.set_phones({**hall.phones, player: holder})

    async def _release(self, player: int) -> None:
        hall = self._hall
        if player != self._me.player or self._me.organiser:
            await self._must_organise()
        elif _has_played(hall.evening, player):
            # Or one phone could confirm its own score, or see a second hand, under another name.
            raise Refusal(
                "forbidden", "This phone has been in play, so ask the organiser to change its name."
            )
        if player not in hall.phones:
            return
        # The seats go first, so that no failure leaves the old phone with a hand to look at.
        await screens.free(hall, self._halls.parlor, player)
        await hall.set_phones({each: holder for each, holder in hall.phones.items() if each != player})

    async def _share(self) -> Answer:
        await self._must_organise()
        key = secrets.token_urlsafe(16)
        await self._halls.appoint(self._hall.kept.club, digest(key), self._address)
        link = f"{self._client.link}#key={key}"
        return {"key": key, "link": link, "qr": await self._halls.parlor.services.qr(link)}

    async def _revoke(self) -> None:
        await self._must_organise()
        await self._hall.store.dismiss_all_but(self._hall.kept.club, self._holder())
        for follower in self._hall.followers:
            if follower.organiser and follower.client.holder != self._client.holder:
                follower.organiser = False
                self._hall.introduce(follower)


def _has_played(evening: Evening, player: int) -> bool:
    return any(event.by == player for event in evening.log) or any(
        sheet.room and player in four
        for round in evening.rounds
        for four, sheet in zip(round.seating.tables, round.sheets, strict=True)
    )


class PhoneConnection(Connection):
    _MESSAGE = wire.REQUEST

    def __init__(self, channel: Channel, code: str, halls: Halls, client: Client, address: str) -> None:
        super().__init__(channel, code, halls.parlor, client, address)
        self._halls = halls

    @asynccontextmanager
    async def _visit(self) -> AsyncIterator[Attendee]:
        yield Phone(
            self._halls, await self._halls.find(self._code, self._address), self._client, self._address
        )
