"""The same position in other suits."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

from bowers.core.cards import SAME_COLOUR, SUIT_NAMES, SUITS, Hand
from bowers.core.errors import BowersError
from bowers.core.holdings import Layout
from bowers.core.moves import Move
from bowers.core.setup import Setup
from bowers.core.state import State, laid_out, unpack
from bowers.core.table import Kind
from bowers.core.view import View
from bowers.games.auction import AuctionTable
from bowers.tricks.table import TrickTable

Change = Mapping[str, str]
"""The suit that each suit becomes."""

UNCHANGED: Change = dict(zip(SUITS, SUITS, strict=True))
_NAMES = {SUIT_NAMES[suit][:-1]: suit for suit in SUITS}


def respelt(text: str, change: Change) -> str:
    """A card or a move."""
    return re.sub(r"(?<![A-Z])([AKQJRWET]?)([SHDC])\b", lambda found: found[1] + change[found[2]], text)


def reworded(text: str, change: Change) -> str:
    def other(found: re.Match[str]) -> str:
        name = SUIT_NAMES[change[_NAMES[found[0].lower()]]][:-1]
        return name.capitalize() if found[0].istitle() else name

    return re.sub(rf"\b({'|'.join(_NAMES)})(?=s?\b)", other, text, flags=re.IGNORECASE)


def redealt(state: State, change: Change = UNCHANGED) -> State:
    """The present deal by itself, with no seed or names."""
    setup, (table, cards) = unpack(state)

    def changed(hand: Hand) -> Hand:
        return tuple(respelt(card, change) for card in hand)

    layout = Layout(
        tuple(tuple(sorted(changed(hand))) for hand in cards.layout.hands), changed(cards.layout.stock)
    )
    bare = Setup(setup.game, setup.options, 0)
    state = laid_out(bare, layout, table.dealer, table.scores_before, table.number, table.misdeals)
    for move in cards.moves:
        state = state.play(Move(respelt(move, change)))
    return state


def likenesses(state: State, moves: Sequence[Move] = ()) -> Iterator[tuple[Change, State]]:
    """Each change of suits that leaves a choice among these moves the same, beginning with no change."""
    view = state.view(state.turn)
    table = view.table
    assert isinstance(table, TrickTable)
    pack = set(table.pack(table.options))
    for order in permutations(SUITS):
        change = dict(zip(SUITS, order, strict=True))
        if table.has_bowers and any(change[SAME_COLOUR[suit]] != SAME_COLOUR[change[suit]] for suit in SUITS):
            continue
        if {respelt(card, change) for card in pack} != pack or not bids_stand(view, moves, change):
            continue
        try:
            yield change, redealt(state, change)
        except BowersError:  # The auction cannot go that way in those suits.
            continue


def bids_stand(view: View, moves: Sequence[Move], change: Change) -> bool:
    """Where the suits are ranked, a bid that matters must be worth what it was."""
    table = view.table
    assert isinstance(table, TrickTable)
    if view.kind is not Kind.BID and table.bid is None:
        return True
    assert isinstance(table, AuctionTable)
    said = [event.move for event in view.log if event.move]
    matter = [*said, *moves] if view.kind is Kind.BID else [table.bid.move] if table.bid else []
    pairs = [
        (table.bids[move], table.bids[Move(respelt(move, change))]) for move in matter if move.verb == "bid"
    ]
    return all((old.rank, old.value) == (new.rank, new.value) for old, new in pairs)


def identity(state: State, moves: Sequence[Move] = ()) -> str:
    """The same for positions that differ only in their suits, their seats or the unseen cards."""
    least = min(_known(each.view(each.turn)) for _, each in likenesses(state, moves))
    return hashlib.sha256(least.encode()).hexdigest()[:12]


def _known(view: View) -> str:
    seats = view.table.round_from(view.dealer)
    story = [
        (seats.index(event.seat), event.act, sorted(event.cards), _spoken(event.move, seats))
        for event in view.log
    ]
    return repr((view.game, view.preset, [view.scores[seat] for seat in seats], sorted(view.held), story))


def _spoken(move: Move | None, seats: Sequence[int]) -> list[str]:
    return (
        sorted(str(seats.index(int(word))) if word.isdigit() else word for word in move.words) if move else []
    )
