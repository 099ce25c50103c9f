"""When sampling is to stop, and telling how far it has got."""

from collections.abc import Callable
from math import isfinite
from typing import NamedTuple, TypeAlias

from bowers.core.errors import BadOptions
from bowers.core.options import whole_number
from bowers.core.words import quoted

FEWEST_DEALS, MOST_DEALS = 10, 1_000_000_000
SECONDS = 60
"""The time allowed, unless a precision or a number of deals is asked for."""

Progress: TypeAlias = Callable[[int, int], None]
"""Is told how much is done, and of how much. The total is an estimate, and may change."""


def quietly(done: int, total: int) -> None:
    """A Progress that tells nobody."""


class Goal(NamedTuple):
    """To stop at so many `deals`, or else at this `precision`; and in any case after the `seconds`."""

    precision: float
    deals: int | None
    seconds: float | None


def check_number(name: str, given: object, least: float) -> None:
    if not (isinstance(given, int | float) and isfinite(given) and given >= least):
        raise BadOptions(f"{name} must be a number, and at least {least:g}, not {quoted(given)}.")


def read_goal(precision: float | None, deals: int | None, seconds: float | None, usual: float) -> Goal:
    if precision is not None and deals is not None:
        raise BadOptions("Give a precision or a number of deals, not both.")
    if deals is not None and not FEWEST_DEALS <= (whole_number(deals) or 0) <= MOST_DEALS:
        raise BadOptions(f"deals must be from {FEWEST_DEALS} to {MOST_DEALS:,}, not {quoted(deals)}.")
    if precision is not None:
        check_number("precision", precision, usual / 100)
    if seconds is not None:
        check_number("seconds", seconds, 0.1)
    is_usual = precision is None and deals is None
    return Goal(precision or usual, deals and int(deals), seconds or (SECONDS if is_usual else None))
