"""The server's bots, as the one person at each table sees them over loopback.

    python -m benchmarks.bot_load crowd     1,000 tables with three experts each: are their moves on time?
    python -m benchmarks.bot_load tells     one table with no pause: does a forced card come sooner?

Each exits 1 if it misses its target.
"""

import argparse
import asyncio
import json
import random
import secrets
import time
from contextlib import suppress
from functools import partial
from statistics import fmean, median
from typing import NamedTuple

import psutil
from websockets.asyncio.client import connect

import bowers
from benchmarks.table_load import Server, allow_files, household, milliseconds, run

ON_TIME = 1.0
"""Seconds after the table's own pause."""


class BotMove(NamedTuple):
    version: int
    seconds: float
    """Since the move before."""
    pause: float
    fallback: bool


class Person:
    """Sits in seat 0, and takes `thought` seconds on average to make a random move."""

    def __init__(self, server: Server, game: str, pace: float, thought: float, deals: int = 100) -> None:
        self.server, self.pace, self.thought = server, pace, thought
        self.token = secrets.token_hex(32)
        self.code = server.create(self.token, game, deals, preset="modern", pace=pace)
        self.moves: list[BotMove] = []
        self.acknowledgements: list[float] = []
        self.takes_hints = False
        self.waiting: tuple[float, float] | None = None
        """When the last move was made, and the pause due, while a bot is to move."""

    async def play(self, rng: random.Random) -> None:
        address = f"ws://{self.server.host}/api/tables/{self.code}/socket"
        async with connect(
            address, proxy=None, ping_interval=None, open_timeout=60, additional_headers=household(address)
        ) as socket:

            async def say(**message) -> None:
                await socket.send(json.dumps(message))

            await say(type="hello", token=self.token, brief=True)
            await say(type="sit", name="Player", seat=0, entropy=secrets.token_hex(16))
            await say(type="start")
            sent = 0.0
            async for text in socket:
                if not text.startswith('{"type":"position"'):
                    assert not text.startswith('{"type":"error"'), text
                    continue
                position = json.loads(text)
                self._note(position, sent)
                if position["view"]["over"]:
                    return
                if legal := position["view"]["legal"]:
                    await self._think(position["version"], rng)
                    move = "pass" if "pass" in legal else rng.choice(legal)
                    sent = time.perf_counter()
                    await say(type="move", version=position["version"], moves=[move])

    def _note(self, position: dict, sent: float) -> None:
        now, by, turn = time.perf_counter(), position["by"], position["view"]["turn"]
        if by and by["agent"] == "player":
            self.acknowledgements.append(now - sent)
            now = sent
        elif by and self.waiting:
            since, pause = self.waiting
            self.moves.append(BotMove(position["version"], now - since, pause, bool(position["fallback"])))
        beats = 3 if position["closing"] else 1 / 3 if by and by["seat"] == turn else 1
        self.waiting = (now, beats * self.pace) if turn else None

    async def _think(self, version: int, rng: random.Random) -> None:
        await asyncio.sleep(self.thought * rng.uniform(0.5, 1.5))
        if self.takes_hints:
            question = json.dumps({"version": version}).encode()
            await asyncio.to_thread(self.server.request, f"tables/{self.code}/hint", self.token, question)


async def warm_up(server: Server, game: str, rng: random.Random) -> Person:
    """Play deals until the kernels are loaded. It gives the last player, whose game can be reviewed."""
    while True:
        await (person := Person(server, game, pace=0, thought=0, deals=1)).play(rng)
        if not any(move.fallback for move in person.moves):
            return person
        await asyncio.sleep(2)


