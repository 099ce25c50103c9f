"""What a turn in Eureka does, and how it differs from another. Each fact is read from the rows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol, Self

from bowers.coach.reasons.words import number, several
from bowers.core.moves import Move
from bowers.core.view import View
from bowers.core.words import listing
from bowers.games.eureka.moves import numbers_in
from bowers.games.eureka.naming import run_named
from bowers.games.eureka.row import Row
from bowers.games.eureka.table import Eureka

_MOST_NAMED = 4
_BEFORE_A_NOUN = {
    "the player before you": "the previous player",
    "the player opposite": "the opposite player",
}


def quoted(letters: Iterable[str], last: str = "and") -> str:
    return listing(dict.fromkeys(f"“{letter}”" for letter in letters), last)


def _so_many(count: int, noun: str) -> str:
    return several(count, noun) if count <= 20 else f"over twenty {noun}s"


def _yours(letters: Sequence[str]) -> str:
    return f"your {quoted(letters)}" if len(set(letters)) <= _MOST_NAMED else _so_many(len(letters), "tile")


def _guarded(row: Row) -> Counter[str]:
    return Counter(row.letter(slot) for slot in sorted(row.laid) if row.guarded(slot))


def _exposed(row: Row) -> set[str]:
    """The letters that another player may call."""
    return {*row.spares, *map(row.letter, row.open)}


@dataclass(frozen=True)
class Turn:
    """A player's moves as far as a draw, of which nobody knows the result."""

    view: View
    moves: tuple[Move, ...]

    @cached_property
    def before(self) -> Eureka:
        assert isinstance(self.view.table, Eureka)
        return self.view.table

    @cached_property
    def after(self) -> Eureka:
        state = self.view.sample(0)
        for move in self.moves:
            state = state if move.verb == "draw" else state.play(move)
        table = state.view(None).table
        assert isinstance(table, Eureka)
        return table

    @property
    def row(self) -> Row:
        """The player's own, afterwards."""
        return self.after.rows[self.before.turn]

    @property
    def rivals(self) -> list[int]:
        """The longest line first."""
        return sorted(self.before.round_from(self.before.turn)[1:], key=lambda seat: -self.length(seat))

    def length(self, seat: int) -> int:
        return len(self.before.rows[seat].line)

    def who(self, seat: int) -> str:
        table, (nearest, *others) = self.before, self.rivals
        if not others:
            return "your opponent"
        if seat == nearest and self.length(seat) > self.length(others[0]):
            return "your nearest rival"
        if seat == table.left_of(table.turn):
            return "the next player"
        if table.left_of(seat) == table.turn:
            return "the player before you"
        return "the player opposite" if table.players == 4 else "another player"

    def whose(self, seat: int) -> str:
        who = self.who(seat)
        return f"{_BEFORE_A_NOUN.get(who, who)}'s"

    @property
    def sought(self) -> list[str]:
        """The letters that would fit, if it ends with a draw."""
        last = self.moves[-1]
        return list(dict.fromkeys(map(self.row.letter, numbers_in(last) or self.row.wanted))) * (
            last.verb == "draw"
        )

    @property
    def run(self) -> str:
        """Its line, as the sentence has it."""
        return run_named(self.before.options.spelling, self.row.line[0], self.row.line[-1])


# What one turn does. `told` completes "This turn ...".


class Grows(NamedTuple):
    letters: int

    @classmethod
    def of(cls, turn: Turn) -> Self | None:
        letters = len(turn.row.line) - len(turn.before.row.line)
        return cls(letters) if letters > 0 else None

    def told(self, turn: Turn) -> str:
        return f"makes your line {_so_many(self.letters, 'letter')} longer"


class Guards(NamedTuple):
    """Outside the line, where it does not follow from the line's growing."""

    slots: tuple[int, ...]

    @classmethod
    def of(cls, turn: Turn) -> Self | None:
        slots = tuple(
            slot for slot in turn.row.side if turn.row.guarded(slot) and not turn.before.row.guarded(slot)
        )
        return cls(slots) if slots else None

    def told(self, turn: Turn) -> str:
        letters = list(map(turn.row.letter, self.slots))
        return f"guards {_yours(letters)}, since nobody can call a tile that has one on each side"


