"""One phone at an evening: who it is, and what its messages do."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import assert_never

from bowers.app.club import online_tables, orders
from bowers.app.club.evening_session import EveningSession, Follower
from bowers.app.club.registry import EveningRegistry
from bowers.app.club.tools import refusing
from bowers.app.protocol import club as wire
from bowers.app.protocol.messages import Hello
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Answer
from bowers.app.rooms.client import REPLACED, Client
from bowers.app.rooms.connection import Attendee, Channel, Connection
from bowers.app.rooms.settings import digest
from bowers.club.commands import ByPlayers
from bowers.club.evening import Evening


class EveningAttendee:
    def __init__(
        self, evening_registry: EveningRegistry, session: EveningSession, client: Client, address: str
    ) -> None:
        self._evening_registry, self._session, self._client, self._address = (
            evening_registry,
            session,
            client,
            address,
        )
        self._me = Follower(client)
        self.lock = session.lock

    async def arrive(self, hello: Hello) -> None:
        session, client, services = self._session, self._client, self._evening_registry.room_registry.services
        session.must_exist()
        client.holder = digest(hello.token) if hello.token else None
        if hello.key is not None:
            if not await session.store.organises(session.stored.club, digest(hello.key)):
                raise Refusal("forbidden", "That organiser's link has been withdrawn, or is not whole.")
            await self._evening_registry.appoint(session.stored.club, self._holder(), self._address)
        self._me.organiser = await session.store.organises(session.stored.club, client.holder)
        twins = [each for each in session.followers if client.holder and each.client.holder == client.holder]
        if len(twins) >= services.limits.sockets_per_token:
            twins[0].client.drop(REPLACED)
            session.followers.remove(twins[0])
        known = self._me.organiser or session.player_of(client.holder)
        if len(session.followers) >= services.limits.phones and not known:
            raise Refusal("full", "This evening has all the phones it can take.")
        await self._evening_registry.collect(session)
        session.welcome(self._me)

    def depart(self) -> None:
        if self._me in self._session.followers:
            self._session.followers.remove(self._me)

    async def obey(self, message: wire.Request) -> Answer:
        session = self._session
        session.must_exist()
        match message:
            case wire.Order():
                await self._order(message)
            case wire.PickName(type="pick"):
                await self._pick(message.player)
            case wire.PickName():
                await self._release(message.player)
            case wire.OnScreen(type="enter"):
                with refusing():
                    code = await online_tables.enter(
                        session,
                        self._evening_registry.room_registry,
                        message.round,
                        self._player(),
                        self._address,
                    )
                return {"code": code}
            case wire.OnScreen():
                await self._must_organise()
                with refusing():
                    await online_tables.stop(session, self._evening_registry.room_registry, message.round)
            case wire.CountFor():
                await self._must_organise()
                await session.set_season(message.season or "")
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
        if not await self._session.store.organises(self._session.stored.club, self._client.holder):
            raise Refusal("forbidden", "Only the organiser can do that.")

    async def _order(self, order: wire.Order) -> None:
        command, by = order.command, None
        # An organiser who plays gives his side's word like anyone else.
        if isinstance(command, ByPlayers) and (not self._me.organiser or command.type == "report"):
            by = self._player()
        else:
            await self._must_organise()
        with refusing():
            await orders.carry_out(
                self._evening_registry, self._session, command, by, order.once, self._address
            )

    async def _pick(self, player: int) -> None:
        session, holder = self._session, self._holder()
        with refusing():
            name = session.evening.player(player).name
        if session.phones.get(player) == holder:
            return
        if player in session.phones:
            raise Refusal("conflict", f"{name} is on another phone. The organiser can free the name.")
        if self._me.player is not None:
            raise Refusal("conflict", f"This phone is {session.evening.name(self._me.player)}'s.")
        await session.set_phones({**session.phones, player: holder})

    async def _release(self, player: int) -> None:
        session = self._session
        if player != self._me.player or self._me.organiser:
            await self._must_organise()
        elif _has_played(session.evening, player):
            # Or one phone could confirm its own score, or see a second hand, under another name.
            raise Refusal(
                "forbidden", "This phone has been in play, so ask the organiser to change its name."
            )
        if player not in session.phones:
            return
        # The seats go first, so that no failure leaves the old phone with a hand to look at.
        await online_tables.free(session, self._evening_registry.room_registry, player)
        await session.set_phones({each: holder for each, holder in session.phones.items() if each != player})

    async def _share(self) -> Answer:
        await self._must_organise()
        key = secrets.token_urlsafe(16)
        await self._evening_registry.appoint(self._session.stored.club, digest(key), self._address)
        link = f"{self._client.link}#key={key}"
        return {"key": key, "link": link, "qr": await self._evening_registry.room_registry.services.qr(link)}

    async def _revoke(self) -> None:
        await self._must_organise()
        await self._session.store.dismiss_all_but(self._session.stored.club, self._holder())
        for follower in self._session.followers:
            if follower.organiser and follower.client.holder != self._client.holder:
                follower.organiser = False
                self._session.introduce(follower)


def _has_played(evening: Evening, player: int) -> bool:
    return any(event.by == player for event in evening.log) or any(
        sheet.room and player in four
        for round in evening.rounds
        for four, sheet in zip(round.seating.tables, round.sheets, strict=True)
    )


class EveningConnection(Connection):
    _MESSAGE = wire.REQUEST

    def __init__(
        self, channel: Channel, code: str, evening_registry: EveningRegistry, client: Client, address: str
    ) -> None:
        super().__init__(channel, code, evening_registry.room_registry, client, address)
        self._evening_registry = evening_registry

    @asynccontextmanager
    async def _visit(self) -> AsyncIterator[Attendee]:
        yield EveningAttendee(
            self._evening_registry,
            await self._evening_registry.find(self._code, self._address),
            self._client,
            self._address,
        )
