"""Rooms with nothing of the server's: a dictionary for a store, and queues for a socket."""

import asyncio
import json
import subprocess
import sys

import pytest

import bowers
from bowers.app.protocol.limits import DEFAULT_LIMITS
from bowers.app.protocol.messages import NewTable
from bowers.app.rooms import catalogue
from bowers.app.rooms.client import Client, Disconnected
from bowers.app.rooms.connection import Connection
from bowers.app.rooms.registry import RoomRegistry
from bowers.app.rooms.services import BotMove, Services, StoredRoom
from bowers.app.rooms.settings import hash_secret
from bowers.bots.book import BookBot
from tests.support import ROOT

TOKEN = "7" * 64


class Memory(dict):
    async def add(self, code, settings):
        return self.setdefault(code, StoredRoom(settings)).settings is settings

    async def has(self, code):
        return code in self

    async def load(self, code):
        return self.get(code)

    async def save(self, code, revision, old, new, progress):
        saved = self[code]._replace(settings=new)
        if progress:
            kept = [step for step in saved.steps if step.version < (progress.undone or progress.version)]
            steps = (*kept, progress.step) if progress.step else tuple(kept)
            saved = StoredRoom(new, progress.opening or saved.opening, progress.version, steps, saved.chat)
        self[code] = saved._replace(ending=progress.ending) if progress else saved

    async def save_chat(self, code, revision, lines):
        self[code] = self[code]._replace(chat=lines)

    async def list_game(self, code, holder):
        pass

    def mark_damaged(self, code, error):
        raise error


class Book:
    levels, default = ("book",), "book"

    async def decide(self, code, level, view, public, seed, exact):
        return BotMove(str(BookBot(seed).choose(view)))


class Player:
    """A channel with a player at its other end, who makes the first legal move and goes after so many."""

    def __init__(self, *opening, moves):
        self.moves, self.positions, self.said = moves, [], asyncio.Queue()
        for message in ({"type": "hello", "token": TOKEN}, *opening):
            self.said.put_nowait(message)

    async def receive(self):
        if message := await self.said.get():
            return json.dumps(message)
        raise Disconnected

    async def send(self, text):
        message = json.loads(text)
        assert message["type"] not in ("error", "notice"), message
        if message["type"] == "position":
            self.positions.append(message)
            legal = message["view"]["legal"]
            if message["view"]["over"] or (legal and not self.moves):
                self.said.put_nowait(None)
            elif legal:
                self.moves -= 1
                self.said.put_nowait({"type": "move", "version": message["version"], "moves": legal[:1]})

    async def close(self, code):
        pass

    async def attend(self, rooms, code):
        await asyncio.wait_for(
            Connection(self, code, rooms, Client("", True, DEFAULT_LIMITS), "").serve(), 60
        )
        return self.positions


async def play_in_two_sittings():
    services = Services(Memory(), Book())
    first, second = RoomRegistry(services, max_tables=1), RoomRegistry(services, max_tables=1)
    plan = catalogue.settings_for(NewTable(game="euchre", options={"deals": 2}, pace=0), services.bots)
    code = await first.open(plan, hash_secret(TOKEN), "")
    sit = {"type": "sit", "name": "Ann", "entropy": "0" * 16}
    before = await Player(sit, {"type": "start"}, moves=1).attend(first, code)
    after = await Player(moves=100).attend(second, code)
    assert not before[-1]["view"]["over"]
    assert after[0]["view"] == before[-1]["view"]
    async with second.visit(code, "") as room:
        assert (await room.verify())["fair"]
        return bowers.loads(await room.public_record()), after[-1]["view"]


BARE = """
import asyncio, sys, threading
sys.modules.update(dict.fromkeys(["fastapi", "numba", "sqlite3", "starlette", "uvicorn", "bowers.hosts"]))
threading.Thread.start = None
from tests.app.rooms.test_alone import play_in_two_sittings
record, view = asyncio.run(play_in_two_sittings())
assert record.over and list(record.scores) == view["scores"]
"""


@pytest.mark.subprocess
def test_a_game_is_played_and_resumed_without_threads_sql_numba_or_the_server():
    done = subprocess.run([sys.executable, "-c", BARE], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
