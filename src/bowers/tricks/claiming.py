"""Claiming: whether the rest of the tricks are certainly one player's, for all that he can see.

He leads his trumps and then his other suits, each from the top. It takes just one other player to
stop him, by holding a card that outlasts the leads above it, so no search of the play is needed.
"""

from abc import ABC, abstractmethod

from bowers.core.cards import JOKER, NO_TRUMPS, Hand
from bowers.core.determinize import Determinizer, face, fit
from bowers.core.moves import Move
from bowers.core.state import State
from bowers.core.table import Kind
from bowers.core.view import View, peek
from bowers.tricks.playing import JOKER_LEADS
from bowers.tricks.ranking import Duty
from bowers.tricks.table import TrickTable

Order = tuple[Move, ...]


def claim(view: View) -> Order:
    """An order of play in which the seat in turn takes this trick and all the rest, or () if none is sure.

    It holds however the unseen cards lie and however the others play, partner included.
    """
    return _first_sure(view, _orders(view))


def can_claim(state: State) -> bool:
    """Whether the seat in turn has a `claim`. The real hands mostly show at once that he has not."""
    view = state.view(state.turn)
    if not (orders := _orders(view)):
        return False
    real = _RealHands(view, state)
    return bool(_first_sure(view, [order for order in orders if not real.may_stop(order)]))


def _first_sure(view: View, orders: list[Order]) -> Order:
    if not orders:
        return ()
    others = _PossibleHands(view)
    return next((order for order in orders if not others.may_stop(order)), ())


def play_out(state: State) -> tuple[Move, ...]:
    """Every seat's moves to the end of the deal if the seat in turn has a claim, and otherwise ()."""
    claimant, deal = state.turn, state.deal
    order, moves = list(claim(state.view(claimant))), []
    if not order:
        return ()
    while not state.over and state.deal == deal:
        height = _table_of(state.view(None)).ranking.height
        moves.append(
            order.pop(0) if state.turn == claimant else min(state.legal, key=lambda m: height[m.card])
        )
        state = state.play(moves[-1])
    return tuple(moves)


def why_no_claim(view: View) -> str | None:
    """The reason that the seat could not claim now whatever cards it held, if there is one."""
    table = peek(view)
    if not isinstance(table, TrickTable):
        return "This game has no tricks to claim."
    if not view.legal:
        return "You may claim only in your turn."
    if view.kind is not Kind.PLAY:
        return "You may claim only once the play has begun."
    if table.misere:
        return "There is no claiming at misère."
    if getattr(table.options, "revokes", False):
        return "There is no claiming where revokes are allowed, since any trick may be taken back."
    if table.ranking.duty is Duty.FOLLOW_OR_TRUMP:
        return "There is no claiming where a player may trump at will."
    if len(view.held) < 2:
        return "This is the last trick: play your card."
    return None


def _table_of(view: View) -> TrickTable:
    table = peek(view)
    assert isinstance(table, TrickTable)
    return table


def _orders(view: View) -> list[Order]:
    """The orders worth trying. They differ in the card that takes this trick, and in the joker's call."""
    if why_no_claim(view):
        return []
    table, hand = _table_of(view), view.hand
    if not table.trick:
        return _leads(table, hand)
    return [
        (Move(card), *leads)
        for place, card in reversed(list(enumerate(hand)))
        if card in view.legal and table.ranking.beats(card, table.winning[1])
        for leads in _leads(table, hand[:place] + hand[place + 1 :])
    ]


def _leads(table: TrickTable, hand: Hand) -> list[Order]:
    if table.trump == NO_TRUMPS and JOKER in hand:
        # The joker draws a round of whichever suit it calls.
        rest = [Move(card) for card in hand if card != JOKER]
        return [(joker, *rest) for joker in JOKER_LEADS]
    return [tuple(map(Move, hand))]


class _Others(ABC):
    """The seats that play against or beside the claimant."""

    def __init__(self, view: View) -> None:
        self._table = table = _table_of(view)
        self._ranking = table.ranking
        self._seats = [seat for seat in range(table.players) if seat != view.seat and seat not in table.out]

    def may_stop(self, order: Order) -> bool:
        return any(self._may_stop(seat, order) for seat in self._seats)

    def _may_stop(self, seat: int, order: Order) -> bool:
        table, ranking = self._table, self._ranking
        trumps = ranking.suits[ranking.trump]
        # How many times the seat has had to follow each suit.
        rounds = dict.fromkeys(ranking.suits, 0)
        if table.trick:
            card, order = order[0].card, order[1:]
            if all(player != seat for player, _ in table.trick):
                led = ranking.suits[table.led]
                if self._may_hold(seat, led, card, 0) or self._may_hold(seat, trumps, card, 0, void=led):
                    return True
                rounds[table.led] += 1
        for move in order:
            suit = move.words[1] if move.words[1:] else ranking.suit_of[move.card]
            # A trump that was not drawn takes a plain card sooner or later.
            for threat in {suit, ranking.trump}:
                if self._may_hold(seat, ranking.suits[threat], move.card, rounds[threat]):
                    return True
            rounds[suit] += 1
        return False

    @abstractmethod
    def _may_hold(self, seat: int, suit: Hand, over: str, guards: int, void: Hand = ()) -> bool:
        """Whether the seat may have a card of the suit that beats `over`, with so many more of that suit."""


class _RealHands(_Others):
    def __init__(self, view: View, state: State) -> None:
        super().__init__(view)
        self._hands = {seat: state.view(seat).held for seat in self._seats}

    def _may_hold(self, seat: int, suit: Hand, over: str, guards: int, void: Hand = ()) -> bool:
        hand = self._hands[seat]
        held = [card for card in hand if card in suit]
        has_winner = len(held) > guards and any(self._ranking.beats(card, over) for card in held)
        return has_winner and set(void).isdisjoint(hand)


class _PossibleHands(_Others):
    """For all that the claimant can see."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._known = Determinizer(view)

    def _may_hold(self, seat: int, suit: Hand, over: str, guards: int, void: Hand = ()) -> bool:
        known = self._known
        lacked = known.copies_of(void)
        possible = known.may[seat] & known.copies_of(suit) - lacked
        winners = {card for card in possible if self._ranking.beats(face(card), over)}
        if not winners or guards >= min(len(possible), known.count[seat]):
            return False
        # The hand is cut in three: the winner, its guards, and the rest. A fit fills every place.
        winner, guard = self._table.players, self._table.players + 1
        places = known.places()
        for card in lacked:
            places[card] = [place for place in places[card] if place != seat]
        for card in possible:
            places[card][:0] = [winner, guard] if card in winners else [guard]
        count = known.count | {winner: 1, guard: guards, seat: known.count[seat] - 1 - guards}
        return fit(places, count) is not None
