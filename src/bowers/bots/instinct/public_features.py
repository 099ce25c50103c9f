"""What everyone at the table knows, in the few words that several kinds of decision need."""

from bowers.kernel import layout as at
from bowers.kernel.cards import of_call
from bowers.kernel.jit.portable_bits import index, length
from bowers.kernel.layout import Words

FAR = 1 << 40


def to_go(rules: Words, deal: Words, seats: int) -> int:
    """The fewest points with which one of these seats reaches the target, or FAR if no game is played for."""
    least = FAR
    while seats and rules[at.TARGET] and rules[at.DEALS] != 1:
        least = min(least, max(rules[at.TARGET] - deal[at.SCORE + index(seats)], 1))
        seats &= seats - 1
    return least


def said_by(deal: Words, seats: int) -> int:
    """The calls that any of these seats has made."""
    calls = 0
    while seats:
        calls |= deal[at.SAID + index(seats)]
        seats &= seats - 1
    return calls


def level(rules: Words, calls: int) -> int:
    """Of the highest of these bids: 0 for none, 1 for the fewest tricks that may be bid, and up to 5."""
    if not calls:
        return 0
    return min(max(of_call(rules, length(calls) - 1, at.NEED) - of_call(rules, 1, at.NEED), 0) + 1, 5)


def suits_named(rules: Words, calls: int) -> int:
    suits = 0
    for suit in range(4):
        suits |= (calls & rules[at.BIDS_IN + suit] != 0) << suit
    return suits


def turned_down(rules: Words, deal: Words) -> int:
    """The turn-up, as a set, once everyone knows that nobody will hold it."""
    down = deal[at.STEP] == at.MAKE or (deal[at.TRUMP] != at.NOBODY and deal[at.ROUND] == at.MAKE)
    return 1 << deal[at.TURN_UP] if down else 0


def kinship(rules: Words, deal: Words, suit: int) -> int:
    """To the suit turned up: 1 the same, 2 next, 3 the other colour; or 0."""
    if not rules[at.TURNS_UP] or suit >= at.NO_TRUMPS:
        return 0
    return 1 if suit == deal[at.PROPOSED] else 2 if suit == 3 - deal[at.PROPOSED] else 3
