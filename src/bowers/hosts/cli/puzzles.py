"""`bowers puzzles`."""

import json
from typing import Annotated

import typer

from bowers.games import find_game
from bowers.hosts.cli import flags
from bowers.hosts.cli.progress import progress


def puzzles(
    game: flags.GameName = "euchre",
    count: Annotated[int, typer.Option(metavar="N", help="How many to find.")] = 5,
    seed: Annotated[str, typer.Option("--seed", metavar="SEED", help="The same seed finds the same.")] = "0",
    players: flags.Players = None,
    preset: flags.Preset = None,
    option: flags.OptionList = None,
    as_json: flags.AsJson = False,
    ascii_only: flags.Ascii = False,
) -> None:
    """Find decisions with a clear answer and a natural wrong one."""
    from bowers.coach.puzzles import find

    options = flags.read_options(find_game(game), option)
    search, found = find(game, count, seed, players=players, preset=preset, options=options), []
    with progress(0, count, "Finding puzzles") as show:
        for puzzle in search:
            found.append(puzzle)
            show(len(found), count)
    if as_json:
        print(json.dumps({"puzzles": [puzzle.to_json() for puzzle in found]}, indent=1))
        return
    from bowers.hosts.terminal.coaching import show_puzzles
    from bowers.hosts.terminal.screen import Screen

    show_puzzles(Screen(ascii_only), found)
