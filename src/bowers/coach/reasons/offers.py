"""A call as the contract that it would be, and a hand as it stands for that."""

from typing import NamedTuple

from bowers.coach.reasons.scene import Scene, enough, wins_game
from bowers.coach.reasons.words import card_name, number, rank_name, several, spelt
from bowers.core.cards import JOKER, NO_TRUMPS, SUIT_NAMES, SUITS, Card, Hand
from bowers.core.moves import PASS, Move
from bowers.core.table import Kind
from bowers.core.words import listing
from bowers.games.auction import AuctionTable
from bowers.tricks.bids import Bid
from bowers.tricks.ranking import Ranking
from bowers.tricks.table import TrickTable


class Offer(NamedTuple):
    move: Move
    table: TrickTable
    """With the contract settled."""
    cards: Hand
    """The player's, with the turned card if he would get it."""

    @property
    def ranking(self) -> Ranking:
        return self.table.ranking

    @property
    def suit(self) -> str:
        return SUIT_NAMES[self.ranking.trump]

    @property
    def name(self) -> str:
        return spelt(self.table.bid.name) if self.table.bid else self.suit

    @property
    def trumps(self) -> list[Card]:
        return trumps_in(self.cards, self.ranking)

    @property
    def wins_game(self) -> bool:
        """Whether making it would."""
        assert self.table.maker is not None
        return wins_game(self.table, enough(self.table), self.table.maker)

    @property
    def holding(self) -> str:
        """As in "at hearts you hold three trumps, headed by both bowers, and a side ace"."""
        turned = " with the turned card" * (len(self.cards) > self.table.hand_size)
        return f"at {self.suit}{turned} you hold {described(self.cards, self.ranking)}"


def offer_of(scene: Scene, move: Move) -> Offer | None:
    table = scene.table
    if move == PASS:
        return None
    if table.phase.kind is Kind.BID:
        assert isinstance(table, AuctionTable)
        return Offer(move, _sold(table, scene.seat, table.bids[move]), scene.hand)
    after = scene.table_after(move)
    gets_it = after.taken_up and scene.seat == table.dealer and table.turn_up
    return Offer(move, after, (*scene.hand, gets_it) if gets_it else scene.hand)


def standing_bid(scene: Scene) -> Offer | None:
    table = scene.table
    if table.bid is None:
        return None
    assert isinstance(table, AuctionTable)
    assert table.bidder is not None
    return Offer(table.bid.move, _sold(table, table.bidder, table.bid), scene.hand)


def _sold(table: TrickTable, bidder: int, bid: Bid) -> TrickTable:
    sold = table.copy()
    sold.bid, sold.alone = bid, bid.alone
    sold.make_trumps(bidder, bid.trump)
    return sold


def trumps_in(cards: Hand, ranking: Ranking) -> list[Card]:
    return [card for card in ranking.suits[ranking.trump] if card in cards]


def side_tops(cards: Hand, ranking: Ranking) -> list[Card]:
    """The cards that head the plain suits: aces, or in écarté kings."""
    return [top for suit in SUITS if suit != ranking.trump and (top := ranking.suits[suit][0]) in cards]


def honours_named(trumps: list[Card], ranking: Ranking) -> str:
    """As in "the joker and both bowers"; or else the best trump."""
    bowers = [card for card in ranking.bowers if card in trumps]
    named = ["the joker"] * (JOKER in trumps)
    named += ["both bowers"] if len(bowers) == 2 else [f"the {card_name(c, ranking)}" for c in bowers]
    return listing(named) or f"the {rank_name(trumps[0])}"


def described(cards: Hand, ranking: Ranking) -> str:
    top = rank_name(next(ranking.suits[suit][0] for suit in SUITS if suit != ranking.trump))
    tops = len(side_tops(cards, ranking))
    if ranking.trump == NO_TRUMPS:
        lengths = {suit: len(set(ranking.suits[suit]).intersection(cards)) for suit in SUITS}
        long = [f"{number(n)} {SUIT_NAMES[suit]}" for suit, n in lengths.items() if 2 * n >= len(cards)]
        return listing(["the joker"] * (JOKER in cards) + [several(tops, top), *long])
    trumps = trumps_in(cards, ranking)
    side = several(tops, f"side {top}")
    if not trumps:
        return f"no trumps and {side}"
    lead = "headed by " * (len(trumps) > 1)
    return f"{several(len(trumps), 'trump')}, {lead}{honours_named(trumps, ranking)}, and {side}"
