"""The row that heads a table, and which of its columns hold names."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bowers.club.lists.sheet import GridRow
from bowers.core.words import unaccented

Columns = tuple[int, ...]
"""Their cells are joined to make one name."""
Person = tuple[Columns, ...]
"""Where a row may have someone's name. The fullest is taken."""

_NEAR_THE_TOP = 10
_LONGEST_HEADING = 14
"""In words. A form's whole question may head its column."""
_WORD = re.compile(r"[a-z]+|\d+")
_FIRST = frozenset({"first", "given", "christian", "forename", "firstname"})
_LAST = frozenset({"last", "family", "surname", "lastname"})
_NAME = frozenset({"name", "fullname", "forename", "firstname", "surname", "lastname"})
_ROLES = frozenset({"player", "member", "attendee", "participant", "guest", "partner", "spouse"})
_COMPANIONS = frozenset({"partner", "spouse"})
# "Event name" shows that its row is the heading, but is not over the players.
_OTHER_NAMES = re.compile(
    r"\b(event|team|club|company|ticket|user|street|table|venue|middle|nick|contact|buyer|purchaser)"
    r"( first| last| full)? (sur)?name"
)
_OTHER_COLUMNS = re.compile(r"e ?mail( address)?|(tele)?phone( number)?|timestamp")


class _Meaning(NamedTuple):
    part: Literal["whole", "first", "last", "none"]
    whose: str = ""
    """Tells apart the people of a row: empty, "partner", or a number."""
    sure: bool = True
    """False for a word that may also stand beside a name, as "Guest" does."""


def _meaning(cell: str) -> _Meaning | None:
    """None, unless it reads as a heading."""
    words = [word.removesuffix("s") for word in _WORD.findall(unaccented(cell)) if word != "s"]
    if not words or len(words) > _LONGEST_HEADING or "@" in cell:
        return None
    phrase = " ".join(_WORD.findall(unaccented(cell)))
    if _OTHER_NAMES.search(phrase) or _OTHER_COLUMNS.fullmatch(phrase):
        return _Meaning("none")
    numbers = [word for word in words if word.isdecimal()]
    said = set(words) - set(numbers)
    sure = bool(said & _NAME) or words[0] == "who"
    if not sure and not (said and said <= _ROLES | _FIRST | _LAST | {"your"}):
        return None
    first, last = bool(said & _FIRST), bool(said & _LAST)
    whose = "partner" if said & _COMPANIONS else "guest" if "guest" in said else ""
    return _Meaning(
        "whole" if first == last else "first" if first else "last", whose + "".join(numbers), sure
    )


def is_lone_heading(row: GridRow) -> bool:
    """As "Name" or "Guests" is, on a line of its own. "Guest 2" is somebody."""
    meaning = _meaning(row.text) if len(row.filled) == 1 else None
    return meaning is not None and (meaning.sure or not row.text[-1].isdecimal())


def find_heading(rows: Sequence[GridRow]) -> GridRow | None:
    """What is above it is a title."""
    top = rows[:_NEAR_THE_TOP]
    for at, row in enumerate(top):
        if len(row.filled) > 1 and _heads_a_table(row, top[:at], top[at + 1 :]):
            return row
    lone = next(filter(is_lone_heading, rows[:3]), None)
    meaning = lone and _meaning(lone.text)
    return lone if meaning and meaning.sure else None


def _heads_a_table(row: GridRow, above: Sequence[GridRow], below: Sequence[GridRow]) -> bool:
    meanings = {column: found for column, cell in enumerate(row.cells, 1) if (found := _meaning(cell))}
    if any(meaning.sure for meaning in meanings.values()):
        return True
    under_titles = all(len(other.filled) < len(row.filled) for other in above)
    said_once = not any(_meaning(other.cell(column)) for other in below for column in meanings)
    return bool(meanings and below) and under_titles and said_once


def people_under(heading: GridRow, body: Sequence[GridRow]) -> tuple[Person, ...]:
    """Where each row has its people. Nowhere, if the heading does not say."""
    if len(heading.filled) == 1:
        return ()
    people: dict[tuple[str, int], dict[str, int]] = {}
    for column, cell in enumerate(heading.cells, 1):
        meaning = _meaning(cell)
        values = [row.cell(column) for row in body if row.cell(column)]
        # "Player" may head a column of numbers.
        if not meaning or meaning.part == "none" or (values and all(map(str.isdecimal, values))):
            continue
        repeat = heading.cells[: column - 1].count(cell)
        people.setdefault((meaning.whose, repeat), {}).setdefault(meaning.part, column)
    return tuple(map(_person, people.values()))


def _person(parts: dict[str, int]) -> Person:
    def columns(*wanted: str) -> Columns:
        return tuple(parts[part] for part in wanted if part in parts)

    if "first" not in parts:
        return (columns("whole", "last"),)
    return tuple(filter(None, (columns("first", "last"), columns("whole"))))
