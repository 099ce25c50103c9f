"""The reasons in Eureka, read from the rows as they stand before and after the moves."""

from collections.abc import Iterable, Sequence

from bowers.bots.estimate import Estimate
from bowers.coach.reasons.reason import Why, slight
from bowers.coach.reasons.words import capital, several
from bowers.core.moves import Move
from bowers.core.view import View
from bowers.core.words import listing
from bowers.games.eureka.moves import numbers_in
from bowers.games.eureka.row import Row
from bowers.games.eureka.table import Eureka

_THEMES = {"start": "where to start", "call": "calling tiles", "draw": "calling tiles"}


def _letters(row: Row, slots: Iterable[int], last: str = "and") -> str:
    return listing(dict.fromkeys(f"“{row.letter(slot)}”" for slot in slots), last)


def _so_many(letters: int) -> str:
    return several(letters, "letter") if letters <= 12 else "over a dozen letters"


def _yours(row: Row, slots: Sequence[int]) -> str:
    return f"your {_letters(row, slots)}" if len(slots) <= 3 else "several tiles"


def _guarded(row: Row) -> set[int]:
    return set(filter(row.guarded, row.laid))


def _placing(row: Row, now: Row) -> str:
    """The use of side tiles that neither lengthen the line nor guard anything yet."""
    placed = sorted(now.laid - row.laid)
    for slot in placed:
        if any(abs(slot - wanted) == 1 for wanted in now.wanted):
            return f"puts your {_letters(now, [slot])} one place from your line, which will gain two at once"
    for slot in placed:
        if beside := sorted(now.laid & {slot - 1, slot + 1}):
            pair = f"{_letters(now, [slot])} beside your {_letters(now, beside[:1])}"
            return f"puts your {pair}, which begins a run whose inner tiles nobody can call"
    if not placed:
        return "leaves your row as it was"
    tile = _letters(now, placed[:1])
    return f"sets out your {tile} for later, but anyone may still call it until it has a tile on each side"


