"""Holding the network's guesses to what the rules and the tricks already taken leave possible."""

from itertools import takewhile
from typing import NamedTuple

from bowers.core.cards import is_suit
from bowers.core.contract import THROWN_IN
from bowers.core.moves import PASS, Move
from bowers.core.state import State
from bowers.core.table import Kind, margins
from bowers.core.view import View, peek
from bowers.tricks.table import TrickTable


class Range(NamedTuple):
    least: float
    most: float

    def holding(self, figure: float) -> float:
        return min(max(figure, self.least), self.most)


class Ends(NamedTuple):
    """The seat's points, against the others', in the ways that a contract can still end."""

    made: tuple[float, ...]
    failed: tuple[float, ...]
    stands: bool
    """Whether nobody can outbid it, or change its terms by defending alone."""

    @property
    def points(self) -> Range:
        return Range(min(self.made + self.failed), max(self.made + self.failed))

    def chance(self, points: float) -> Range:
        """The chances of its being made that can give so many points on average."""
        if not self.made or not self.failed:
            return Range(float(bool(self.made)), float(bool(self.made)))
        if not self.stands or (min(self.made) <= max(self.failed) and min(self.failed) <= max(self.made)):
            return Range(0, 1)
        shares = [
            Range(0, 1).holding((points - end(self.failed)) / (end(self.made) - end(self.failed)))
            for end in (min, max)
        ]
        return Range(min(shares), max(shares))


def ends_after(view: View, world: State, move: Move) -> Ends | None:
    """`world` is any deal that fits the view. None if the move leaves no contract between known sides."""
    assert view.seat is not None
    state, stands = world.play(move), True
    while (table := _table(view, state)).maker is None and table.bid and PASS in state.legal:
        if table.finished:  # An inkle is thrown in, and these would be the next deal's passes.
            break
        state, stands = state.play(PASS), False
    if table.mutual and not _table(view, world).tricks:  # A king may yet be marked.
        return None
    if table.outcome == THROWN_IN:
        return Ends((), (0.0,), True)
    makers = table.makers
    if table.partners_by and not table.misere:
        is_known = view.kind is Kind.PLAY and None not in view.sides
        makers = tuple(seat for seat, side in enumerate(view.sides) if is_known and side == "maker")
    if not makers or table.trump is None or (table.finished and not table.tricks):
        return None
    to_come = {phase.kind for _, phase in ((table.turn, table.phase), *table.agenda)}
    endings = [table] if table.finished else _endings(view, table, move, makers)
    made, failed = (
        [_gained(end, view.seat) for end in endings if end.made is flag] for flag in (True, False)
    )
    return Ends(tuple(made), tuple(failed), stands and to_come <= {Kind.PLAY, Kind.DISCARD, Kind.GIVE})


def _table(view: View, state: State) -> TrickTable:
    table = peek(state.closing_view(None, view.deal) or state.view(None))
    assert isinstance(table, TrickTable)
    return table


def _gained(table: TrickTable, seat: int) -> float:
    gains = [after - before for after, before in zip(table.scores, table.scores_before, strict=True)]
    return margins(gains, table.teams)[seat]


def _endings(view: View, table: TrickTable, move: Move, makers: tuple[int, ...]) -> list[TrickTable]:
    """The makers take each number of the tricks that are still open, and any one rival takes the rest."""
    assert view.seat is not None
    assert table.maker is not None
    won = list(table.won)
    won[view.seat] += _sure_tricks(view, table, move)
    left, endings = table.hand_size - sum(won), []
    rivals = {table.team_of(seat): seat for seat in range(table.players) if seat not in (*makers, *table.out)}
    for rival in rivals.values():
        for taken in range(left + 1):
            shares = {table.maker: taken, rival: left - taken}
            endings.append(table.reckon([n + shares.get(seat, 0) for seat, n in enumerate(won)], makers))
    return endings


def _sure_tricks(view: View, table: TrickTable, move: Move) -> int:
    """His trumps that are higher than any still out, counting one that is winning the trick in progress."""
    if view.seat in table.out or view.kind is Kind.GIVE or not is_suit(table.ranking.trump):
        return 0
    own, gone = list(view.hand), [card for _, card in table.plays]
    if table.trick and table.winning[0] == view.seat:
        gone.remove(move.card)
    elif view.kind in (Kind.PLAY, Kind.DISCARD):
        own.remove(move.card)
    trumps = table.ranking.suits[table.ranking.trump]
    masters = takewhile(lambda card: own.count(card) + gone.count(card) == table.copies, trumps)
    return min(sum(map(own.count, masters)), table.hand_size - len(table.tricks))
