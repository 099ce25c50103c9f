"""Why a move is right or wrong, in the card table's words.

A reason is a rule of thumb whose facts the View proves, given only where the sampled deals agree with it.
Nothing here imports numba.
"""

from collections.abc import Sequence

from bowers.bots.estimate import Estimate
from bowers.coach.reasons.cards import CardReasons
from bowers.coach.reasons.reason import Why
from bowers.coach.reasons.tiles import TileReasons
from bowers.core.moves import Move
from bowers.core.view import View, peek


def reasons(view: View, estimates: Sequence[Estimate], plan: Sequence[Move] = ()) -> list[Why]:
    """For the first estimate, why its move is recommended; and for each other, why it is not.

    `plan` is the first's move and those that go with it, as the rest of a discard does.
    """
    explainer = (CardReasons if peek(view).has_tricks else TileReasons)(view, estimates, plan)
    return [explainer.why(each.move) for each in estimates]