class GivesUp(NamedTuple):
    """These letters have fewer of their tiles guarded afterwards."""

    letters: tuple[str, ...]

    @classmethod
    def of(cls, turn: Turn) -> Self | None:
        letters = tuple((_guarded(turn.before.row) - _guarded(turn.row)).elements())
        return cls(letters) if letters else None

    def told(self, turn: Turn) -> str:
        return f"gives up the guard on {_yours(self.letters)}"


class Shortens(NamedTuple):
    seat: int
    letters: int

    @classmethod
    def of(cls, turn: Turn) -> Self | None:
        lost = (cls(seat, turn.length(seat) - len(turn.after.rows[seat].line)) for seat in turn.rivals)
        most = max(lost, key=lambda fact: fact.letters)
        return most if most.letters else None

    def told(self, turn: Turn) -> str:
        return f"takes {_so_many(self.letters, 'letter')} off {turn.whose(self.seat)} line"


class Bares(NamedTuple):
    seat: int
    slot: int

    @classmethod
    def of(cls, turn: Turn) -> Self | None:
        bared = (
            cls(seat, slot)
            for seat in turn.rivals
            for slot in turn.after.rows[seat].open
            if turn.before.rows[seat].guarded(slot)
        )
        return next(bared, None)

    def told(self, turn: Turn) -> str:
        return f"leaves {turn.whose(self.seat)} “{turn.row.letter(self.slot)}” open"


def loose_tiles(row: Row) -> list[int]:
    """The side tiles that guard nothing."""
    return [slot for slot in row.side if not any(map(row.guarded, (slot - 1, slot, slot + 1)))]


def is_idle(turn: Turn, other: Turn) -> bool:
    """Whether two turns end alike, but for loose tiles, which the rules treat just as spares."""

    def tidied(row: Row) -> Row:
        for slot in loose_tiles(row):
            row = row.emptied(slot).with_spare(row.letter(slot))
        return row

    seat = turn.before.turn
    ends = (
        (each.moves[-1], [tidied(row) if n == seat else row for n, row in enumerate(each.after.rows)])
        for each in (turn, other)
    )
    return next(ends) == next(ends)


def can_guard(row: Row) -> bool:
    """Whether the spares and the loose tiles could make three in a row anywhere new."""
    loose = loose_tiles(row)
    for slot in row.slots[1:-1]:
        three = (slot - 1, slot, slot + 1)
        needed = Counter(row.letter(each) for each in three if each not in row.laid)
        at_hand = Counter([*row.spares, *(row.letter(each) for each in loose if each not in three)])
        if needed and needed <= at_hand:
            return True
    return False


# How a better turn differs from a worse. `fault` is said of the worse, and completes "That ...".


class Finishes(NamedTuple):
    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        return cls() if good.after.finished and not bad.after.finished else None

    def fault(self, good: Turn, bad: Turn) -> str:
        return "passes up a sure way to finish the sentence in this turn"


class TwoEnds(NamedTuple):
    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        is_start = good.view.phase == "start"
        return cls() if is_start and len(good.row.wanted) > len(bad.row.wanted) else None

    def fault(self, good: Turn, bad: Turn) -> str:
        end = "start" if bad.row.line[0] == 1 else "end"
        return f"is at the {end} of the sentence, so it can grow only one way"


class Longer(NamedTuple):
    letters: int

    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        letters = len(good.row.line) - len(bad.row.line)
        return cls(letters) if letters > 0 else None

    def fault(self, good: Turn, bad: Turn) -> str:
        shorter = f"{_so_many(self.letters, 'letter')} shorter"
        if good.view.phase == "start":
            return f"is {shorter} than {good.run}"
        if bad.moves[0].verb != "draw":
            return f"leaves your line {shorter}"
        if called := [good.row.letter(numbers_in(move)[0]) for move in good.moves if move.verb == "call"]:
            letters = quoted(called[:_MOST_NAMED], "or")
            return f"risks a miss, after which you may not call {letters} in this turn"
        filled = good.row.letter(numbers_in(good.moves[0])[-1])
        return f"draws before using your own “{filled}”, which would lengthen your line"


