"""`bowers serve`, and `bowers` alone: the table in the browser."""

import os
import signal
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from bowers.hosts.server.addresses import Site


def serve(
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port; 0 for any that is free.")
    ] = 1905,
    lan: Annotated[bool, typer.Option("--lan", help="Let friends on your network join.")] = False,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Listen on this address instead of 127.0.0.1.")
    ] = None,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="The public address, when behind a proxy.")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Keep games here instead of your data folder.")
    ] = None,
    database: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Keep games in PostgreSQL, which servers can share: postgresql://…"),
    ] = None,
    max_tables: Annotated[
        int, typer.Option(metavar="N", min=1, help="The most tables in use at once.")
    ] = 2000,
    open_tables: Annotated[
        bool, typer.Option("--open-tables", help="Let strangers find each other, and play for a rating.")
    ] = False,
    invite_only: Annotated[
        bool, typer.Option("--invite-only", help="Let in only those whom a member has invited.")
    ] = False,
    backup_to: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Back the games up to this folder, on a schedule.")
    ] = None,
    backup_every: Annotated[
        float | None, typer.Option(metavar="HOURS", help="How often; every 24 unless given.")
    ] = None,
    backup_keep: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="How many backups to keep; 7 unless given.")
    ] = None,
    open_page: Annotated[bool, typer.Option("--open/--no-open", help="Open the page in a browser.")] = True,
    metrics_port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="Serve /metrics on this port.")
    ] = None,
    metrics_host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where /metrics listens. It asks for no password.")
    ] = "127.0.0.1",
    log_format: Annotated[Literal["text", "json"], typer.Option(help="How the log is written.")] = "text",
    log_level: Annotated[
        Literal["info", "warning", "error"], typer.Option(help="The least that is logged.")
    ] = "warning",
    log_secrets: Annotated[
        bool, typer.Option("--log-secrets", help="Log errors' own text, which may hold tokens and cards.")
    ] = False,
) -> None:
    """Play in the browser, with friends or against bots."""
    from bowers.hosts.server import logs, run
    from bowers.hosts.server.storage.scheduled_backups import Schedule
    from bowers.system.folders import data_folder

    if lan and host is not None:
        raise typer.BadParameter("--lan already means --host 0.0.0.0; give one or the other.")
    schedule = Schedule.of(backup_to, backup_every, backup_keep)
    folder = data or data_folder()
    place = "PostgreSQL" if database else folder
    unheard: list[OSError] = []

    def announce(site: "Site") -> None:
        try:
            if log_format == "json":  # A collector may read both streams as one.
                logs.welcome.info("Bowers is open at %s with the games in %s", site.own, place)
            elif sys.__stdout__:  # A service may be started with its output closed.
                print(welcome(site, place, lan), flush=True)
                if invite_only:
                    # A service's output is its log, which is no place for an invitation.
                    print(_how_to_get_in(site, open_page or sys.stdout.isatty()), flush=True)
        except OSError as error:
            # Raised here, it would stop the server half started.
            unheard.append(error)
            signal.raise_signal(signal.SIGTERM)
            return
        if open_page:
            _open(f"{site.own}/?invite={site.invitation}" if site.invitation else site.own)

    address = "0.0.0.0" if lan else host or "127.0.0.1"
    run.serve(
        folder,
        address,
        port,
        url,
        max_tables,
        announce,
        eager=open_page,
        open_tables=open_tables,
        database_url=database,
        log_settings=logs.LogSettings(log_format, log_level, log_secrets),
        metrics_at=None if metrics_port is None else (metrics_host, metrics_port),
        invite_only=invite_only,
        schedule=schedule,
    )
    if unheard:
        raise unheard[0]


def welcome(site: "Site", folder: Path | str, lan: bool) -> str:
    from bowers.hosts.server import qr

    lines = [f"Bowers is open at {site.own}"]
    if site.shared:
        lines.append(f"Friends can join at {' or '.join(site.shared)}")
        if (sys.stdout.encoding or "").lower().startswith("utf"):
            lines.append(qr.for_terminal(site.shared[0]))
    elif lan:
        lines.append("This machine has no network address just now, so friends cannot reach it.")
    else:
        lines.append(
            "Only this machine can reach it. Start it with --lan to let friends on your network join."
        )
    lines.append(f"Games are kept in {folder}. Press Ctrl-C to stop; nothing is lost.")
    return "\n".join(lines)


def _how_to_get_in(site: "Site", is_watched: bool) -> str:
    if site.invitation and is_watched:
        address = next(iter(site.shared), site.own)
        return f"It is by invitation, and has no member yet. Come in by {address}/?invite={site.invitation}"
    return "It is by invitation. Any member can invite, and so can bowers admin invite."


def _open(address: str) -> None:
    import webbrowser

    # Without a display, webbrowser would take over the terminal with a text browser.
    desktop = sys.platform in ("win32", "darwin")
    if desktop or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")):
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
