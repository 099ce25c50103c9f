"""An answer to a puzzle: one move, or a whole discard, gift or choice of partners, as "discard 5C 8C 9D"."""

from collections.abc import Sequence
from itertools import takewhile

from bowers.bots.estimate import Estimate
from bowers.bots.planning import takes_several_moves
from bowers.core.errors import IllegalMove
from bowers.core.moves import Move
from bowers.core.table import Kind
from bowers.core.view import View
from bowers.tricks.table import TrickTable

DRAW = Move("draw")
"""It ends an exchange, and is the whole of one in which every card is kept."""


def joined(plan: Sequence[Move]) -> Move:
    """The same whatever the order of the moves."""
    if len(plan) == 1:
        return plan[0]
    return Move(" ".join([plan[0].verb, *sorted(move.words[0] for move in plan if move != DRAW)]))


def parts(view: View, choice: Move) -> tuple[Move, ...]:
    """The moves that make it."""
    if not takes_several_moves(view):
        return (choice,)
    named = tuple(Move(f"{choice.verb} {word}") for word in choice.words)
    return (*named, DRAW) if view.kind is Kind.EXCHANGE else named


def read(view: View, answer: str | Sequence[str]) -> Move:
    """The choice that typed text or a run of moves makes. It raises unless that is legal and complete."""
    table = view.table
    assert isinstance(table, TrickTable)
    if not takes_several_moves(view):
        return view.read(answer if isinstance(answer, str) else answer[0])
    state, made = view.sample(0), list[Move]()
    for text in _one_by_one(view, answer) if isinstance(answer, str) else answer:
        if DRAW in made or (view.kind is not Kind.EXCHANGE and len(made) == table.to_pick):
            raise IllegalMove(f"That is too many. {view.prompt}")
        made.append(state.view(view.seat).read(text))
        state = state.play(made[-1])
    if not made or (view.kind is not Kind.EXCHANGE and len(made) < table.to_pick):
        raise IllegalMove(f"The whole choice is judged. {view.prompt}")
    return joined(made)


def _one_by_one(view: View, text: str) -> list[str]:
    verb = view.table.phase.verb or view.legal[0].verb
    words = text.replace(",", " ").split()
    return [word if word == DRAW else f"{verb} {word}" for word in words if word.lower() != verb]


def made_in(view: View, moves: Sequence[Move]) -> Move | None:
    """The whole choice that the moves of a record begin with, unless they stop short of it."""
    table = view.table
    assert isinstance(table, TrickTable)
    if view.kind is Kind.EXCHANGE:
        return joined([*takewhile(DRAW.__ne__, moves), DRAW]) if DRAW in moves else None
    return joined(moves[: table.to_pick]) if len(moves) >= table.to_pick else None


def as_choices(estimates: Sequence[Estimate]) -> list[Estimate]:
    """Estimates of whole plans, each named by its choice."""
    return [each._replace(move=joined(each.plan)) for each in estimates]
