"""A real PostgreSQL of a test's own, on loopback."""

import atexit
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from tests.support import unavailable


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _programs() -> Path | None:
    """Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).parent if found else None


class Postgres:
    def __init__(self, durable: bool = False) -> None:
        if not (programs := _programs()):
            unavailable("PostgreSQL is not installed")
        self._programs, self.port = programs, free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="bowers-postgres-"))
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(self._folder, self._user)
        self._settings = f"-p {self.port} -k '' -h 127.0.0.1 -c fsync={'on' if durable else 'off'}"
        self._run(
            "initdb", "--auth=trust", "--username=bowers", "--encoding=UTF8", "--no-locale", "--no-sync"
        )

    def _run(self, program: str, *arguments: str) -> None:
        argv = [self._programs / program, "-D", self._folder / "data", *arguments]
        subprocess.run(argv, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)

    def __enter__(self) -> "Postgres":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if (self._folder / "data/postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        self._run("pg_ctl", "start", "--wait", "-l", str(self._folder / "log"), "-o", self._settings)

    def crash(self) -> None:
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def url(self, name: str = "postgres") -> str:
        return f"postgresql://bowers@127.0.0.1:{self.port}/{name}"

    def new_database(self) -> str:
        import psycopg

        name = f"test_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@cache
def shared_postgres() -> Postgres:
    """One for all the tests of this process that leave it running."""
    postgres = Postgres()
    atexit.register(postgres.__exit__)
    return postgres.__enter__()
