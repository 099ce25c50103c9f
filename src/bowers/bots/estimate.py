"""What a thinking bot makes of one move."""

from collections.abc import Mapping
from typing import NamedTuple

from bowers.core.moves import Move


class Estimate(NamedTuple):
    """How a move turns out, on average over the sampled deals."""

    move: Move
    value: float
    """What `expert` plays for, in points: mostly the change in the chance of winning the game."""
    error: float
    """The standard error of `value`, from sampling alone."""
    loss_error: float
    """The standard error of the gap to the best move. Both met the same deals, so it is usually smaller."""
    points: float
    """The seat's points for the deal, less the average of its rivals'."""
    made: float
    """How often the maker, whoever he turns out to be, makes his contract."""
    tricks: float = 0.0
    """The mean tricks of the seat's side."""
    chances: Mapping[str, float] = {}
    """How often the seat's side has the contract and does `make` it or is `euchred`; the others have it, and
    it does `euchre` them or `concede`; it takes a `march` or is `swept`; and it wins the `game`."""