class Feeds(NamedTuple):
    """More of the other players' open tiles could be called into the better start than into the other."""

    tiles: int
    instead: int

    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        if good.view.phase != "start":
            return None
        tiles, instead = _callable(good), _callable(bad)
        return cls(tiles, instead) if tiles > instead else None

    def fault(self, good: Turn, bad: Turn) -> str:
        instead = _so_many(self.instead, "open tile")
        tiles = number(self.tiles) if self.tiles <= 20 else "more"
        return f"lets you call {instead} as things stand, and {good.run} lets you call {tiles}"


def _reach(turn: Turn) -> Iterator[tuple[range, int]]:
    """Each line that a start could become with the tiles now open, and how many of them would be called."""
    row, theirs = turn.row, Counter[str]()
    for other in (turn.after.rows[seat] for seat in turn.rivals):
        theirs.update([*other.spares, *map(other.letter, other.open)])
    lying = theirs + Counter(row.spares)
    for first in range(row.line[0], 0, -1):
        for last in range(row.line[-1], len(row.sentence) + 1):
            needed = Counter(row.letter(slot) for slot in range(first, last + 1) if slot not in row.line)
            if not needed <= lying:
                break
            yield range(first, last + 1), (needed & theirs).total()


def _callable(turn: Turn) -> int:
    return max(called for _, called in _reach(turn))


class Contested(NamedTuple):
    """The worse start grows into this rival's stretch of the sentence, and the better does not."""

    seat: int

    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        if good.view.phase != "start":
            return None
        ours, theirs = ({slot for line, _ in _reach(turn) for slot in line} for turn in (good, bad))
        lines = {seat: good.before.rows[seat].line for seat in good.rivals}
        if sum(len(ours & {*line}) - len(theirs & {*line}) for line in lines.values()) >= 0:
            return None
        shared = (seat for seat, line in lines.items() if ours.isdisjoint(line) and theirs & {*line})
        return next(map(cls, shared), None)

    def fault(self, good: Turn, bad: Turn) -> str:
        return f"grows into the same words as {good.whose(self.seat)} line, so he will want your tiles"


class Central(NamedTuple):
    """The better start is nearer the middle, by a good way."""

    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        letters = len(good.row.sentence)
        if good.view.phase != "start":
            return None
        ours, theirs = (min(turn.row.line[0] - 1, letters - turn.row.line[-1]) for turn in (good, bad))
        return cls() if ours - theirs >= letters / 8 else None

    def fault(self, good: Turn, bad: Turn) -> str:
        return "is nearer an end of the sentence, so it will sooner have only one end to grow from"


class Idle(NamedTuple):
    """The worse turn begins by putting a tile where it ends the turn doing nothing."""

    slot: int

    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        first, row = bad.moves[0], bad.row
        if first.verb not in ("lay", "move"):
            return None
        slot = numbers_in(first)[-1]
        return cls(slot) if slot in loose_tiles(row) and slot not in good.row.laid else None

    def fault(self, good: Turn, bad: Turn) -> str:
        where = "where it neither lengthens your line nor guards a tile, and can still be called"
        return f"puts your “{bad.row.letter(self.slot)}” {where}"


class Keeps(NamedTuple):
    """The better turn calls a letter for a slot that the other fills from the player's own tiles."""

    slot: int

    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        called = {numbers_in(move)[0] for move in good.moves if move.verb == "call"}
        own = [numbers_in(move)[-1] for move in bad.moves if move.verb in ("lay", "move")]
        has_more = len(good.row.laid) + len(good.row.spares) > len(bad.row.laid) + len(bad.row.spares)
        return next((cls(slot) for slot in own if slot in called and has_more), None)

    def fault(self, good: Turn, bad: Turn) -> str:
        return f"spends your own “{good.row.letter(self.slot)}”, when you could call one and keep yours"


