"""A parlor for euchre, bid euchre, seven-hand, call-ace, five hundred, écarté and Eureka."""

# Nothing else is imported until it is asked for, so that the command can take charge of Ctrl-C first.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

    from bowers.bots import bot
    from bowers.coach.advice import advise
    from bowers.coach.review import review
    from bowers.core.errors import (
        AmbiguousMove,
        BadOptions,
        BadRecord,
        BowersError,
        IllegalMove,
        UnreadableMove,
    )
    from bowers.core.moves import Move
    from bowers.core.state import State
    from bowers.core.view import View
    from bowers.games import new
    from bowers.kernel.solver import solve, solve_all
    from bowers.records import dumps, load, loads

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

_HOMES = {
    **dict.fromkeys(
        ("AmbiguousMove", "BadOptions", "BadRecord", "BowersError", "IllegalMove", "UnreadableMove"),
        "core.errors",
    ),
    **dict.fromkeys(("dumps", "load", "loads"), "records"),
    **dict.fromkeys(("solve", "solve_all"), "kernel.solver"),
    "Move": "core.moves",
    "State": "core.state",
    "View": "core.view",
    "advise": "coach.advice",
    "bot": "bots",
    "new": "games",
    "review": "coach.review",
}


def __getattr__(name: str) -> "ModuleType":
    from importlib import import_module

    if name in ("bots", "data", "games", "records", "rl", "study"):
        return import_module(f"bowers.{name}")
    if name in _HOMES:
        globals()[name] = getattr(import_module(f"bowers.{_HOMES[name]}"), name)
    elif name in ("coach", "core", "tricks"):
        # These are empty packages, which the library's imports fill.
        for home in _HOMES.values():
            import_module(f"bowers.{home}")
    else:
        raise AttributeError(f"module 'bowers' has no attribute {name!r}")
    found: ModuleType = globals()[name]
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
