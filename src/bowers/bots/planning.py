"""The moves that go with a move: the rest of a discard or gift, of a choice of partners, or of a turn."""

from collections.abc import Callable, Sequence

from bowers.bots.estimate import Estimate
from bowers.core.moves import Move
from bowers.core.table import Kind
from bowers.core.view import View, peek
from bowers.tricks.table import TrickTable

_SEVERAL = (Kind.DISCARD, Kind.GIVE, Kind.PARTNER, Kind.EXCHANGE, Kind.TILES)
_LAST = ("draw", "done", "start")
"""What follows these depends on the stock, or on another player."""

Choose = Callable[[View], Move]


def takes_several_moves(view: View) -> bool:
    """Whether what is left of a decision in a card game is a set of cards or seats, named one a move."""
    table = peek(view)
    if not isinstance(table, TrickTable) or view.kind not in _SEVERAL:
        return False
    return view.kind is Kind.EXCHANGE or table.to_pick > 1


def is_under_way(view: View) -> bool:
    """Whether the player has named some of such a set already."""
    if view.kind not in _SEVERAL or not peek(view).has_tricks or not view.log:
        return False
    last = view.log[-1]
    return last.seat == view.seat and last.move is not None and last.move.verb == peek(view).phase.verb


def plan_from(view: View, first: Move, choose: Choose) -> tuple[Move, ...]:
    """`first`, and what `choose` does after it until the player must wait or learns something new."""
    if view.kind not in _SEVERAL:
        return (first,)
    moves, state = [first], view.sample(0).play(first)
    while moves[-1].verb not in _LAST:
        now = state.view(view.seat)
        if not now.legal or now.phase != view.phase or now.deal != view.deal:
            break
        moves.append(choose(now))
        state = state.play(moves[-1])
    return tuple(moves)


def planned(view: View, estimates: Sequence[Estimate], choose: Choose) -> list[Estimate]:
    """Estimates of first moves as those of whole choices, each once, where `choose` makes the rest."""
    choices: dict[tuple[Move, ...], Estimate] = {}
    for each in estimates:
        plan = plan_from(view, each.move, choose)
        choices.setdefault(tuple(sorted(plan)), each._replace(plan=plan))
    return list(choices.values())
