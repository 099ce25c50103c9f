"""`bowers club`: the chart for a club night."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bowers.core.errors import BadOptions
from bowers.core.options import whole_number
from bowers.core.words import listing, name_key, quoted
from bowers.hosts.cli import flags

if TYPE_CHECKING:
    from bowers.club.lists.choices import Choices
    from bowers.club.lists.reading import Reading

club = typer.Typer(name="club", help="Club nights: who partners whom, round by round.")

USUAL_ROUNDS = 7


@club.callback(invoke_without_command=True)
def overview(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


@club.command()
def schedule(
    players: flags.Players = None,
    rounds: Annotated[
        str, typer.Option(metavar="R", help="How many, or `all`: until everyone has partnered everyone.")
    ] = str(USUAL_ROUNDS),
    names: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A list, CSV or .xlsx of names; - is standard input.")
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--column",
            metavar="COLUMN",
            help="The names' column, by heading or number. Repeat it to join two.",
        ),
    ] = None,
    partner: Annotated[
        list[str] | None,
        typer.Option("--partner-column", metavar="COLUMN", help="Likewise, for a second person on each row."),
    ] = None,
    sheet: Annotated[str, typer.Option(metavar="TITLE", help="Which sheet of a workbook.")] = "",
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Someone who was left out by mistake. May be repeated."),
    ] = None,
    pairs: Annotated[
        bool, typer.Option("--pairs", help="A round robin of fixed pairs: 1 with 2, 3 with 4, and so on.")
    ] = False,
    stays: Annotated[
        list[str] | None,
        typer.Option(
            "--stay", metavar="PLAYER", help="A number or name that keeps one table. May be repeated."
        ),
    ] = None,
    seed: Annotated[str, typer.Option(metavar="SEED", help="Another seed gives another draw.")] = "0",
    as_json: flags.AsJson = False,
) -> None:
    """Print a chart in which partners change every round."""
    from bowers.club import schedule as planning
    from bowers.club.chart import chart
    from bowers.club.lists.choices import Choices

    choices = Choices(pairs, sheet, tuple(columns or ()), tuple(partner or ()), keep=tuple(keep or ()))
    if not names and choices != Choices(pairs):
        raise BadOptions("--column, --partner-column, --sheet and --keep need a list: --names FILE.")
    people = _read_names(names, choices) if names else ()
    if names and players not in (None, len(people)):
        raise BadOptions(f"The list has {len(people)} names, and --players says {players}.")
    size = len(people) if names else players
    if size is None:
        raise BadOptions("Say how many play with --players N, or who with --names FILE.")
    count = planning.full_evening(size, pairs) if rounds == "all" else whole_number(rounds)
    if count is None:
        raise BadOptions(f"--rounds must be a number or all, not {quoted(rounds)}.")
    staying = dict.fromkeys(_find(who, people) for who in stays or ())
    fixed = {player: table for table, player in enumerate(staying, 1)}
    planned = planning.schedule(size, count, pairs=pairs, fixed=fixed, seed=seed)
    given_up = planning.compromises(planned, pairs=pairs, fixed=fixed, names=people)
    if as_json:
        named = {"names": people} if people else {}
        print(json.dumps({"rounds": [each.to_json() for each in planned], "compromises": given_up, **named}))
    else:
        print(chart(planned, people, given_up))


def _read_names(path: Path, choices: "Choices") -> tuple[str, ...]:
    """Says on standard error how the list was read, so that standard output is only the chart."""
    from bowers.club.lists.opening import read_list
    from bowers.club.names import LARGEST_LIST

    with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
        question, ways = read_list(file.read(LARGEST_LIST + 1), choices)
    if question:
        raise BadOptions(f"{question.text} {question.fix}")
    (reading,) = ways.values()
    for remark in _remarks(reading):
        print(remark, file=sys.stderr)
    if choices.pairs and len(reading.singles) % 2:
        alone = listing(map(quoted, reading.singles))
        raise BadOptions(f"Fixed pairs need an even number of players, and there is no partner for {alone}.")
    return tuple(reading.names)


def _remarks(reading: "Reading") -> Iterator[str]:
    if reading.people and reading.sheet.width > 1:
        heading = reading.outline.heading
        used = sorted({column for person in reading.people for columns in person for column in columns})
        labels = [quoted(heading.cell(n)) if heading and heading.cell(n) else n for n in used]
        yield f"The names are from column{'s' * (len(used) > 1)} {listing(labels)}."
    for entry in reading.entries:
        if entry.left_out:
            yield f"Left out of row {entry.row}: {quoted(entry.text, 60)} ({entry.left_out})."
    singles = reading.singles if reading.choices.pairs else []
    if len(singles) % 2 == 0:
        for one, other in zip(singles[::2], singles[1::2], strict=True):
            yield f"{quoted(one)} and {quoted(other)} have no partners on the list, so they play together."


def _find(who: str, people: tuple[str, ...]) -> int:
    named = (number for number, name in enumerate(people, 1) if name_key(name) == name_key(who))
    found = next(named, whole_number(who))
    if found is None:
        raise BadOptions(f"--stay takes a player's number, or a name on the list, not {quoted(who)}.")
    return found
