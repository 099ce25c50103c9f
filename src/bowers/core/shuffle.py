"""The shuffle and the cut. Frozen: a seed gives the same deals in every version, everywhere."""

import hashlib
import struct
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import TypeAlias

from bowers.core.cards import JOKER, Card, Hand

Seed: TypeAlias = int | str
Cut: TypeAlias = tuple[tuple[int, Card], ...]
"""Each seat with the card it cut, in order; those who tie cut again."""

_BLOCK = struct.Struct(">32I")


def _words(seed: Seed, label: int | str) -> Iterator[int]:
    messages = (f"bowers:1:{label}:{block}:{seed}".encode() for block in count())
    return chain.from_iterable(_BLOCK.unpack(hashlib.shake_256(m).digest(_BLOCK.size)) for m in messages)


def _below(words: Iterator[int], bound: int) -> int:
    word = next(words)
    # Words past the last whole multiple of the bound would favour the low numbers.
    while word - word % bound + bound > 2**32:
        word = next(words)
    return word % bound


def shuffled(pack: Sequence[Card], seed: Seed, deal: int) -> Hand:
    """The pack for a deal, top card first: Fisher-Yates on SHAKE-256 of the seed and the deal's number."""
    cards, words = list(pack), _words(seed, deal)
    for i in range(len(cards) - 1, 0, -1):
        j = _below(words, i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return tuple(cards)


def cut_for_deal(pack: Sequence[Card], ranks: str, players: int, seed: Seed) -> tuple[int, Cut]:
    """The seat that cuts highest, by `ranks` from best to worst, and the cards cut."""
    words, seats, shown = _words(seed, "cut"), list(range(players)), []
    while len(seats) > 1:
        cards = list(pack)
        if JOKER in cards:
            cards.remove(JOKER)  # It has no rank to cut by.
        drawn = [(seat, cards.pop(_below(words, len(cards)))) for seat in seats]
        shown += drawn
        best = min([card[0] for _, card in drawn], key=ranks.index)
        seats = [seat for seat, card in drawn if card[0] == best]
    return seats[0], tuple(shown)


def draw_lots(players: int, seed: Seed) -> int:
    return _below(_words(seed, "cut"), players)