class TileReasons:
    def __init__(self, view: View, estimates: Sequence[Estimate], plan: Sequence[Move] = ()) -> None:
        assert isinstance(view.table, Eureka)
        self.view, self.table, self.seat, self.row = view, view.table, view.table.turn, view.table.row
        self.estimates = {each.move: each for each in estimates}
        self.best, self.plan = estimates[0].move, tuple(plan) or (estimates[0].move,)
        self._world = view.sample(0)

    def _after(self, moves: Iterable[Move]) -> Eureka:
        """A draw is left out, since nobody knows what it will bring."""
        state = self._world
        for move in moves:
            state = state if move.verb == "draw" else state.play(move)
        table = state.view(None).table
        assert isinstance(table, Eureka)
        return table

    def why(self, move: Move) -> Why:
        other = self.estimates[move]
        close = not other.measured or slight(self.view, self.estimates[self.best], other)
        return Why(
            self._words(move),
            "" if close and move != self.best else _THEMES.get(self.best.verb, "guarding tiles"),
        )

    def _words(self, move: Move) -> str:
        if len(self.view.legal) == 1 and move.verb not in ("draw", "done"):
            return "It is the only move."
        if move == self.best:
            return self._praise()
        if not self.estimates[move].measured:
            return "Not tried: there are too many moves to try them all."
        if slight(self.view, self.estimates[self.best], self.estimates[move]):
            return "About as good."
        return self._fault(move) or "That way you win the game less often."

    def _praise(self) -> str:
        row, best, end = self.row, self.best, self._after(self.plan)
        now = end.rows[self.seat]
        if end.finished:
            return "You can finish the sentence in this turn, with no need to draw."
        if best.verb == "start":
            return self._start(now)
        if best.verb == "draw":
            if any(move.verb == "call" for move in self.view.legal):
                calls = (each for move, each in self.estimates.items() if move.verb == "call")
                close = any(slight(self.view, self.estimates[best], each) for each in calls)
                does = "does as well" if close else "wins more often"
                if not self.estimates[best].measured:
                    does = "is the rule of thumb"
                return f"You could call a tile first, but drawing at once {does}."
            return f"Nobody has an open {_letters(row, row.wanted, 'or')} to call, so draw."
        if best.verb == "done":
            return "Nothing more is worth laying, so end the turn."
        grown, guarded = len(now.line) - len(row.line), sorted(_guarded(now) - _guarded(row))
        gains = [f"makes your line {_so_many(grown)} longer"] * (grown > 0)
        gains += [f"guards {_yours(row, guarded)}"] * bool(guarded)
        does = listing(gains) or _placing(row, now)
        return " ".join(filter(None, [f"This{' turn' * (len(self.plan) > 1)} {does}.", self._harm(end)]))

    def _start(self, row: Row) -> str:
        room = "room to grow at both ends" if len(row.wanted) == 2 else "only one end to grow from"
        inner = f", and guards {_yours(row, sorted(_guarded(row)))}" * bool(_guarded(row))
        start = f"This start is {_so_many(len(row.line))} long, with {room}{inner}."
        near = self._callable(row)
        return start + f" Another player has a spare {_letters(row, near)} that you may call." * bool(near)

    def _callable(self, row: Row) -> list[int]:
        """The wanted slots for which another player has a spare."""
        others = [other for seat, other in enumerate(self.table.rows) if seat != self.seat]
        return [slot for slot in row.wanted if any(row.letter(slot) in other.spares for other in others)]

    def _harm(self, end: Eureka) -> str:
        rivals = [seat for seat in range(self.table.players) if seat != self.seat]
        longest = max(len(self.table.rows[seat].line) for seat in rivals)
        for seat in sorted(rivals, key=lambda seat: -len(self.table.rows[seat].line)):
            before, after = self.table.rows[seat], end.rows[seat]
            whose = "your nearest rival's" if len(before.line) == longest else "another player's"
            if lost := len(before.line) - len(after.line):
                return f"It also takes {_so_many(lost)} off {whose} line."
            if bared := sorted(_guarded(before) & after.laid - _guarded(after)):
                return f"It also leaves {whose} {_letters(before, bared)} open."
        return ""

    def _fault(self, move: Move) -> str:
        row, best = self.row, self.best
        end, other = self._after(self.plan), self._after([move])
        mine, theirs = end.rows[self.seat], other.rows[self.seat]
        if end.finished:
            return "That misses the chance to finish the sentence in this turn."
        if move.verb == "start":
            if len(theirs.wanted) < len(mine.wanted):
                return "That start has only one end to grow from."
            if len(theirs.line) < len(mine.line):
                return "That start is shorter."
            return "Nobody has a spare that fits beside that start." * (
                bool(self._callable(mine)) and not self._callable(theirs)
            )
        if move.verb == "move" and (bared := sorted(_guarded(row) & theirs.laid - _guarded(theirs))):
            return f"That leaves {_yours(row, bared)} open to a call."
        if move.verb == "draw" and best.verb == "call":
            tile = _letters(row, numbers_in(best)[:1])
            return f"A draw may end your calling for this turn, and {tile} is there to be called first."
        if move.verb == "done" and (missed := sorted(_guarded(mine) - _guarded(row))):
            return f"That ends the turn without guarding {_yours(row, missed)}."
        if move.verb == "call" and self._harm(self._after([best])) and not self._harm(other):
            return "That call sets nobody's line back, and another does."
        if (
            move.verb in ("lay", "move")
            and best.verb == "call"
            and numbers_in(move)[-1] == numbers_in(best)[0]
        ):
            tile = _letters(row, numbers_in(move)[-1:])
            return capital(f"that spends your own {tile}, when you could call one and keep yours.")
        if move.verb in ("lay", "move") and theirs.line == row.line and _guarded(theirs) <= _guarded(row):
            return "By itself that neither lengthens your line nor guards a tile, and you win less often."
        return ""
