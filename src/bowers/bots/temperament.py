"""A bot's leaning to bid or to pass. It is part of the bot's name, as in `bold-expert`."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from bowers.core.errors import BadOptions
from bowers.core.words import listing, quoted

LEANINGS = {"cautious": -1, "bold": 1}
LEVELS = ("steady", "instinct", "expert")
"""The bots that can have one."""


class BotName(NamedTuple):
    level: str
    temperament: str | None


def parted(name: str) -> BotName:
    first, _, rest = name.replace("_", "-", 1).partition("-")
    return BotName(rest, first) if first in LEANINGS and rest else BotName(name, None)


def named(level: str, temperament: str | None) -> str:
    return f"{temperament}-{level}" if temperament else level


def in_full(name: str) -> str:
    """A temperament by itself is `instinct`'s."""
    temperament = name.strip().lower().replace("timid", "cautious")
    return named("instinct", temperament) if temperament in LEANINGS else name


def in_place_of(name: str, level: str) -> str:
    """The name of another bot with this one's temperament, to move for it."""
    return named(level, parted(name).temperament)


def leaning_of(temperament: str | None) -> int:
    """1 towards bidding, -1 towards passing, or 0."""
    if temperament is not None and temperament not in LEANINGS:
        raise BadOptions(f"A temperament is {listing(LEANINGS, 'or')}, not {quoted(temperament)}.")
    return LEANINGS[temperament] if temperament else 0


def check(level: str, temperament: str | None) -> None:
    if leaning_of(temperament) and level not in LEVELS:
        raise BadOptions(f"Only {listing(LEVELS, 'or')} can be {temperament}, and not {quoted(level)}.")


def partners_of(people: Collection[int], teams: Iterable[Sequence[int]]) -> list[int]:
    """The other seats that may be on a person's side: at a table with no fixed partners, all of them."""
    ours = [team for team in teams if len(team) == 1 or any(seat in people for seat in team)]
    return [seat for team in ours for seat in team if seat not in people]


def given(name: str, temperament: str | None) -> str:
    """The same bot's name, with this temperament in place of its own."""
    level = parted(name).level
    check(level, temperament)
    return named(level, temperament)
