"""The one way to name a bot: ours by name, a trained network by its file, or anyone's as `module:Class`.

A name can load code, so it must come from whoever runs the program. Nothing that a visitor reaches imports
this module, which `lint-imports` checks.
"""

import importlib
import inspect
import re
import sys
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Protocol

from bowers.bots import BOTS, bot
from bowers.bots.instinct import Instinct, weights
from bowers.bots.lineup import Player, compiled_player
from bowers.bots.temperament import in_full, named, parted
from bowers.core.errors import BadOptions, BowersError
from bowers.core.game import Game
from bowers.core.moves import Move
from bowers.core.options import Options
from bowers.core.shuffle import Seed
from bowers.core.state import State
from bowers.core.view import View
from bowers.core.words import printable, quoted, slug
from bowers.system.seeds import derive_seed

_LIKE_A_CLASS = re.compile(r"[\w./\\-]+(:[\w.]*|\.py)")


class BotFault(BowersError):
    """A bot raised an error, or made a move that the rules do not allow."""


class BotLike(Protocol):
    def choose(self, view: View) -> str: ...


def is_network(name: str) -> bool:
    return name.endswith(weights.SUFFIX)


def is_class(name: str) -> bool:
    """Whether making the bot would run code that is not ours."""
    return ":" in name and not is_network(name)


def names_a_bot(name: str) -> bool:
    """Whether a bot is meant, well or badly, where a person's name would also do."""
    is_ours = parted(slug(in_full(name))).level in BOTS
    return is_ours or bool(_LIKE_A_CLASS.fullmatch(name)) or is_network(name)


def spelt(name: str) -> str:
    """The usual spelling of a bot's name. Nothing is loaded, but a name of none of the forms is refused."""
    if is_network(name):
        return name
    if ":" in name or "." in name:
        _module_and_class(name)
        return name
    name = in_full(name)
    bot(name, 0)
    return named(*parted(slug(name)))


def network_named(name: str, game: Game, options: Options) -> weights.Weights:
    """A file's network. One for another table is refused, since `instinct`'s would play in its name."""
    network, table = weights.read_once(Path(name)), weights.trained_for(game, options)
    if network.table != table:
        made_for, wanted = (each.file_name.removesuffix(weights.SUFFIX) for each in (network.table, table))
        raise BadOptions(f"{quoted(name, 200)} is a network for {made_for}, and this table is {wanted}.")
    return network


def compiled_bot(name: str, game: Game, options: Options) -> Player | None:
    """The bot as a kernel plays it, or None if it plays only in Python."""
    if is_network(name):
        return Player(network_named(name, game, options))
    return compiled_player(spelt(name), game, options)


def bot_factory(name: str) -> Callable[[Seed], BotLike]:
    """What makes the named bot from a seed. A user's class is always given a number."""
    if is_network(name):
        network = weights.read_once(Path(name))
        return lambda seed: Instinct(seed, network)
    if not is_class(name := spelt(name)):
        return lambda seed: bot(name, seed)
    kind = _class_of(name)
    try:
        takes_seed = "seed" in inspect.signature(kind).parameters
    except ValueError:
        takes_seed = False

    def make(seed: Seed) -> BotLike:
        number = seed if isinstance(seed, int) else derive_seed(seed, size=4)
        try:
            return kind(seed=number) if takes_seed else kind()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise BotFault(f"{name} could not be made: {describe_error(error)}.") from error

    return make


def checked_move(player: BotLike, view: View, who: Callable[[], str]) -> Move:
    """The bot's move, which is legal. `who` begins the sentence that tells of a fault."""
    try:
        move = player.choose(view)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise BotFault(f"{who()} raised {describe_error(error)}.") from error
    if not isinstance(move, str):
        raise BotFault(f"{who()} returned {quoted(move)}, which is not a move.")
    try:
        return move if type(move) is Move and move in view.legal else view.read(move)
    except BowersError as error:
        raise BotFault(f"{who()} played {quoted(move)}: {error}") from None


def after_its_move(state: State, player: BotLike, name: str) -> State:
    """The game after the move of the bot that has the seat in turn."""

    def who() -> str:
        return f"{name}, in seat {state.turn} at move {len(state.moves) + 1} with seed {quoted(state.seed)},"

    return state.play(checked_move(player, state.view(state.turn), who))


def files_of(names: Iterable[str]) -> list[Path]:
    """The files of those of these bots that are a user's own."""
    files = []
    for name in names:
        if is_network(name):
            files.append(Path(name))
        elif is_class(name):
            _class_of(name)
            if file := getattr(sys.modules[name.partition(":")[0]], "__file__", None):
                files.append(Path(file))
    return files


def describe_error(error: BaseException) -> str:
    """An exception and the line that raised it, on one line."""
    words = printable(" ".join(str(error).split())[:200])
    told = f"{type(error).__name__}: {words}" if words else type(error).__name__
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename[0] != "<"]
    if isinstance(error, SyntaxError) or not frames or frames[-1].filename == __file__:
        return told
    return f"{told} ({Path(frames[-1].filename).name}, line {frames[-1].lineno})"


def _module_and_class(name: str) -> tuple[str, str]:
    module, _, attribute = name.partition(":")
    if module.endswith(".py") or not all(part.isidentifier() for part in (*module.split("."), attribute)):
        raise BadOptions(
            f"Name your own bot as module:Class, such as mybot:Bold for Bold in mybot.py, not {quoted(name)}."
        )
    return module, attribute


def _class_of(name: str) -> Callable[..., BotLike]:
    module, attribute = _module_and_class(name)
    try:
        found = importlib.import_module(module)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise BadOptions(f"There is no module {quoted(module)}, in this folder or installed.") from None
        raise BotFault(f"Importing {module} raised {describe_error(error)}.") from error
    kind = getattr(found, attribute, None)
    if not isinstance(kind, type):
        raise BadOptions(f"The module {module} has no class {quoted(attribute)}.")
    if not callable(getattr(kind, "choose", None)):
        raise BadOptions(f"{name} is not a bot: it has no choose(view) method.")
    return kind
