"""From what was pasted or uploaded to its readings."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bowers.club.lists.choices import Choices, ListQuestion
from bowers.club.lists.reading import Reading
from bowers.club.lists.sheet import Grid
from bowers.club.lists.text import read_text
from bowers.club.lists.workbook import read_workbook
from bowers.club.names import LARGEST_LIST
from bowers.core.errors import BadOptions
from bowers.core.words import listing, name_key, quoted
from bowers.system.text import decode

_ZIP = b"PK\3\4"
_DOCUMENTS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")


class Readings(NamedTuple):
    question: ListQuestion | None
    ways: dict[str, Reading]
    """One for each answer to the question, by what the answer says. With no question, just one."""


def read_list(given: str | bytes, choices: Choices) -> Readings:
    sheets = _sheets(given)
    if len(sheets) > 1 and not choices.sheet:
        options = {sheet.title: replace(choices, sheet=sheet.title) for sheet in sheets}
        fix = f"Choose {listing(map(quoted, options), 'or')} with --sheet."
        question = ListQuestion("Which sheet has the names?", fix, options)
        return Readings(question, {sheet.title: Reading(sheet, options[sheet.title]) for sheet in sheets})
    sheet = _chosen(sheets, choices.sheet)
    reading = Reading(sheet, choices)
    if not reading.question:
        return Readings(None, {"": reading})
    options = reading.question.options
    return Readings(reading.question, {says: Reading(sheet, options[says]) for says in options})


def as_list(names: Iterable[str]) -> str:
    """One to a line, with quotation marks where a name would otherwise be taken for two."""
    return "\n".join('"' + n.replace('"', '""') + '"' if re.search(r'[,;|]|^"', n) else n for n in names)


def _sheets(given: str | bytes) -> list[Grid]:
    if len(given) > LARGEST_LIST:
        raise BadOptions("That is too long to be a list of names.")
    if isinstance(given, str):
        return [read_text(given)]
    if given.startswith(_ZIP):
        return read_workbook(given) or [Grid(())]
    if given.startswith(_DOCUMENTS):
        raise BadOptions(
            "That is a document, or a workbook that is old or has a password. "
            "Copy the names and paste them, or save it as CSV or .xlsx."
        )
    if (text := decode(given)) is None:
        raise BadOptions("That is not a text file. Copy the names and paste them, or save them as CSV.")
    return [read_text(text)]


def _chosen(sheets: list[Grid], title: str) -> Grid:
    for sheet in sheets:
        if not title or name_key(sheet.title) == name_key(title):
            return sheet
    known = listing(quoted(sheet.title) for sheet in sheets if sheet.title) or "no sheets"
    raise BadOptions(f"No sheet with anything in it is called {quoted(title)}. The file has {known}.")