def memory(server: Server) -> int:
    total = 0
    for process in (server.process, *server.process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


async def crowd(server: Server, arguments: argparse.Namespace, rng: random.Random) -> tuple[dict, bool]:
    # A review and a player who asks for hints keep both of the coach's processes in memory.
    first = await warm_up(server, arguments.game, rng)
    server.request(f"tables/{first.code}/review", first.token, b"")
    people = [Person(server, arguments.game, pace=0.9, thought=2) for _ in range(arguments.tables)]
    people[0].takes_hints = True
    efforts, peak, playing = [], 0, []
    for person in people:
        playing.append(asyncio.create_task(person.play(rng)))
        await asyncio.sleep(10 / len(people))
    cpu, began = sum(server.process.cpu_times()[:2]), time.perf_counter()
    while time.perf_counter() - began < arguments.seconds:
        ended, _ = await asyncio.wait(playing, timeout=1)
        assert not ended, ended.pop().exception()
        efforts.append(json.loads(await asyncio.to_thread(server.request, "health", first.token))["effort"])
        peak = max(peak, memory(server))
    cpu, now = sum(server.process.cpu_times()[:2]) - cpu, time.perf_counter()
    moves = [move for person in people for move in person.moves]
    late = [move.seconds - move.pause for move in moves]
    # A move that is overdue and has not come is late too.
    late += [over for each in people if each.waiting and (over := now - sum(each.waiting)) > ON_TIME]
    on_time = fmean(seconds <= ON_TIME for seconds in late)
    acknowledgements = [each for person in people for each in person.acknowledgements]
    result = {
        "tables": len(people),
        "bots_moves": len(moves),
        "on_time": round(on_time, 4),
        "median_ms_late": round(milliseconds(late, 0.5)),
        "p99_ms_late": round(milliseconds(late, 0.99)),
        "p99_ms_to_acknowledge": round(milliseconds(acknowledgements, 0.99)),
        "mean_effort": round(fmean(efforts), 2),
        "made_by_instinct": round(fmean(move.fallback for move in moves), 3),
        "peak_mb_with_workers": round(peak / 1e6),
        "server_cores": round(cpu / (now - began), 2),
    }
    for task in playing:
        task.cancel()
    return result, on_time >= 0.99 and peak < 1e9


async def tells(server: Server, arguments: argparse.Namespace, rng: random.Random) -> tuple[dict, bool]:
    await warm_up(server, arguments.game, rng)
    await (person := Person(server, arguments.game, pace=0, thought=0, deals=arguments.deals)).play(rng)
    record = server.request(f"tables/{person.code}/record", person.token)
    states = list(bowers.loads(record.decode()).positions())
    forced, chosen = [], []
    for move in person.moves:
        view = (before := states[move.version - 2]).view(before.turn)
        if view.kind == "play" and view.table.trick and len(view.hand) > 1:  # only these may be either
            (forced if len(view.legal) == 1 else chosen).append(move.seconds)
    sooner = fmean((a < b) + (a == b) / 2 for a in forced for b in chosen)
    # Of the Mann-Whitney statistic, if the two kinds take the same time.
    error = 1.96 * ((len(forced) + len(chosen) + 1) / (12 * len(forced) * len(chosen))) ** 0.5
    result = {
        "forced": len(forced),
        "chosen": len(chosen),
        "median_ms_forced": round(1000 * median(forced), 1),
        "median_ms_chosen": round(1000 * median(chosen), 1),
        "forced_is_sooner": round(sooner, 3),
        "chance_allows": [round(0.5 - error, 3), round(0.5 + error, 3)],
    }
    return result, abs(sooner - 0.5) <= error


async def measure(arguments: argparse.Namespace, server: Server) -> tuple[dict, bool]:
    async with asyncio.timeout(600 + arguments.seconds + 30 * arguments.deals):
        return await (crowd if arguments.what == "crowd" else tells)(server, arguments, random.Random(1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["crowd", "tells"])
    parser.add_argument("--game", default="five-hundred", choices=["euchre", "call-ace", "five-hundred"])
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--deals", type=int, default=30)
    arguments = parser.parse_args()
    allow_files(2 * arguments.tables + 200)
    run(partial(measure, arguments))


if __name__ == "__main__":
    main()
