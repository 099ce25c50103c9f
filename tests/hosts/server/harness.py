"""A real `bowers serve` process on loopback, and a small client for it.

with Server(tmp_path) as server:
    ann, ben = server.seat_people(2, game="ecarte")
    server.restart()  # the same port and the same games
"""

import json
import os
import re
import secrets
import shutil
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path

import httpx
from websockets.sync.client import connect

from bowers.app.protocol.limits import UNLIMITED, Limits, Rate
from bowers.hosts.server.storage.schema import SCHEMA
from bowers.hosts.server.storage.sqlite import FILE_NAME
from tests.hosts.server.postgres import shared_postgres

ON_POSTGRES = bool(os.environ.get("BOWERS_TEST_POSTGRES"))
"""Every server then has an empty PostgreSQL database, in place of its SQLite file."""
PATIENCE = 60
ENTROPY = "ab" * 16
# Tests send as fast as they can, and a coach of low priority would hardly run beside other tests.
_ANY = Rate(10**6, 10**6)
UNHURRIED = Limits(
    messages=_ANY,
    new_tables=_ANY,
    questions=_ANY,
    practice=_ANY,
    new_evenings=_ANY,
    accounts=_ANY,
    worker_niceness=1,
    loop_seconds=UNLIMITED,
    received=UNLIMITED,
    review_files=UNLIMITED,
    thread_seconds=UNLIMITED,
)

_WITH_LIMITS = """
import functools, bowers.hosts.server.run
from bowers.app.protocol.limits import Capacity, Limits, Rate
bowers.hosts.server.run.serve = functools.partial(bowers.hosts.server.run.serve, limits={!r})
"""


@cache
def _postgres_for(folder: Path) -> str:
    return shared_postgres().new_database()


def new_token() -> str:
    return secrets.token_hex(32)


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def wait_until(condition: Callable[[], object], seconds: float = PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.02)
    return result


def command(*arguments: str, prelude: str = "") -> list[str]:
    return [
        sys.executable,
        "-c",
        f"{prelude}\nfrom bowers.hosts.cli.main import main\nraise SystemExit(main())",
        *arguments,
    ]


def run_command(*arguments: str, prelude: str = "") -> subprocess.CompletedProcess:
    argv = command(*arguments, prelude=prelude)
    return subprocess.run(argv, capture_output=True, text=True, timeout=PATIENCE)


