"""What every table did with the same deals, as the wire has it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bowers.app.protocol.duplicate import Comparison
from bowers.club.duplicate import Board, nets
from bowers.club.matchpoints import matchpoints, percentages, top
from bowers.club.standings import shown

MOST_LISTED = 100


class ComparedPlay(NamedTuple):
    code: str | None
    names: list[str]
    boards: Sequence[Board]
    mine: bool


def compare(entries: Sequence[ComparedPlay]) -> Comparison:
    """The best hundred, for seats 0 and 2, and the asker's own."""
    deals = nets([entry.boards for entry in entries])
    earned = list(map(matchpoints, deals))
    shares = percentages(deals) or [None] * len(entries)
    percent = [Fraction(-1) if share is None else share for share in shares]
    order = sorted(range(len(entries)), key=lambda table: -percent[table])
    places = {percent[table]: place for place, table in reversed(list(enumerate(order, 1)))}
    return {
        "top": top(len(entries)),
        "played": len(entries),
        "tables": [
            {
                "code": entry.code,
                "number": table + 1,
                "place": places[percent[table]],
                "names": entry.names,
                "mine": entry.mine,
                "percent": None if shares[table] is None else shown(percent[table]),
                "boards": list(entry.boards),
                "matchpoints": [shown(points) for deal in earned if (points := deal[table]) is not None],
            }
            for rank, table in enumerate(order)
            if (entry := entries[table]).mine or rank < MOST_LISTED
        ],
    }
