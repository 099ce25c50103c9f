"""Decisions with a clear answer and a tempting wrong one. Only a search for one needs numba."""

from bowers.coach.puzzles.finding import confirms, find
from bowers.coach.puzzles.mistakes import from_mistake
from bowers.coach.puzzles.puzzle import Puzzle
from bowers.coach.puzzles.shipped import daily, stock
from bowers.coach.reasons.themes import THEMES

__all__ = ["THEMES", "Puzzle", "confirms", "daily", "find", "from_mistake", "stock"]
