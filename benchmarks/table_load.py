"""Load on a real server over loopback: how fast moves are acknowledged, and whether kill -9 loses any.

    python benchmarks/table_load.py latency    500 tables of four, a move a second at each, for a minute
    python benchmarks/table_load.py echo       the same, and then again against a bare echo, for the ratio
    python benchmarks/table_load.py kill       the same load, with the server killed 20 times

Each exits 1 if it misses its target.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import re
import resource
import secrets
import sqlite3
import subprocess
import sys
import tempfile
import time
import urllib.request
import zlib
from collections.abc import Callable, Coroutine
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil
import uvloop
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

POSITION = re.compile(rb'"version":(\d+).*?"turn":(\d+).*?"legal":(\[.*?\])')


class Position(NamedTuple):
    version: int
    turn: int
    legal: list[str]


class Server:
    def __init__(self, folder: Path, database: str | None = None, port: int = 0) -> None:
        self.folder, self.database, self.port = folder, database, port

    def __enter__(self) -> "Server":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def arguments(self) -> list[str]:
        main = "from bowers.hosts.cli.main import main; main()"
        store = ["--database", self.database] if self.database else ["--data", str(self.folder)]
        return ["-c", main, "serve", "--no-open", "--port", str(self.port), *store]

    def start(self) -> None:
        self.process = psutil.Popen([sys.executable, *self.arguments()], stdout=subprocess.PIPE, text=True)
        self.host = re.search(r"127\.0\.0\.1:\d+", self.process.stdout.readline())[0]

    def kill(self) -> None:
        if self.process.poll() is None:
            self.process.kill()
            self.process.communicate()

    def request(self, path: str, token: str, body: bytes | None = None) -> bytes:
        request = urllib.request.Request(
            f"http://{self.host}/api/{path}", body, {"Authorization": f"Bearer {token}", **household(token)}
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return response.read()

    def create(self, token: str, game: str, deals: int = 100, **settings) -> str:
        # A target out of reach keeps every table busy to the end.
        settings |= {"game": game, "players": 4, "options": {"target": 0, "deals": deals}}
        return json.loads(self.request("tables", token, json.dumps(settings).encode()))["code"]


class Echo(Server):
    def arguments(self) -> list[str]:
        return [
            str(Path(__file__).with_name("echo_server.py")),
            str(self.folder),
            *filter(None, [self.database]),
        ]


def household(table: str) -> dict[str, str]:
    """An address for each table, as a proxy would give it. One address gets only a share of the server."""
    mark = zlib.crc32(table.encode())
    return {"X-Forwarded-For": f"10.0.{mark >> 24}.{mark & 255}"}


def milliseconds(seconds: list[float], share: float) -> float:
    """The time within which this share of them fall."""
    return round(1000 * sorted(seconds)[int(share * (len(seconds) - 1))], 1)


def percentiles(waits: list[float]) -> dict[str, float]:
    shares = {"median_ms": 0.5, "p99_ms": 0.99, "worst_ms": 1}
    return {name: milliseconds(waits, share) for name, share in shares.items()}


class Seat:
    """Reads everything it is sent, but parses little of it, to leave the server its CPU."""

    def __init__(self) -> None:
        self.token = secrets.token_hex(32)

    async def connect(self, address: str) -> None:
        self.socket = await connect(
            address,
            proxy=None,
            ping_interval=None,
            open_timeout=60,
            compression=None,
            additional_headers=household(address),
        )
        self.answers: asyncio.Queue = asyncio.Queue()
        self.latest = b""
        self.moved = asyncio.Event()
        self.reader = asyncio.create_task(self._read())
        await self.ask(type="hello", token=self.token)

    async def _read(self) -> None:
        try:
            while True:
                text = await self.socket.recv(decode=False)
                if text.startswith(b'{"type":"position"'):
                    self.latest = text
                    self.moved.set()
                elif text.startswith((b'{"type":"ok"', b'{"type":"error"')):
                    self.answers.put_nowait(json.loads(text))
        except ConnectionClosed as closed:
            self.answers.put_nowait(closed)

    async def ask(self, **message) -> dict:
        await self.socket.send(json.dumps(message))
        answer = await self.answers.get()
        if isinstance(answer, Exception):
            raise answer
        assert answer["type"] == "ok", answer
        return answer

    async def position(self, version: int) -> Position:
        while not (found := POSITION.search(self.latest)) or int(found[1]) < version:
            self.moved.clear()
            await self.moved.wait()
        return Position(int(found[1]), int(found[2]), json.loads(found[3]))


class Table:
    def __init__(self, server: Server, game: str, rng: random.Random) -> None:
        self.server, self.rng = server, rng
        self.seats = [Seat() for _ in range(4)]
        self.code = server.create(self.seats[0].token, game)
        self.acknowledged: dict[int, str] = {}
        self.version = 0
        self.in_flight = False

    async def connect(self) -> None:
        for seat in self.seats:
            await seat.connect(f"ws://{self.server.host}/api/tables/{self.code}/socket")
        if not self.version:
            for number, seat in enumerate(self.seats):
                await seat.ask(type="sit", name=f"Player {number}", entropy=secrets.token_hex(16))
            await self.seats[0].ask(type="start")
        position = await self.seats[0].position(0)
        self.went_back = position.version < self.version
        self.version, self.turn = position.version, position.turn
        self.in_flight = False

    async def play(self, seconds: float, waits: list[float]) -> None:
        start = time.perf_counter() + self.rng.random()
        for beat in range(round(seconds)):
            seat = self.seats[self.turn]
            move = self.rng.choice((await seat.position(self.version)).legal)
            await asyncio.sleep(start + beat - time.perf_counter())
            self.in_flight = True
            self.version = (await seat.ask(type="move", version=self.version, moves=[move]))["version"]
            # From when the move was due, so that a stall counts against every move it holds up.
            waits.append(time.perf_counter() - (start + beat))
            self.in_flight = False
            self.acknowledged[self.version] = move
            self.turn = (await seat.position(self.version)).turn


async def connect_all(tables: list[Table]) -> None:
    for first in range(0, len(tables), 100):
        await asyncio.gather(*(table.connect() for table in tables[first : first + 100]))


async def latency(server: Server, tables: list[Table], seconds: int) -> tuple[dict, bool]:
    await connect_all(tables)
    gc.disable()  # this process's pauses are not the server's
    waits: list[float] = []
    cpu, began, peak = sum(server.process.cpu_times()[:2]), time.perf_counter(), 0
    playing = asyncio.gather(*(table.play(seconds, waits) for table in tables))
    while not playing.done():
        await asyncio.wait([playing], timeout=0.5)
        peak = max(peak, server.process.memory_info().rss)
    await playing
    cpu, elapsed = sum(server.process.cpu_times()[:2]) - cpu, time.perf_counter() - began
    result = {
        "moves": len(waits),
        **percentiles(waits),
        "server_peak_mb": round(peak / 1e6),
        "server_cpu_ms_a_move": round(1000 * cpu / len(waits), 2),
        "server_cores": round(cpu / elapsed, 2),
    }
    return result, result["p99_ms"] <= 100 and result["server_peak_mb"] < 500


async def kill(server: Server, tables: list[Table], kills: int, rng: random.Random) -> tuple[dict, bool]:
    await connect_all(tables)
    in_flight = went_back = 0
    for _ in range(kills):
        playing = [asyncio.create_task(table.play(10, [])) for table in tables]
        await asyncio.sleep(rng.uniform(1, 3))
        server.kill()
        in_flight += sum(table.in_flight for table in tables)
        # Answers already on their way count as acknowledged.
        await asyncio.gather(*(seat.reader for table in tables for seat in table.seats))
        await asyncio.sleep(0.05)
        for task in playing:
            task.cancel()
        for outcome in await asyncio.gather(*playing, return_exceptions=True):
            assert isinstance(outcome, asyncio.CancelledError | ConnectionClosed), outcome
        server.start()
        await connect_all(tables)
        went_back += sum(table.went_back for table in tables)

    with closing(sqlite3.connect(server.folder / "bowers.sqlite3")) as database:
        (integrity,) = database.execute("PRAGMA integrity_check").fetchone()
        rows = database.execute("SELECT code, version, moves FROM steps")
        stored = {(code, version): json.loads(moves) for code, version, moves in rows}
    promised = {
        (table.code, version): [move] for table in tables for version, move in table.acknowledged.items()
    }
    result = {
        "kills": kills,
        "moves_acknowledged": len(promised),
        "moves_in_flight_at_a_kill": in_flight,
        "moves_lost": sum(stored.get(key) != moves for key, moves in promised.items()),
        "tables_that_went_back": went_back,
        "integrity": integrity,
    }
    return result, not result["moves_lost"] and not went_back and integrity == "ok"


async def measure(arguments: argparse.Namespace, server: Server) -> tuple[dict, bool]:
    rng = random.Random(1)
    tables = [Table(server, arguments.game, rng) for _ in range(arguments.tables)]
    async with asyncio.timeout(120 + arguments.seconds + 30 * arguments.kills):
        if arguments.what != "kill":
            result, met = await latency(server, tables, arguments.seconds)
        else:
            result, met = await kill(server, tables, arguments.kills, rng)
    if arguments.what == "echo" and not isinstance(server, Echo):
        server.kill()
        with Echo(server.folder, server.database) as echo:
            bare, _ = await measure(arguments, echo)
        ratio = round(result["server_cpu_ms_a_move"] / bare["server_cpu_ms_a_move"], 2)
        result |= {"echo": bare, "cpu_ratio": ratio}
    return {"tables": len(tables), **result}, met


def run(
    measuring: Callable[[Server], Coroutine[None, None, tuple[dict, bool]]], database: str | None = None
) -> None:
    """Measure a fresh server, print the figures, and exit with whether the target was met."""
    machine = {"cores": os.cpu_count(), "load_before": round(os.getloadavg()[0], 2)}
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), database) as server:
        result, met = uvloop.run(measuring(server))
        machine["load_after"] = round(os.getloadavg()[0], 2)
    print(json.dumps({**result, **machine, "target_met": met}, indent=2))
    sys.exit(0 if met else 1)


def allow_files(count: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["latency", "echo", "kill"])
    parser.add_argument("--database", help="the URL of a PostgreSQL database, except with kill")
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--game", default="euchre", choices=["euchre", "call-ace", "five-hundred"])
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--kills", type=int, default=20)
    arguments = parser.parse_args()
    allow_files(8 * arguments.tables + 200)
    run(partial(measure, arguments), arguments.database)


if __name__ == "__main__":
    main()
