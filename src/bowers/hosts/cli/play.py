"""`bowers play`: a game in the terminal."""

from pathlib import Path
from typing import Annotated

import typer

from bowers.core.errors import BadOptions
from bowers.core.words import quoted
from bowers.games import GAMES, find_game, new
from bowers.hosts.cli import flags
from bowers.hosts.cli.opening import announced


def play(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help=f"{flags.GAME_HELP} With --resume, a record will do.")
    ] = None,
    players: flags.Players = None,
    preset: flags.Preset = None,
    option: flags.OptionList = None,
    seats: Annotated[
        str | None,
        typer.Option(metavar="LIST", help="People and bots from seat 0, as in Ann,book,Ben,book."),
    ] = None,
    bot: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"The bot for the other seats. {flags.BOT_HELP}")
    ] = None,
    partner: Annotated[
        str | None, typer.Option(metavar="HOW", help="How your partner bids: cautious, usual or bold.")
    ] = None,
    seed: flags.SeedText = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the last unfinished game.")] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the record here, not in your data folder.")
    ] = None,
    pace: Annotated[
        float, typer.Option(min=0, max=10, metavar="SECONDS", help="The least time for a bot's move.")
    ] = 0.5,
    ascii_only: flags.Ascii = False,
) -> None:
    """Play in the terminal. The game is saved after every move."""
    from bowers.hosts.terminal import saves, seating
    from bowers.hosts.terminal.screen import Screen
    from bowers.hosts.terminal.session import Session

    listed = flags.split_list(seats)
    if resume:
        if players or preset or option or seed:
            raise BadOptions("A resumed game keeps its players, preset, options and seed.")
        state, source, path = saves.reopen(game, save)
        theirs = seating.users_bots(state)
        if theirs and not (listed or bot or saves.is_own(source)):
            raise BadOptions(
                f"The record seats {quoted(theirs[0])}, which is loaded only if you name it. "
                "Give --seats or --bot."
            )
        announced(state)
    elif game is None:
        raise BadOptions(f"Name a game ({', '.join(GAMES)}), or give --resume.")
    else:
        found = find_game(game)
        if players is None and len(listed) in found.players:
            players = len(listed)
        options = flags.read_options(found, option)
        state = new(found.name, players, preset, flags.read_seed_text(seed), names=None, **options)
        path = saves.new_path(state, save)
    state = seating.seated(state, listed, bot)
    if partner is not None:
        state = seating.with_partner(state, partner)
    for name in seating.users_bots(state):
        flags.read_bot(name, GAMES[state.game], state.view(None).table.options)
    Session(Screen(ascii_only, pace), state, path, resume).run()
