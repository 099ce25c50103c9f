"""What each message does to a table, and who may send it. Everything here runs under the table's lock."""

import secrets
import time
from contextlib import suppress
from typing import Any, assert_never

from bowers.server import catalogue, limits, qr
from bowers.server.arrangement import Seat, digest
from bowers.server.client import REPLACED, Client, encode
from bowers.server.messages import Bare, Chat, Configure, Hello, Leave, Message, Play, Sit, StandIn, Undo
from bowers.server.parlor import Parlor
from bowers.server.refusal import Refusal
from bowers.server.table import Table

Answer = dict[str, Any] | None


class Visitor:
    """One client at one table."""

    def __init__(self, parlor: Parlor, table: Table, client: Client, address: str) -> None:
        self._parlor = parlor
        self._table = table
        self._client = client
        self._address = address

    async def arrive(self, hello: Hello) -> None:
        table, client = self._table, self._client
        client.holder = digest(hello.token) if hello.token else None
        if hello.key is not None:
            await self._claim(hello.key)
        seat = client.seat = table.arrangement.seat_of(client.holder)
        if hello.seat is not None and hello.seat != seat:
            raise Refusal("forbidden", "That seat is not yours.")
        watching = sum(other.seat is None for other in table.clients)
        if seat is None and watching >= limits.SPECTATORS and client.holder != table.arrangement.host:
            raise Refusal("full", f"This table already has {limits.SPECTATORS} spectators.")
        if seat is not None:
            with suppress(Refusal):  # a full disk should not keep a player from seeing the game
                await table.store.enlist(table.code, self._holder())
                if table.arrangement.seats[seat].stand_in:
                    await self._resume()

        # The newest socket is the one in use: the oldest is most likely from before a phone slept.
        twins = [other for other in table.clients if client.holder and other.holder == client.holder]
        if len(twins) >= limits.SOCKETS_PER_TOKEN:
            twins[0].drop(REPLACED)
            table.clients.remove(twins[0])
        table.clients.append(client)
        table.autoplay.plan()
        table.send_table()
        client.send(encode({"type": "chat", "history": True, "lines": table.chat}))
        table.send_position([client], "hello")

    def depart(self) -> None:
        if self._client in self._table.clients:
            self._table.clients.remove(self._client)
            self._table.autoplay.plan()
            self._table.send_table()

    async def obey(self, message: Message) -> Answer:
        match message:
            case Play():
                return await self._play(message)
            case Hello():
                raise Refusal("conflict", "This socket has already said hello.")
            case Sit():
                return await self._sit(message)
            case Leave():
                await self._leave(message)
            case Configure():
                await self._configure(message)
            case Undo():
                return await self._undo(message)
            case StandIn():
                await self._stand_in(message.seat)
            case Chat():
                await self._chat(message)
            case Bare(type="start"):
                self._must_be_host()
                self._must_be_waiting()
                await self._table.start()
            case Bare(type="resume"):
                await self._resume()
            case Bare(type="transfer"):
                return await self._transfer()
            case Bare(type="rematch"):
                return await self._rematch()
            case Bare():
                pass
            case _:
                assert_never(message)
        return None

    # Who may

    def _holder(self) -> str:
        if self._client.holder is None:
            raise Refusal("no_token", "Say hello with a token to do that.")
        return self._client.holder

    def _seat(self) -> int:
        if self._client.seat is None:
            raise Refusal("forbidden", "You have no seat at this table.")
        return self._client.seat

    def _must_be_host(self) -> None:
        if not self._table.is_host(self._client):
            raise Refusal("forbidden", "Only the host can do that.")

    def _must_be_waiting(self) -> None:
        if self._table.status != "waiting":
            raise Refusal("conflict", "The game has already started.")

    def _must_be_current(self, version: int, seat: int) -> None:
        if version == self._table.version:
            return
        since = [step for step in self._table.steps if step.version > version and step.seat == seat]
        if since and since[0].agent != "player":
            who = "Your stand-in" if since[0].agent == "stand_in" else "Your time ran out, and a bot"
            played = [move for step in since if step.agent != "player" for move in step.moves]
            reason = f"{who} moved first: {', '.join(played)}. That is what counts."
            raise Refusal("stale", reason, played=played)
        raise Refusal("stale", "The game has moved on since you sent that.")

    # Seats

    async def _sit(self, sit: Sit) -> Answer:
        holder = self._holder()
        self._must_be_waiting()
        await self._table.rearrange(self._table.arrangement.seated(holder, sit.name, sit.entropy, sit.seat))
        return {"seat": self._client.seat}

    async def _leave(self, leave: Leave) -> None:
        table = self._table
        seat = self._seat() if leave.seat is None else leave.seat
        if seat != self._client.seat:
            self._must_be_host()
            self._must_be_waiting()
        if table.status == "waiting":
            await table.rearrange(table.arrangement.with_seat(seat, table.arrangement.seat(seat).vacated()))
        elif table.status == "playing":
            await table.rearrange(table.arrangement.with_stand_in(seat, True))

    async def _stand_in(self, number: int) -> None:
        table = self._table
        own = self._seat()
        turn = table.in_play().turn
        seat = table.arrangement.seat(number)
        if seat.holder is None:
            raise Refusal("conflict", "A bot already plays that seat.")
        dawdling = turn == number and time.monotonic() - table.waiting_since >= limits.PATIENCE_SECONDS
        if number != own and table.is_present(seat.holder) and not (dawdling or seat.stand_in):
            raise Refusal("conflict", f"{seat.name} is here, and has not kept the table waiting a minute.")
        await table.rearrange(table.arrangement.with_stand_in(number, True))

    async def _resume(self) -> None:
        seat = self._seat()
        self._table.autoplay.attend(seat)
        await self._table.rearrange(self._table.arrangement.with_stand_in(seat, False))

    async def _transfer(self) -> Answer:
        table, number, key = self._table, self._seat(), secrets.token_urlsafe(16)
        lapses = time.time() + limits.TRANSFER_SECONDS
        seat = table.arrangement.seats[number].but(key=digest(key), key_lapses=lapses)
        await table.rearrange(table.arrangement.with_seat(number, seat))
        link = f"{self._client.link}#key={key}"
        return {"key": key, "link": link, "qr": await qr.data_uri(link), "seconds": limits.TRANSFER_SECONDS}

    async def _claim(self, key: str) -> None:
        holder, old = self._holder(), self._table.arrangement
        held = old.seat_of(holder)
        number = next(
            (
                n
                for n, seat in enumerate(old.seats)
                if seat.key == digest(key) and time.time() < seat.key_lapses
            ),
            None,
        )
        if number is None and held is None:
            raise Refusal(
                "forbidden", "That link has been used or has lapsed. Make another on the old device."
            )
        if number is None or number == held:
            return  # the new device is only reconnecting, or the old one opened its own link
        if held is not None:
            raise Refusal("conflict", "This device already has a seat at the table.")
        seat = old.seats[number]
        new = old.with_seat(number, seat.but(holder=holder, key=None, key_lapses=0.0))
        await self._table.rearrange(new.but(host=holder) if old.host == seat.holder else new)

    # The game

    async def _configure(self, wish: Configure) -> None:
        self._must_be_host()
        changes = wish.model_dump(include={"pace", "clock", "hints"}, exclude_none=True)
        new = self._table.arrangement.but(**changes)
        if wish.bots is not None:
            self._must_be_waiting()
            levels = catalogue.levels(wish.bots, len(new.seats))
            new = new.but(seats=tuple(s.but(bot=level) for s, level in zip(new.seats, levels, strict=True)))
        await self._table.rearrange(new)

    async def _play(self, play: Play) -> Answer:
        table, seat = self._table, self._seat()
        self._must_be_current(play.version, seat)
        if table.in_play().turn != seat:
            raise Refusal("conflict", "It is not your turn.")
        table.autoplay.attend(seat)
        await table.play(seat, "player", play.moves)
        return {"version": table.version}

    async def _undo(self, undo: Undo) -> Answer:
        table, seat = self._table, self._seat()
        table.in_play()
        if len(table.arrangement.holders) > 1:
            raise Refusal("forbidden", "Moves can be taken back only when you play alone against bots.")
        self._must_be_current(undo.version, seat)
        point = table.undo_point(seat)
        if point is None:
            raise Refusal("conflict", "You have no move to take back.")
        table.autoplay.attend(seat)
        await table.undo(seat, point)
        return {"version": table.version}

    async def _chat(self, chat: Chat) -> None:
        table, seat = self._table, self._client.seat
        self._holder()
        if not self._client.chat.take():
            raise Refusal("too_fast", "You are chatting too fast. Wait a moment.")
        name = (chat.name or "A spectator") if seat is None else table.arrangement.seats[seat].name
        line = {"seat": seat, "name": name, "text": chat.text, "at": round(time.time(), 1)}
        lines = (*table.chat, line)[-limits.CHAT_KEPT :]
        await table.store.save_chat(table.code, lines)
        table.chat = lines
        table.broadcast({"type": "chat", "history": False, "lines": [line]})

    async def _rematch(self) -> Answer:
        table, old = self._table, self._table.arrangement
        self._seat()
        if table.status != "over":
            raise Refusal("conflict", "Finish this game first.")
        if old.rematch is None or not await table.store.has(old.rematch):
            seats = tuple(Seat(bot=seat.bot, expected=seat.name or None) for seat in old.seats)
            plan = old.but(seats=seats, rematch=None, origin=None)
            code = await self._parlor.open(plan, self._holder(), self._address)
            await table.rearrange(old.but(rematch=code))
        return {"code": table.arrangement.rematch}