class SetsBack(NamedTuple):
    """The better turn leaves this rival's line shorter, and the other does not harm one who is further on."""

    seat: int

    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        for seat in good.rivals:
            if gap := len(bad.after.rows[seat].line) - len(good.after.rows[seat].line):
                return cls(seat) if gap > 0 else None
        return None

    def fault(self, good: Turn, bad: Turn) -> str:
        spared = len(bad.after.rows[self.seat].line) == bad.length(self.seat)
        whose = good.whose(self.seat)
        return (
            f"leaves {whose} line alone, when you could shorten it"
            if spared
            else f"takes less off {whose} line"
        )


class Opens(NamedTuple):
    """The better turn leaves a rival's tile open, which stays guarded in the other."""

    seat: int
    slot: int

    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        opened = (
            cls(seat, slot)
            for seat in good.rivals
            for slot in good.after.rows[seat].open
            if bad.after.rows[seat].guarded(slot)
        )
        return next(opened, None)

    def fault(self, good: Turn, bad: Turn) -> str:
        return (
            f"leaves {good.whose(self.seat)} “{good.row.letter(self.slot)}” guarded, when you could open it"
        )


class Denies(NamedTuple):
    """After the worse turn a rival can call this letter from the player, and after the better from nobody."""

    seat: int
    letter: str

    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        to_be_had = set[str]().union(*map(_exposed, good.after.rows))
        for seat in good.rivals:
            row = bad.after.rows[seat]
            for letter in map(row.letter, row.wanted):
                if letter in _exposed(bad.row) and letter not in to_be_had:
                    return cls(seat, letter)
        return None

    def fault(self, good: Turn, bad: Turn) -> str:
        return f"leaves your “{self.letter}” open, and {good.who(self.seat)} needs one next"


class Exposes(NamedTuple):
    """After the worse turn, a rival could go on calling from the ends of the player's line."""

    seat: int
    tiles: int

    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        if good.view.phase == "start":
            return None
        seat = max(bad.rivals, key=lambda rival: _stripped(bad, rival))
        tiles, otherwise = _stripped(bad, seat), max(_stripped(good, rival) for rival in good.rivals)
        return cls(seat, tiles) if tiles >= otherwise + 2 else None

    def fault(self, good: Turn, bad: Turn) -> str:
        return (
            f"lets {good.who(self.seat)} call {_so_many(self.tiles, 'tile')} off your line, as things stand"
        )


def _stripped(turn: Turn, rival: int) -> int:
    """The tiles that a rival takes off the line, if he goes there first and fills other slots with spares."""
    ours, theirs = turn.row, turn.after.rows[rival]
    spares = Counter(letter for row in turn.after.rows for letter in row.spares)
    while ours.line:
        ends = {ours.letter(slot): slot for slot in (ours.line[0], ours.line[-1])}
        if slot := next((slot for slot in theirs.wanted if theirs.letter(slot) in ends), None):
            ours = ours.emptied(ends[theirs.letter(slot)])
        elif slot := next((slot for slot in theirs.wanted if spares[theirs.letter(slot)]), None):
            spares[theirs.letter(slot)] -= 1
        else:
            break
        theirs = theirs.filled(slot)
    return len(turn.row.line) - len(ours.line)


class Raided(NamedTuple):
    """After the worse turn the other players, each in his turn, could call this many tiles off the line."""

    tiles: int

    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        if good.view.phase == "start":
            return None
        tiles = _raided(bad)
        return cls(tiles) if tiles >= _raided(good) + 2 else None

    def fault(self, good: Turn, bad: Turn) -> str:
        caller = "the others" if len(good.rivals) > 1 else good.who(good.rivals[0])
        tiles = _so_many(self.tiles, "tile")
        return f"lets {caller} take {tiles} off your line in one round, as things stand"


def _raided(turn: Turn) -> int:
    """The tiles that the line loses in a round in which everyone calls what he can, and from it if he can."""
    rows, (seat, *others) = list(turn.after.rows), turn.before.round_from(turn.before.turn)
    for caller in others:
        while not rows[caller].complete and (found := next(_takings(rows, caller, seat), None)):
            slot, giver, left = found
            rows[giver] = left
            rows[caller] = rows[caller].filled(slot)
        if rows[caller].complete:
            break
    return len(turn.row.line) - len(rows[seat].line)


