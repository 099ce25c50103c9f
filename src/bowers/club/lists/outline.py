"""Which rows are the body of a list, and which are its titles, headings and totals."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from bowers.club.lists.headings import find_heading, is_lone_heading
from bowers.club.lists.sheet import Grid, GridRow

_MARKER = re.compile(r"(?:#?\d{1,3} ?[.):] ?|\d{1,3} (?:[-–] )?|[-*–] |[•·◦▪☐✓] ?)(?!\d)")
_FOOT = re.compile(r"(?i)(grand )?totals?\b[\W\d]*(players|names)?")
_MARKUP = re.compile(r"sep=.?|```\w*")
_STRESSED = re.compile(r".+:|\*.+\*|_.+_|#+ .+")
_OCCASION = re.compile(r"(?i)\b(euchre|five hundred|tournament|sign.?ups?|(club|card) night)\b")

TITLE, HEADING, TOTAL = "a title", "a heading", "a total"


@dataclass(frozen=True)
class Outline:
    rows: tuple[GridRow, ...]
    """Every row, without the numbers or bullets of a list."""
    heading: GridRow | None
    asides: dict[int, str]
    """By number, what each row is that is not of the body."""

    @cached_property
    def body(self) -> list[GridRow]:
        return [row for row in self.rows if row.number not in self.asides]

    @property
    def is_one_line(self) -> bool:
        """As `Ann, Bob, Cy and Di` is, which has no columns."""
        return len(self.body) == 1 and not (self.heading and len(self.heading.filled) > 1)


def outline(sheet: Grid, heading: GridRow | None = None) -> Outline:
    """The `heading` is looked for, unless it is given."""
    markers = _markers(sheet)
    heading = heading or find_heading([row for row in sheet.rows if row.number not in markers])
    top = heading.number if heading else min(markers, default=0)
    asides = {}
    for row, following in zip(sheet.rows, [*sheet.rows[1:], None], strict=False):
        if row.number in markers:
            continue
        starts_again = following and markers.get(following.number, "").strip("#.): ") == "1"
        if (heading and row.cells == heading.cells) or is_lone_heading(row):
            asides[row.number] = HEADING
        elif _FOOT.fullmatch(row.filled[0]):
            asides[row.number] = TOTAL
        elif row.number < top or starts_again or _is_title(row, at_top=row is sheet.rows[0]):
            asides[row.number] = TITLE
    rows = tuple(_without(row, markers.get(row.number, "")) for row in sheet.rows)
    return Outline(rows, heading, asides)


def _is_title(row: GridRow, at_top: bool) -> bool:
    if len(row.filled) > 1:
        return False
    return bool(
        _STRESSED.fullmatch(row.text)
        or _MARKUP.fullmatch(row.text)
        or (at_top and _OCCASION.search(row.text))
    )


def _markers(sheet: Grid) -> dict[int, str]:
    """Each row's number or bullet, if most rows have one."""
    found = {row.number: marker[0] for row in sheet.rows if (marker := _MARKER.match(row.cells[0]))}
    return found if 2 * len(found) > len(sheet.rows) else {}


def _without(row: GridRow, marker: str) -> GridRow:
    return replace(row, cells=(row.cells[0].removeprefix(marker), *row.cells[1:]))
