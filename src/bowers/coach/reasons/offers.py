"""A call as the contract that it would be, and a hand as it stands for that."""

from collections.abc import Iterable
from typing import NamedTuple

from bowers.coach.reasons.scene import Scene, enough, wins_game
from bowers.coach.reasons.words import card_name, number, rank_name, several, spelt
from bowers.core.cards import JOKER, SUIT_NAMES, SUITS, Card, Hand, is_suit
from bowers.core.moves import Move
from bowers.core.table import Kind
from bowers.core.words import listing
from bowers.games.auction import AuctionTable
from bowers.games.turn_up import TurnUpTable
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
    def trump(self) -> str:
        return self.ranking.trump

    @property
    def needs(self) -> int:
        return self.table.tricks_needed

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

    def __repr__(self) -> str:
        return f"<Offer {self.move}>"


def offer_of(scene: Scene, move: Move) -> Offer:
    """Of any call but a pass."""
    table = scene.table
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


def at_the_turn_up(scene: Scene) -> TurnUpTable | None:
    return scene.table if isinstance(scene.table, TurnUpTable) else None


def trumps_in(cards: Hand, ranking: Ranking) -> list[Card]:
    return _among(cards, ranking.suits[ranking.trump])


def _among(cards: Hand, wanted: Iterable[Card]) -> list[Card]:
    """In the order wanted, and as often as each is held."""
    return [card for card in wanted for _ in range(cards.count(card))]


def side_tops(cards: Hand, ranking: Ranking) -> list[Card]:
    """The cards that head the plain suits: aces, but in écarté kings and at low no-trumps nines."""
    return _among(cards, (ranking.suits[suit][0] for suit in SUITS if suit != ranking.trump))


def honours_named(trumps: list[Card], ranking: Ranking) -> str:
    """As in "the joker and both bowers"; or else the best trump."""
    bowers = [card for card in ranking.bowers if card in trumps]
    named = ["the joker"] * (JOKER in trumps)
    if ranking.copies > 1:
        names = {card_name(card, ranking): trumps.count(card) for card in bowers}
        named += [f"a {name}" if count == 1 else several(count, name) for name, count in names.items()]
    else:
        named += ["both bowers"] if len(bowers) == 2 else [f"the {card_name(c, ranking)}" for c in bowers]
    return listing(named) or f"the {rank_name(trumps[0])}"


def described(cards: Hand, ranking: Ranking) -> str:
    top = rank_name(next(ranking.suits[suit][0] for suit in SUITS if suit != ranking.trump))
    tops = len(side_tops(cards, ranking))
    if not is_suit(ranking.trump):
        lengths = {suit: len(_among(cards, ranking.suits[suit])) for suit in SUITS}
        long = [f"{number(n)} {SUIT_NAMES[suit]}" for suit, n in lengths.items() if 2 * n >= len(cards)]
        second = ranking.suits[SUITS[0]][1]
        seconds = sum(card[0] == second[0] and card != JOKER for card in cards)
        high = [several(tops, top), *[several(seconds, rank_name(second))] * bool(seconds)]
        return listing(["the joker"] * (JOKER in cards) + high + long)
    trumps = trumps_in(cards, ranking)
    side = several(tops, f"side {top}")
    if not trumps:
        return f"no trumps and {side}"
    lead = "headed by " * (len(trumps) > 1)
    return f"{several(len(trumps), 'trump')}, {lead}{honours_named(trumps, ranking)}, and {side}"