def _takings(rows: Sequence[Row], caller: int, victim: int) -> Iterator[tuple[int, int, Row]]:
    """Each slot that he can fill, who has the tile, and that row without it. The victim's come first."""
    for giver in sorted(range(len(rows)), key=lambda seat: seat != victim):
        row = rows[giver]
        laid = row.side if giver == caller else sorted(row.open, key=lambda at: at not in row.line)
        for slot in rows[caller].wanted:
            letter = row.letter(slot)
            yield from ((slot, giver, row.emptied(at)) for at in laid if row.letter(at) == letter)
            if letter in list(row.spares):
                yield slot, giver, row.without_spare(letter)


class Unguards(NamedTuple):
    """These slots are guarded now and after the better turn, and not after the worse."""

    slots: tuple[int, ...]

    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        kept = (slot for slot in good.row.slots if good.before.row.guarded(slot) and good.row.guarded(slot))
        slots = tuple(slot for slot in kept if not bad.row.guarded(slot))
        return cls(slots) if slots else None

    def fault(self, good: Turn, bad: Turn) -> str:
        return f"takes the guard off {_yours(list(map(bad.row.letter, self.slots)))}"


class GuardsMore(NamedTuple):
    letters: tuple[str, ...]
    """Those of which the better turn leaves more guarded."""

    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        ours, theirs = _guarded(good.row), _guarded(bad.row)
        return cls(tuple((ours - theirs).elements())) if ours.total() > theirs.total() else None

    def fault(self, good: Turn, bad: Turn) -> str:
        if broken := Unguards.between(good, bad):
            return broken.fault(good, bad)
        return f"guards fewer tiles, when you could guard {_yours(self.letters)}"


class GuardsRarer(NamedTuple):
    """The better turn guards this letter, which the sentence has less often than any guarded instead."""

    letter: str
    instead: str

    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        ours, theirs, times = _guarded(good.row), _guarded(bad.row), good.row.sentence.count
        if not ours - theirs or not theirs - ours:
            return None
        letter, instead = min(ours - theirs, key=times), min(theirs - ours, key=times)
        return cls(letter, instead) if times(letter) < times(instead) else None

    def fault(self, good: Turn, bad: Turn) -> str:
        scarcer = f"“{self.letter}”, which is scarcer and so harder to come by"
        return f"has “{self.instead}” guarded in place of {scarcer}"


class DrawsBetter(NamedTuple):
    """Both turns end with a draw, and more tiles in the pile fit after the better."""

    fitting: int
    instead: int

    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        fitting, instead = (sum(turn.before.unseen[letter] for letter in turn.sought) for turn in (good, bad))
        return cls(fitting, instead) if good.sought and bad.sought and fitting > instead else None

    def fault(self, good: Turn, bad: Turn) -> str:
        fewer = f"{_so_many(self.instead, 'tile')} in the pile"
        more = f"more would fit if you drew for {quoted(good.sought, 'or')}"
        return f"draws for {quoted(bad.sought, 'or')}, with {fewer}: {more}"


class Difference(Protocol):
    @classmethod
    def between(cls, good: Turn, bad: Turn) -> Self | None:
        """Nothing, unless it is so."""

    def fault(self, good: Turn, bad: Turn) -> str: ...


WEIGHTY: tuple[type[Difference], ...] = (
    Finishes,
    TwoEnds,
    Longer,
    Feeds,
    Contested,
    Central,
    Keeps,
    SetsBack,
    Exposes,
    Raided,
    Denies,
    GuardsMore,
)
SLIGHT: tuple[type[Difference], ...] = (Opens, GuardsRarer, Unguards, DrawsBetter, Idle)
"""These do not explain why a turn is worse, if it builds a longer line."""


def difference(good: Turn, bad: Turn) -> Difference | None:
    """The weightiest way in which one turn is better than another."""
    kinds = WEIGHTY if len(bad.row.line) > len(good.row.line) else WEIGHTY + SLIGHT
    return next((fact for kind in kinds if (fact := kind.between(good, bad)) is not None), None)
