"""200 phones on one evening, against a real server over loopback: how soon each hears of a change.

    python benchmarks/club_load.py

An evening is played at about a hundred times its real speed. In each round every table marks eight deals on
its pad, reports its score and confirms it; then the organiser corrects a score and calls the next round. A
wait runs from when a command was due until one phone has the update that it causes, and is counted for every
phone that is owed one. Exits 1 if more than 1% of the waits are over 200 ms.
"""

import argparse
import asyncio
import gc
import json
import random
import secrets
import time
from collections import defaultdict
from functools import partial

from table_load import Server, percentiles, run
from websockets.asyncio.client import connect

DEALS = 8
TARGET_MS = 200


class Phone:
    """Notes when each message came, and leaves reading them until afterwards, to spare the CPU."""

    def __init__(self, token: str | None = None) -> None:
        self.token = token or secrets.token_hex(32)
        self.heard: list[tuple[float, bytes]] = []
        self.answers: asyncio.Queue[dict] = asyncio.Queue()

    async def connect(self, address: str) -> None:
        self.socket = await connect(address, proxy=None, ping_interval=None, compression=None, max_queue=None)
        self.reader = asyncio.create_task(self._read())
        await self.ask(type="hello", token=self.token)

    async def _read(self) -> None:
        while True:
            text = await self.socket.recv(decode=False)
            if text.startswith((b'{"type":"ok"', b'{"type":"error"')):
                self.answers.put_nowait(json.loads(text))
            else:
                self.heard.append((time.perf_counter(), text))

    async def ask(self, **message: object) -> None:
        await self.socket.send(json.dumps(message))
        answer = await self.answers.get()
        assert answer["type"] == "ok", answer

    async def order(self, due: float, **command: object) -> None:
        await asyncio.sleep(due - time.perf_counter())
        await self.ask(type="order", once=secrets.token_hex(8), command=command)


Fact = tuple[object, ...]


def facts(text: bytes) -> list[Fact]:
    """What a message tells a phone."""
    update = json.loads(text)
    if update["type"] == "evening":
        return [("round called", len(update["evening"]["called"]))]
    if update["type"] == "sheets":
        found: list[Fact] = []
        for sheet in update["sheets"]:
            place = sheet["round"], sheet["table"]
            found += [("pad", *place, len(sheet["lines"])), *[("report", *place)] * any(sheet["claims"])]
        return found
    rounds = enumerate(update.get("scores", []), 1)
    return [("standings", r, t, *s) for r, scores in rounds for t, s in enumerate(scores, 1) if s]


class Evening:
    def __init__(self, server: Server, size: int, rounds: int) -> None:
        self.organiser, self.phones = Phone(), [Phone() for _ in range(size)]
        self.rng = random.Random(1)
        self.owed: list[tuple[float, Fact, list[Phone]]] = []
        body = {"game": "euchre", "rounds": rounds, "names": [f"Player number {n}" for n in range(size)]}
        made = json.loads(server.request("evenings", self.organiser.token, json.dumps(body).encode()))
        self.address = f"ws://{server.host}/api/evenings/{made['code']}/socket"

    async def arrive(self) -> None:
        await self.organiser.connect(self.address)
        for player, phone in enumerate(self.phones, 1):
            await phone.connect(self.address)
            await phone.ask(type="pick", player=player)
        self.plan = json.loads(self.organiser.heard[0][1])["evening"]["plan"]

    async def play_round(self, round: int, seconds: float) -> None:
        due = time.perf_counter() + 0.5
        self.owed.append((due, ("round called", round), self.phones))
        await self.organiser.order(due, type="call", round=round)
        places = [
            {"round": round, "table": table, "four": four}
            for table, four in enumerate(self.plan[round - 1]["tables"], 1)
        ]
        await asyncio.gather(*(self.play_table(place, due + 0.5, seconds) for place in places))
        due = time.perf_counter() + 0.5
        self.owed.append((due, ("standings", round, 1, 6, 10), self.phones))
        await self.organiser.order(
            due, type="correct", **places[0], score={"points": [6, 10]}, was={"points": [10, 6]}
        )

    async def play_table(self, place: dict, start: float, seconds: float) -> None:
        four, where = [self.phones[player - 1] for player in place["four"]], (place["round"], place["table"])
        step = seconds / (DEALS + 2)
        *deals, report, confirm = (start + step * (n + self.rng.random()) for n in range(DEALS + 2))
        for deal, due in enumerate(deals, 1):
            self.owed.append((due, ("pad", *where, deal), four))
            entry = {"maker": deal % 4, "contract": "With partner", "tricks": 3}
            await four[0].order(due, type="mark", **place, deal=deal, entry=entry)
        self.owed += [
            (report, ("report", *where), four),
            (confirm, ("standings", *where, 10, 6), self.phones),
        ]
        for phone, due in ((four[0], report), (four[1], confirm)):
            await phone.order(due, type="report", **place, score={"points": [10, 6]})

    def waits(self) -> dict[str, list[float]]:
        """By kind of update. One that never came is an error."""
        read: dict[bytes, list[Fact]] = {}
        learnt: dict[Phone, dict[Fact, float]] = {}
        for phone in self.phones:
            learnt[phone] = {}
            for at, text in reversed(phone.heard):
                learnt[phone] |= dict.fromkeys(read.get(text) or read.setdefault(text, facts(text)), at)
        waits = defaultdict(list)
        for due, fact, phones in self.owed:
            waits[str(fact[0])] += [learnt[phone][fact] - due for phone in phones]
        return waits


async def measure(arguments: argparse.Namespace, server: Server) -> tuple[dict, bool]:
    evening = Evening(server, arguments.phones, arguments.rounds)
    async with asyncio.timeout(120 + 2 * arguments.rounds * arguments.seconds):
        await evening.arrive()
        gc.disable()  # this process's pauses are not the server's
        cpu, began = sum(server.process.cpu_times()[:2]), time.perf_counter()
        for number in range(1, arguments.rounds + 1):
            await evening.play_round(number, arguments.seconds)
        await asyncio.sleep(2)
    cores = (sum(server.process.cpu_times()[:2]) - cpu) / (time.perf_counter() - began)
    for phone in (evening.organiser, *evening.phones):
        phone.reader.cancel()
    waits = evening.waits()
    waits = {"all": [wait for some in waits.values() for wait in some], **waits}
    result = {
        "phones": arguments.phones,
        **{kind: {"updates": len(some), **percentiles(some)} for kind, some in waits.items()},
        "server_cores": round(cores, 2),
        "server_mb": server.process.memory_info().rss // 10**6,
    }
    return result, result["all"]["p99_ms"] <= TARGET_MS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--phones", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=12, help="for a round")
    arguments = parser.parse_args()
    run(partial(measure, arguments))


if __name__ == "__main__":
    main()
