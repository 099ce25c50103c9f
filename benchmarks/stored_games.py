"""Whether the pages are as quick with a million stored games as with a thousand.

    python -m benchmarks.stored_games

One person has played 20 real games of euchre. The rest are copies of one of them under other codes and
people, with its first ten moves, which take 4 GB. It exits 1 if any page takes half as long again.
"""

import argparse
import json
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.hosts.server.harness import Server, bearer, new_token

_NUMBERS = "WITH RECURSIVE numbers(n) AS (SELECT :first UNION ALL SELECT n + 1 FROM numbers WHERE n < :last)"
_CODE, _PERSON = "printf('%07d', n)", "printf('%064x', n / 50)"
_COPIES = (
    f"INSERT INTO tables SELECT {_CODE}, arrangement, opening, version, standing, updated, revision"
    " FROM numbers, tables WHERE code = :code",
    f"INSERT INTO steps SELECT {_CODE}, version, seat, agent, moves, chosen"
    " FROM numbers CROSS JOIN steps WHERE code = :code AND version < 12",
    f"INSERT INTO listings SELECT {_CODE}, {_PERSON} FROM numbers",
    f"INSERT INTO mentions SELECT {_CODE}, substr({_PERSON}, -20) FROM numbers",
)


def add_copies(server: Server, code: str, first: int, last: int) -> None:
    with closing(sqlite3.connect(server.data / "bowers.sqlite3")) as database, database:
        for statement in _COPIES:
            database.execute(f"{_NUMBERS} {statement}", {"code": code, "first": first, "last": last})


def medians(server: Server, token: str, code: str) -> dict[str, float]:
    pages = {
        "My games": "mine",
        "a finished game": f"tables/{code}",
        "circles": "circles",
        "evenings": "evenings",
    }
    found = {}
    for name, path in (pages | {"You": "me", "My play": "my-play"}).items():
        taken = []
        for _ in range(100):
            began = time.perf_counter()
            server.http.get(f"/api/{path}", headers=bearer(token)).raise_for_status()
            taken.append(time.perf_counter() - began)
        found[name] = round(1000 * statistics.median(taken), 1)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=1_000_000)
    games, token = parser.parse_args().games, new_token()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        for _ in range(20):
            player = server.join(server.create(token), token)
            player.sit("Ann")
            player.do("start")
            player.play_out()
        milliseconds = {}
        for first, last in ((21, 1000), (1001, games)):
            server.kill()
            add_copies(server, player.code, first, last)
            server.start()
            milliseconds[last] = medians(server, token, player.code)
    ratios = {name: round(milliseconds[games][name] / few, 2) for name, few in milliseconds[1000].items()}
    print(json.dumps({"milliseconds": milliseconds, "ratios": ratios}, indent=2))
    sys.exit(max(ratios.values()) > 1.5)


if __name__ == "__main__":
    main()
