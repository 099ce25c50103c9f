"""The grades of some of a player's decisions, and entering them in his profile."""

from typing import Any, NamedTuple

from bowers.app.practice.profile import Faults, Mistake, PlayedGame, Profile

_WAITS = (0, 60, 3600, 86_400, 30 * 86_400)
"""Seconds before a game is tried again, after each failure running."""


class Flagged(NamedTuple):
    theme: str
    loss: float
    puzzle: dict[str, Any] | None


class Grades(NamedTuple):
    decisions: int
    flagged: list[Flagged]
    last: bool
    """Whether the game has no more."""


def postpone(played: PlayedGame, now: float, missing: bool) -> None:
    """The coach failed, or the game's table is `missing`. It stays ungraded, and its turn comes again."""
    played.failures = len(_WAITS) if missing else min(played.failures + 1, len(_WAITS))
    played.retry = now + _WAITS[played.failures - 1]


def add_grades(profile: Profile, played: PlayedGame, grades: Grades, now: float) -> None:
    played.decisions += grades.decisions
    played.graded, played.ungradable = grades.last, grades.last and not played.decisions
    played.failures, played.retry = 0, 0
    for theme, loss, puzzle in grades.flagged:
        faults = played.faults.setdefault(theme, Faults())
        faults.times += 1
        faults.loss += loss
        if puzzle:
            # One that is made again is learnt afresh.
            profile.mistakes[puzzle["id"]] = Mistake(puzzle=puzzle, due=now)
