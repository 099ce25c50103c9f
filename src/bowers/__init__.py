"""A parlor for euchre, seven-hand, call-ace, five hundred, écarté and Eureka."""

import importlib
from types import ModuleType

from bowers.bots import bot
from bowers.core.errors import AmbiguousMove, BadOptions, BadRecord, BowersError, IllegalMove, UnreadableMove
from bowers.core.moves import Move
from bowers.core.state import State
from bowers.core.view import View
from bowers.games import new
from bowers.records import dumps, load, loads
from bowers.solver import solve, solve_all
from bowers.study.coach.advice import advise
from bowers.study.coach.review import review

__all__ = [
    "AmbiguousMove",
    "BadOptions",
    "BadRecord",
    "BowersError",
    "IllegalMove",
    "Move",
    "State",
    "UnreadableMove",
    "View",
    "advise",
    "bot",
    "dumps",
    "load",
    "loads",
    "new",
    "review",
    "solve",
    "solve_all",
]


def __getattr__(name: str) -> ModuleType:
    # `bowers.rl` loads numpy, which most programs and `bowers --help` can do without.
    if name == "rl":
        return importlib.import_module("bowers.rl")
    raise AttributeError(f"module 'bowers' has no attribute {name!r}")
