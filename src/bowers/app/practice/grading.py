"""Grading one player's decisions in a finished game, for My play."""

import time

from bowers.app.practice.grades import Flagged, Grades
from bowers.app.review.deal import Grade
from bowers.coach import grading
from bowers.coach.puzzles import from_mistake
from bowers.records import loads

_SECONDS = 2
"""A job stops after about this long, so that others have their turn."""


def grade_decisions(record: str, seat: int, done: int, grade: Grade = grading.grade) -> Grades:
    """Some more of the decisions that the player made himself, after the first `done`."""
    began, state = time.monotonic(), loads(record)
    left = [each for each in grading.moments(state) if each.state.turn == seat and not each.made_by][done:]
    count, flagged = 0, []
    while count < len(left) and (not count or time.monotonic() - began < _SECONDS):
        decision = grade(left[count])
        count += 1
        if decision.flagged:
            puzzle = from_mistake(state, decision, may_search=grade is grading.grade)
            theme = puzzle.theme if puzzle else decision.theme
            flagged.append(Flagged(theme, decision.loss, puzzle.to_json() if puzzle else None))
    return Grades(count, flagged, count == len(left))
