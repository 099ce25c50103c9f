"""Cutting a game into one record for each deal, with no seed and no names.

Equal deals then have equal texts, so one graded while its game was in play is not graded again at the end.
"""

import tomllib
from typing import Any, NamedTuple, cast

import tomli_w

import bowers
from bowers import BadRecord, State, View
from bowers.app.protocol.coach import ReviewedGame
from bowers.app.protocol.view import Result
from bowers.app.review.deal import moments_of
from bowers.app.rooms.score_sheet import EARLIER_PLAYER, renamed
from bowers.coach import review
from bowers.core.state import deals_of
from bowers.games import GAMES
from bowers.records import proxies
from bowers.records.import_gaps import Gaps, as_notes, gaps_of

_RULES = ("game", "players", "preset", "options")
_UNFINISHED = (
    "its first deal is still being played in the terminal, so the cards are secret. Finish that deal."
)


class GradedDeal(NamedTuple):
    number: int
    record: str
    moves: int
    decisions: int
    result: Result | None
    """None if the file stops in the middle of it."""


class ReviewOutline(NamedTuple):
    facts: ReviewedGame
    deals: list[GradedDeal]
    egn: str | None
    no_egn: str
    """Why not, if there is none."""
    opening: View
    """The game's first decision."""


def outline(data: bytes, most_deals: int, most_moves: int) -> ReviewOutline:
    state = bowers.loads(data)
    whole, gaps, remarks = tomllib.loads(bowers.dumps(state)), gaps_of(state), review.remarks_on(state)
    # A game saved by the terminal may be resumed, so its last deal is still a secret.
    resumable = "terminal" in state.notes
    played = [
        (table, cards, written)
        for (table, cards), written in zip(deals_of(state), whole["deal"], strict=True)
        if table.finished or (cards.moves and not resumable)
    ]
    if not played:
        cause = _UNFINISHED if state.moves else "it has the cards, but no move."
        # What was passed over may be why.
        raise BadRecord(" ".join([f"There is nothing to review: {cause}", *remarks]))
    if len(played) > most_deals:
        played = played[-most_deals:]
        remarks.append(f"Only the last {most_deals} deals are reviewed.")
    if sum(len(cards.moves) for _, cards, _ in played) > most_moves:
        raise BadRecord(f"This game has more than {most_moves:,} moves. Use bowers review on its record.")

    rules, deals = {key: whole[key] for key in ("format", "tiles", *_RULES) if key in whole}, []
    by_deal, arrived = proxies.by_deal(state), proxies.arrivals(state)
    for table, cards, written in played:
        notes = as_notes("", [], {table.number: gaps.get(table.number, Gaps())})
        notes |= proxies.as_notes(by_deal[table.number])
        start = {
            "first_deal": table.number,
            "misdeals": table.misdeals,
            "scores": table.scores_before,
            "notes": notes,
        }
        record = tomli_w.dumps({**rules, **start, "deal": [written]})
        absent = {seat: EARLIER_PLAYER for seat, deal in arrived.items() if table.number < deal}
        result = renamed(cast(Result, table.result.to_json()), absent) if table.finished else None
        deals.append(GradedDeal(table.number, record, len(cards.moves), len(moments_of(record)), result))
    last = played[-1][0]
    facts: ReviewedGame = {
        "game": state.game,
        "title": GAMES[state.game].title,
        "names": list(state.names or ()) or [f"Seat {seat}" for seat in range(state.players)],
        "teams": [list(team) for team in last.teams],
        "scores": list(last.scores),
        "winners": list(last.winners),
        "remarks": remarks,
    }
    if not last.has_tricks:
        shown = last.to_json()
        facts["table"] = {"letters": shown["letters"], "words": shown["words"]}
    first = next(state.positions())
    return ReviewOutline(facts, deals, *_as_egn(state, resumable), first.view(first.turn))


def _as_egn(state: State, resumable: bool) -> tuple[str | None, str]:
    if resumable and not state.over:
        return None, "The last deal of this game is still being played."
    try:
        return bowers.dumps(state, "egn"), ""
    except BadRecord as error:
        return None, str(error)


def truncated(record: str, moves: int) -> tuple[dict[str, Any], str, int]:
    """A deal's rules, its record as it stood after so many moves, and the seat that plays on from there."""
    whole = tomllib.loads(record)
    del whole["deal"][0]["moves"][moves:]
    whole["notes"] = proxies.as_notes(dict.fromkeys(range(moves), "predecessor"))
    origin = tomli_w.dumps(whole)
    return {key: whole[key] for key in _RULES}, origin, bowers.loads(origin).turn or 0
