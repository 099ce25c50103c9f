"""Three servers on one PostgreSQL behind nginx, under load, while things go wrong. All on loopback.

    python -m benchmarks.cluster

Each seat's socket goes to the next server in turn, so every table is at all three. Each table makes a move
a second. It exits 1 if an acknowledged move is lost or doubled, or a table is slow to go on after a kill.
"""

import argparse
import asyncio
import json
import random
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psycopg
import uvloop
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from benchmarks.table_load import POSITION, Server, household
from tests.hosts.server.postgres import Postgres, free_port

PATIENCE = 2
"""A client that hears nothing for so long connects again."""
_NGINX = """
daemon off; master_process off; pid {folder}/pid; error_log {folder}/log crit;
events {{ worker_connections 20000; }}
http {{
    access_log off;
    upstream bowers {{ {servers} }}
    server {{
        listen 127.0.0.1:{port};
        location / {{
            proxy_pass http://bowers;
            proxy_http_version 1.1;
            proxy_set_header Host $http_host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection "upgrade";
        }}
    }}
}}
"""


@contextmanager
def nginx(folder: Path, servers: list[Server]) -> Iterator[str]:
    port, upstream = free_port(), " ".join(f"server {each.host} max_fails=0;" for each in servers)
    (folder / "nginx.conf").write_text(_NGINX.format(folder=folder, port=port, servers=upstream))
    with subprocess.Popen(["nginx", "-c", folder / "nginx.conf", "-e", folder / "log"]) as process:
        try:
            yield f"127.0.0.1:{port}"
        finally:
            process.terminate()


class Table:
    def __init__(self, server: Server, proxy: str, rng: random.Random) -> None:
        self.tokens, self.rng = [secrets.token_hex(32) for _ in range(4)], rng
        self.code = server.create(self.tokens[0], "euchre")
        self.address = f"ws://{proxy}/api/tables/{self.code}/socket"
        self.acknowledged: list[tuple[int, str]] = []
        self.moved_at = [time.monotonic()]
        self.refusals = 0

    def socket(self):
        where = household(self.code)
        return connect(self.address, proxy=None, open_timeout=1, close_timeout=0, additional_headers=where)

    async def start(self) -> None:
        for seat in (1, 2, 3, 0):
            sit = {"type": "sit", "seat": seat, "name": f"Player {seat}", "entropy": "0" * 16}
            messages = [
                {"type": "hello", "token": self.tokens[seat]},
                sit,
                *[{"type": "start"}] * (seat == 0),
            ]
            async with self.socket() as socket:
                for message in messages:
                    await socket.send(json.dumps(message))
                    while (answer := json.loads(await socket.recv()))["type"] not in ("ok", "error"):
                        pass
                    assert answer["type"] == "ok", answer

    async def play(self, token: str) -> None:
        while True:
            with suppress(OSError, TimeoutError, WebSocketException):
                async with self.socket() as socket:
                    await socket.send(json.dumps({"type": "hello", "token": token, "brief": True}))
                    await self._attend(socket)
            await asyncio.sleep(self.rng.uniform(0.05, 0.15))

    async def _attend(self, socket) -> None:
        is_pinged = False
        while True:
            try:
                text = await asyncio.wait_for(socket.recv(decode=False), PATIENCE / 2)
            except TimeoutError:
                if is_pinged:
                    raise
                is_pinged = True
                await socket.send('{"type":"ping"}')
                continue
            is_pinged = False
            if (position := POSITION.search(text)) and (legal := json.loads(position[3])):
                await asyncio.sleep(max(0, self.moved_at[-1] + 1 - time.monotonic()))
                move = self.rng.choice(legal)
                await socket.send(
                    json.dumps({"type": "move", "id": move, "version": int(position[1]), "moves": [move]})
                )
            elif text.startswith(b'{"type":"ok"') and (answer := json.loads(text))["id"]:
                self.acknowledged.append((answer["version"], answer["id"]))
                self.moved_at.append(time.monotonic())
            elif text.startswith(b'{"type":"error"') and json.loads(text)["error"] != "stale":
                self.refusals += 1
                return


async def longest_pause(
    tables: list[Table], trouble: Callable[[], Awaitable[None]], settling: float
) -> float:
    """Between two moves of any one table, less the usual second."""
    began = time.monotonic()
    await trouble()
    await asyncio.sleep(settling)
    pauses = [
        later - earlier
        for table in tables
        for earlier, later in zip(table.moved_at, [*table.moved_at[1:], time.monotonic()], strict=True)
        if later > began
    ]
    return round(max(0, max(pauses) - 1), 1)


async def measure(count: int, postgres: Postgres, servers: list[Server], proxy: str) -> dict:
    tables = [Table(servers[number % 3], proxy, random.Random(number)) for number in range(count)]
    for table in tables:
        await table.start()
    for table in tables:
        table.moved_at = [time.monotonic() + table.rng.random()]
    playing = [asyncio.create_task(table.play(token)) for table in tables for token in table.tokens]
    await asyncio.sleep(5)

    async def nothing() -> None:
        pass

    async def kill() -> None:
        servers[0].kill()
        await asyncio.sleep(6)
        await asyncio.to_thread(servers[0].start)

    async def freeze() -> None:
        servers[1].process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(10)
        servers[1].process.send_signal(signal.SIGCONT)

    async def crash_the_database_for_ten_seconds() -> None:
        await asyncio.to_thread(postgres.crash)
        await asyncio.sleep(10)
        await asyncio.to_thread(postgres.start)

    async def restart_each_in_turn() -> None:
        for server in servers:
            server.process.terminate()
            await asyncio.to_thread(server.process.wait)
            await asyncio.to_thread(server.start)

    troubles = nothing, kill, freeze, crash_the_database_for_ten_seconds, restart_each_in_turn
    pauses = {each.__name__: await longest_pause(tables, each, 6) for each in troubles}
    for task in playing:
        assert task.cancel(), task.exception()
    with psycopg.connect(postgres.url()) as database:
        stored = {
            (code, version): moves
            for code, version, moves in database.execute("SELECT code, version, moves FROM steps")
        }
        (gaps,) = database.execute(_GAPS).fetchone()
    promised = [((table.code, version), move) for table in tables for version, move in table.acknowledged]
    return {
        "tables": count,
        "longest_pause_seconds": pauses,
        "moves_acknowledged": len(promised),
        "moves_lost": sum(stored.get(key) != json.dumps([move]) for key, move in promised),
        "moves_doubled": len(promised) - len({key for key, _ in promised}),
        "tables_whose_steps_are_not_one_for_each_version": gaps,
        "refusals": sum(table.refusals for table in tables),
    }


_GAPS = (
    "SELECT count(*) FROM tables t WHERE version - 1 != (SELECT count(*) FROM steps s WHERE s.code = t.code)"
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tables", type=int, default=100)
    count = parser.parse_args().tables
    with ExitStack() as stack:
        folder, postgres = (
            Path(stack.enter_context(tempfile.TemporaryDirectory())),
            stack.enter_context(Postgres(durable=True)),
        )
        servers = [stack.enter_context(Server(folder, postgres.url(), free_port())) for _ in range(3)]
        proxy = stack.enter_context(nginx(folder, servers))
        time.sleep(0.5)
        result = uvloop.run(asyncio.wait_for(measure(count, postgres, servers, proxy), 400))
    print(json.dumps(result, indent=2))
    faults = [
        result[key] for key in result if key.startswith(("moves_lost", "moves_doubled", "tables_whose"))
    ]
    sys.exit(any(faults) or result["longest_pause_seconds"]["kill"] > 5)


if __name__ == "__main__":
    main()
