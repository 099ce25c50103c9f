"""The network's evaluations as estimates: within what is possible, and with their usual errors."""

from collections.abc import Mapping
from math import inf, sqrt

from bowers.bots.estimate import Breach, Estimate, unmeasured
from bowers.bots.instinct.breaches import breaches
from bowers.bots.instinct.certainties import Ends, Range, ends_after
from bowers.bots.instinct.evaluation import Evaluation
from bowers.bots.instinct.outlook import Outlook, take_sides
from bowers.core.moves import PASS, Move
from bowers.core.table import Kind
from bowers.core.view import View
from bowers.kernel import steps
from bowers.kernel.replay import Replay

# How far the network is from `expert`, as `python -m benchmarks.errors --coach instinct` measures it.
_CARD_ERROR, _CALL_ERROR = 0.2, 0.12
"""In usual deals' points."""
_CARD_GAP_ERROR, _CALL_GAP_ERROR = 0.04, 0.06
"""The same, of the gap between two moves that are close; and so much of the gap besides."""
_GAP_SHARE = 0.2
_CHANCE_ERROR = 0.11
"""Of an even chance. It is less towards either end."""
_NEVER_SURE = 0.02
"""A chance that is not settled has the error of one at least so far from either end."""
_ANYTHING = Range(-inf, inf)


def estimates_of(
    view: View, replayed: Replay, numbers: Mapping[Move, int], evaluations: Mapping[int, Evaluation]
) -> list[Estimate]:
    """`numbers` begin with the move chosen. The network gives no weight to the score, so value is points."""
    (chosen, best), unit, world = next(iter(numbers.items())), replayed.rules.usual_points, view.sample(0)
    broken = breaches(view, replayed, {number: each.made for number, each in evaluations.items()}, best)
    ends = {move: ends_after(view, world, move) for move in numbers}
    # The network's own favourite, which no temperament changes.
    allowed = [move for move in numbers if move not in broken or broken[move].yields]
    favourite = max(allowed, key=lambda move: (evaluations[numbers[move]].advantage, move))
    base = evaluations[numbers[favourite]]
    top = _bounds(ends[favourite]).holding(unit * base.points)
    of_chosen = _bounds(ends[chosen])
    is_card = steps.names_card(replayed.deal.step)
    usual_error, gap_error = (_CARD_ERROR, _CARD_GAP_ERROR) if is_card else (_CALL_ERROR, _CALL_GAP_ERROR)

    def guess(move: Move) -> float:
        """The network tells the gaps between moves better than it tells the points of each."""
        return top + unit * (evaluations[numbers[move]].advantage - base.advantage)

    def estimate(move: Move) -> Estimate:
        end, made = ends[move], evaluations[numbers[move]].made
        bounds = _bounds(end, guess(PASS) if view.kind is Kind.BID and PASS in numbers else -inf)
        points = bounds.holding(guess(move))
        made = end.chance(points).holding(made) if end else made
        error = min(unit * usual_error, (bounds.most - bounds.least) / 2)
        gap = abs(of_chosen.holding(guess(chosen)) - points)
        is_exact = of_chosen.least == of_chosen.most and not error
        loss_error = 0.0 if is_exact else unit * gap_error + _GAP_SHARE * gap
        is_settled = end is not None and not (end.made and end.failed)
        doubt = min(max(made, _NEVER_SURE), 1 - _NEVER_SURE)
        made_error = 0.0 if is_settled else 2 * _CHANCE_ERROR * sqrt(doubt * (1 - doubt))
        chances = _chances(replayed, numbers[move], made)
        return Estimate(
            move,
            value=points,
            error=error,
            loss_error=0.0 if move == chosen else loss_error,
            points=points,
            made=made,
            chances=dict.fromkeys(("make", "euchred", "concede", "euchre") if chances else (), 0.0) | chances,
            errors={"points": error, "made": made_error} | dict.fromkeys(chances, made_error),
        )

    return [
        (unmeasured(move) if broken.get(move) is Breach.REVOKE else estimate(move))._replace(
            breach=broken.get(move)
        )
        for move in numbers
    ]


def _bounds(ends: Ends | None, passing: float = -inf) -> Range:
    """A bid that may be outbid is no worse than both failing in it and `passing`."""
    if ends is None:
        return _ANYTHING
    return ends.points if ends.stands else Range(min(ends.points.least, passing), inf)


def _chances(replayed: Replay, number: int, made: float) -> dict[str, float]:
    """The network tells only whether a contract is made, so these are given only where it is clear whose."""
    deal = replayed.deal
    if steps.is_call(deal.step):
        ours = True if number != steps.PASS else None
    elif deal.step == steps.PLAY and deal.believed:
        take_sides(replayed.rules, deal, outlook := Outlook())
        ours = outlook.attacking
    else:
        ours = True if deal.makers >> deal.turn & 1 else None
    if ours is None:
        return {}
    return {"make": made, "euchred": 1 - made} if ours else {"concede": made, "euchre": 1 - made}
