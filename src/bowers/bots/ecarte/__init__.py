"""The écarté strategy: whether to stand or refuse, and what to discard. docs/play/ecarte.md has the method.

Importing this package does not load numba. The first decision does.
"""

from __future__ import annotations

from bowers.bots.estimate import Estimate
from bowers.core.view import View
from bowers.games import new


def assess(view: View, samples: int = 2000, seed: int = 0) -> list[Estimate]:
    """An estimate for each legal move before the play, beginning with the strategy's own.

    A value is the chance of winning the game, scaled so that the odd trick is worth +1 or -1, or else points.
    """
    from bowers.bots.ecarte import move_values

    return move_values.assess(view, samples, seed)


def prepare() -> None:
    """Compile the kernel, or load it, and read the table."""
    state = new("ecarte", seed=1)
    assess(state.view(state.turn), 2)
