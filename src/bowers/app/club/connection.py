"""One connection to an evening: who it is, and what its messages do."""

import re
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import assert_never

from bowers.app.club import execute, online_tables
from bowers.app.club.evening_session import EveningSession, Subscriber
from bowers.app.club.pad_and_chart import as_refusals
from bowers.app.club.registry import EveningRegistry
from bowers.app.protocol import club as wire
from bowers.app.protocol.messages import TOKEN_PATTERN, Hello
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Answer
from bowers.app.rooms.client import REPLACED, Client
from bowers.app.rooms.connection import Channel, Connection, MessageHandler
from bowers.app.rooms.settings import hash_secret
from bowers.club.commands import ByPlayers
from bowers.club.evening import Evening


class EveningHandler:
    def __init__(
        self, evenings: EveningRegistry, session: EveningSession, client: Client, address: str
    ) -> None:
        self._evenings, self._rooms, self._session = evenings, evenings.rooms, session
        self._client, self._address = client, address
        self._me = Subscriber(client)
        self.lock = session.lock

    async def connect(self, hello: Hello) -> None:
        async with self._session.exclusive():
            await self._connect(hello)

    async def _connect(self, hello: Hello) -> None:
        session, client, services = self._session, self._client, self._rooms.services
        session.must_exist()
        if hello.key is not None:
            # An organiser's id is the hash of his first token, whose device he may since have removed.
            is_token = re.fullmatch(TOKEN_PATTERN, hello.key)
            if is_token or not await session.store.organises(session.stored.club, hash_secret(hello.key)):
                raise Refusal("forbidden", "That organiser's link has been withdrawn, or is not whole.")
            await self._evenings.appoint(session.stored.club, self._person(), self._address)
        self._me.organiser = await session.store.organises(session.stored.club, client.person)
        same_person = [each for each in session.subscribers if client.is_same_person(each.client)]
        if len(same_person) >= services.limits.sockets_per_token:
            same_person[0].client.drop(REPLACED)
            session.subscribers.remove(same_person[0])
        known = self._me.organiser or session.player_of(client.person)
        if len(session.subscribers) >= services.limits.sockets_per_evening and not known:
            raise Refusal("full", "This evening has all the phones it can take.")
        await self._evenings.collect(session)
        session.welcome(self._me)

    def disconnect(self) -> None:
        if self._me in self._session.subscribers:
            self._session.subscribers.remove(self._me)

    async def handle(self, message: wire.Request) -> Answer:
        if message.type == "ping":
            self._session.must_exist()
            return {}
        async with self._session.exclusive():
            return await self._handle(message)

    async def _handle(self, message: wire.Request) -> Answer:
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
                with as_refusals():
                    code = await online_tables.enter(
                        session, self._rooms, message.round, self._player(), self._address
                    )
                return {"code": code}
            case wire.OnScreen():
                await self._must_organise()
                with as_refusals():
                    await online_tables.stop(session, self._rooms, message.round)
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

    def _person(self) -> str:
        if self._client.person is None:
            raise Refusal("no_token", "Say hello with a token to do that.")
        return self._client.person

    def _player(self) -> int:
        if self._me.player is None:
            raise Refusal("forbidden", "Pick your name first.")
        return self._me.player

    async def _must_organise(self) -> None:
        # Asked anew each time: the right may have been withdrawn at another of the club's evenings.
        await self._evenings.must_organise(self._session.stored.club, self._client.person)

    async def _order(self, order: wire.Order) -> None:
        command, by = order.command, None
        # An organiser who plays gives his side's word like anyone else.
        if isinstance(command, ByPlayers) and (not self._me.organiser or command.type == "report"):
            by = self._player()
        else:
            await self._must_organise()
        with as_refusals():
            await execute.execute(self._evenings, self._session, command, by, order.once, self._address)

    async def _pick(self, player: int) -> None:
        session, person = self._session, self._person()
        with as_refusals():
            name = session.evening.player(player).name
        if session.devices.get(player) == person:
            return
        if player in session.devices:
            raise Refusal("conflict", f"{name} is on another phone. The organiser can free the name.")
        if self._me.player is not None:
            raise Refusal("conflict", f"This phone is {session.evening.name(self._me.player)}'s.")
        await session.set_devices({**session.devices, player: person})

    async def _release(self, player: int) -> None:
        session = self._session
        if player != self._me.player or self._me.organiser:
            await self._must_organise()
        elif _has_played(session.evening, player):
            # Or one phone could confirm its own score, or see a second hand, under another name.
            raise Refusal(
                "forbidden", "This phone has been in play, so ask the organiser to change its name."
            )
        if player not in session.devices:
            return
        # The seats go first, so that no failure leaves the old phone with a hand to look at.
        await online_tables.free(session, self._rooms, player)
        await session.set_devices({each: held for each, held in session.devices.items() if each != player})

    async def _share(self) -> Answer:
        await self._must_organise()
        key = secrets.token_urlsafe(16)
        await self._evenings.appoint(self._session.stored.club, hash_secret(key), self._address)
        link = f"{self._client.link}#key={key}"
        return {"key": key, "link": link, "qr": await self._rooms.services.qr(link)}

    async def _revoke(self) -> None:
        await self._must_organise()
        await self._session.store.dismiss_all_but(self._session.stored.club, self._person())
        for subscriber in self._session.subscribers:
            if subscriber.organiser and subscriber.client.person != self._client.person:
                subscriber.organiser = False
                self._session.introduce(subscriber)


def _has_played(evening: Evening, player: int) -> bool:
    return any(event.by == player for event in evening.log) or any(
        sheet.room and player in four
        for round in evening.rounds
        for four, sheet in zip(round.seating.tables, round.sheets, strict=True)
    )


class EveningConnection(Connection):
    _MESSAGE = wire.REQUEST
    _PLACE = "evenings"

    def __init__(
        self, channel: Channel, code: str, evenings: EveningRegistry, client: Client, address: str
    ) -> None:
        super().__init__(channel, code, evenings.rooms, client, address)
        self._evenings = evenings

    @asynccontextmanager
    async def _visit(self) -> AsyncIterator[MessageHandler]:
        session = await self._evenings.find(self._code, self._address)
        yield EveningHandler(self._evenings, session, self._client, self._address)
