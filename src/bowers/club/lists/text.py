"""Text to rows: lines, CSV with any usual separator, and an email's To line."""

import csv
import io
import re
from email.utils import getaddresses
from itertools import pairwise

from bowers.club.lists.sheet import MOST_COLUMNS, Grid, sheet_of

_TO = re.compile(r"(?i)\s{0,9}(to|cc|bcc):")
_QUOTED = re.compile(r'"[^"]*"')
# A spreadsheet's apostrophe says that what follows is text.
_GUARD = re.compile(r"^'(?=[-=+@\d])")
_MOST_COMMENTS = 100
"""On a To line. The email package reads nested brackets by recursion."""


def read_text(text: str) -> Grid:
    lines = text.removeprefix("\ufeff").splitlines()
    emails = {at: people for at, line in enumerate(lines, 1) if (people := _recipients(line))}
    others = ["" if at in emails else line for at, line in enumerate(lines, 1)]
    table = (emails.get(at) or list(map(_plain, cells)) for at, cells in enumerate(_table(others), 1))
    return sheet_of(table, all_people=emails)


def _recipients(line: str) -> list[str]:
    """The people on a To line. Nothing, unless every part of the line is an address."""
    addresses = line.count("@")
    if not 0 < addresses <= MOST_COLUMNS or "<" not in line or line.count("(") > _MOST_COMMENTS:
        return []
    if label := _TO.match(line):
        line = line[label.end() :]
    bare = _QUOTED.sub("", line)
    # The email package would drop what is before a colon, and join cells that a tab parts.
    if any(mark in bare for mark in ":;|\t") or bare.count(",") > addresses:
        return []
    found = getaddresses([line.strip().rstrip(",")])
    if len(found) != bare.count("@") or not all("@" in address for _, address in found):
        return []
    return [name or address for name, address in found]


def _table(lines: list[str]) -> list[list[str]]:
    """A row for each line. A cell that runs over several lines is in the row of its first."""
    bare = [_QUOTED.sub("", line) for line in lines if line]
    # A semicolon or tab is there to part cells, where a comma may be part of a name.
    mark = max("\t;|,", key=lambda mark: sum(mark in line for line in bare) * (1 if mark == "," else 2))
    source = io.StringIO("".join(f"{line}\n" for line in lines))
    reader = csv.reader(source, delimiter=mark, skipinitialspace=True, strict=True)
    table: list[list[str]] = []
    try:
        for cells in reader:
            table.append(cells)
            table += [[]] * (reader.line_num - len(table))
    except csv.Error:  # A nickname's quotation marks, which are no part of any CSV.
        return [_split(line, mark) for line in lines]
    return table


def _split(line: str, mark: str) -> list[str]:
    """At each mark outside quotation marks. Only those around a whole cell are removed."""
    masked = _QUOTED.sub(lambda quotation: "_" * len(quotation[0]), line)
    cuts = [-1, *(at for at, character in enumerate(masked) if character == mark), len(line)]
    cells = (line[start + 1 : end].strip() for start, end in pairwise(cuts))
    return [cell[1:-1] if _QUOTED.fullmatch(cell) else cell for cell in cells]


def _plain(cell: str) -> str:
    """Without the address after a name, as Outlook and contact lists write it."""
    cell = cell.strip()
    name, bracket, address = cell.rpartition("<")
    if bracket and address.endswith(">") and address.count("@") == 1 and "@" not in name:
        label = _TO.match(name)
        return name[label.end() if label else 0 :].strip().strip('"') or address[:-1]
    return _GUARD.sub("", cell)