class Server:
    """`prelude` is Python to run in the process first: to add a faulty bot, say."""

    def __init__(self, folder: Path, *flags: str, limits: Limits = UNHURRIED, prelude: str = "") -> None:
        self.data = Path(folder) / "data"
        self.port = 0
        self._log = Path(folder) / "server.log"
        self._postgres = _postgres_for(self.data) if ON_POSTGRES and "--database" not in flags else None
        self._flags = (*flags, "--database", self._postgres) if self._postgres else flags
        self._prelude = prelude + _WITH_LIMITS.format(limits)
        self._sockets = ExitStack()

    def __enter__(self) -> "Server":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def log(self) -> str:
        """All that the process has printed since it last started."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def start(self, healthy: bool = True) -> None:
        flags = ["--no-open", "--data", str(self.data), "--port", str(self.port), *self._flags]
        self._log.parent.mkdir(parents=True, exist_ok=True)
        with self._log.open("wb") as log:
            argv = command("serve", *flags, prelude=self._prelude)
            self.process = subprocess.Popen(argv, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

        def announced():
            assert self.process.poll() is None, self.log
            return re.search(r"http://127\.0\.0\.1:(\d+)\s", self.log)

        try:
            self.port = int(wait_until(announced)[1])
            self.url = f"http://127.0.0.1:{self.port}"
            self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False, verify=False)
            assert self.http.get("/api/health").is_success == healthy
        except BaseException:
            self.process.kill()
            raise

    def kill(self) -> None:
        """As kill -9 does."""
        self.process.kill()
        self.process.wait()
        self.http.close()
        self.hang_up()

    def restart(self) -> None:
        self.kill()
        self.start()

    def holding(self, database: Path) -> "Server":
        """Before it starts, give it a copy of a stored database, dated today so that no table has expired."""
        self.data.mkdir()
        shutil.copy(database, self.data / FILE_NAME)
        with closing(sqlite3.connect(self.data / FILE_NAME)) as copy, copy:
            (latest,) = copy.execute("SELECT MAX(updated) FROM tables").fetchone()
            copy.execute("UPDATE tables SET updated = updated + ?", (time.time() - (latest or 0),))
        if self._postgres:
            done = run_command("copy-database", self._postgres, "--data", str(self.data))
            assert done.returncode == 0, done.stderr
        return self

    def dump(self) -> str:
        """Every row that it has stored."""
        with self.database() as database:
            return str(
                [database.execute(f"SELECT * FROM {name}").fetchall() for name in SCHEMA.metadata.tables]
            )

    @contextmanager
    def database(self) -> Iterator[sqlite3.Connection]:
        """Opened as by another program. Changes are committed at the end."""
        if self._postgres:
            import psycopg

            with psycopg.connect(self._postgres) as database:
                yield database
            return
        with closing(sqlite3.connect(self.data / FILE_NAME)) as database, database:
            yield database

    def hang_up(self) -> None:
        """Close every socket opened through `socket`."""
        self._sockets.close()

    def health(self) -> dict:
        return self.http.get("/api/health").raise_for_status().json()

    def create(self, token: str | None = None, **settings) -> str:
        """A new table's code. Unless told otherwise it is euchre, and its bots play by the book at once."""
        settings = {"game": "euchre", "bots": "book", "pace": 0, **settings}
        response = self.http.post("/api/tables", json=settings, headers=bearer(token or new_token()))
        assert response.status_code == 201, response.text
        return response.json()["code"]

    def call(self, token: str | None, method: str, path: str, body: dict | None = None):
        """What a route under /api gives, which must not refuse."""
        response = self.http.request(
            method, f"/api/{path}", json=body, headers=bearer(token) if token else {}
        )
        assert response.is_success, response.text
        return response.json() if response.content else None

    def refusal(self, token: str, method: str, path: str, body: dict | None = None) -> str:
        return self.http.request(method, f"/api/{path}", json=body, headers=bearer(token)).json()["error"]

    def found_circle(self, player: "Player") -> str:
        return self.call(player.token, "POST", f"tables/{player.code}/circle", {"title": "Sunday"})["code"]

    def socket(self, code: str, place: str = "tables", **options):
        return self.socket_at(f"/api/{place}/{code}/socket", **options)

    def socket_at(self, path: str, **options):
        address = f"ws://127.0.0.1:{self.port}{path}"
        usual = {"proxy": None, "open_timeout": PATIENCE, "close_timeout": 0.2, "max_queue": None}
        return self._sockets.enter_context(connect(address, ping_interval=None, **usual | options))

    def join(self, code: str, token: str | None = None, **hello) -> "Player":
        """A client that has said hello, with a new token unless given one."""
        player = Player(self.socket(code), code, token or new_token())
        player.do("hello", token=player.token, **hello)
        return player

    def seat_people(self, count: int, start: bool = True, **settings) -> list["Player"]:
        """People in the first `count` seats of a new table, the first of them its host."""
        token = new_token()
        code = self.create(token, **settings)
        people = [self.join(code, None if seat else token) for seat in range(count)]
        for seat, person in enumerate(people):
            person.sit(f"Player {seat}", seat=seat)
        if start:
            people[0].do("start")
        for person in people:
            person.catch_up()
        return people


class Player:
    """Keeps the latest `table`, `you` and `position`, and in `heard` every message so far."""

    def __init__(self, socket, code: str, token: str | None) -> None:
        self.socket = socket
        self.code = code
        self.token = token
        self.heard: list[dict] = []
        self.table: dict = {}
        self.you: dict = {}
        self.position: dict = {}
        self._sent = 0

    @property
    def view(self) -> dict:
        return self.position["view"]

    @property
    def version(self) -> int:
        return self.position["version"]

    def receive(self) -> dict:
        message = json.loads(self.socket.recv(PATIENCE))
        self.heard.append(message)
        if message["type"] == "table":
            self.table, self.you = message["table"], message["you"]
        elif message["type"] == "position":
            self.position = message
        return message

    def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self.receive()

    def send(self, kind: str, **fields) -> int:
        self._sent += 1
        self.socket.send(json.dumps({"type": kind, "id": self._sent, **fields}))
        return self._sent

    def answer(self, number: int) -> dict:
        while (message := self.receive()).get("id") != number:
            pass
        return message

    def ask(self, kind: str, **fields) -> dict:
        return self.answer(self.send(kind, **fields))

    def do(self, kind: str, **fields) -> dict:
        answer = self.ask(kind, **fields)
        assert answer["type"] == "ok", answer
        return answer

    def catch_up(self) -> None:
        self.do("ping")

    def sit(self, name: str, **fields) -> dict:
        return self.do("sit", name=name, entropy=secrets.token_hex(16), **fields)

    def move(self, *moves: str) -> dict:
        return self.do("move", version=self.version, moves=moves)

    def await_turn(self) -> bool:
        """False if the game ended first."""
        self.until(lambda: self.position and (self.view["legal"] or self.view["turn"] is None))
        return bool(self.view["legal"])

    def play_out(self) -> dict:
        """Makes the first legal move at every turn. Gives the last view."""
        while self.await_turn():
            self.move(self.view["legal"][0])
        return self.view


def in_turn(people: list[Player]) -> Player | None:
    """Who is to move at a table of people only, once all have the latest position. None when it is over."""
    version = max(person.version for person in people)
    for person in people:
        person.until(lambda person=person: person.version >= version)
    return next((person for person in people if person.view["legal"]), None)
