"""Bid euchre by the book."""

import math

from bowers.bots.base import Choice
from bowers.bots.book.counting import CardCount
from bowers.bots.book.hands import depths, from_the_top, plain_depths
from bowers.bots.book.play import choose_card
from bowers.core.cards import NO_TRUMPS, SUIT_NAMES, Hand
from bowers.core.moves import PASS
from bowers.core.view import View
from bowers.games.bid_euchre import BidEuchre
from bowers.tricks.bids import Bid
from bowers.tricks.ranking import Ranking

SHUTTING_OUT = 0.8
"""Points, for each trick bid over three."""


def decide(view: View) -> Choice:
    table = view.table
    assert isinstance(table, BidEuchre)
    return _choose_bid(view, table) if view.phase == "bid" else choose_card(CardCount(view))


def strength(hand: Hand, ranking: Ranking) -> float:
    """About how many tricks the hand will take, with the lead and an average partner."""
    winners = sum(map(from_the_top, plain_depths(hand, ranking)))
    if ranking.trump == NO_TRUMPS:
        return 2.0 + 0.75 * winners
    trumps = depths(hand, ranking)[ranking.trump]
    return 1.2 + sum((1.1, 0.85, 0.7)[depth] if depth < 3 else 0.6 for depth in trumps) + 0.4 * winners


def takes_all(hand: Hand, ranking: Ranking) -> bool:
    """Whether the hand, on lead, has only winners once it has drawn trumps that are not all in one hand."""
    if any(from_the_top(held) < len(held) for held in plain_depths(hand, ranking)):
        return False
    if ranking.trump == NO_TRUMPS:
        return True
    trumps = depths(hand, ranking)[ranking.trump]
    return from_the_top(trumps) >= max(1, len(ranking.suits[ranking.trump]) - len(trumps) - 1)


def _choose_bid(view: View, table: BidEuchre) -> Choice:
    expected = {trump: strength(view.hand, table.ranking_for(trump)) for trump in SUIT_NAMES}
    bids = [table.bids[move] for move in view.legal if move != PASS]
    lone = [bid for bid in bids if bid.alone and takes_all(view.hand, table.ranking_for(bid.trump))]
    plain = [bid for bid in bids if not bid.alone]
    if lone and not (plain and _wins(table, table.turn, table.hand_size)):
        return Choice(lone[0].move, f"I should take every trick at {SUIT_NAMES[lone[0].trump]} by myself.")

    def gain(bid: Bid) -> float:
        chance = 1 / (1 + math.exp(2 * (bid.tricks - 0.5 - expected[bid.trump])))
        # A higher bid scores no more, but may shut out an adversary who has yet to speak.
        shuts_out = SHUTTING_OUT * (bid.tricks - 3) * (table.turn != table.dealer)
        return chance * (2 * max(bid.tricks, expected[bid.trump]) - 6 + shuts_out) - (1 - chance) * 7

    to_beat = -1.5
    if table.bid and table.bidder is not None:
        decisive = _wins(table, table.bidder, table.bid.tricks)
        if table.bidder not in table.team_of(table.turn):
            to_beat -= 3 * decisive
        elif decisive:
            return Choice(PASS, f"Partner's {table.bid.name} is enough.")
        else:
            to_beat = 1
    bid = max(plain, key=gain, default=None)
    if bid is None or (PASS in view.legal and gain(bid) < to_beat):
        return Choice(PASS, f"My hand is not worth a {'higher ' * bool(table.bid)}bid.")
    return Choice(bid.move, f"I expect about {expected[bid.trump]:.1f} tricks at {SUIT_NAMES[bid.trump]}.")


def _wins(table: BidEuchre, seat: int, points: int) -> bool:
    return 0 < table.options.target <= table.scores[seat] + points
