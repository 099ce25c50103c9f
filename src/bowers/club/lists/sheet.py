"""Rows of cells, whatever kind of file they came from, and the limits on them."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

from bowers.club.names import tidy
from bowers.core.errors import BadOptions

MOST_ROWS = 1000
MOST_COLUMNS = 300
"""A whole list may be on one line."""
MOST_CELLS = 30_000


@dataclass(frozen=True)
class GridRow:
    number: int
    """From 1, counting the empty ones, as an editor does."""
    cells: tuple[str, ...]
    all_people: bool = False
    """Whether every cell is known to be somebody, as on a To line."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)

    def cell(self, column: int) -> str:
        """Columns count from 1."""
        return self.cells[column - 1] if column <= len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    rows: tuple[GridRow, ...]
    """Only those with something in them."""
    title: str = ""

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)


def sheet_of(table: Iterable[Sequence[str]], title: str = "", all_people: Container[int] = ()) -> Grid:
    """Stops at the first row that passes a limit."""
    rows: list[GridRow] = []
    cells = 0
    for number, written in enumerate(table, 1):
        filled = {at: cell for at, text in enumerate(written) if text and (cell := tidy(text))}
        if not filled:
            continue
        width, cells = max(filled) + 1, cells + len(filled)
        if width > MOST_COLUMNS:
            raise BadOptions(f"Row {number} has {width:,} columns, and a list can have {MOST_COLUMNS}.")
        if len(rows) == MOST_ROWS or cells > MOST_CELLS:
            raise BadOptions(f"A list of names can have {MOST_ROWS:,} rows and {MOST_CELLS:,} cells.")
        rows.append(GridRow(number, tuple(filled.get(at, "") for at in range(width)), number in all_people))
    return Grid(tuple(rows), title)
