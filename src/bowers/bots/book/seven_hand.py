"""Seven-hand euchre by the book."""

import math

from bowers.bots.base import Choice
from bowers.bots.book.counting import CardCount
from bowers.bots.book.hands import choose_discard, depths, plain_depths
from bowers.bots.book.play import choose_card
from bowers.core.cards import SUIT_NAMES, SUITS, Hand
from bowers.core.moves import PASS, Move
from bowers.core.view import View
from bowers.games.seven_hand import PARTNERS, SevenHand
from bowers.tricks.ranking import Ranking

EVEN_CHANCE = {5: 2.55, 6: 2.8, 7: 4.1, 10: 4.9, 20: 6.0}
"""The strength that makes each bid half the time."""


def decide(view: View) -> Choice:
    table = view.table
    assert isinstance(table, SevenHand)
    match view.phase:
        case "bid":
            return _choose_bid(view, table)
        case "discard":
            return choose_discard(view, table.ranking, table.to_pick)
        case "partner":
            return _choose_partner(view, table)
    return choose_card(CardCount(view))


def strength(hand: Hand, ranking: Ranking) -> float:
    """About how many tricks the hand will take by itself."""
    trumps = depths(hand, ranking)[ranking.trump]
    tricks = sum((1.15, 0.95, 0.8, 0.7)[depth] if depth < 4 else 0.6 for depth in trumps)
    return tricks + sum(0.4 + 0.2 * (1 in held) for held in plain_depths(hand, ranking) if 0 in held)


def _choose_bid(view: View, table: SevenHand) -> Choice:
    suit = max(SUITS, key=lambda suit: strength(view.hand, table.ranking_for(suit)))
    own = strength(view.hand, table.ranking_for(suit))

    def gain(value: int) -> float:
        # Points that a partner shares gain nothing on him.
        return value * (1 - PARTNERS[value] / 6) * math.tanh(0.75 * (own - EVEN_CHANCE[value]))

    worth = f"My best suit is {SUIT_NAMES[suit]}, worth about {own:.1f} tricks"
    values = [value for value in EVEN_CHANCE if f"bid {value}{suit}" in view.legal and gain(value) > 0.2]
    if not values:
        return Choice(PASS, f"{worth}, which is too few to bid{' higher' if table.bid else ''}.")
    return Choice(Move(f"bid {max(values, key=gain)}{suit}"), f"{worth} before the widow and partners.")


def _choose_partner(view: View, table: SevenHand) -> Choice:
    bidders = {event.seat for event in view.log if event.act == "bid"}
    # The seat on my right plays last to my leads.
    order = table.round_from(table.turn)[::-1]
    seat = min(
        table.adversaries, key=lambda seat: (view.scores[seat], seat not in bidders, order.index(seat))
    )
    why = ", and his bid shows good cards" if seat in bidders else ", so helping him costs me least"
    return Choice(Move(f"partner {seat}"), f"Nobody left has a lower score{why}.")
