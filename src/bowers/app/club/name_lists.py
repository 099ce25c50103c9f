"""Answers `POST /api/names`, on the server and the offline site alike."""

from typing import cast, get_args

from bowers.app.club.pad_and_chart import as_refusals
from bowers.app.protocol import names as wire
from bowers.club.lists.choices import Answer, Choices
from bowers.club.lists.opening import as_list, read_list
from bowers.club.lists.reading import Reading
from bowers.club.lists.sheet import MOST_COLUMNS
from bowers.club.names import LONGEST_CELL
from bowers.core.errors import BadOptions
from bowers.core.words import quoted, suggestion

_SHOWN = 120
"""Characters of a row that was left out, or of a heading."""


def list_of_names(given: bytes, asked: wire.NamesAsked) -> wire.NamesRead:
    with as_refusals():
        question, ways = read_list(given, _choices(asked))
    return {
        "question": question.text if question else None,
        "readings": [_described(says, reading) for says, reading in ways.items()],
    }


def _choices(asked: wire.NamesAsked) -> Choices:
    columns, partner, answers = map(_parts, (asked.columns, asked.partner, asked.answers))
    if not all(map(str.isdecimal, columns + partner)) or len(columns + partner) > MOST_COLUMNS:
        raise BadOptions("Columns are given by their numbers, as in columns=2,1.")
    for answer in answers:
        if answer not in get_args(Answer):
            raise BadOptions(f"{quoted(answer)} is not an answer. {suggestion(answer, get_args(Answer))}")
    known = cast(frozenset[Answer], frozenset(answers))
    return Choices(asked.pairs, asked.sheet[: LONGEST_CELL + 1], columns, partner, known)


def _parts(text: str) -> tuple[str, ...]:
    return tuple(filter(None, text.split(",")))


def _described(says: str, reading: Reading) -> wire.NamesReading:
    choices, names = reading.choices, reading.names
    return {
        "says": says,
        "names": names,
        "text": as_list(names),
        "couples": reading.couples,
        "entries": [
            {"row": entry.row, "text": entry.text[:_SHOWN], "name": entry.name, "left_out": entry.left_out}
            for entry in reading.entries
        ],
        "headings": _headings(reading),
        "used": [list(person[0]) for person in reading.people],
        "query": {
            "pairs": choices.pairs,
            "sheet": choices.sheet,
            "columns": ",".join(choices.columns),
            "partner": ",".join(choices.partner),
            "answers": ",".join(sorted(choices.answers)),
        },
    }


def _headings(reading: Reading) -> list[str]:
    """What each column is known by: its heading, or else its first cell. One line of names has none."""
    heading, body = reading.outline.heading, reading.outline.body
    is_table = heading and len(heading.filled) > 1
    rows = [heading, *body] if heading and is_table else body
    if len(rows) < 2:
        return []
    width = max(len(row.cells) for row in rows)
    firsts = (
        next((row.cell(column) for row in rows if row.cell(column)), "") for column in range(1, width + 1)
    )
    return [cell[:_SHOWN] for cell in firsts]
