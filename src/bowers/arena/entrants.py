"""Who takes part in a match: a bot that partners itself, or a partnership of different bots."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import TypeAlias

from bowers.core.errors import BadOptions
from bowers.core.game import Game
from bowers.core.options import Options
from bowers.core.state import State
from bowers.core.words import quoted
from bowers.system.seeds import derive_seed

Entrant: TypeAlias = str | tuple[str, ...]

MOST_ENTRANTS = 64
_JOINER = "+"


def members(entrant: Entrant) -> tuple[str, ...]:
    return (entrant,) if isinstance(entrant, str) else entrant


def name_of(entrant: Entrant) -> str:
    return _JOINER.join(members(entrant))


def names_in(text: str) -> list[str]:
    """The bots of `book+instinct`. A file's name may have a plus sign of its own."""
    if _is_file(text):
        return [text]
    if "," in text:
        raise BadOptions(f"Put a space between bots, or {_JOINER} between partners: {quoted(text, 200)}.")
    names = text.split(_JOINER)
    if not all(names):
        raise BadOptions(f"Name a partnership as book{_JOINER}instinct, not {quoted(text, 200)}.")
    return names


def _is_file(text: str) -> bool:
    try:
        return Path(text).is_file()
    except OSError:  # The name is too long for one.
        return False


def entrants_of(
    game: Game, options: Options, given: Sequence[Sequence[str]], mixed: bool
) -> tuple[Entrant, ...]:
    """Those given; and if `mixed`, every partnership of two of them."""
    entrants = [names[0] if len(set(names)) == 1 else tuple(names) for names in given]
    if len(entrants) < 2:
        raise BadOptions("Name at least two bots.")
    if mixed and not all(isinstance(entrant, str) for entrant in entrants):
        raise BadOptions("--mixed makes the partnerships, so name each bot by itself.")
    # One against itself is a check of the method, but in a field it would count twice.
    if mixed or len(entrants) > 2:
        _refuse_repeats(entrants)
    if mixed:
        entrants += combinations(map(name_of, entrants), 2)
    if len(entrants) > MOST_ENTRANTS:
        raise BadOptions(f"The arena takes {MOST_ENTRANTS} bots and partnerships, not {len(entrants):,}.")
    seats = len(game.table(options, 1, 0, (0,) * options.players).teams[0])
    for entrant in entrants:
        if len(members(entrant)) > seats:
            sides = f"has sides of {seats}" if seats > 1 else "has no fixed partners"
            raise BadOptions(
                f"{game.title} for {options.players} {sides}, so {quoted(name_of(entrant), 200)} cannot sit."
            )
    return tuple(entrants)


def _refuse_repeats(entrants: Sequence[Entrant]) -> None:
    seen = set()
    for entrant in entrants:
        if (key := tuple(sorted(members(entrant)))) in seen:
            raise BadOptions(f"{quoted(name_of(entrant), 200)} is entered twice.")
        seen.add(key)


def seated(entrant: Entrant, start: State) -> dict[int, str]:
    """The bot for each seat, should the entrant hold it. Which partner sits first is drawn by lot."""
    names = sorted(members(entrant))
    return {
        seat: names[(place + derive_seed(start.seed, "partners", team[0], size=4)) % len(names)]
        for team in start.view(None).table.teams
        for place, seat in enumerate(team)
    }
