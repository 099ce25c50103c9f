"""The transposition table: what is known of positions at the start of a trick.

An entry stands for many positions. It names the leader and the length of every suit in every hand (the
shape), and then the owners of only those top cards whose rank decided a trick in its proof. Ranks are
relative: cards already played are squeezed out. Entries of one shape are chained, the newest first.
"""

from bowers.kernel.jit.bits import Pointer, highest, offset, pdep, pext
from bowers.kernel.jit.decorators import helper
from bowers.kernel.jit.prefetch import prefetch

UNKNOWN = -1

# The header. OWNERS is three sets of cards: together they spell each card's seat in binary.
_SLOTS, _FREE, _END = range(3)
OWNERS, NODES, _HEADS = 3, 6, 8
# An entry. _CLAIM is the tricks that the side can take, or minus the tricks that it cannot.
_SHAPE, _RANKED, _CLAIM, _NEXT, _OWNERS = range(5)
_ENTRY = 7


def words_for(cards: int) -> int:
    """How much memory suits a position with this many cards in it: from 9 KB to 34 MB."""
    return 1 << min(22, max(10, 6 + cards // 3))


@helper
def clear(memory: Pointer, words: int) -> None:
    slots = highest(words) >> 5
    memory[_SLOTS], memory[_FREE], memory[_END] = slots, _HEADS + slots, words
    for slot in range(slots):
        memory[_HEADS + slot] = 0


@helper
def prefetch_bucket(memory: Pointer, shape: int) -> None:
    """Send for what `probe` will read first."""
    prefetch(offset(memory, _HEADS + (shape & (memory[_SLOTS] - 1))), 1)


@helper
def probe(memory: Pointer, shape: int, live: int, need: int) -> tuple[int, int]:
    """Whether the side can take `need` tricks (1, 0 or UNKNOWN), and the cards that this rests on."""
    at = memory[_HEADS + (shape & (memory[_SLOTS] - 1))]
    if not at:
        return UNKNOWN, 0
    ones, twos = pext(memory[OWNERS], live), pext(memory[OWNERS + 1], live)
    fours = pext(memory[OWNERS + 2], live)
    while at:
        moved = (ones ^ memory[at + _OWNERS]) | (twos ^ memory[at + _OWNERS + 1])
        moved |= fours ^ memory[at + _OWNERS + 2]
        if not (moved & memory[at + _RANKED]) | (shape ^ memory[at + _SHAPE]):
            claim = memory[at + _CLAIM]
            if claim >= need or 0 < -claim <= need:
                return int(claim > 0), pdep(memory[at + _RANKED], live)
        at = memory[at + _NEXT]
    return UNKNOWN, 0


@helper
def store(memory: Pointer, shape: int, live: int, need: int, made: int, ranked: int) -> None:
    if memory[_FREE] + _ENTRY > memory[_END]:
        clear(memory, memory[_END])
    at, head = memory[_FREE], _HEADS + (shape & (memory[_SLOTS] - 1))
    memory[_FREE] += _ENTRY
    memory[at + _SHAPE], memory[at + _RANKED] = shape, pext(ranked, live)
    memory[at + _CLAIM] = need if made else -need
    for plane in range(3):
        memory[at + _OWNERS + plane] = pext(memory[OWNERS + plane], live)
    memory[at + _NEXT], memory[head] = memory[head], at
