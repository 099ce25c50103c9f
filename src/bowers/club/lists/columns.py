"""Taking names from a row's cells: those of certain columns, or every one that looks like a name."""

import re
from collections import Counter
from collections.abc import Sequence

from bowers.club.lists.headings import Columns, Person
from bowers.club.lists.sheet import Grid, GridRow
from bowers.core.errors import BadOptions
from bowers.core.words import listing, name_key, quoted

EMAIL = re.compile(r"[^\s@]+@[^\s@]+")
_BESIDE_A_NAME = re.compile(rf"[\d\W_]*|{EMAIL.pattern}|(?i:yes|no|y|n|x|true|false|paid|n/a)")


def name_in(row: GridRow, person: Person) -> str:
    return max((_joined(row, columns) for columns in person), key=lambda name: len(name.split()))


def _joined(row: GridRow, columns: Columns) -> str:
    name = ""
    for cell in filter(None, map(row.cell, columns)):
        # "Name" may hold the whole name, although "Surname" is beside it.
        if not name.endswith(f" {cell}"):
            name = f"{name} {cell}".strip()
    return name


def namelike(row: GridRow) -> dict[int, str]:
    """By column. Beside a name, numbers, addresses and ticks are not people."""
    return {at: cell for at, cell in enumerate(row.cells, 1) if not _BESIDE_A_NAME.fullmatch(cell)}


def name_columns(rows: Sequence[GridRow]) -> Columns:
    """Those with anything like a name in them, the fullest first."""
    counts = Counter(column for row in rows for column in namelike(row))
    return tuple(sorted(counts, key=lambda column: (-counts[column], column)))


def every_name(row: GridRow, usual: int) -> list[str]:
    """An odd name, such as 007, is known by its being in the `usual` column."""
    return list(namelike(row).values()) or [row.cell(usual) or next(iter(row.filled), "")]


def find_columns(sheet: Grid, wanted: Sequence[str]) -> tuple[Columns, GridRow | None]:
    """Each is a number or a heading. Also gives the row in which a heading was found."""
    found, heading = [], None
    for word in wanted:
        if word.isdecimal() and len(word) < 9:
            if not 1 <= int(word) <= sheet.width:
                raise BadOptions(f"The list has no column {word}: it has {sheet.width}.")
            found.append(int(word))
        else:
            heading, column = _headed(sheet, word)
            found.append(column)
    return tuple(found), heading


def _headed(sheet: Grid, word: str) -> tuple[GridRow, int]:
    top, key = sheet.rows[:10], name_key(word)
    for row in top:
        for column, cell in enumerate(row.cells, 1):
            if cell and name_key(cell) == key:
                return row, column
    widest = max((row.filled for row in top), key=len, default=["nothing"])
    raise BadOptions(
        f"No column is headed {quoted(word)}. The list begins {listing(map(quoted, widest[:12]))}."
    )
