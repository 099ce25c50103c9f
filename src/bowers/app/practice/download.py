"""Reading a download of My play, as someone has brought it back."""

from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from bowers.app.practice.profile import MOST_GAMES, MOST_MISTAKES, Profile
from bowers.app.protocol.limits import DEFAULT_LIMITS
from bowers.app.protocol.refusal import Refusal
from bowers.coach.puzzles import Puzzle
from bowers.core.errors import BowersError
from bowers.core.moves import Move
from bowers.core.state import deals_of
from bowers.core.words import printable
from bowers.games import GAMES
from bowers.system.text import decode

MOST_ENTRIES = 200_000
"""Brackets and commas. Each costs far more memory parsed than written. A full profile has about 80,000."""
_LONGEST_PUZZLE = 20_000
_TOO_MUCH = f"A file can have at most {MOST_GAMES:,} games and {MOST_MISTAKES} mistakes."


def read_file(data: bytes, most_bytes: int = DEFAULT_LIMITS.profile_bytes) -> Profile:
    if len(data) > most_bytes:
        raise Refusal("too_large", f"A file can have at most {most_bytes:,} bytes.")
    if sum(map(data.count, b"{[,")) > MOST_ENTRIES:
        raise Refusal("too_large", f"That is more than My play can hold. {_TOO_MUCH}")
    profile = _validated(_parsed(data))
    for game in {*profile.skills, *(each.game for each in profile.games)} - GAMES.keys():
        raise Refusal("bad_request", f"That file has a game that this Bowers lacks: {printable(game)}.")
    for name, mistake in profile.mistakes.items():
        if not _is_sound(name, mistake.puzzle):
            raise Refusal("bad_request", f"That file is damaged at the mistake {printable(name)}.")
    return profile


def _parsed(data: bytes) -> dict[str, Any]:
    try:
        parsed = from_json((decode(data) or "").lstrip("\ufeff"))
    except ValueError:
        parsed = None
    if not isinstance(parsed, dict) or "my_play" not in parsed:
        raise Refusal("bad_request", "That is not a whole file from My play’s Download button.")
    if isinstance(parsed["my_play"], int) and parsed["my_play"] > 1:
        raise Refusal("bad_request", "That file was written by a newer Bowers.")
    return parsed


def _validated(parsed: dict[str, Any]) -> Profile:
    for key, most in (("games", MOST_GAMES), ("mistakes", MOST_MISTAKES)):
        if isinstance(found := parsed.get(key), list | dict) and len(found) > most:
            raise Refusal("too_large", _TOO_MUCH)
    try:
        return Profile.model_validate(parsed)
    except ValidationError as error:
        place, cause = first_damage(error)
        raise Refusal("bad_request", f"That file is damaged at {place}: {cause}.") from None


def first_damage(error: ValidationError) -> tuple[str, str]:
    """Where a file first goes wrong, made safe to repeat, and how."""
    first = error.errors(include_url=False, include_context=False, include_input=False)[0]
    return printable(".".join(map(str, first["loc"]))[:100]), first["msg"]


def _is_sound(name: str, written: dict[str, Any]) -> bool:
    if len(str(written)) > _LONGEST_PUZZLE:
        return False
    try:
        puzzle = Puzzle.from_json(written)
        view = puzzle.view
        words = (puzzle.why, puzzle.fault, puzzle.theme, *puzzle.reasons.values())
        return (
            (puzzle.id, puzzle.game, type(puzzle.rating), type(puzzle.format)) == (name, view.game, int, int)
            and view.table.has_tricks
            and len(deals_of(puzzle.state)) == 1
            and all(isinstance(each, str) for each in words)
            and bool(puzzle.answers)
            and set(puzzle.reasons) <= set(view.legal)
            and all(_is_written_so(puzzle, each) for each in (*puzzle.answers, puzzle.tempting))
        )
    except (BowersError, KeyError, TypeError, ValueError, AttributeError):
        return False


def _is_written_so(puzzle: Puzzle, answer: Move) -> bool:
    return puzzle.read(answer) == answer if puzzle.can_be_judged else answer in puzzle.view.legal
