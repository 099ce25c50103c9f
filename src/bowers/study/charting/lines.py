"""What a count may give points for. Each line is something that a player can see at a glance."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bowers.core.cards import JOKER, SAME_COLOUR, SUIT_NAMES, SUITS, Card
from bowers.kernel import steps
from bowers.kernel.jit.memory import Words
from bowers.kernel.rules import MISERE, PLAIN
from bowers.kernel.translation import Translation
from bowers.study.venue import HEARTS, Turn

Times = NDArray[np.int8]
"""How many times a line applies to each hand."""

START = "to start with"
OF_SUIT = {suit: f"the suit is {SUIT_NAMES[suit]}" for suit in SUITS}
DESCENDING = (
    ("the joker", "the right bower", "the left bower"),
    ("the right bower", "the ace of trumps", "the king of trumps", "each lower trump"),
    ("each plain ace", "each plain king"),
    ("each ace", "each king with its ace"),
    ("each ace", "each king without its ace", "each queen"),
)
"""Nobody would trust a count that put these in another order."""
DESCENDING_AT_AUCTION = (("the left bower", "the ace of trumps"),)
"""Where a card is turned up the left bower may well be worth less, since it would be the right in next."""
_RANK_WORDS = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "T": "ten", "9": "nine", "8": "eight"}


def is_an_asset(name: str) -> bool:
    """Whether a line may never count against a hand that is to take tricks."""
    return any(name in chain for chain in DESCENDING) or bool(
        re.search("or more|you lack|singleton|past two", name)
    )


def _rank(card: Card) -> str:
    return _RANK_WORDS.get(card[0], card[0])


class Hands(NamedTuple):
    """Sets of cards in their PLAIN numbers."""

    held: Words
    turned: Words


class Lines:
    """Of some hands, at one turn, for one denomination."""

    def __init__(self, translation: Translation, turn: Turn, denomination: int, hands: Hands) -> None:
        self._rules, self._turn, self._denomination = translation.rules, turn, denomination
        self._bits, self._ranking = (
            translation.numberings[PLAIN].every_copy,
            translation.numberings[denomination].ranking,
        )
        self._takes_up = turn == (self._rules.players - 1, steps.ORDER)
        self._held, self._turned = hands.held | hands.turned * self._takes_up, hands.turned
        self._plain = [self._ranking.suits[suit] for suit in SUITS if suit != self._ranking.trump]

    def found(self) -> dict[str, Times]:
        kind = (
            self._misere
            if self._denomination == MISERE
            else self._trumps
            if self._denomination < PLAIN
            else self._no_trumps
        )
        return {name: np.asarray(times, np.int8) for name, times in kind()}

    def _count(self, cards: Iterable[Card]) -> Times:
        return np.asarray(np.bitwise_count(self._held & self._bits(cards)), np.int8)

    def _is_turned(self, ranks: str) -> NDArray[np.bool_]:
        return np.asarray(self._turned & self._bits(rank + SUITS[HEARTS] for rank in ranks) != 0)

    def _trumps(self) -> Iterator[tuple[str, object]]:
        suit, ranking = SUITS[self._denomination], self._ranking
        names = {JOKER: "the joker"} | dict(
            zip(ranking.bowers, ("the right bower", "the left bower"), strict=False)
        )
        names |= {rank + suit: f"the {_RANK_WORDS[rank]} of trumps" for rank in "AK"}
        trumps = ranking.suits[suit]
        yield from ((names[card], self._count([card])) for card in trumps if card in names)
        yield "each lower trump", self._count(card for card in trumps if card not in names)
        long = (self._rules.hand_size + 1) // 2
        yield f"{long} trumps or more", self._count(trumps) >= long
        for place, card in enumerate(self._plain[0][:2]):
            yield f"each plain {_rank(card)}", self._count(cards[place] for cards in self._plain)
        lengths = [self._count(cards) for cards in self._plain]
        yield "each plain suit that you lack", sum(length == 0 for length in lengths)
        if self._takes_up:
            lone = [
                (length == 1) & (self._count(cards[:1]) == 0)
                for length, cards in zip(lengths, self._plain, strict=True)
            ]
            yield "a singleton to discard, not an ace", np.any(lone, axis=0)
        if self._turn.stage == steps.ORDER:
            yield from self._first_round(suit)
        elif self._turn.stage == steps.MAKE:
            is_next = suit == SAME_COLOUR[SUITS[HEARTS]]
            yield "the suit is next", np.full(len(self._held), is_next)
            yield "the suit is next, and a jack was turned down", is_next & self._is_turned("J")
        else:
            yield from ((name, np.full(len(self._held), each == suit)) for each, name in OF_SUIT.items())

    def _first_round(self, suit: str) -> Iterator[tuple[str, object]]:
        if not self._takes_up:
            yield "the turn-up is the jack", self._is_turned("J")
            yield "the turn-up is the ace", self._is_turned("A")
            yield "the turn-up is the king or queen", self._is_turned("KQ")
        green = [each for each in SUITS if each not in (suit, SAME_COLOUR[suit])]
        yield "each jack of the other colour", self._count("J" + each for each in green)
        yield "each plain card of the next suit", self._count(self._ranking.suits[SAME_COLOUR[suit]])

    def _common(self) -> Iterator[tuple[str, object]]:
        yield START, np.ones(len(self._held))
        if JOKER in self._ranking.pack:
            yield "the joker", self._count([JOKER])

    def _no_trumps(self) -> Iterator[tuple[str, object]]:
        yield from self._common()
        best, second, third = map(_rank, self._plain[0][:3])
        firsts, seconds = ([self._count([suit[place]]) for suit in self._plain] for place in (0, 1))
        backed = sum(lower * (higher > 0) for higher, lower in zip(firsts, seconds, strict=True))
        yield f"each {best}", sum(firsts)
        yield f"each {second} with its {best}", backed
        yield f"each {second} without its {best}", sum(seconds) - backed
        yield f"each {third}", self._count(suit[2] for suit in self._plain)
        yield f"each suit with no {best} or {second}", sum(self._count(suit[:2]) == 0 for suit in self._plain)
        long = sum(np.maximum(self._count(suit) - 2, 0) * (self._count(suit[:1]) > 0) for suit in self._plain)
        yield f"each card past two in a suit with its {best}", long

    def _misere(self) -> Iterator[tuple[str, object]]:
        yield from self._common()
        yield (
            "each card that is one of the lowest three of its suit",
            sum(self._count(s[-3:]) for s in self._plain),
        )
        yield "each card above the ten", sum(self._count(suit[:4]) for suit in self._plain)
        unsafe = sum((self._count(suit) > 0) & (self._count(suit[-2:]) == 0) for suit in self._plain)
        yield "each suit held without one of its lowest two", unsafe
        yield "each suit that you lack", sum(self._count(suit) == 0 for suit in self._plain)
