"""The engine's ranking of cards, as tables for the kernels."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from bowers.core.cards import JOKER, NO_TRUMPS, Card
from bowers.core.moves import Move
from bowers.kernel.solver import board
from bowers.tricks.ranking import Ranking


class CardLayout:
    """Which bit stands for each card and each move under one contract. Made by `layout`."""

    def __init__(self, ranking: Ranking) -> None:
        self.ranking = ranking
        # By length, so that contracts differing only in the names of the suits have equal tables.
        plain = sorted(
            set(ranking.suits) - {ranking.trump}, key=lambda suit: (len(ranking.suits[suit]), suit)
        )
        self.tables = tables = np.zeros(board.TABLE_SIZE, np.int64)
        self.bit: dict[Card, int] = {}
        self.suit: dict[str, int] = {}
        place = 0
        for number, suit in [*enumerate(plain), (board.TRUMPS, ranking.trump)]:
            for card in reversed(ranking.suits[suit]):
                self.bit[card], tables[board.SUIT_OF + place] = 1 << place, number
                place += 1
            tables[number] = self.suit[suit] = self.bits(ranking.suits[suit])
            tables[board.FENCES] |= 1 << place
            place += 1
        tables[board.PACK] = self.bits(ranking.pack)
        tables[board.MUST_WIN] = ranking.must_win
        tables[board.MUST_TRUMP], tables[board.MISERE] = ranking.must_play_joker, ranking.misere
        self.move = {Move(card): bit for card, bit in self.bit.items()}
        if ranking.trump == NO_TRUMPS and JOKER in self.bit:
            tables[board.NAMING] = self.bit[JOKER]
            self.move |= {Move(f"{JOKER} {suit}"): 1 << (board.CALLS_AT + n) for n, suit in enumerate(plain)}
        self.place = {move: bit.bit_length() - 1 for move, bit in self.move.items()}
        self.key = tables.tobytes()
        """Equal for contracts that can be solved in one call."""

    def bits(self, cards: Iterable[Card]) -> int:
        return sum(map(self.bit.__getitem__, cards))


@cache
def layout(ranking: Ranking) -> CardLayout:
    return CardLayout(ranking)


def packed(won: Iterable[int]) -> int:
    """Each seat's tricks, four bits a seat."""
    return sum(tricks << 4 * seat for seat, tricks in enumerate(won))
