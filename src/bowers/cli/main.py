"""The `bowers` command."""

import errno
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

import typer

from bowers.cli.arena import arena
from bowers.cli.backup import backup, restore
from bowers.cli.club import club
from bowers.cli.coach import advise, review
from bowers.cli.ecarte import ecarte
from bowers.cli.games import games, rules
from bowers.cli.learn import learn
from bowers.cli.play import play
from bowers.cli.puzzles import puzzles
from bowers.cli.replay import convert, replay
from bowers.cli.serve import serve
from bowers.cli.simulate import simulate
from bowers.cli.site import site
from bowers.cli.solve import solve
from bowers.cli.streams import drain, open_streams
from bowers.cli.train import train
from bowers.cli.verify import verify
from bowers.core.errors import BadOptions, BowersError
from bowers.core.words import printable, quoted
from bowers.games import find_game

COMMANDS = (
    serve,
    backup,
    restore,
    site,
    play,
    learn,
    games,
    rules,
    replay,
    convert,
    advise,
    review,
    puzzles,
    verify,
    simulate,
    arena,
    solve,
    train,
)

_UNWRITABLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO)

# Plain help, because loading rich to draw it would double the time to answer.
app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in COMMANDS:
    app.command()(command)
app.add_typer(club)
app.add_typer(ecarte)


@app.callback(invoke_without_command=True)
def parlor(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """A parlor for euchre, bid euchre, seven-hand, call-ace, five hundred, ecarte and Eureka.

    With no command, opens the table in your browser. A game's name alone is short for `play GAME`.
    """
    if version:
        from importlib import metadata

        print("bowers", metadata.version("bowers"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve()


def main(arguments: Sequence[str] | None = None) -> int:
    open_streams()
    try:
        status = app(
            _in_full(sys.argv[1:] if arguments is None else arguments),
            prog_name="bowers",
            standalone_mode=False,
        )
        sys.stdout.flush()
    except BowersError as error:
        return _refuse(str(error))
    except typer.TyperException as error:
        return _refuse(" ".join(error.format_message().split()))
    except (typer.Abort, KeyboardInterrupt):
        return 130
    except BrokenPipeError:
        return 1  # The reader, such as `head`, has all it wants.
    except OSError as error:
        return _refuse(f"Cannot {_attempt(error)}: {error.strerror or error}.")
    finally:
        drain(sys.stdout)
        drain(sys.stderr)
    return status if isinstance(status, int) else 0


def _in_full(arguments: Sequence[str]) -> list[str]:
    """`bowers euchre` is short for `bowers play euchre`, and `bowers --lan` for `bowers serve --lan`."""
    first = arguments[0] if arguments else ""
    if first.startswith("--") and first not in ("--help", "--version"):
        return ["play" if first == "--resume" else "serve", *arguments]
    try:
        game = find_game(first)
    except BadOptions:
        return list(arguments)
    second = arguments[1] if len(arguments) > 1 else "-"
    if game.name == "ecarte" and (second in ("-h", "--help") or not second.startswith("-")):
        return ["ecarte", *arguments[1:]]  # It has commands of its own.
    return ["play", *arguments]


def _attempt(error: OSError) -> str:
    if error.filename:
        return f"use {quoted(str(error.filename), 200)}"
    # Commands tell of their own files, so what is left is standard output.
    return "write the output" if error.errno in _UNWRITABLE else "go on"


def _refuse(reason: str) -> int:
    with suppress(OSError):
        print(printable(reason), file=sys.stderr)
    return 2
