"""Trick play on bitboards, as the kernels see it.

A card is one bit. Each suit is a run of bits, worst card lowest, with one spare bit (its fence) above it, and
trumps lie above the plain suits. So of two cards that can win a trick the greater number wins, and one
addition or subtraction works on all the suits at once. `Layout` fills in the tables from the engine's rules.
"""

from bowers.kernel.jit.bits import Pointer, above, count, index, lowest
from bowers.kernel.jit.decorators import helper

MAX_SEATS = 7

# The tables: five suit masks (trumps last; a suit may be empty), then these.
TRUMPS, FENCES, MUST_WIN, MUST_TRUMP, NAMING, MISERE, PACK = range(4, 11)
SUIT_OF = 16  # by place, the number of the card's suit
TABLE_SIZE = SUIT_OF + 64

# Leading the NAMING card (the no-trump joker) is one of four moves, one for each suit that it may call for.
CALLS_AT = 59
CALLS = 15 << CALLS_AT

# A position: a hand for each seat, then these. PLAYING and SIDE are sets of seats. The trick on the table
# is its cards, the suit to be followed, its best card and who played that. TAKEN counts four bits a seat.
PLAYING, SIDE, TURN, TRICK, LED, BEST, WINNER, TAKEN = range(MAX_SEATS, MAX_SEATS + 8)
POSITION_SIZE = 16


@helper
def suit_of(tables: Pointer, card: int) -> int:
    return int(tables[tables[SUIT_OF + index(card)]])


@helper
def left_of(seat: int, playing: int) -> int:
    later = playing & (-2 << seat)
    return index(later if later else playing)


@helper
def leads(tables: Pointer, hand: int) -> int:
    naming: int = tables[NAMING]
    if not hand & naming:
        return hand
    return hand ^ naming | CALLS


@helper
def follows(tables: Pointer, hand: int, led: int, best: int) -> int:
    cards = hand & led
    if tables[MUST_WIN] | tables[MUST_TRUMP]:
        cards = cards if cards else hand & tables[TRUMPS]
        if tables[MUST_WIN] and cards > best:
            cards &= above(best)
    return cards if cards else hand


@helper
def legal(tables: Pointer, position: Pointer) -> int:
    hand = position[position[TURN]]
    if position[TRICK]:
        return follows(tables, hand, position[LED], position[BEST])
    return leads(tables, hand)


@helper
def card_of(tables: Pointer, move: int) -> int:
    return int(tables[NAMING]) if move & CALLS else move


@helper
def suit_led(tables: Pointer, move: int) -> int:
    return int(tables[index(move) - CALLS_AT]) if move & CALLS else suit_of(tables, move)


@helper
def play(tables: Pointer, position: Pointer, move: int) -> None:
    seat, card = position[TURN], card_of(tables, move)
    if not position[TRICK]:
        position[LED], position[BEST] = suit_led(tables, move), 0
    if card & (position[LED] | tables[TRUMPS]) > position[BEST]:
        position[BEST], position[WINNER] = card, seat
    position[seat] ^= card
    position[TRICK] |= card
    position[TURN] = left_of(seat, position[PLAYING])
    if count(position[TRICK]) == count(position[PLAYING]):
        position[TURN], position[TRICK] = position[WINNER], 0
        position[TAKEN] += 1 << (4 * position[WINNER])


@helper
def tricks_of(taken: int, seats: int) -> int:
    total = 0
    while seats:
        total += (taken >> (4 * index(seats))) & 15
        seats &= seats - 1
    return total


@helper
def finished(tables: Pointer, position: Pointer) -> bool:
    if tables[MISERE] and tricks_of(position[TAKEN], position[SIDE]):
        return True
    return not position[position[TURN]]


@helper
def distinct(tables: Pointer, moves: int, live: int) -> int:
    """`moves` with only the lowest of each run of equals, which no other `live` card comes between."""
    cards = moves & ~CALLS
    gaps: int = tables[PACK] & ~live
    return moves & ~(((cards << 1) + gaps) & cards)


@helper
def equals(tables: Pointer, card: int, hand: int, live: int) -> int:
    """`card` and the run of its equals above it in `hand`."""
    return (lowest((live & ~hand | tables[FENCES]) & -card) - card) & hand


@helper
def and_better(tables: Pointer, cards: int) -> int:
    """`cards`, and every better card of their suits."""
    return int((cards | (tables[FENCES] - cards)) & tables[PACK])
