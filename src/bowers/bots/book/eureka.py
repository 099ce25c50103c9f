"""Eureka by the book: take from the leader, and leave as little open as may be."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from bowers.bots.base import Choice
from bowers.core.moves import Move
from bowers.core.view import View
from bowers.games.eureka.moves import DONE, numbers_in
from bowers.games.eureka.row import Row
from bowers.games.eureka.table import Eureka


def decide(view: View) -> Choice:
    table = view.table
    assert isinstance(table, Eureka)
    if view.phase == "start":
        return _choose_start(view, table)
    if calls := [move for move in view.legal if move.verb == "call"]:
        return _choose_call(calls, table)
    if laying := _Plan(table.row, table.touched).lay():
        return Choice(laying[0], "It lengthens my line.")
    if draws := [move for move in view.legal if move.verb == "draw"]:
        pile = table.unseen
        draw = max(draws, key=lambda move: sum(pile[table.row.letter(slot)] for slot in numbers_in(move)))
        return Choice(draw, "Nobody has an open tile that I want.")
    if guarding := _Plan(table.row, table.touched).guard():
        return Choice(guarding[0], "It helps to guard a tile.")
    return Choice(DONE, "I have guarded all I can.")


def shortcuts(view: View) -> dict[str, list[Move]]:
    """For a person: the moves that lay all he can on his line, and those that guard all he can."""
    table = view.table
    if not isinstance(table, Eureka) or not view.legal or view.phase == "start":
        return {"lay": [], "guard": []}
    return {"lay": _Plan(table.row, table.touched).lay(), "guard": _Plan(table.row, table.touched).guard()}


def _choose_start(view: View, table: Eureka) -> Choice:
    ends = len(table.row.sentence) + 1

    def promise(move: Move) -> tuple[bool, int, int]:
        first, last = numbers_in(move)
        return first > 1 and last < ends - 1, last - first, -abs(first + last - ends)

    return Choice(max(view.legal, key=promise), "It is my longest run with room to grow at both ends.")


def _choose_call(calls: list[Move], table: Eureka) -> Choice:
    def harm(move: Move) -> tuple[int, int]:
        _, seat, *at = numbers_in(move)
        row = table.rows[seat]
        return len(row.laid), sum(1 + (slot in row.line) for slot in at)

    call = max(calls, key=harm)
    return Choice(call, "Of those who have a tile I want, he is nearest to winning.")


@dataclass
class _Plan:
    """A run of lays and moves, tried out on a row."""

    row: Row
    touched: frozenset[int]
    moves: list[Move] = field(default_factory=list)

    def lay(self) -> list[Move]:
        while self._lay_one():
            pass
        return self.moves

    def _lay_one(self) -> bool:
        row = self.row
        # A side tile that guards nothing goes before one that does.
        side = sorted(row.side, key=self._guards)
        return any(self._fill(slot, side) for slot in row.wanted)

    def guard(self) -> list[Move]:
        while best := max(self._runs(), default=None):
            *_, run = best
            for slot in range(*run):
                # A tile just laid may have put a loose one to use, and then the run is thought out afresh.
                sources = [loose for loose in self._loose() if loose not in range(*run)]
                if slot not in self.row.laid and not self._fill(slot, sources):
                    break
        return self.moves

    def _guards(self, slot: int) -> bool:
        return any(map(self.row.guarded, (slot - 1, slot, slot + 1)))

    def _loose(self) -> list[int]:
        return [slot for slot in self.row.side if slot not in self.touched and not self._guards(slot)]

    def _runs(self) -> Iterator[tuple[int, int, tuple[int, int]]]:
        """Each run of slots that could be filled so as to guard more: tiles guarded, tiles used, the run."""
        row, loose = self.row, self._loose()
        at_hand = Counter([*row.spares, *map(row.letter, loose)])
        for first in row.slots:
            left, used, gained = dict(at_hand), 0, 0
            for slot in row.slots[first - 1 :]:
                if slot not in row.laid or slot in loose:
                    if not left.get(row.letter(slot)):
                        break
                    left[row.letter(slot)] -= 1
                    used += slot not in row.laid
                gained += slot - first >= 2 and not row.guarded(slot - 1)
                if gained:
                    yield gained, -used, (first, slot + 1)

    def _fill(self, slot: int, sources: list[int]) -> bool:
        """Fill a slot with a spare, or else with a tile from one of the sources, if any will do."""
        row, letter = self.row, self.row.letter(slot)
        if letter in row.spares:
            move, row = f"lay {slot}", row.without_spare(letter)
        elif source := next((source for source in sources if row.letter(source) == letter), None):
            move, row = f"move {source} {slot}", row.emptied(source)
        else:
            return False
        self.moves.append(Move(move))
        self.row, self.touched = row.filled(slot), self.touched | {slot}
        return True
