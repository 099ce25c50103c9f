"""Whatever is done at a table that counts, in whatever order: who is told what, and what the clock may do."""

import asyncio
import json

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from hypothesis.stateful import run_state_machine_as_test as run_machine

from bowers.app.protocol.limits import DEFAULT_LIMITS, Rate
from bowers.app.protocol.messages import NewTable
from bowers.app.rooms import catalogue
from bowers.app.rooms.client import Client, Disconnected
from bowers.app.rooms.connection import Connection
from bowers.app.rooms.registry import RoomRegistry
from bowers.app.rooms.services import Services
from bowers.app.rooms.settings import hash_secret
from tests.app.rooms.test_alone import Book, Memory

TOKENS = [str(n) * 64 for n in range(4)]
SEATS = range(2)
LIMITS = DEFAULT_LIMITS._replace(chat=Rate(1000, 1), sockets_per_token=2)


async def no_image(link):
    return ""


class Socket:
    def __init__(self, token):
        self.token, self.said, self.unread, self.open = token, asyncio.Queue(), [], True

    async def receive(self):
        if message := await self.said.get():
            return json.dumps(message)
        raise Disconnected

    async def send(self, text):
        self.unread.append(json.loads(text))

    async def close(self, code):
        self.open = False


class Table(RuleBasedStateMachine):
    """`holders` is the model: the token that ought to have each seat."""

    def __init__(self):
        super().__init__()
        self.runner = asyncio.Runner()
        self.holders, self.sockets, self.tasks = TOKENS[:2], [], []
        self.keys: dict[str, int] = {}
        self.good_keys: dict[int, str] = {}
        self.least_time: dict[int, float] = {}
        self.untimed: set[int] = set()
        self.told_of_seat: dict[Socket, int | None] = {}

    def settle(self, work=None):
        async def scene():
            if work:
                await work
            for _ in range(30):
                await asyncio.sleep(0)

        self.runner.run(scene())

    @initialize(duplicate=st.booleans())
    def deal(self, duplicate):
        self.duplicate = duplicate
        self.rooms = RoomRegistry(Services(Memory(), Book(), LIMITS, qr=no_image), max_tables=1)
        plan = catalogue.settings_for(NewTable(game="euchre", players=2, clock=500), Book())
        for seat, token in enumerate(self.holders):
            plan = plan.with_seat_changed(seat, holder=hash_secret(token), name=f"Player {seat}")
        plan = plan.replace(evening="EVENIN", duplicate="the seed" if duplicate else None)

        async def begin():
            code = await self.rooms.open(plan, "", "")
            async with self.rooms.visit(code, "") as self.room:
                await self.room.start()

        self.settle(begin())
        for token in self.holders:
            self.connect(token)

    def teardown(self):
        self.runner.close()

    @rule(token=st.sampled_from(TOKENS))
    def connect(self, token, **hello):
        self.sockets.append(socket := Socket(token))
        socket.said.put_nowait({"type": "hello", "token": token, **hello})

        async def serve():
            connection = Connection(socket, self.room.code, self.rooms, Client("", True, LIMITS), "")
            self.tasks.append(asyncio.create_task(connection.serve()))

        self.settle(serve())

    @precondition(lambda self: self.sockets)
    @rule(data=st.data())
    def hang_up(self, data):
        self.say(self.any_socket(data), None)

    @rule(seat=st.sampled_from(SEATS), spare=st.integers(0, 1), racing=st.booleans())
    def organiser_gives_a_seat(self, seat, spare, racing):
        token = [each for each in TOKENS if each not in self.holders][spare]
        old, version = self.holders[seat], self.room.version

        async def give():
            async with self.room.lock:
                for socket in self.sockets:
                    if racing and socket.token == old:
                        socket.said.put_nowait(self.a_move())
                await asyncio.sleep(0)
                plan = self.room.settings
                await self.room.update_settings(plan.with_seat_changed(seat, holder=hash_secret(token)))

        self.settle(give())
        self.hand_over(seat, token)
        assert self.room.version == version
        for socket in self.sockets:
            if socket.token == old:
                assert any("taken this device out" in each.get("message", "") for each in socket.unread)

    @precondition(lambda self: self.sockets)
    @rule(data=st.data())
    def make_a_link(self, data):
        socket = self.any_socket(data)
        if key := self.say(socket, {"type": "transfer"}).get("key"):
            seat = self.holders.index(socket.token)
            self.keys[key], self.good_keys[seat] = seat, key

    @precondition(lambda self: self.keys)
    @rule(data=st.data(), token=st.sampled_from(TOKENS))
    def open_a_link(self, data, token):
        key, seat = list(self.keys.items())[data.draw(st.integers(0, len(self.keys) - 1))]
        self.connect(token, key=key)
        if self.good_keys.get(seat) == key and token not in self.holders:
            self.hand_over(seat, token)

    @precondition(lambda self: self.sockets)
    @rule(data=st.data())
    def move(self, data):
        socket, version, turn = self.any_socket(data), self.room.version, self.room.state.turn
        self.say(socket, self.a_move())
        assert (self.room.version > version) == (turn is not None and self.holders[turn] == socket.token)

    @precondition(lambda self: self.sockets)
    @rule(data=st.data(), seconds=st.sampled_from([0, 300, 600]))
    def set_the_clock(self, data, seconds):
        socket, turn = self.any_socket(data), self.room.state.turn
        accepted = self.say(socket, {"type": "configure", "clock": seconds}).get("type") == "ok"
        anothers = turn is not None and self.holders[turn] != socket.token
        # Another's clock may be taken away, and then it does not come back for that move.
        if accepted and not seconds and anothers and self.least_time.pop(self.room.version, None):
            self.untimed.add(self.room.version)

    @precondition(lambda self: self.sockets)
    @rule(data=st.data())
    def chat(self, data):
        self.say(self.any_socket(data), {"type": "chat", "text": "Well played"})

    @invariant()
    def seats_are_their_holders_and_so_is_all_that_is_said_of_them(self):
        assert [seat.holder for seat in self.room.settings.seats] == list(map(hash_secret, self.holders))
        for socket in self.sockets:
            seat = self.holders.index(socket.token) if socket.token in self.holders else None
            if self.duplicate and seat is None:
                assert not socket.open
                assert {each["type"] for each in socket.unread} <= {"error"}
            for message in socket.unread:
                if message["type"] == "position":
                    assert message["view"]["seat"] == seat
                    assert message["closing"] is None or message["closing"]["seat"] == seat
                    self.told_of_seat[socket] = seat
            assert not socket.open or self.told_of_seat[socket] == seat
            socket.unread.clear()
        self.sockets = [socket for socket in self.sockets if socket.open]

    @invariant()
    def a_move_keeps_the_time_that_it_was_given(self):
        left, version = self.room.autoplay.seconds_left(), self.room.version
        assert left is None or version not in self.untimed
        if self.room.clients and version in self.least_time:
            assert left is not None
            assert self.least_time[version] - 60 < left <= self.least_time[version]
        if left is not None:
            self.least_time[version] = left

    def any_socket(self, data):
        return self.sockets[data.draw(st.integers(0, len(self.sockets) - 1))]

    def say(self, socket, message):
        socket.said.put_nowait(message)
        self.settle()
        return socket.unread[-1] if socket.unread else {}

    def a_move(self):
        state = self.room.state
        moves = ["pass"] if state.over else [str(state.legal[0])]
        return {"type": "move", "version": self.room.version, "moves": moves}

    def hand_over(self, seat, token):
        self.holders[seat] = token
        self.good_keys.pop(seat, None)


@pytest.mark.long
def test_the_laws_of_seats_and_clocks():
    plan = settings(derandomize=True, deadline=None, database=None, max_examples=150, stateful_step_count=25)
    run_machine(Table, settings=plan)
