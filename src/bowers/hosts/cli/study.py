"""`bowers study`: questions about a class of hands, the chances of the game, and bidding charts."""

import difflib
import json
from pathlib import Path
from typing import Annotated, Any, Protocol

import typer

from bowers.core.errors import BadOptions
from bowers.core.table import Kind
from bowers.core.words import printable
from bowers.games import find_game
from bowers.hosts.cli import ecarte, flags
from bowers.hosts.cli.progress import progress, say
from bowers.system.command_line import Scheduler, Workers
from bowers.system.extras import require

study = typer.Typer(
    name="study",
    help="Study a class of hands, or make a chart.\n\n`study GAME` is short for `study ask GAME`.",
    no_args_is_help=True,
)
_COMMANDS = ("ask", "chances", "chart")

_EXAMPLE = 'bowers study euchre --hand "JH xH AS ? ?" --turn-up KH --seat first'


def is_a_command(word: str) -> bool:
    """Whether the word after `study` is meant for one of its commands, well spelt or not, and is no game."""
    return word in ("-h", "--help") or bool(difflib.get_close_matches(word[:100], _COMMANDS, cutoff=0.8))


class Reported(Protocol):
    def to_json(self) -> dict[str, Any]: ...


@study.command()
def ask(
    game: flags.GameName = "euchre",
    hand: Annotated[
        str,
        typer.Option(
            metavar="PATTERN", help="Your hand as dealt. ? is any rank, suit or card, and x a small rank."
        ),
    ] = "",
    turn_up: Annotated[str, typer.Option(metavar="PATTERN", help="The card turned up.")] = "",
    seat: Annotated[
        str, typer.Option("--seat", metavar="SEAT", help="first, second, third, ... or dealer.")
    ] = "first",
    score: Annotated[str, typer.Option(metavar="US-THEM", help="The score, yours first.")] = "",
    moves: Annotated[
        str, typer.Option(metavar="LIST", help="The moves so far, with commas; by default, passes up to you.")
    ] = "",
    drawn: Annotated[str, typer.Option(metavar="CARDS", help="What you took from the widow or stock.")] = "",
    holds: Annotated[
        list[str] | None, typer.Option(metavar="SEAT=PATTERN", help='A condition, such as "third=?H ?H".')
    ] = None,
    plan: Annotated[
        list[str] | None, typer.Option(metavar="MOVES", help='A plan to compare, such as "pass, call next".')
    ] = None,
    others: Annotated[
        str, typer.Option(metavar="BOT", help="Who plays the other seats: timid, bold or any bot.")
    ] = "instinct",
    partner: Annotated[
        str | None, typer.Option(metavar="BOT", help="Who plays your partner, if another.")
    ] = None,
    clues: Annotated[
        bool, typer.Option(help="Keep only deals in which those bots would make the moves.")
    ] = True,
    players: flags.Players = None,
    preset: flags.Preset = None,
    option: flags.OptionList = None,
    precision: Annotated[
        float | None, typer.Option(metavar="POINTS", help="The standard error to reach; at euchre, 0.01.")
    ] = None,
    deals: Annotated[int | None, typer.Option(metavar="N", help="Sample so many deals instead.")] = None,
    seconds: Annotated[float | None, typer.Option(metavar="N", help="Stop sampling after so long.")] = None,
    seed: flags.SeedText = "0",
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: flags.AsJson = False,
) -> None:
    """Value every move, or some plans, over all the hands that fit a pattern."""
    found = find_game(game)
    if not hand:
        raise BadOptions(f"Give a pattern for your hand, as in: {_EXAMPLE}")
    options = flags.read_options(found, option)
    rules = found.configure(players, preset, options)
    others, partner = (flags.read_bot(name, found, rules) for name in (others, partner or others))
    _prepare()
    from bowers.study import asking

    with progress(0, None, "Sampling") as show:
        answer = asking.ask(
            game, hand, turn_up=turn_up, seat=seat, score=score, moves=moves, drawn=drawn, holds=holds or (),
            plans=plan or (), others=others, partner=partner, clues=clues, players=players, preset=preset,
            options=options, precision=precision, deals=deals, seconds=seconds,
            seed=flags.read_seed_text(seed) or 0, workers=workers, scheduler=scheduler, progress=show,
        )  # fmt: skip
    _report(answer, as_json)


@study.command()
def chances(
    game: flags.GameName = "euchre",
    players: flags.Players = None,
    preset: flags.Preset = None,
    option: flags.OptionList = None,
    precision: Annotated[
        float, typer.Option(metavar="CHANCE", help="About the standard error to reach.")
    ] = 0.003,
    seed: flags.SeedText = "0",
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: flags.AsJson = False,
) -> None:
    """Print the chance of the game at every score, and where to give away two."""
    options = flags.read_options(find_game(game), option)
    _prepare()
    from bowers.study import scores

    with progress(0, None) as show:
        found = scores.chances(
            game, players=players, preset=preset, options=options, precision=precision,
            seed=flags.read_seed_text(seed) or 0, workers=workers, scheduler=scheduler, progress=show,
        )  # fmt: skip
    _report(found, as_json)


@study.command()
def chart(
    game: flags.GameName = "euchre",
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to write the page.")] = Path(),
    plots: Annotated[
        bool, typer.Option("--plots", help="Add a plot to each sheet. It needs matplotlib.")
    ] = False,
    players: flags.Players = None,
    preset: flags.Preset = None,
    option: flags.OptionList = None,
    effort: ecarte.Effort = 1,
    seed: flags.SeedText = "1",
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: flags.AsJson = False,
) -> None:
    """Make a bidding chart for your rules, with a sheet to print for each seat.

    At ecarte it is `bowers ecarte study`, which ends in a count for standing.
    """
    found = find_game(game)
    if any(phase.kind is Kind.PROPOSAL for phase in found.phases):
        if option or scheduler or as_json:
            raise BadOptions(
                "The study of écarté is of the usual rules. It takes no --option, --scheduler or --json."
            )
        found.configure(players, preset, {})
        ecarte.study(out, seed, effort, workers)
        return
    options = flags.read_options(found, option)
    found.configure(players, preset, options)
    if plots:
        require("matplotlib", "plots")
    out.mkdir(parents=True, exist_ok=True)
    _prepare()
    from bowers.study.charting import making, pages

    with progress(0, None, "Charting") as show:
        made = making.chart(
            game, players=players, preset=preset, options=options, effort=effort,
            seed=flags.read_seed_text(seed) or 0, workers=workers, scheduler=scheduler, progress=show,
        )  # fmt: skip
    _report(made, as_json)
    say(f"Wrote {pages.write(made, out, plots)}.")


def _prepare() -> None:
    from bowers.kernel.jit.compile_notice import compiling

    with compiling("the studies"):
        from bowers.study.warming import prepare

        prepare()


def _report(found: Reported, as_json: bool) -> None:
    if as_json:
        print(json.dumps(found.to_json(), indent=2))
    else:
        print("\n".join(map(printable, str(found).splitlines())))
