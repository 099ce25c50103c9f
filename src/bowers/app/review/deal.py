"""What a review tells of one deal. These take and give only plain data, so that a process may do them."""

from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from typing import Any, cast

from pydantic_core import to_json

import bowers
from bowers import State, View
from bowers.app.protocol.coach import Decision, Fortune
from bowers.app.protocol.view import Moment
from bowers.bots import conventions
from bowers.coach import grading, review
from bowers.core.state import deals_of
from bowers.records import proxies
from bowers.records.import_gaps import Gaps, gaps_of

Json = dict[str, Any]
Grade = Callable[[grading.Moment], grading.Decision]

_CHOICES_SHOWN = 5


@lru_cache(maxsize=32)
def _loaded(record: str) -> State:
    return bowers.loads(record)


@lru_cache(maxsize=32)
def moments_of(record: str) -> list[grading.Moment]:
    return list(grading.moments(_loaded(record)))


def graded(record: str, index: int, grade: Grade) -> Decision:
    """One of a deal's decisions, with the best few choices and the one made."""
    decision = grade(moments_of(record)[index])
    best = [each.move for each in decision.advice if each.listed][:_CHOICES_SHOWN]
    shown = [each for each in decision.advice if each.move in (*best, decision.move)]
    return {
        **cast(Decision, decision._replace(advice=tuple(shown)).to_json()),
        "choices": len(decision.advice),
    }


def fortune(record: str, losses: list[tuple[int, float]]) -> Fortune | None:
    table = deals_of(_loaded(record))[0].table
    return cast(Fortune, review.fortune(table, losses).to_json()) if table.finished else None


def steps(record: str) -> bytes:
    """Every position of a deal, as JSON. The last is the end of the deal, and has no move."""
    state = _loaded(record)
    table, moves = deals_of(state)[0].table, state.moves
    gaps = gaps_of(state).get(table.number, Gaps())
    closing = state.closing_view(None, table.number) or state.view(None)
    shown = {call.n: call.says for call in conventions.meanings(closing)}
    replay, since, made_by = [], 0, proxies.made_by(state)
    for number, now in enumerate(islice(state.positions(), len(moves) + 1)):
        seats = [None, *range(state.players)]
        view, *own = (now.closing_view(seat, table.number) or now.view(seat) for seat in seats)
        step = {
            "view": {key: value for key, value in view.to_json().items() if key in Moment.__annotations__},
            "hands": [each.hand for each in own],
            "events": _events(view, own, since),
            "move": str(moves[number]) if number < len(moves) else None,
            "made_by": made_by.get(number),
            "recorded": number not in gaps.moves,
            "shows": shown.get(view.public_log.length, ""),
        }
        replay.append(step)
        since = view.public_log.length
    return to_json({"deal": table.number, "guessed": sorted(gaps.cards), "steps": replay})


def _events(public: View, own: list[View], since: int) -> list[Json]:
    """The events as a spectator saw them, each with what was said to any seats that saw more."""
    events = public.story(since)
    for view in own:
        private = {event["n"]: event for event in view.story(since)}
        for event in events:
            if (seen := private.get(event["n"], event))["cards"] != event["cards"]:
                event.setdefault("secret", {"says": seen["says"], "seats": []})["seats"].append(view.seat)
    return events
