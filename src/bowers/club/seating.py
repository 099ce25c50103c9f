"""Who sits where in a round, and whose turn it is to sit out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

BOT = 0
"""In place of a player's number. Players are numbered from 1."""

Four: TypeAlias = tuple[int, ...]
"""A table's players, clockwise: the first and third are partners."""
Pair: TypeAlias = tuple[int, int]
Fixed: TypeAlias = Mapping[int, int]
"""For each player who cannot move, the number of his table, from 1."""


@dataclass(frozen=True)
class Seating:
    """One round. Whoever is neither at a table nor `out` is absent."""

    tables: tuple[Four, ...]
    out: tuple[int, ...] = ()

    def table_of(self, player: int) -> int | None:
        return next((number for number, four in enumerate(self.tables, 1) if player in four), None)

    @property
    def present(self) -> set[int]:
        return {player for four in self.tables for player in four if player != BOT} | set(self.out)

    def exchanged(self, one: int, other: int) -> "Seating":
        def swapped(players: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(other if each == one else one if each == other else each for each in players)

        return Seating(tuple(map(swapped, self.tables)), swapped(self.out))

    def to_json(self) -> dict[str, object]:
        return {"tables": [list(four) for four in self.tables], "out": list(self.out)}


def fours(players: Sequence[int]) -> tuple[Four, ...]:
    return tuple(tuple(players[first : first + 4]) for first in range(0, len(players), 4))


def partners(four: Sequence[int]) -> Iterator[Pair]:
    return _people((four[0], four[2]), (four[1], four[3]))


def opponents(four: Sequence[int]) -> Iterator[Pair]:
    return _people(*((four[seat - 1], four[seat]) for seat in range(4)))


def _people(*pairs: Pair) -> Iterator[Pair]:
    return ((min(pair), max(pair)) for pair in pairs if BOT not in pair)


def count_partners(rounds: Iterable[Seating]) -> Counter[Pair]:
    return Counter(pair for seating in rounds for four in seating.tables for pair in partners(four))


def count_opponents(rounds: Iterable[Seating]) -> Counter[Pair]:
    return Counter(pair for seating in rounds for four in seating.tables for pair in opponents(four))


def count_played(rounds: Iterable[Seating]) -> Counter[int]:
    """A round with bots counts as a turn out, so that those too go round."""
    return Counter(
        player for seating in rounds for four in seating.tables if BOT not in four for player in four
    )


def due_out(players: Sequence[int], before: Sequence[Seating]) -> tuple[int, ...]:
    """Those left over after full tables: whoever has had fewest turns out, and among equals the first listed.

    Someone who has just come plays at once, and then takes his turn like those who have had fewest.
    """
    turns: Counter[int] = Counter()
    there: set[int] = set()
    for seating in before:
        _level(turns, seating.present, there)
        there = seating.present
        turns.update(there - count_played([seating]).keys())
    _level(turns, set(players), there)
    played, last = count_played(before), count_played(before[-1:])
    order = sorted(players, key=lambda each: (each not in there, turns[each], -played[each], -last[each]))
    return tuple(sorted(order[: len(players) % 4]))


def _level(turns: Counter[int], now: set[int], earlier: set[int]) -> None:
    fewest = min((turns[player] for player in now & earlier), default=0)
    for player in now - earlier:
        turns[player] = max(turns[player], fewest)


def at_fixed_tables(seating: Seating, fixed: Fixed) -> Seating:
    """The same fours, with their tables renumbered for those who cannot move."""
    tables, settled = list(seating.tables), set[int]()
    for player, number in fixed.items():
        now = Seating(tuple(tables)).table_of(player)
        if now and number <= len(tables) and not settled & {now, number}:
            tables[now - 1], tables[number - 1] = tables[number - 1], tables[now - 1]
            settled.add(number)
    return Seating(tuple(tables), seating.out)


def without_bots(seating: Seating) -> Seating:
    left_over = (player for four in seating.tables if BOT in four for player in four if player != BOT)
    return Seating(tuple(four for four in seating.tables if BOT not in four), (*seating.out, *left_over))


def with_bots(seating: Seating, before: Sequence[Seating], pairs: bool = False) -> Seating:
    """Those left over get a table of their own, filled up with bots."""
    out, partnered = seating.out, count_partners(before)
    if not 0 < len(out) < 4:
        return seating
    if pairs and len(out) > 1:
        return Seating((*seating.tables, (out[0], (*out, BOT)[2], out[1], BOT)))
    turns = [(*out[first:], *out[:first], BOT, BOT, BOT)[:4] for first in range(len(out))]
    return Seating((*seating.tables, min(turns, key=lambda four: sum(partnered[p] for p in partners(four)))))
