"""The `bowers` command."""

import errno
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

import typer

from bowers.core.errors import BadOptions, BowersError
from bowers.core.words import printable, quoted
from bowers.games import find_game
from bowers.hosts.cli.admin import admin
from bowers.hosts.cli.arena import arena
from bowers.hosts.cli.backup import backup, copy_database, restore
from bowers.hosts.cli.club import club
from bowers.hosts.cli.coach import advise, review
from bowers.hosts.cli.dataset import dataset
from bowers.hosts.cli.ecarte import ecarte
from bowers.hosts.cli.environment import EnvironmentCommand
from bowers.hosts.cli.games import games, rules
from bowers.hosts.cli.join import join
from bowers.hosts.cli.learn import learn
from bowers.hosts.cli.play import play
from bowers.hosts.cli.puzzles import puzzles
from bowers.hosts.cli.replay import convert, replay
from bowers.hosts.cli.serve import serve
from bowers.hosts.cli.simulate import simulate
from bowers.hosts.cli.site import site
from bowers.hosts.cli.solve import solve
from bowers.hosts.cli.streams import drain, open_streams
from bowers.hosts.cli.study import is_a_command, study
from bowers.hosts.cli.train import train
from bowers.hosts.cli.verify import verify

HOSTING = (serve, backup, restore, copy_database)
"""These read the same variables, so that they agree on where the games are."""
COMMANDS = (
    *HOSTING,
    site,
    play,
    join,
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
    dataset,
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
    app.command(cls=EnvironmentCommand if command in HOSTING else None)(command)
app.add_typer(admin)
app.add_typer(club)
app.add_typer(ecarte)
app.add_typer(study)


@app.callback(invoke_without_command=True)
def root(
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """A parlor for euchre, bid euchre, seven-hand, call-ace, five hundred, ecarte and Eureka.

    With no command, opens the table in your browser. A game's name alone is short for `play GAME`.
    """
    if version:
        from importlib import metadata

        print("bowers", metadata.version("bowers"))
        raise typer.Exit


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
    if not arguments:
        return ["serve"]
    first = arguments[0]
    if first.startswith("--") and first not in ("--help", "--version"):
        return ["play" if first == "--resume" else "serve", *arguments]
    if first == "study" and arguments[1:2] and not is_a_command(arguments[1]):
        return [first, "ask", *arguments[1:]]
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
