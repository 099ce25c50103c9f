"""The bots in a match: ours by name, a trained network by its file, or anyone's as `module:Class`."""

import importlib
import inspect
import sys
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Protocol

from bowers.bots import bot
from bowers.bots.instinct import Instinct, weights
from bowers.core.errors import BadOptions, BowersError
from bowers.core.view import View
from bowers.core.words import printable, quoted


class BotFault(BowersError):
    """A bot raised an error, or made a move that the rules do not allow."""


class BotLike(Protocol):
    def choose(self, view: View) -> str: ...


def bot_factory(name: str) -> Callable[[int], BotLike]:
    """What makes the named bot from a seed."""
    if name.endswith(weights.SUFFIX):
        network = weights.read_once(Path(name))
        return lambda seed: Instinct(seed, network)
    if ":" not in name and "." not in name:
        bot(name, 0)
        return lambda seed: bot(name, seed)
    kind = _class_of(name)
    try:
        takes_seed = "seed" in inspect.signature(kind).parameters
    except ValueError:
        takes_seed = False
    return lambda seed: kind(seed=seed) if takes_seed else kind()


def files_of(names: Iterable[str]) -> list[Path]:
    """The files of those of these bots that are a user's own."""
    files = []
    for name in names:
        if name.endswith(weights.SUFFIX):
            files.append(Path(name))
        elif ":" in name:
            _class_of(name)
            if file := getattr(sys.modules[name.partition(":")[0]], "__file__", None):
                files.append(Path(file))
    return files


def describe_error(error: BaseException) -> str:
    """An exception and the line that raised it, on one line."""
    words = printable(" ".join(str(error).split())[:200])
    told = f"{type(error).__name__}: {words}" if words else type(error).__name__
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename[0] != "<"]
    if (
        isinstance(error, SyntaxError)
        or not frames
        or Path(frames[-1].filename).parent == Path(__file__).parent
    ):
        return told
    return f"{told} ({Path(frames[-1].filename).name}, line {frames[-1].lineno})"


def _class_of(name: str) -> Callable[..., BotLike]:
    module, _, attribute = name.partition(":")
    if module.endswith(".py") or not all(part.isidentifier() for part in (*module.split("."), attribute)):
        raise BadOptions(
            f"Name your own bot as module:Class, such as mybot:Bold for Bold in mybot.py, not {quoted(name)}."
        )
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
