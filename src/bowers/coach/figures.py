"""The figures behind a move's value, each with its error, as a sentence or two."""

from math import ceil

from bowers.bots.estimate import Estimate, gap_error
from bowers.bots.instinct.certainties import ends_after
from bowers.coach.ranking import Verdict
from bowers.core.state import State
from bowers.core.table import Kind
from bowers.core.view import View, peek
from bowers.tricks.table import TrickTable

_NOTHING = 1e-9


def in_figures(view: View, world: State, estimate: Estimate, best: Estimate, verdict: Verdict) -> str:
    """`world` is any deal that fits the view."""
    if not estimate.measured:
        too_many = best.measured and not estimate.breach
        return (
            "Not tried: there are too many moves to try them all."
            if too_many
            else "There are no figures for this."
        )
    if peek(view).has_tricks:
        after = world.play(estimate.move)
        seen = after.closing_view(view.seat, view.deal) or after.view(view.seat)
        told = _of_the_deal(view, seen, estimate, _points(view, world, estimate))
    else:
        told = f"Wins the game {_chance(estimate, 'made')} of the time."
    if verdict is Verdict.RECOMMENDED:
        return told
    if verdict is Verdict.OVERRULED:
        games = [_share(each.chances["game"], each.errors.get("game", 0), 1) for each in (estimate, best)]
        differ = len({game.split()[0] for game in games}) == 2
        against = f": {games[0]} of the time, against {games[1]}" if differ else ""
        told += f" But at this score it wins the game less often{against}."
    return f"{told} {_gap(view, estimate, best, verdict)}"


def _give_or_take(error: float, places: int) -> str:
    """Rounded up, so that only what is exact seems so."""
    return f" (±{ceil(error * 10**places) / 10**places:.{places}f})" if error > _NOTHING else ""


def _share(chance: float, error: float, places: int = 0) -> str:
    return f"{100 * chance:z.{places}f}%{_give_or_take(100 * error, places)}"


def _chance(estimate: Estimate, name: str) -> str:
    return _share(estimate.made if name == "made" else estimate.chances[name], estimate.errors.get(name, 0))


def _places(view: View) -> int:
    return 0 if peek(view).usual_points >= 100 else 2


def _points(view: View, world: State, estimate: Estimate) -> str:
    error, places = estimate.errors.get("points", estimate.error), _places(view)
    if error > _NOTHING:
        return f"{estimate.points:+z.{places}f}{_give_or_take(error, places)} points on average"
    figure = f"{round(estimate.points, places):+zg}"
    ends = ends_after(view, world, estimate.move)
    is_settled = ends is not None and ends.stands and ends.points.least == ends.points.most
    points = f"{figure} {'point' if figure[1:] == '1' else 'points'}"
    return points if is_settled else f"{points} in every deal tried"


def _gap(view: View, estimate: Estimate, best: Estimate, verdict: Verdict) -> str:
    """The figure that decides. It is surer than the two that it parts, since both met the same deals."""
    gap, error = best.value - estimate.value, gap_error(best, estimate)
    if not peek(view).has_tricks:
        figure, scored = f"{_share(abs(gap), error, 1)} of a win", False
    else:
        places = _places(view)
        figure = f"{abs(gap):.{places}f}{_give_or_take(error, places)}"
        scored = abs(gap - (best.points - estimate.points)) >= 10**-places
    allowing = "Allowing for the score, that" if scored else "That"
    if not float(figure.split()[0].rstrip("%")):
        told = f"{allowing} is level with the first choice"
    else:
        told = f"{allowing} is {figure} {'behind' if gap > 0 else 'ahead'}"
        if gap < 0 and verdict is Verdict.AS_GOOD:
            told += ", which is too close to call" if -gap <= 2 * error else ", which is too little to go by"
    is_no_worse = gap <= 2 * error + _NOTHING
    return f"{told}{', but the convention decides' * (is_no_worse and verdict is Verdict.UNCONVENTIONAL)}."


def _of_the_deal(view: View, after: View, estimate: Estimate, points: str) -> str:
    """Of `after`, only what the move itself settles is read."""
    table = after.table
    assert isinstance(table, TrickTable)
    percent, error = round(100 * estimate.made), estimate.errors.get("made", 0)
    made, failed = _share(percent / 100, error), _share(1 - percent / 100, error)
    if table.maker is None:
        if table.outcome and not table.tricks and not table.awards:
            return "Throws the deal in, and nobody scores."
        if estimate.move.verb == "bid" and estimate.chances:
            return _of_a_bid(estimate, points, table.in_teams)
        return f"Worth {points}{'' if table.trump else ', whoever makes trumps'}."

    # In call-ace the card just played may settle the sides in one sampled deal only.
    side = view.sides[view.seat or 0] if view.kind is Kind.PLAY else after.sides[view.seat or 0]
    makes, fails, defeats = table.aims
    if side == "maker":
        return f"{makes} {made} of the time{f'; {fails} {failed}' if fails else ''}: {points}."
    if side == "defender":
        return f"{defeats} {failed} of the time: {points}."
    return f"The maker succeeds {made} of the time, with you or against you: {points}."


def _of_a_bid(estimate: Estimate, points: str, in_teams: bool) -> str:
    made, failed = (_chance(estimate, name) for name in ("make", "euchred"))
    if "game" not in estimate.chances:  # The network alone does not say how the auction will go on.
        return f"If it stands you make it {made} of the time. Worth {points}, whoever makes trumps."
    percent = 100 - sum(round(100 * estimate.chances[name]) for name in ("make", "euchred"))
    who, is_, makes, fails = (
        ("Your side", "is", "makes", "fails") if in_teams else ("You", "are", "make", "fail")
    )
    if percent > 1:  # or it is only rounding
        outbid = _share(percent / 100, estimate.errors.get("outbid", 0))
        ends = f"{is_} outbid {outbid} of the time, {makes} a contract {made} and {fails} in one {failed}"
        return f"{who} {ends}: {points}."
    return f"{who} {makes} a contract {made} of the time, and {fails} in one {failed}: {points}."
