"""The écarté strategy: whether to stand or refuse, and what to discard. docs/ecarte.md has the method.

Importing this package does not load numba. The first decision does.
"""

from __future__ import annotations

from typing import NamedTuple

from bowers.core.moves import Move
from bowers.core.view import View
from bowers.games import new

PHASES = ("propose", "answer", "exchange")


class Worth(NamedTuple):
    """How a move turns out, if both players go on by the strategy."""

    move: Move
    value: float
    """The chance of winning the game, scaled so that the odd trick is worth +1 or -1; or else points."""
    error: float
    """The standard error of `value`, from sampling alone."""
    loss_error: float
    """The standard error of the gap to the best move."""
    points: float
    """The seat's points for the rest of the deal, less the other's."""
    made: float
    """How often the elder takes three tricks."""


def assess(view: View, samples: int = 2000, seed: int = 0) -> list[Worth]:
    """The worth of each legal move in one of the `PHASES`, beginning with the strategy's own."""
    from bowers.bots.ecarte import assessing

    return assessing.assess(view, samples, seed)


def prepare() -> None:
    """Compile the kernel, or load it, and read the table."""
    state = new("ecarte", seed=1)
    assess(state.view(state.turn), 2)
