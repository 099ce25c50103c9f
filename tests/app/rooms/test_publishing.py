"""How a table's changes reach its clients."""

import asyncio
import gc
import json

from bowers.app.protocol.limits import DEFAULT_LIMITS
from bowers.app.protocol.messages import NewTable
from bowers.app.rooms import catalogue
from bowers.app.rooms.client import TRY_LATER, Client, Disconnected
from bowers.app.rooms.room import Room
from bowers.app.rooms.services import Services, StoredRoom
from bowers.bots.book import BookBot
from tests.app.rooms.test_alone import Book, Memory

CODE = "222222"


class Shared(Memory):
    """A store that two servers read."""

    async def load(self, code, after=0):
        stored = self[code]
        steps = tuple(step for step in stored.steps if step.version > after)
        return stored._replace(steps=steps, revision=stored.version)


def table_of_four(store):
    """A copy of it, and all that seat 0 is sent there."""
    if CODE not in store:
        plan = catalogue.settings_for(NewTable(game="euchre", options={"deals": 3}), Book()).replace(
            secret="s"
        )
        for seat, name in enumerate(("Ann", "Ben", "Cy", "Di")):
            plan = plan.with_player_seated(name, name, "", seat)
        store[CODE] = StoredRoom(plan)
    room, client, heard = Room(CODE, store[CODE], Services(store, Book())), Client("", True), []

    async def hear(text):
        heard.append(json.loads(text))

    client.person, client.seat = "Ann", 0
    client.deliver_by(hear)
    room.clients.append(client)
    return room, heard


async def move(room):
    turn = room.state.turn
    await room.play(turn, "player", [BookBot(1).choose(room.state.view(turn))])


def test_a_server_that_hears_late_of_the_start_still_shows_it_and_each_move():
    async def both():
        (first, at_first), (second, at_second) = table_of_four(store := Shared()), table_of_four(store)
        await first.start()
        for _ in range(2):
            await move(first)
        await second.catch_up()
        return at_first, at_second

    at_first, at_second = asyncio.run(both())
    assert [each.get("cause") for each in at_first] == [None, "start", "move", "move"]
    assert at_second == at_first


def test_moves_leave_nothing_for_the_garbage_collector():
    async def garbage():
        room, _ = table_of_four(Shared())
        await room.start()
        gc.collect()
        while not room.state.over:
            await move(room)
        return gc.collect()

    gc.disable()
    try:
        assert asyncio.run(garbage()) == 0
    finally:
        gc.enable()


class Stalling:
    def __init__(self):
        self.is_free, self.sent = asyncio.Event(), []

    async def send(self, text):
        await self.is_free.wait()
        if text == "gone":
            raise Disconnected
        self.sent.append(text)


def test_a_client_is_sent_to_at_once_or_else_in_order_when_it_reads_again():
    async def talk():
        client, channel = Client("", True), Stalling()
        client.deliver_by(channel.send)
        channel.is_free.set()
        client.send("a")
        assert channel.sent == ["a"]
        channel.is_free.clear()
        client.send("b")
        channel.is_free.set()
        for text in ("c", "gone", "d"):
            client.send(text)
        return await client.dropped, channel.sent

    assert asyncio.run(talk()) == (1000, ["a", "b", "c"])


def test_a_client_that_does_not_read_is_dropped_and_leaves_no_task_behind():
    async def talk():
        client = Client("", True, DEFAULT_LIMITS._replace(backlog=2))
        client.deliver_by(Stalling().send)
        for text in "abcd":
            client.send(text)
        client.deliver_by(None)
        await asyncio.sleep(0)
        return client.dropped.result(), len(asyncio.all_tasks())

    assert asyncio.run(talk()) == (TRY_LATER, 1)
