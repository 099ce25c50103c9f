"""A player's own mistake as a puzzle."""

from itertools import islice

from bowers.coach.grading import Decision, grade_of
from bowers.coach.puzzles.puzzle import Puzzle, make
from bowers.core.state import State

_RATING = 1400


def from_mistake(state: State, decision: Decision) -> Puzzle | None:
    """For a flagged decision in the review of `state`, with all its advice. Any sound move is an answer."""
    if not decision.flagged or not state.view(None).table.has_tricks:
        return None
    before = next(islice(state.positions(), decision.number, None))
    view, best = before.view(decision.seat), decision.advice[0]
    # A move that a few deals cannot tell from the best is sound, but not if it measures as badly as his own.
    assert decision.chosen is not None
    answers = [
        each.move
        for each in decision.advice
        if each is best
        or (grade_of(view, each, best) in ("best", "sound") and each.loss < decision.chosen.loss / 2)
    ]
    return make(before, [each.estimate for each in decision.advice], answers, decision.move, _RATING)
