"""An .xlsx workbook to rows. It is a zip of XML, so what it unpacks to is bounded before it is parsed."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from bowers.club.lists.sheet import Grid, sheet_of
from bowers.club.names import LARGEST_LIST, tidy
from bowers.core.errors import BadOptions

LARGEST_UNPACKED = 2_000_000
MOST_SHEETS = 20
_MOST_VISITED = 2_500_000
"""Rows and cells, empty or not. A sheet may format its very last row, the 1,048,576th."""

# Pictures, styles and the like are never unpacked.
_NEEDED = re.compile(
    r"(?i)\[Content_Types]\.xml|xl/(_rels/workbook\d?\.xml\.rels|workbook\d?\.xml|sharedStrings\d?\.xml)"
    r"|xl/worksheets/[^/]+\.xml"
)
_INSTEAD = "Copy the names and paste them, or save it as CSV."
_TOO_LARGE = f"That workbook is too large to be a list of names. {_INSTEAD}"
_UNREADABLE = f"That file is damaged, or is not an .xlsx workbook. {_INSTEAD}"


def read_workbook(data: bytes) -> list[Grid]:
    """The sheets that have anything in them, hidden ones last."""
    try:
        from openpyxl.reader.excel import ExcelReader  # type: ignore[import-untyped]
    except ImportError:
        raise BadOptions(
            f"This copy of Bowers has no server, and cannot open a workbook. {_INSTEAD}"
        ) from None
    try:
        # The steps of `load_workbook` that reach the cells. The others need the parts that were left packed.
        reader = ExcelReader(_unpacked(data), read_only=True, data_only=True, keep_links=False)
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        parts = [relation.target for _, relation in reader.parser.find_sheets()]
        if len(parts) > MOST_SHEETS or len(set(parts)) < len(parts):
            raise BadOptions(_TOO_LARGE)
        reader.read_worksheets()
        budget = _Budget()
        in_order = sorted(reader.wb.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
        sheets = [sheet_of(budget.rows(sheet), tidy(sheet.title)) for sheet in in_order]
    except BadOptions:
        raise
    except Exception:  # zipfile, zlib, expat and openpyxl each have their own for a damaged file.
        raise BadOptions(_UNREADABLE) from None
    return [sheet for sheet in sheets if sheet.rows]


def _unpacked(data: bytes) -> io.BytesIO:
    """A zip of the parts that hold cells. The sizes that a zip states of itself are not trusted."""
    room, copy = LARGEST_UNPACKED, io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        for name in filter(_NEEDED.fullmatch, dict.fromkeys(packed.namelist())):
            # Only these two can be unpacked a little at a time, and workbooks use no other.
            if packed.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BadOptions(_UNREADABLE)
            with packed.open(name) as file:
                part = file.read(room + 1)
            room -= len(part)
            if room < 0:
                raise BadOptions(_TOO_LARGE)
            # Entities are XML's own way to swell. The zeros are those of UTF-16.
            if b"<!DOCTYPE" in part.replace(b"\0", b""):
                raise BadOptions(_UNREADABLE)
            plain.writestr(name, part)
    return copy


class _Budget:
    """A few bytes can name a cell far down or across, or repeat one long text in every cell."""

    def __init__(self) -> None:
        self.visits, self.characters = _MOST_VISITED, LARGEST_LIST

    def rows(self, sheet: Any) -> Iterator[list[str]]:
        sheet.reset_dimensions()  # Some programs state them wrongly, and rows past them would be lost.
        for values in sheet.iter_rows(values_only=True):
            cells = ["" if value is None else str(value) for value in values]
            self.visits -= 1 + len(cells)
            self.characters -= sum(map(len, cells))
            if min(self.visits, self.characters) < 0:
                raise BadOptions(_TOO_LARGE)
            yield cells
