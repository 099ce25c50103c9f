"""Standings and seasons as CSV that a spreadsheet opens with names as text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from bowers.club.evening import Evening
from bowers.club.season import Member
from bowers.club.standings import Share, shown, standings

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"(?i)[-=+@＝＋－＠\d]|[.($£€#]+\d|#|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d+$"
)


def evening_csv(evening: Evening) -> bytes:
    """A round has two columns, so that a sum of points is a sum of numbers, and absent is not zero."""
    numbers = range(1, len(evening.rounds) + 1)
    head = ["Place", "Name", "Points", "Wins", "Margin", "Lone hands"]
    head += [f"Round {n}" for n in numbers] + [f"Round {n} status" for n in numbers]
    return _written(
        head,
        (
            [
                *(each.place, _text(evening.name(each.player)), shown(each.points), shown(each.wins)),
                *(shown(each.margin), each.lones, *map(_points, each.rounds), *map(_status, each.rounds)),
            ]
            for each in standings(evening)
        ),
    )


def season_csv(members: Iterable[Member]) -> bytes:
    return _written(
        ["Place", "Name", "Points", "Wins", "Games", "Evenings", "Evenings won", "Lone hands", "Rating"],
        (
            [
                m.place,
                _text(m.name),
                shown(m.points),
                shown(m.wins),
                m.games,
                m.evenings,
                m.firsts,
                m.lones,
                m.rating,
            ]
            for m in members
        ),
    )


def _points(share: Share) -> float | None:
    return None if share.points is None else shown(share.points)


def _status(share: Share) -> str:
    return {"out": "sat out", "playing": "no score"}.get(share.presence, share.presence)


def _text(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.match(name) else name


def _written(head: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    # Names are quoted, or a spreadsheet that parts cells at semicolons would find a formula inside one.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([head, *rows])
    # Excel reads UTF-8 only after a byte-order mark.
    return text.getvalue().encode("utf-8-sig")
