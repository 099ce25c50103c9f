"""What each message does to a table. Everything here runs under the table's lock."""

import time
from contextlib import suppress
from typing import assert_never

from bowers.app.protocol import messages
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Answer
from bowers.app.rooms import catalogue, chat, counted_games, lobby, seat_requests, seating, updates
from bowers.app.rooms.allowance import size_of
from bowers.app.rooms.caller import Caller
from bowers.app.rooms.client import REPLACED, Client, encode
from bowers.app.rooms.registry import RoomRegistry
from bowers.app.rooms.rematch import rematch
from bowers.app.rooms.room import Room
from bowers.core.state import State
from bowers.core.words import listing
from bowers.tricks import claiming


class RoomHandler:
    """One client at one table."""

    def __init__(self, rooms: RoomRegistry, room: Room, client: Client, address: str) -> None:
        self._rooms = rooms
        self._room = room
        self.lock = room.lock
        self._client = client
        self._caller = Caller(room, client)
        self._address = client.address = address

    async def connect(self, hello: messages.Hello) -> None:
        room, client, settings = self._room, self._client, self._room.settings
        client.brief, client.shown = hello.brief, 0 if hello.paced else None
        await room.must_be_visible_to(client.person)
        await self._must_be_welcome()
        if hello.key is not None:
            settings = seating.with_seat_transferred(settings, self._caller.person(), hello.key)
        turn = room.state.turn if room.state else None
        seat = client.seat = settings.seat_of(client.person, turn if hello.seat is None else hello.seat)
        if hello.seat is not None and hello.seat != seat:
            raise Refusal("forbidden", "That seat is not yours.")
        awaited = client.person == settings.host or settings.pending_seat(client.person) is not None
        if (
            seat is None
            and not awaited
            and sum(c.seat is None for c in room.clients) >= room.limits.spectators
        ):
            raise Refusal("full", f"This table already has {room.limits.spectators} spectators.")
        if settings is not room.settings:
            await room.update_settings(settings)
        if client.person == settings.host and room.state is None and not settings.host_came:
            with suppress(Refusal):
                await room.update_settings(settings.replace(host_came=True))
        missed = None if seat is None else updates.missed(room, seat)
        if seat is not None:
            with suppress(Refusal):  # a full disk should not keep a player from seeing the game
                await room.store.list_game(room.code, self._caller.person())
                if settings.seats[seat].stand_in and not settings.seats[seat].resting:
                    await seating.resume(self._caller)

        # The newest socket is the one in use: the oldest is most likely from before a phone slept.
        same_person = [other for other in room.clients if client.is_same_person(other)]
        if len(same_person) >= room.limits.sockets_per_token:
            same_person[0].drop(REPLACED)
            room.clients.remove(same_person[0])
        if not room.clients:
            room.host_seen = time.time()
        room.clients.append(client)
        room.autoplay.plan()
        room.send_table()
        client.send(encode({"type": "chat", "history": True, "lines": list(room.chat)}))
        room.send_position([client], "hello")
        room.tell_if_unseated(client)
        for notice in (*room.autoplay.standing_notices(), *filter(None, [missed])):
            client.send(encode(notice))
        room.services.note_activity(room.code, room.settings)

    async def _must_be_welcome(self) -> None:
        person, settings = self._client.person, self._room.settings
        if (unseated := settings.why_unseated(person)) and unseated.why == "banned":
            raise updates.refusal(unseated)
        is_outsider = person and person not in settings.people
        if (
            person
            and is_outsider
            and await self._room.services.directory.has_blocked([settings.host], [person])
        ):
            raise Refusal("forbidden", "This table is not open to you.")

    def disconnect(self) -> None:
        if self._client in self._room.clients:
            self._room.clients.remove(self._client)
            if self._client.person == self._room.settings.host:
                self._room.host_seen = time.time()
            self._room.refresh()

    async def handle(self, message: messages.Message) -> Answer:
        caller = self._caller
        counted_games.must_allow(caller, message)
        match message:
            case messages.Play():
                self._must_be_in_turn(message.version)
                return await self._play(message.moves, claimed=False)
            case messages.Shown():
                self._shown(message.version)
            case messages.Claim():
                return await self._claim(message.version)
            case messages.Undo():
                return await self._undo(message.version)
            case messages.Hello():
                raise Refusal("conflict", "This socket has already said hello.")
            case messages.Sit():
                return await seating.take_seat(caller, message)
            case messages.Admit():
                await seat_requests.answer(caller, message.seat, message.type == "admit")
            case messages.Look():
                seating.look(caller, message.seat)
            case messages.Arrange():
                caller.must_be_host()
                caller.must_be_waiting()
                await self._room.update_settings(lobby.arranged(self._room.settings, message.order))
            case messages.Remove():
                await seating.remove(caller, message.who)
            case messages.Talk():
                agreed = self._room.settings.with_seat_changed(caller.seat(), talks=message.freely)
                await self._room.update_settings(agreed)
            case messages.Readmit():
                await seating.readmit(caller, message.name)
            case messages.Leave():
                await seating.leave(caller, message.seat)
            case messages.StandIn():
                await seating.stand_in(caller, message.seat)
            case messages.Configure():
                await self._configure(message)
            case messages.Chat():
                await self._chat(message)
            case messages.Bare(type="start"):
                await self._start()
            case messages.Bare(type="resume"):
                await seating.resume(caller)
            case messages.Bare(type="transfer"):
                return await seating.transfer(caller)
            case messages.Bare(type="rematch"):
                return await rematch(caller, self._rooms, self._address)
            case messages.Bare():
                pass
            case _:
                assert_never(message)
        return {}

    def _must_be_current(self, version: int, seat: int) -> None:
        if version == self._room.version:
            return
        since = [step for step in self._room.steps if step.version > version and step.seat == seat]
        if since and since[0].agent in ("stand_in", "clock"):
            who = "Your stand-in" if since[0].agent == "stand_in" else "Your time ran out, and a bot"
            played = [move for step in since if step.agent in ("stand_in", "clock") for move in step.moves]
            reason = f"{who} moved first: {', '.join(played)}. That is what counts."
            raise Refusal("stale", reason, played=played)
        raise Refusal("stale", "The game has moved on since you sent that.")

    def _must_be_in_turn(self, version: int) -> State:
        seat = self._caller.seat()
        self._must_be_current(version, seat)
        state = self._room.in_play()
        if state.turn != seat:
            raise Refusal("conflict", "It is not your turn.")
        return state

    async def _configure(self, message: messages.Configure) -> None:
        catalogue.check_clock(message.clock, self._room.limits)
        self._caller.must_be_host()
        changes = message.model_dump(include={"pace", "clock", "hints"}, exclude_none=True)
        new = self._room.settings.replace(**changes)
        if message.rules is not None:
            self._caller.must_be_waiting()
            new = lobby.with_rules(new, message.rules, self._room.services.bots)
        if message.bots is not None:
            self._caller.must_be_waiting()
            levels = catalogue.levels(message.bots, len(new.seats), self._room.services.bots)
            for number, level in enumerate(levels):
                new = new.with_seat_changed(number, bot=level)
        await self._room.update_settings(new)
        state = self._room.state
        own_move = state is not None and state.turn == self._client.seat and new.has_company
        if message.clock == 0 and self._room.autoplay.clock_state and not own_move:
            self._room.autoplay.stop_timing()

    async def _start(self) -> None:
        self._caller.must_be_host()
        self._caller.must_be_waiting()
        if awaited := [seat.expected for seat in self._room.settings.seats if seat.kept_for]:
            seats = "that seat" if len(awaited) == 1 else "those seats"
            raise Refusal("conflict", f"Wait for {listing(awaited)} to sit down, or free {seats}.")
        await self._room.start()

    async def _play(self, moves: list[str], claimed: bool) -> Answer:
        room, seat = self._room, self._caller.seat()
        await room.play(seat, "claim" if claimed else "player", moves)
        room.autoplay.attend(seat)
        return {"version": room.version}

    async def _claim(self, version: int) -> Answer:
        state = self._must_be_in_turn(version)
        if moves := claiming.play_out(state):
            return await self._play(list(moves), claimed=True)
        reason = claiming.why_no_claim(state.view(state.turn))
        raise Refusal("illegal", reason or "From what you can see, the rest are not certainly yours.")

    async def _undo(self, version: int) -> Answer:
        room, seat = self._room, self._caller.seat()
        room.in_play()
        if room.settings.has_company:
            raise Refusal("forbidden", "Moves can be taken back only when you play alone against bots.")
        self._must_be_current(version, seat)
        point = room.undo_point(seat)
        if point is None:
            raise Refusal("conflict", "You have no move to take back.")
        await room.undo(seat, point)
        room.autoplay.attend(seat)
        return {"version": room.version}

    def _shown(self, version: int) -> None:
        self._client.shown = min(version, self._room.version)
        self._room.replan()

    async def _chat(self, message: messages.Chat) -> None:
        room, client = self._room, self._client
        line = chat.line_for(room, client, self._caller.person(), message)
        lines = (*room.chat, line)[-room.limits.chat_lines :]
        room.services.allowance.spend(self._address, size_of(line))
        await room.update_chat(lines)
        if client.seat is None and client.name != line["name"]:
            client.name = line["name"]
            room.send_table()
