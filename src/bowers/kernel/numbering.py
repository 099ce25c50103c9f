"""From the reference's cards to the kernel's, under one ranking."""

from collections.abc import Iterable
from functools import cache

from bowers.core.cards import JOKER, LOW, NO_TRUMPS, SUITS, Card
from bowers.core.moves import Move
from bowers.kernel import cards
from bowers.kernel.cards import NAMED, TRUMP_RUN, CardLayout
from bowers.tricks.playing import JOKER_LEADS
from bowers.tricks.ranking import Ranking


def suit_number(suit: str) -> int:
    return SUITS.index(suit) if suit in SUITS else cards.NO_TRUMPS


class Numbering:
    """Made by `numbering`."""

    def __init__(self, ranking: Ranking) -> None:
        self.ranking = ranking
        self.layout = layout = CardLayout()
        self.cards: list[Card] = []
        """By number."""
        plain = sorted(
            set(ranking.suits) - {ranking.trump}, key=lambda suit: (len(ranking.suits[suit]), suit)
        )
        for run, suit in [*enumerate(plain), (TRUMP_RUN, ranking.trump)]:
            first = len(self.cards)
            self.cards += [
                card for card in reversed(ranking.suits[suit]) for _ in range(ranking.pack.count(card))
            ]
            for number in range(first, len(self.cards)):
                layout.suit_of[number], layout.run_of[number] = suit_number(suit), run
            layout.runs[run] = layout.suits[suit_number(suit)] = (1 << len(self.cards)) - (1 << first)
            layout.tops |= layout.runs[run] & 1 << len(self.cards) >> 1
        self.bit = {card: 1 << self.cards.index(card) for card in self.cards}
        """Of each card, or of its lower copy."""
        layout.pack, layout.trumps = (1 << len(self.cards)) - 1, layout.runs[TRUMP_RUN]
        layout.lower_copies = sum(bit for card, bit in self.bit.items() if self.cards.count(card) > 1)
        layout.trump = suit_number(ranking.trump)
        layout.must_win, layout.must_trump = ranking.must_win, ranking.must_play_joker
        layout.misere = ranking.misere
        layout.joker, layout.bowers = self.every_copy([JOKER]), self.every_copy(ranking.bowers)
        layout.naming = layout.joker if ranking.trump == NO_TRUMPS else 0
        ranks = [rank for rank in ranking.ranks if any(card[0] == rank for card in self.cards)]
        ranks = ranks[::-1] if ranking.trump == LOW else ranks
        layout.aces = self.every_copy(rank + suit for rank in ranks[:1] for suit in SUITS)
        layout.courts = self.every_copy(rank + suit for rank in ranks[1:4] for suit in SUITS) | layout.joker
        self.plays = {number: Move(card) for number, card in enumerate(self.cards)}
        """The move that each number stands for, in the play."""
        if layout.naming:
            joker = self.cards.index(JOKER)
            self.plays |= {joker + NAMED * (1 + suit): move for suit, move in enumerate(JOKER_LEADS)}

    def every_copy(self, named: Iterable[Card]) -> int:
        wanted = set(named)
        return sum(1 << number for number, card in enumerate(self.cards) if card in wanted)

    def numbers(self, pack: Iterable[Card]) -> list[int]:
        """Of cards that lie in different places. The second of two copies is given the higher number."""
        found: dict[int, None] = {}
        for card in pack:
            number = self.bit[card].bit_length() - 1
            found[number + (number in found)] = None
        return list(found)

    def bits(self, hand: Iterable[Card]) -> int:
        return sum(1 << number for number in self.numbers(hand))


@cache
def numbering(ranking: Ranking) -> Numbering:
    return Numbering(ranking)
