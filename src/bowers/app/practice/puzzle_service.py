"""Choosing a puzzle for a player, putting it to him, and judging his answer.

A puzzle's name is a date, for the puzzle of the day; or its id, with a number if its suits are changed, and
with "own-" in front if it is the player's own mistake.
"""

import datetime
import re
from typing import Literal, NamedTuple

from bowers.app.practice import rating, spaced_repetition
from bowers.app.practice.positions import position
from bowers.app.practice.profile import Profile
from bowers.app.protocol.practice import JudgedPuzzle, PosedPuzzle
from bowers.app.protocol.refusal import Refusal
from bowers.coach.lessons import NAMES
from bowers.coach.puzzles import Puzzle, daily, stock
from bowers.core.errors import BowersError
from bowers.games import GAMES

_ANSWERS_SHOWN = 3


class Found(NamedTuple):
    source: Literal["stock", "daily", "own"]
    puzzle: Puzzle


def next_name(profile: Profile, game: str, theme: str, own: bool, now: float) -> str:
    """Every other puzzle is a mistake of the player's own, while any is due."""
    skill = profile.skill(game)
    mistakes = [each for each in profile.mistakes_in(game) if theme in ("", each.puzzle["theme"])]
    shipped = [] if own else [each for each in stock(game) if theme in ("", each.theme)]
    due = bool(mistakes) and mistakes[0].due <= now
    if due and (skill.answered % 2 == 0 or not shipped):
        return f"own-{mistakes[0].puzzle['id']}-{skill.answered}"
    if shipped:
        chosen = rating.pick(skill, shipped)
        return f"{chosen.id}-{skill.answered}" if chosen.id in skill.seen else chosen.id
    if mistakes and theme:
        return f"own-{mistakes[skill.answered % len(mistakes)].puzzle['id']}-{skill.answered}"
    if own:
        raise Refusal("not_found", "None of your own mistakes is due just now.")
    raise Refusal("not_found", f"There are no {'such ' * bool(theme)}puzzles in {GAMES[game].title}.")


def find(profile: Profile, game: str, name: str) -> Found:
    if re.fullmatch(r"\d{4}-\d\d-\d\d", name) and stock(game):
        try:
            return Found("daily", daily(game, datetime.date.fromisoformat(name)))
        except ValueError:
            raise Refusal("not_found", f"There is no such day as {name}.") from None
    own, key, suits = parts.groups() if (parts := re.fullmatch(r"(own-)?(\w+)(-\d{1,10})?", name)) else "   "
    if own == "own-":
        among = [Puzzle.from_json(each.puzzle) for each in profile.mistakes_in(game)]
    else:
        among = list(stock(game))
    if not (puzzle := next((each for each in among if each.id == key), None)):
        whose = " A player’s own mistakes open only in his browser." * (own == "own-")
        raise Refusal("not_found", f"There is no such puzzle.{whose}")
    return Found("own" if own else "stock", puzzle.resuited(suits) if suits else puzzle)


def pose(profile: Profile, game: str, name: str, now: float) -> PosedPuzzle:
    source, puzzle = find(profile, game, name)
    seat, players = puzzle.state.turn or 0, puzzle.state.players
    state = puzzle.state.replace(names=[NAMES[(each - seat) % players] for each in range(players)])
    return {
        "name": name,
        "source": source,
        "position": position(state.view(seat), "hello"),
        "difficulty": puzzle.rating,
        "rating": round(profile.skill(game).rating),
        "due": profile.due(game, now),
    }


def judge(profile: Profile, game: str, name: str, moves: list[str], now: float) -> JudgedPuzzle:
    """Notes the answer in the profile. A mistake that is not due is practice, and keeps its date."""
    source, puzzle = find(profile, game, name)
    try:
        made = puzzle.read(moves) if moves else None
    except BowersError as error:
        raise Refusal("illegal", str(error)) from None
    right = made in puzzle.answers
    shown = [made] if made and right else puzzle.answers[:_ANSWERS_SHOWN]
    skill = profile.skill(game)
    before = round(skill.rating)
    skill.answered += 1
    if source != "own":
        rating.rate(skill, puzzle, right)
    elif profile.mistakes[puzzle.id].due <= now:
        profile.mistakes[puzzle.id] = spaced_repetition.answered(profile.mistakes[puzzle.id], right, now)
    return {
        "right": right,
        "answers": list(map(str, puzzle.answers)),
        "plans": [list(map(str, puzzle.moves_of(each))) for each in shown],
        "why": puzzle.reason_for(shown[0]),
        "fault": puzzle.reason_for(made) if made and not right else "",
        "theme": puzzle.theme,
        "rating": round(skill.rating),
        "change": round(skill.rating) - before,
        "returns": profile.mistakes[puzzle.id].due if source == "own" else None,
        "due": profile.due(game, now),
    }
