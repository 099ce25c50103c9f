"""The puzzles that come with Bowers, so that nobody waits for one to be found."""

import datetime
import json
from functools import cache
from importlib.resources import files
from random import Random

from bowers.coach.puzzles.puzzle import Puzzle
from bowers.core.errors import BadOptions
from bowers.games import find_game


def stock(game: str) -> tuple[Puzzle, ...]:
    """Empty for a game that has none."""
    return _stock(find_game(game).name)


@cache
def _stock(name: str) -> tuple[Puzzle, ...]:
    file = files(__package__) / "stock" / f"{name}.json"
    return tuple(map(Puzzle.from_json, json.loads(file.read_bytes())["puzzles"])) if file.is_file() else ()


def daily(game: str, date: datetime.date) -> Puzzle:
    """The puzzle for a date on the player's own calendar. None comes twice until all have come."""
    puzzles = stock(game)
    if not puzzles:
        raise BadOptions(f"There are no puzzles in {find_game(game).title}.")
    round_, place = divmod(date.toordinal(), len(puzzles))
    puzzle = Random(0).sample(puzzles, len(puzzles))[place]
    return puzzle.resuited(round_)
