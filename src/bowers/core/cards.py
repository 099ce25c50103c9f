"""Cards are two-letter strings, rank then suit. In Eureka a "card" is a tile's letter."""

from functools import cache
from typing import TypeAlias

Card: TypeAlias = str
Hand: TypeAlias = tuple[Card, ...]

JOKER = "JK"
RANKS = "AKQJT98765432"
SUITS = ("S", "H", "D", "C")
NO_TRUMPS = "NT"
SAME_COLOUR = {"S": "C", "C": "S", "H": "D", "D": "H"}
SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs", NO_TRUMPS: "no-trumps"}


@cache
def pack_down_to(lowest: str, joker: bool = False) -> Hand:
    """The pack from the aces down to the given rank. The shuffle depends on this order."""
    ranks = RANKS[: RANKS.index(lowest) + 1]
    cards = tuple(rank + suit for suit in SUITS for rank in ranks)
    return (*cards, JOKER) if joker else cards


ALL_CARDS = frozenset(pack_down_to("2", joker=True))


def right_bower(trump: str) -> Card:
    return "J" + trump


def left_bower(trump: str) -> Card:
    return "J" + SAME_COLOUR[trump]
