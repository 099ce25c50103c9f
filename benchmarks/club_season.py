"""A club's page after many evenings, from a real server over loopback.

    python benchmarks/club_season.py [--evenings 100]

Each evening has 24 of the club's 60 members and seven rounds, and a season has ten evenings. The page is
timed when the server has just started, again unchanged, and after a score is corrected in the latest evening.
"""

import argparse
import asyncio
import json
import secrets
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random

from table_load import Server
from websockets.sync.client import connect

from bowers.app.club.repository import StoredEvening
from bowers.app.protocol.limits import DEFAULT_LIMITS
from bowers.app.rooms.settings import hash_secret
from bowers.club.changes import apply, begin
from bowers.club.commands import CallRound, Correct
from bowers.club.evening import Evening, Player, Score, Settings
from bowers.hosts.server.storage.club import SqlEvenings
from bowers.hosts.server.storage.database import Database, backend_for
from bowers.hosts.server.work.workers import Workers

CLUB, TOKEN = "CLUB22", secrets.token_hex(32)
MEMBERS = [secrets.token_hex(6) for _ in range(60)]


def played(drawn: Evening, week: int) -> Evening:
    rng = Random(week)
    evening = replace(drawn, began=week, players=tuple(map(Player, rng.sample(MEMBERS, 24))))
    for round in range(1, 8):
        evening = apply(evening, CallRound(round), id=f"call {round}", at=0)
        for table, four in enumerate(evening.seatings[-1].tables, 1):
            score = Score(tuple(rng.sample([10, rng.randrange(1, 10)], 2)))
            evening = apply(evening, Correct(round, table, four, score), id=f"{round} {table}", at=0)
    return evening


async def fill(folder: Path, evenings: int) -> StoredEvening:
    database, drawn = Database(backend_for(folder)), begin(Settings(), MEMBERS[:24])
    for week in range(evenings):
        stored = StoredEvening(f"E{week:05}", CLUB, str(week // 10), played(drawn, week))
        await SqlEvenings(database, Workers(DEFAULT_LIMITS).evenings).add(
            stored, None if week else hash_secret(TOKEN)
        )
    database.close()
    return stored


def correct(server: Server, latest: StoredEvening) -> None:
    four, sheet = latest.evening.table(1, 1)
    scores = {"score": {"points": [10, 0]}, "was": {"points": sheet.score.points}}
    command = {"type": "correct", "round": 1, "table": 1, "four": four, **scores}
    with connect(f"ws://{server.host}/api/evenings/{latest.code}/socket", proxy=None) as socket:
        socket.send(json.dumps({"type": "hello", "token": TOKEN}))
        socket.send(json.dumps({"type": "order", "id": 1, "once": "a correction", "command": command}))
        assert next(each for each in map(json.loads, socket) if each.get("id") == 1)["type"] == "ok"


def report(server: Server, label: str, path: str = "") -> None:
    began = time.perf_counter()
    server.request(f"clubs/{CLUB}{path}", TOKEN)
    print(f"{label:22}{1000 * (time.perf_counter() - began):6.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--evenings", type=int, default=100)
    with tempfile.TemporaryDirectory() as folder:
        latest = asyncio.run(fill(Path(folder), parser.parse_args().evenings))
        with Server(Path(folder)) as server:
            report(server, "after a start")
            report(server, "unchanged")
            correct(server, latest)
            report(server, "after a correction")
            report(server, "its members", "/members")


if __name__ == "__main__":
    main()
