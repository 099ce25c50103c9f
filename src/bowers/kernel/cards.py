"""Suits, ranks and seats, as the rules' tables give them."""

from bowers.kernel import layout as at
from bowers.kernel.jit.portable_bits import index
from bowers.kernel.layout import JACK, JOKER, NO_TRUMPS, Words


def suit_cards(rules: Words, trump: int, suit: int) -> int:
    return rules[at.SUIT_CARDS + 5 * trump + suit]


def suit_of(rules: Words, trump: int, card: int) -> int:
    return trump if suit_cards(rules, trump, trump) >> card & 1 else card // 13


def ranked(rules: Words, trump: int, cards: int) -> int:
    """With the bowers moved up under the joker, so that within a suit the greater word is the better card."""
    if trump == NO_TRUMPS or not rules[at.BOWERS]:
        return cards
    right, left = 13 * trump + JACK, 13 * (3 - trump) + JACK
    others = cards & ~(1 << right | 1 << left)
    return others | (cards >> right & 1) << JOKER - 1 | (cards >> left & 1) << JOKER - 2


def unranked(rules: Words, trump: int, cards: int) -> int:
    if trump == NO_TRUMPS or not rules[at.BOWERS]:
        return cards
    right, left = cards >> JOKER - 1 & 1, cards >> JOKER - 2 & 1
    return cards & ~(3 << JOKER - 2) | right << 13 * trump + JACK | left << 13 * (3 - trump) + JACK


def beats(rules: Words, trump: int, card: int, best: int) -> bool:
    suit = suit_of(rules, trump, card)
    if suit != suit_of(rules, trump, best):
        return suit == trump
    return ranked(rules, trump, 1 << card) > ranked(rules, trump, 1 << best)


def left_of(seat: int, seats: int) -> int:
    """The next of these seats, going round."""
    later = seats & -2 << seat
    return index(later if later else seats)


def everyone(rules: Words) -> int:
    return (1 << rules[at.PLAYERS]) - 1


def team_of(rules: Words, seat: int) -> int:
    return 5 << (seat & 1) if rules[at.PAIRED] else 1 << seat


def of_call(rules: Words, call: int, field: int) -> int:
    return rules[at.CALLS + call * at.CALL_SIZE + field]


def tricks_of(deal: Words, seats: int) -> int:
    total = 0
    while seats:
        total += deal[at.TAKEN] >> 4 * index(seats) & 15
        seats &= seats - 1
    return total
