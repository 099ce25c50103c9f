"""A player's own mistake as a puzzle."""

from collections.abc import Sequence
from itertools import islice

from bowers.bots.estimate import Estimate
from bowers.bots.planning import is_under_way, takes_several_moves
from bowers.coach.advice import SAMPLES
from bowers.coach.grading import Decision
from bowers.coach.puzzles.choices import made_in
from bowers.coach.puzzles.finding import every_choice
from bowers.coach.puzzles.puzzle import Puzzle, make
from bowers.coach.ranking import LEAST_FAULT, is_a_fault, is_barred, verdicts
from bowers.core.moves import Move
from bowers.core.state import State
from bowers.core.view import View

_RATING = 1400
_MOST_ANSWERS = 40
"""Where more discards than this will do, there is nothing to find."""


def from_mistake(state: State, decision: Decision, may_search: bool = True) -> Puzzle | None:
    """For a flagged decision in the review of `state`, with all its advice. Any sound move is an answer.

    A fault in one of several moves that go together is asked from the first of them. Every whole choice must
    then be valued, which needs numba, so there is no puzzle unless it `may_search`.
    """
    if not decision.flagged or not state.view(None).table.has_tricks:
        return None
    positions = list(islice(state.positions(), decision.number + 1))
    while len(positions) > 1 and is_under_way(positions[-1].view(decision.seat)):
        positions.pop()
    before, view = positions[-1], positions[-1].view(decision.seat)
    made: Move | None = decision.move
    estimates = [each.estimate for each in decision.advice]
    if takes_several_moves(view):
        made = made_in(view, state.moves[len(positions) - 1 :])
        estimates = every_choice(view, SAMPLES, 0) if may_search else []
    own = next((each for each in estimates if each.move == made), None)
    if own is None:
        return None
    answers = _sound(view, estimates, own)
    return make(before, estimates, answers, own.move, _RATING) if len(answers) <= _MOST_ANSWERS else None


def _sound(view: View, estimates: Sequence[Estimate], own: Estimate) -> list[Move]:
    """A move that is not clearly a fault is sound, but not if it measures nearly as badly as his own."""
    best, judged = estimates[0], verdicts(view, estimates)
    least = (best.value + own.value) / 2
    if takes_several_moves(view):
        # A poor choice is soon given up, and is then measured too roughly ever to be clearly a fault.
        least = max(least, best.value - LEAST_FAULT * view.table.usual_points)
    return [
        each.move
        for each in estimates
        if judged[each.move].is_good
        or (each.value > least and not is_barred(each) and not is_a_fault(view, best, each))
    ]
