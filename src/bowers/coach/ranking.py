"""The coach's one order of the moves, and its verdict on each. All its words and grades rest on these."""

from collections.abc import Sequence
from enum import StrEnum

from bowers.bots.estimate import Estimate, as_good, gap_error
from bowers.bots.eureka.players import worth_a_surprise
from bowers.core.moves import Move
from bowers.core.view import View, peek

LEAST_FAULT = 0.06
"""Of a usual deal's points: a smaller loss is no fault."""
_SURE = 3
"""A loss counts as a fault only if it is this many standard errors."""
_MOST_GIVEN_UP = 0.03
"""Of a usual deal's points: how far behind the bot's own choice may measure, and still be recommended."""
_NOTICED = 0.0025
"""Of a usual deal's points: a smaller gain is not called more."""


class Verdict(StrEnum):
    RECOMMENDED = "recommended"
    AS_GOOD = "as good"
    WORSE = "worse"
    OVERRULED = "overruled"
    """It scores more points than the recommended move, and does clearly less to win the game."""
    UNCONVENTIONAL = "unconventional"
    """A call that breaks a convention, whatever it scores; or a card that only a convention puts behind."""
    UNTRIED = "untried"

    @property
    def is_good(self) -> bool:
        return self in (Verdict.RECOMMENDED, Verdict.AS_GOOD)


_STANDINGS = {
    Verdict.RECOMMENDED: "Recommended",
    Verdict.AS_GOOD: "About as good",
    Verdict.WORSE: "Worse",
    Verdict.OVERRULED: "Worse at this score",
    Verdict.UNCONVENTIONAL: "Against a convention",
    Verdict.UNTRIED: "Not tried",
}


def is_barred(estimate: Estimate) -> bool:
    """Whether it is a call against the conventions, or a revoke."""
    return estimate.breach is not None and not estimate.breach.of_a_card


def ranked(view: View, estimates: Sequence[Estimate]) -> list[Estimate]:
    """A bot's estimates in the coach's order: the recommended move, then by value, with barred calls last.

    The bot's own choice is recommended unless it is barred, or the figures speak against it.
    """
    own, unit = estimates[0], peek(view).usual_points
    order = sorted(
        estimates,
        key=lambda each: (is_barred(each), not each.measured, -round(each.value, 9) if each.measured else 0),
    )
    top = next((each for each in order if each.measured and not each.breach), own)
    if not own.measured:
        is_near = True
    elif not peek(view).has_tricks:
        # Among Eureka's many moves some are always ahead by luck, and its bot has allowed for that.
        is_near = top.value - own.value <= worth_a_surprise(own.value) + _SURE * gap_error(top, own)
    else:
        is_near = as_good(top, own, unit) and top.value - own.value <= _MOST_GIVEN_UP * unit
    first = own if is_near and not is_barred(own) else top
    return [first, *(each for each in order if each is not first)]


def verdicts(view: View, estimates: Sequence[Estimate]) -> dict[Move, Verdict]:
    """For estimates in the coach's order. A move is never as good if one above it is worse."""
    best, unit = estimates[0], peek(view).usual_points
    found, is_level = {best.move: Verdict.RECOMMENDED}, True
    for each in estimates[1:]:
        if is_barred(each) or (each.breach and best.measured and not as_good(each, best, unit)):
            found[each.move] = Verdict.UNCONVENTIONAL
        elif not each.measured:
            found[each.move] = Verdict.UNTRIED
        elif is_level := is_level and as_good(best, each, unit):
            found[each.move] = Verdict.AS_GOOD
        else:
            found[each.move] = Verdict.OVERRULED if _is_overruled(best, each, unit) else Verdict.WORSE
    return found


def is_a_fault(view: View, best: Estimate, other: Estimate) -> bool:
    """Whether a move loses enough, and surely enough, to be marked in a review."""
    gap = best.value - other.value
    return gap > _SURE * gap_error(best, other) and gap >= LEAST_FAULT * peek(view).usual_points


def standing(view: View, best: Estimate, other: Estimate, verdict: Verdict) -> str:
    """The verdict as a player is shown it."""
    gap = best.value - other.value
    if verdict is Verdict.AS_GOOD and abs(gap) < 1e-9:
        return "Just as good"
    if verdict is Verdict.WORSE and not is_a_fault(view, best, other):
        return "Slightly worse" if gap < LEAST_FAULT * peek(view).usual_points else "Probably worse"
    return _STANDINGS[verdict]


def _is_overruled(best: Estimate, other: Estimate, unit: float) -> bool:
    wins_less = other.chances.get("game", 0.0) < best.chances.get("game", 0.0)
    return wins_less and not as_good(best, other, unit) and other.points - best.points > _NOTICED * unit
