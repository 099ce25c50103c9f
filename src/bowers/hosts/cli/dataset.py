"""`bowers dataset`: deals as CSV or Parquet, played by bots or read from records."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from bowers.core.errors import BadOptions, BowersError
from bowers.core.game import Game
from bowers.core.setup import read_seed
from bowers.core.words import counted, quoted
from bowers.games import find_game
from bowers.hosts.cli import flags
from bowers.hosts.cli.interrupts import cancellable, uninterrupted
from bowers.hosts.cli.progress import progress, say
from bowers.system.command_line import Scheduler, Workers

if TYPE_CHECKING:
    from bowers.data.playing import Plan
    from bowers.data.reading import Selection

_USUAL_DEALS = 10_000


def dataset(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="[GAME] [FILE]...",
            help=f"A game for bots to play; or records, EGN and PTN, or folders of them. {flags.GAME_HELP}",
        ),
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A .csv or .parquet file; CSV on standard output unless given."),
    ] = None,
    by: Annotated[str, typer.Option(metavar="ROW", help="A row for each deal, or each decision.")] = "deal",
    bots: Annotated[
        str | None,
        typer.Option(metavar="LIST", help=f"From seat 0, repeated; instinct unless given. {flags.BOT_HELP}"),
    ] = None,
    deals: Annotated[
        int | None, typer.Option(min=1, metavar="N", help=f"Deals to play; {_USUAL_DEALS:,} unless given.")
    ] = None,
    first: Annotated[int | None, typer.Option(min=1, metavar="N", help="The first deal's number.")] = None,
    seed: flags.SeedText = None,
    players: flags.Players = None,
    preset: flags.Preset = None,
    option: flags.OptionList = None,
    in_python: Annotated[
        bool, typer.Option("--python", help="Use the bots exactly as they play at a table, however slowly.")
    ] = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Write deals as CSV or Parquet, by deal or by decision: played by bots, or read from records."""
    from bowers.system.executor import refuse_both
    from bowers.system.extras import require

    require("pyarrow", "data")
    from bowers.data.playing import Plan
    from bowers.data.reading import Selection
    from bowers.data.writing import CSV, format_of

    refuse_both(workers, scheduler)
    game, paths = _game_and_paths(sources)
    output = _Output(out, format_of(out) if out else CSV)
    with redirect_stdout(sys.stderr), cancellable():  # What a bot prints must not get into the rows.
        if paths:
            if any((bots, deals, first, seed, preset, option, in_python)):
                raise BadOptions(
                    "Records bring their own deals, players and rules. Give only --players and --by."
                )
            _read(paths, Selection(by, game.name if game else None, players), output, workers, scheduler)
            return
        assert game
        options = game.configure(players, preset, flags.read_options(game, option))
        names = [flags.read_bot(name, game, options) for name in flags.split_list(bots or "instinct")]
        chosen = read_seed(flags.read_seed_text(seed or "1"))
        plan = Plan.checked(game, options, names, chosen, by, not in_python)
        _play(plan, first or 1, deals or _USUAL_DEALS, output, workers, scheduler)


def _game_and_paths(sources: list[str]) -> tuple[Game | None, list[Path]]:
    """A first word that names a game is that game, even if a folder has its name. ./euchre is the folder."""
    first, paths = sources[0], list(map(Path, sources))
    if paths[0].name != first or paths[0].suffix:
        return None, paths
    try:
        return find_game(first), paths[1:]
    except BadOptions:
        if not paths[0].exists():
            raise
        return None, paths


class _Output:
    def __init__(self, path: Path | None, kind: str) -> None:
        self.path, self.kind, self._standard = path, kind, sys.stdout.buffer

    @contextmanager
    def opened(self, advice: Callable[[], str] = str) -> Iterator[BinaryIO]:
        """A run that stops leaves an older file as it was. If there is `advice`, its rows are set aside."""
        from bowers.system.atomic_write import writing

        if self.path is None:
            yield self._standard
            return
        with writing(self.path) as file:
            try:
                yield file
            except (BowersError, KeyboardInterrupt):
                if advice():
                    file.close()
                    aside = self.path.with_suffix(f".partial{self.path.suffix}")
                    Path(file.name).replace(aside)
                    say(f"The deals so far are in {aside}. {advice()}")
                raise

    def tell(self, rows: int, made_from: str) -> None:
        if self.path:
            say(f"Wrote {rows:,} {'row' if rows == 1 else 'rows'} to {self.path}, from {made_from}.")


def _play(
    plan: Plan, first: int, deals: int, output: _Output, workers: int | None, scheduler: str | None
) -> None:
    from bowers.arena.workers import try_loading
    from bowers.data.playing import play
    from bowers.data.writing import writer

    try_loading(plan.bots)
    parts, done, rows = play(plan, first, deals, workers, scheduler), 0, 0

    def advice() -> str:
        return (
            f"For the rest, give --first {first + done} --deals {deals - done}." if 0 < done < deals else ""
        )

    with (
        output.opened(advice) as file,
        writer(file, output.kind, plan.schema) as write,
        closing(parts),
        progress(0, deals) as show,
    ):
        for part in parts:
            with uninterrupted() if output.path else nullcontext():  # A pipe may never take the rows.
                write(part.rows)
                done, rows = done + part.covers, rows + len(part.rows)
            show(done)
    output.tell(rows, f"{deals:,} {'deal' if deals == 1 else 'deals'}")


def _read(
    paths: list[Path], selection: Selection, output: _Output, workers: int | None, scheduler: str | None
) -> None:
    from bowers.data.reading import files_in, read
    from bowers.data.writing import writer

    files, faults, rows = files_in(paths), 0, 0

    def tell_fault(fault: str) -> None:
        nonlocal faults
        faults += 1
        say(fault)

    with output.opened() as file:
        with progress(0, len(files), "Reading") as show:
            schema, tables = read(files, selection, tell_fault, show, workers, scheduler)
        with writer(file, output.kind, schema) as write:
            for table in tables:
                write(table)
                rows += len(table)
        if not rows:
            wanted = f" of {quoted(selection.game)}" if selection.game else ""
            raise BadOptions(f"No deal{wanted} could be read, so nothing was written.")
    output.tell(rows, counted(len(files) - faults, "file"))
    if faults:
        say(f"{counted(faults, 'file')} could not be read.")
        raise typer.Exit(1)
