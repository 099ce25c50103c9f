"""Starting and stopping the server."""

import errno
import logging
import socket
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import uvicorn

from bowers.server import limits
from bowers.server.addresses import Site, public_origin
from bowers.server.app import create_app
from bowers.server.garbage import Collector
from bowers.server.parlor import Parlor
from bowers.server.refusal import CannotServe
from bowers.server.store import Store


@contextmanager
def _sole_use(folder: Path) -> Iterator[None]:
    """Two servers would each play their own copy of a table. SQLite's lock is portable, and dies with us."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / "lock", timeout=1, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise CannotServe(f"Cannot keep games in {folder}: {error}.") from None
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise CannotServe(f"Cannot keep games in {folder}: {error}.") from None
            where = ""
            with suppress(OSError):
                where = f" at {(folder / 'address').read_text(encoding='utf-8')}"
            raise CannotServe(
                f"Bowers is already running{where} with the games in {folder}. Use it, or stop it first."
            ) from None
        yield


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CannotServe(f"Port {port} is in use. Choose another with --port.") from None
        raise CannotServe(f"Cannot listen on {host}, port {port}: {error}.") from None
    # asyncio turns off Nagle's delay, 40 ms on every answer, only for a socket that names its protocol.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, listener.detach())


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.SOCKETS + 200
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


def serve(
    folder: Path, host: str, port: int, url: str | None, max_tables: int, announce: Callable[[Site], None]
) -> None:
    """Run until stopped. `announce` is called once connections will be taken."""
    public = public_origin(url) if url else None
    with _sole_use(folder), _listen(host, port) as listener, closing(Store(folder)) as store:
        site = Site.of(host, listener.getsockname()[1], public)
        with suppress(OSError):
            (folder / "address").write_text(site.own, encoding="utf-8")
        logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
        _allow_many_sockets()
        config = uvicorn.Config(
            create_app(Parlor(store, max_tables), site),
            ws="websockets-sansio",
            ws_max_size=limits.MESSAGE_BYTES,
            ws_per_message_deflate=False,
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        Collector.take_over()
        with suppress(KeyboardInterrupt):
            announce(site)
            uvicorn.Server(config).run([listener])
