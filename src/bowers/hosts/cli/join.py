"""`bowers join`: seat a bot at a server's table."""

import secrets
from pathlib import Path
from typing import Annotated, Any

import typer

from bowers.core.setup import read_seed
from bowers.core.words import printable
from bowers.games import find_game
from bowers.hosts.cli import flags
from bowers.hosts.cli.interrupts import cancellable
from bowers.hosts.cli.progress import say


def join(
    link: Annotated[
        str, typer.Argument(metavar="LINK", help="The table's link, as you would send a friend.")
    ],
    bot: Annotated[str, typer.Argument(metavar="BOT", help=flags.BOT_HELP)],
    seat: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="From 0; the first that is free unless given.")
    ] = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="What the table calls it.")] = None,
    games: Annotated[
        int, typer.Option(min=1, metavar="N", help="Stay for rematches, up to so many games.")
    ] = 1,
    seed: Annotated[str | None, typer.Option("--seed", metavar="SEED", help="The bot's own seed.")] = None,
) -> None:
    """Seat a bot at a table on any server. It plays from this machine, and is marked as a bot."""
    from bowers.bots import loader
    from bowers.hosts.joining import Guest, Link, invitation_in, token_for

    table: Link | None = Link.read(link)
    assert table
    bot = flags.read_bot(bot)
    chosen = secrets.randbits(32) if seed is None else read_seed(flags.read_seed_text(seed))
    factory = loader.bot_factory(bot)

    def bot_for(rules: dict[str, Any]) -> loader.BotLike:
        game = find_game(rules["game"])
        flags.read_bot(bot, game, game.configure(rules["players"], rules["preset"], rules["options"]))
        return factory(chosen)

    called = name or (Path(bot).name if loader.is_network(bot) else bot.rpartition(":")[2])
    with cancellable(), token_for(table, bot) as token:
        guest = Guest(bot_for, bot, called, token, seat, say, invitation_in(link))
        while table:
            games -= 1
            view, table = guest.play(table, rematch=games > 0)
            print(printable(view.ending.format(*view.names or ())), flush=True)
