"""Why a move is right or wrong, in the card table's words.

A reason compares a move with its foil: the one that a player would most naturally make instead, or for a
wrong move the recommended one. The sampled deals say which is better, and the words are a rule of thumb
built from `facts`, each proved from the View.
Nothing here imports numba.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bowers.bots.estimate import Estimate
from bowers.coach.reasons import comparing
from bowers.coach.reasons.cards import CardReasons
from bowers.coach.reasons.reason import Why
from bowers.coach.reasons.scene import Scene
from bowers.coach.reasons.tiles import TileReasons
from bowers.core.moves import Move
from bowers.core.view import View, peek


def reasons(view: View, estimates: Sequence[Estimate], plan: Sequence[Move] = ()) -> list[Why]:
    """For the first estimate, why its move is recommended; and for each other, why it is not.

    `plan` is the first's move and those that go with it, as the rest of a discard does.
    """
    explainer = (CardReasons if peek(view).has_tricks else TileReasons)(view, estimates, plan)
    return [explainer.why(each.move) for each in estimates]


class Comparison(NamedTuple):
    theme: str
    praise: str
    fault: str


def for_plans(view: View, good: Sequence[Move], bad: Sequence[Move]) -> Comparison:
    """Why one whole discard, exchange, gift or choice of partners is better than another, if it is."""
    scene = Scene(view)
    praise = comparing.praise(scene, good, bad)
    return Comparison(praise.theme, praise.text, comparing.fault(scene, good, bad).text)
