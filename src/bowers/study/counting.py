"""Counting the deals that meet some conditions, in such a way that one can be drawn without trial and error.

The cards are taken one at a time, and each is given an empty place in the pack. What each condition still
lacks is a node of a graph, so a deal is one path through it, however many ways its hands fit their patterns.
A walk that takes each edge by its share of the deals draws every deal with the same chance.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import factorial
from typing import NamedTuple, TypeAlias

from bowers.core.cards import Card
from bowers.core.errors import BadOptions
from bowers.study.patterns import Pattern

_MOST_NODES = 200_000

Needs: TypeAlias = frozenset[tuple[int, ...]]
"""For each way that the cards so far may fit a pattern, how many it still needs of each kind."""
Lacks: TypeAlias = tuple[tuple[Needs, ...] | None, ...]
"""For each condition, the Needs of its patterns; or None, once any cards will do."""


class Condition(NamedTuple):
    places: int
    """A set of places in the pack: a hand's, or the turn-up's."""
    patterns: tuple[Pattern, ...]
    """The cards there must fit them all."""


class Edge(NamedTuple):
    places: int
    """The node's card goes to an empty one of these."""
    share: float
    node: int


class Node(NamedTuple):
    card: int
    edges: tuple[Edge, ...]
    """With none, the cards that are left may lie anywhere."""


class Graph(NamedTuple):
    deals: int
    """The orders of the pack that meet the conditions."""
    nodes: list[Node]
    """A walk begins at the last."""


class _Matcher:
    """Follows one pattern. A set of cards is a set of their turns to be placed."""

    def __init__(self, pattern: Pattern, cards: Sequence[Card]) -> None:
        spare = frozenset(cards).difference(*(slot.cards for slot in pattern.barred))
        wanted = [
            sum(1 << turn for turn, card in enumerate(cards) if card in faces)
            for faces in [*(slot.cards for slot in pattern.slots), *[spare] * pattern.spare]
        ]
        self._kinds, self._pack = list(dict.fromkeys(wanted)), (1 << len(cards)) - 1
        self.start: Needs = frozenset({tuple(map(wanted.count, self._kinds))})
        self.after, self.is_met = cache(self._after), cache(self._is_met)

    def _after(self, needs: Needs, turn: int, taken: bool) -> Needs:
        """Once the card of this turn has gone to the hand, or elsewhere. Empty if it can no longer fit."""
        left = [(kind >> turn + 1).bit_count() for kind in self._kinds]
        ways = (after for way in needs for after in (self._taking(way, turn) if taken else [way]))
        return frozenset(way for way in ways if all(map(int.__le__, way, left)))

    def _taking(self, way: tuple[int, ...], turn: int) -> Iterator[tuple[int, ...]]:
        fits = {n: kind >> turn for n, kind in enumerate(self._kinds) if way[n] and kind >> turn & 1}
        for number, kind in fits.items():
            # It is never better to fill a slot that takes all that another would, and more.
            if not any(other != kind and not other & ~kind for other in fits.values()):
                yield (*way[:number], way[number] - 1, *way[number + 1 :])

    def _is_met(self, needs: Needs, turn: int) -> bool:
        choosy = [(self._pack & ~kind) >> turn for kind in self._kinds]
        return any(not any(n and refuses for n, refuses in zip(way, choosy, strict=True)) for way in needs)


class _Counter:
    def __init__(self, cards: dict[int, Card], places: int, conditions: Sequence[Condition]) -> None:
        patterns = [pattern for each in conditions for pattern in each.patterns]
        slots = [slot.cards for pattern in patterns for slot in (*pattern.slots, *pattern.barred)]
        slots.sort(key=len)
        # The cards of one slot after another, so that a condition is soon met or soon hopeless.
        self._order = sorted(cards, key=lambda number: [cards[number] not in slot for slot in slots])
        faces = [cards[number] for number in self._order]
        self._matchers = [[_Matcher(pattern, faces) for pattern in each.patterns] for each in conditions]
        self._conditions, self._places = conditions, places
        self._found: dict[tuple[int, Lacks], tuple[int, int]] = {}
        self.nodes: list[Node] = []

    def count(self) -> int:
        return self._visit(0, tuple(tuple(each.start for each in group) for group in self._matchers))[0]

    def _visit(self, turn: int, lacks: Lacks) -> tuple[int, int]:
        """How many ways there are to place the cards from this turn on, and the number of the node."""
        lacks = tuple(
            None if not needs or all(m.is_met(n, turn) for m, n in zip(group, needs, strict=True)) else needs
            for group, needs in zip(self._matchers, lacks, strict=True)
        )
        if (turn, lacks) not in self._found:
            if len(self._found) > _MOST_NODES:
                raise BadOptions("These conditions are too intricate to count. Leave out one of them.")
            left = len(self._order) - turn
            edges = list(self._edges(turn, lacks)) if any(lacks) else []
            deals = sum(ways for _, ways, _ in edges) if any(lacks) else factorial(left)
            shares = tuple(Edge(places, ways / deals, node) for places, ways, node in edges if ways)
            self.nodes.append(Node(self._order[turn] if shares else 0, shares))
            self._found[turn, lacks] = deals, len(self.nodes) - 1
        return self._found[turn, lacks]

    def _edges(self, turn: int, lacks: Lacks) -> Iterator[tuple[int, int, int]]:
        unmet = {number: needs for number, needs in enumerate(lacks) if needs}
        room = {number: sum(next(iter(needs[0]))) for number, needs in unmet.items()}
        targets = [(number, self._conditions[number].places, room[number]) for number in unmet]
        elsewhere = self._places - sum(places for _, places, _ in targets)
        targets.append((-1, elsewhere, len(self._order) - turn - sum(room.values())))
        for target, places, empty in targets:
            after = {number: self._after(number, unmet[number], turn, number == target) for number in unmet}
            if empty > 0 and all(map(all, after.values())):
                ways, node = self._visit(turn + 1, tuple(map(after.get, range(len(lacks)))))
                yield places, empty * ways, node

    def _after(self, number: int, needs: tuple[Needs, ...], turn: int, taken: bool) -> tuple[Needs, ...]:
        return tuple(m.after(n, turn, taken) for m, n in zip(self._matchers[number], needs, strict=True))


@lru_cache(maxsize=4)
def graph_of(cards: tuple[tuple[int, Card], ...], places: int, conditions: tuple[Condition, ...]) -> Graph:
    """For dealing these cards, by their numbers, to as many places."""
    counter = _Counter(dict(cards), places, conditions)
    return Graph(counter.count(), counter.nodes)
