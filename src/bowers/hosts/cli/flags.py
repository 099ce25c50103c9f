"""Arguments that several commands share."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from bowers.core.errors import BadOptions
from bowers.core.game import Game
from bowers.core.options import Options, Value, whole_number
from bowers.core.shuffle import Seed
from bowers.games import GAMES

GAME_HELP = f"One of {', '.join(GAMES)}."
BOT_HELP = "A bot is a name such as instinct, a FILE.net, or your own module:Class."

GameName = Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)]
Players = Annotated[int | None, typer.Option(metavar="N", help="How many play.")]
Preset = Annotated[str | None, typer.Option(metavar="NAME", help="classic, or modern where there is one.")]
OptionList = Annotated[
    list[str] | None,
    typer.Option(
        "--option", "-o", metavar="NAME=VALUE", help="Change a rule; `bowers rules GAME` lists them."
    ),
]
SeedText = Annotated[
    str | None, typer.Option("--seed", metavar="SEED", help="The same seed deals the same cards.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Report as JSON.")]
Ascii = Annotated[bool, typer.Option("--ascii", help="Use no suit signs or other special characters.")]


def read_options(game: Game, given: Sequence[str] | None) -> dict[str, Value]:
    """`-o target=5 -o joker` as checked options."""
    options = {}
    for text in given or ():
        name, equals, value = text.partition("=")
        option = game.find_option(name)
        if not equals and option.type != "bool":
            raise BadOptions(f"{option.name} needs a value, as in {option.name}={option.classic}.")
        options[option.name] = option.read(value if equals else True)
    return options


def read_bot(name: str, game: Game | None = None, options: Options | None = None) -> str:
    """A bot's name in its usual spelling. A class is looked for in the current folder first."""
    from bowers.bots import loader

    name = loader.spelt(name)
    if loader.is_network(name) and game and options:
        loader.network_named(name, game, options)
    if loader.is_class(name) and sys.path[0] != str(Path.cwd()):
        sys.path.insert(0, str(Path.cwd()))
    return name


def read_seed_text(text: str | None) -> Seed | None:
    number = whole_number(text)
    return text if number is None else number


def split_list(text: str | None) -> list[str]:
    return [item.strip() for item in text.split(",")] if text else []
