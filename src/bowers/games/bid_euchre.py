"""Bid euchre: the whole pack is dealt, one bid each settles trumps, and every trick counts."""

from collections.abc import Mapping
from dataclasses import dataclass

from bowers.core.cards import NO_TRUMPS, SUIT_NAMES, SUITS, Hand, pack_down_to
from bowers.core.game import Game
from bowers.core.holdings import Holdings
from bowers.core.moves import PASS, Move
from bowers.core.table import named
from bowers.core.words import counted
from bowers.games.auction import AuctionTable, Bidding
from bowers.tricks.bids import Bid
from bowers.tricks.guides import together, trumps_rank
from bowers.tricks.options import CardOptions, target_option
from bowers.tricks.playing import PLAYING
from bowers.tricks.table import WinRule

ALONE = 12
"""What a lone hand wins or loses."""

_TRUMPS = (*SUITS, NO_TRUMPS)
_BIDS = {
    bid.move: bid
    for bid in [
        *(Bid(Move(f"bid {n}{t}"), f"{n} {SUIT_NAMES[t]}", t, n, n, n) for n in range(3, 7) for t in _TRUMPS),
        *(Bid(Move(f"bid {t} alone"), f"{SUIT_NAMES[t]} alone", t, 6, ALONE, ALONE) for t in _TRUMPS),
    ]
}


@dataclass(frozen=True)
class BidEuchreOptions(CardOptions):
    target: int = target_option(32)


class BidEuchreBidding(Bidding):
    guide = (
        "Bid once: how many of the six tricks you and partner will take, and trumps. Make it and score your "
        f"tricks; fail and lose the bid. Alone is all six without partner, to win or lose {ALONE}."
    )

    def guide_for(self, table: AuctionTable, hand: Hand) -> str:
        return f"{self.guide} {trumps_rank(table)}"

    def prompt(self, table: AuctionTable) -> str:
        if _stuck(table):
            return "The others have passed, so the dealer must bid."
        if table.bid and table.bid.alone:
            return f"Nothing beats {table.bid.name}: pass."
        return super().prompt(table)

    def legal(self, table: AuctionTable, hand: Hand) -> tuple[Move, ...]:
        return tuple(table.bids) if _stuck(table) else super().legal(table, hand)

    def refusal(self, table: AuctionTable, hand: Hand, move: Move) -> str | None:
        if move == PASS:
            return self.prompt(table)
        if move.verb == "bid" and move not in table.bids:
            return "Bid from 3 to 6 tricks, as in 4 hearts, or all six without partner, as in hearts alone."
        return super().refusal(table, hand, move)


def _stuck(table: AuctionTable) -> bool:
    return table.dealer_must_bid and table.turn == table.dealer and table.bid is None


class BidEuchre(AuctionTable):
    hand_size = 6
    partnerships = dealer_must_bid = every_trick_scores = True
    usual_points, most_points, score_unit = 4, 18, 32
    verbs = ("pass", "bid", "play")
    auction = BidEuchreBidding()

    @classmethod
    def pack(cls, options: BidEuchreOptions) -> Hand:
        return pack_down_to("9")

    @property
    def bids(self) -> Mapping[Move, Bid]:
        return _BIDS

    def bar(self, bid: Bid) -> str | None:
        if self.bid and self.bid.alone:
            return f"Nothing beats {self.bid.name}."
        if self.bid and bid.rank == self.bid.rank:
            return f"Suits do not rank: it takes more tricks to beat {self.bid.name}, or going alone."
        return super().bar(bid)

    def sell(self, cards: Holdings, bidder: int, bid: Bid) -> None:
        self.make_trumps(bidder, bid.trump)
        if bid.alone:
            self.alone, self.out = True, self.partners_of(bidder)

    def sides_explained(self) -> str:
        return together(
            "The bidder is alone, and needs all six tricks." if self.alone else super().sides_explained(),
            "Each trick taken against the bidder scores 1.",
        )

    def score(self) -> None:
        assert self.bid is not None
        if not self.made:
            self.award(self.makers, -self.bid.value, "for failing in the bid")
        elif self.alone:
            self.award(self.makers, ALONE, "for all six tricks alone")
        else:
            self.award(self.makers, self.tricks_of(self.makers), "for making the bid")
        if tricks := self.tricks_of(self.adversaries):
            self.award(self.adversaries, tricks, f"for {counted(tricks, 'trick')}")
        self.finish_bid()

    @property
    def _both_home(self) -> bool:
        return 0 < self.options.target <= min(self.scores)

    @property
    def win_rule(self) -> WinRule:
        return WinRule(bidder_first=True)

    def game_winners(self) -> tuple[int, ...]:
        return self.makers if self._both_home else super().game_winners()

    def ending(self) -> str:
        if self._both_home:
            goal = counted(self.options.target, "point")
            return f"Both sides reached {goal}, and {named(self.winners)} won the game as the bidders."
        return super().ending()


GAME = Game(
    name="bid-euchre",
    title="Bid euchre",
    blurb="Six cards each and one bid each for trumps. Every trick scores, in a race to 32.",
    players=(4,),
    presets={"modern": 4},
    rules=BidEuchreOptions,
    table=BidEuchre,
    phases=(BidEuchre.auction, PLAYING),
    aliases=("bideuchre",),
)
