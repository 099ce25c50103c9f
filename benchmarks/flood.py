"""How long a player waits for a move and for a new table, while a visitor asks all that he can.

    python -m benchmarks.flood [FLOOD ...]

Each flood lasts a few seconds, on loopback, against a new server with the stated limits.
"""

import asyncio
import json
import multiprocessing
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from bowers.app.protocol.limits import DEFAULT_LIMITS
from tests.hosts.server.harness import UNHURRIED, Server, bearer, in_turn, new_token

SECONDS = 12
VISITOR = {"X-Forwarded-For": "192.0.2.7", **bearer(TOKEN := "7" * 64)}
ENDLESS = {"game": "euchre", "bots": "book", "pace": 0, "options": {"target": 0, "deals": 1000}}


async def requests(http, count, method, path, **body):
    async def ask():
        while True:
            await http.request(method, path, **body)

    await asyncio.gather(*(ask() for _ in range(count)))


async def at_tables(http, count, *messages, again=()):
    """Opens tables, says `messages` at each, and then goes on saying `again`."""

    async def sit():
        code = (await http.post("/api/tables", json=ENDLESS)).json()["code"]
        address = f"ws://{http.base_url.netloc.decode()}/api/tables/{code}/socket"
        with suppress(WebSocketException, TimeoutError):
            async with connect(address, proxy=None, additional_headers=VISITOR, compression=None) as socket:
                for message in ({"type": "hello", "token": TOKEN, "brief": True}, *messages):
                    await socket.send(json.dumps(message))
                while True:
                    for message in again:
                        await socket.send(json.dumps(message))
                    await socket.recv(decode=False)

    await asyncio.gather(*(sit() for _ in range(count)))


FLOODS = {
    "none": lambda http, _: asyncio.sleep(SECONDS),
    "charts": lambda http, _: requests(http, 6, "POST", "/api/chart", json={"players": 200, "rounds": None}),
    "records": lambda http, game: requests(http, 50, "GET", f"/api/tables/{game}/verify"),
    "qr": lambda http, _: requests(http, 50, "POST", "/api/my-play/keys"),
    "requests": lambda http, _: requests(http, 50, "GET", "/api/openapi.json"),
    "bots": lambda http, _: at_tables(http, 300, {"type": "start"}),
    "messages": lambda http, _: at_tables(http, 300, again=[{"type": "configure", "pace": 1}]),
}


def flood(name: str, url: str, game: str) -> None:
    async def run():
        async with httpx.AsyncClient(base_url=url, headers=VISITOR, trust_env=False, timeout=None) as http:
            await asyncio.wait_for(FLOODS[name](http, game), SECONDS)

    with suppress(TimeoutError):
        asyncio.run(run())


def long_game(folder: Path) -> str:
    """The code of a finished game of 100 deals."""
    with Server(folder, limits=UNHURRIED) as server:
        code = server.create(token := new_token(), options={"target": 0, "deals": 100})
        host = server.join(code, token, brief=True)
        host.do("start")
        host.until(lambda: host.table["status"] == "over")
    return code


def timed(waits: list[float], work, *arguments):
    began = time.perf_counter()
    result = work(*arguments)
    waits.append(1000 * (time.perf_counter() - began))
    return result


def measure(name: str, folder: Path, game: str) -> str:
    moves, starts = [], []
    with Server(folder, limits=DEFAULT_LIMITS) as server:
        visitor = multiprocessing.get_context("spawn").Process(target=flood, args=(name, server.url, game))
        visitor.start()
        began, process = time.monotonic(), psutil.Process(server.process.pid)
        process.cpu_percent()
        while time.monotonic() < began + SECONDS:
            people = server.seat_people(2, start=False, game="ecarte")
            timed(starts, people[0].do, "start")
            people[1].catch_up()
            for _ in range(5):
                if player := in_turn(people):
                    timed(moves, player.move, player.view["legal"][0])
                time.sleep(0.1)
        used = f"{process.cpu_percent() / 100:.2f} | {process.memory_info().rss / 1e6:.0f} MB"
        visitor.kill()
    waits = " | ".join(f"{wait:.0f} ms" for wait in (statistics.median(moves), max(moves), max(starts)))
    return f"| {name} | {waits} | {used} |"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        game = long_game(Path(folder))
        print("| flood | a move, median | worst | a start, worst | cores | memory |")
        for name in sys.argv[1:] or FLOODS:
            print(measure(name, Path(folder), game), flush=True)


if __name__ == "__main__":
    main()
