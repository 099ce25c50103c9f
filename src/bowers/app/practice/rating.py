"""A player's Elo rating at puzzles, and the puzzle that it picks."""

from collections.abc import Sequence
from random import Random

from bowers.app.practice.profile import MOST_SEEN, PuzzleSkill
from bowers.coach.puzzles import Puzzle

_EASIER = 100
"""Puzzles this far below a player are solved about two times in three."""
_NEAREST = 5


def pick(skill: PuzzleSkill, puzzles: Sequence[Puzzle]) -> Puzzle:
    """A new one of about the right difficulty; or once all are seen, the one seen longest ago."""
    seen = {name: n for n, name in enumerate(skill.seen)}
    new = [each for each in puzzles if each.id not in seen]
    if not new:
        return min(puzzles, key=lambda each: seen[each.id])
    new.sort(key=lambda each: abs(each.rating + _EASIER - skill.rating))
    # Asking again gives the same one, until it is answered.
    return Random(skill.answered).choice(new[:_NEAREST])


def rate(skill: PuzzleSkill, puzzle: Puzzle, right: bool) -> None:
    """Only the first sight of a puzzle counts. The first few count most."""
    if puzzle.id not in skill.seen:
        expected = 1 / (1 + 10 ** ((puzzle.rating - skill.rating) / 400))
        skill.rating += max(24, 160 / (skill.rated + 1) ** 0.5) * (right - expected)
        skill.rated += 1
    skill.seen = [*(each for each in skill.seen if each != puzzle.id), puzzle.id][-MOST_SEEN:]
