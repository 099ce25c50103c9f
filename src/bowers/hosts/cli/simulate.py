"""`bowers simulate`: bots play whole games, and the results are summed up."""

import contextlib
import json
import secrets
import sys
from typing import Annotated

import typer

from bowers.games import find_game
from bowers.hosts.cli import flags
from bowers.hosts.cli.progress import progress


def simulate(
    game: flags.GameName,
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games.")] = 100,
    seed: flags.SeedText = None,
    players: flags.Players = None,
    preset: flags.Preset = None,
    option: flags.OptionList = None,
    bots: Annotated[
        str,
        typer.Option(metavar="LIST", help=f"Bots from seat 0, repeated round the table. {flags.BOT_HELP}"),
    ] = "book",
    max_deals: Annotated[
        int,
        typer.Option(min=1, metavar="N", help="Give up on a game that is still going after so many deals."),
    ] = 200,
    as_json: flags.AsJson = False,
    ascii_only: flags.Ascii = False,
) -> None:
    """Let bots play whole games, and sum up the results."""
    from bowers.arena.simulation import Simulation
    from bowers.hosts.terminal.pages import show_simulation
    from bowers.hosts.terminal.screen import Screen

    found = find_game(game)
    options = found.configure(players, preset, flags.read_options(found, option))
    chosen = flags.read_seed_text(seed)
    chosen = secrets.randbelow(10**9) if chosen is None else chosen
    names, status = [flags.read_bot(name, found, options) for name in flags.split_list(bots)], 0
    with contextlib.redirect_stdout(sys.stderr):  # What a bot prints must not get into the report.
        simulation = Simulation(found, options, names, chosen, max_deals)
        try:
            with progress(0, games) as show:
                for played in range(1, games + 1):
                    simulation.play_game()
                    show(played)
        except KeyboardInterrupt:
            status = 130  # The games already played are still worth reporting.
    if as_json:
        print(json.dumps(simulation.report(), indent=2))
    else:
        show_simulation(Screen(ascii_only), simulation.report())
    raise typer.Exit(status)
