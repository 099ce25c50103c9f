"""Starting and stopping the server."""

import asyncio
import errno
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from types import FrameType

import uvicorn
from starlette.types import ASGIApp

from bowers.app.protocol.limits import DEFAULT_LIMITS, Limits
from bowers.app.protocol.refusal import Refusal
from bowers.bots.expert.searchers import prepare_for_cards
from bowers.hosts.server import logs
from bowers.hosts.server.addresses import Site, public_origin
from bowers.hosts.server.application import ServerApp
from bowers.hosts.server.asgi import create_app
from bowers.hosts.server.errors import CannotServe
from bowers.hosts.server.folder import lock_folder, write_address
from bowers.hosts.server.gc_tuning import GarbageCollector
from bowers.hosts.server.storage.backup import must_be_sqlite
from bowers.hosts.server.storage.database import Database, backend_for
from bowers.hosts.server.storage.scheduled_backups import Schedule, ScheduledBackups

log = logging.getLogger(__name__)

# The last is how 127.0.0.1 looks to a socket that takes both kinds of address.
_THIS_MACHINE = "127.0.0.1,::1,::ffff:127.0.0.1"
# A move gives up the interpreter at each socket and SQL call, and waits this long to get it back.
_SWITCH_SECONDS = 0.001


class _Server(uvicorn.Server):
    def __init__(
        self, config: uvicorn.Config, started: Callable[[], None], stopping: Callable[[], None]
    ) -> None:
        super().__init__(config)
        self._on_start = started
        self._on_stop = stopping

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn does not listen for the closing of the terminal. Under nohup, neither do we.
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, self.handle_exit)
        await super().startup(sockets)
        self._on_start()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """uvicorn's own raises the signal again at the end, which kills us with the database still open."""
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        log.info("Bowers is stopping.")
        self._on_stop()  # first, or uvicorn would wait for the workers and then log each answer as a fault
        await super().shutdown(sockets)


def _config(app: ASGIApp, limits: Limits) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        workers=1,  # whatever WEB_CONCURRENCY says
        http="h11",  # httptools, if it were installed, would take headers of any size
        ws="websockets-sansio",
        ws_max_size=limits.message_bytes,
        ws_ping_interval=limits.ping_seconds,
        ws_ping_timeout=limits.ping_seconds,
        ws_per_message_deflate=False,
        forwarded_allow_ips=os.environ.get("FORWARDED_ALLOW_IPS", _THIS_MACHINE),
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )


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


def _allow_sockets(count: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count + 200
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


def _first_invitation(server: ServerApp) -> str | None:
    try:
        return asyncio.run(server.admission.prepare())
    except Refusal as refusal:
        raise CannotServe(f"Cannot store who is invited. {refusal}") from None


def serve(
    folder: Path,
    host: str,
    port: int,
    url: str | None,
    max_tables: int,
    announce: Callable[[Site], None],
    limits: Limits = DEFAULT_LIMITS,
    eager: bool = False,
    open_tables: bool = False,
    database_url: str | None = None,
    log_settings: logs.LogSettings = logs.USUAL,
    metrics_at: tuple[str, int] | None = None,
    invite_only: bool = False,
    schedule: Schedule | None = None,
) -> None:
    """Run until stopped. `announce` is called once connections will be taken.

    If someone is about to play, be `eager`: `expert` is then got ready before it is asked for.
    """
    public = public_origin(url) if url else None
    if schedule:
        must_be_sqlite(database_url)
    backups = schedule and ScheduledBackups(folder, schedule)
    backend = backend_for(folder, database_url, limits)
    with (
        nullcontext() if database_url else lock_folder(folder),
        _listen(host, port) as listener,
        closing(Database(backend, lock_seconds=limits.lock_seconds)) as database,
    ):
        site = Site.of(host, listener.getsockname()[1], public)
        if not database_url:
            write_address(folder, site.own)
        logs.configure(log_settings)
        _allow_sockets(limits.sockets)
        metrics = None
        if metrics_at:
            from bowers.hosts.server.metrics import Metrics

            metrics = Metrics(*metrics_at)
        server = ServerApp(
            folder, database, site, limits, max_tables, open_tables, metrics, invite_only, backups
        )
        if invite_only:
            site = replace(site, invitation=_first_invitation(server))
        app = create_app(server)
        GarbageCollector.take_over()
        sys.setswitchinterval(_SWITCH_SECONDS)

        def started() -> None:
            announce(site)
            if eager:
                server.warm_up.prepare(prepare_for_cards)

        with metrics.serving(server) if metrics else nullcontext():
            _Server(_config(app, limits), started, server.stop_work).run([listener])
