"""Selling the right to name trumps and take the widow: the start of seven-hand and five hundred."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

from bowers.core.cards import Hand
from bowers.core.contract import FAILED, MADE
from bowers.core.events import Event
from bowers.core.holdings import Holdings
from bowers.core.moves import PASS, Move
from bowers.core.table import Kind, Phase, Seen
from bowers.tricks.bids import Bid
from bowers.tricks.discarding import Discarding
from bowers.tricks.table import Aims, TrickTable

WIDOW_DISCARDING = Discarding()


class AuctionTable(TrickTable):
    sayings: ClassVar[Mapping[str, str]] = {
        **TrickTable.sayings,
        "bid": "bid {bid}",
        "widow": "took the {widow}",
    }
    auction: ClassVar[Bidding]
    discarding: ClassVar[Discarding] = WIDOW_DISCARDING
    maker_title = "bidder"
    suits_rank: ClassVar[bool] = False
    """Whether a bid's value depends on its suit."""
    suits_promised: ClassVar[bool] = False
    """Whether players take a bid to promise length in its suit."""
    dealer_must_bid: ClassVar[bool] = False
    """Whether the dealer may not pass when the others have."""

    bidder: int | None = None
    bidding: tuple[int, ...] = ()
    """The seats still to speak, in turn, unless a bid lets back in those who have passed."""

    @property
    def bids(self) -> Mapping[Move, Bid]:
        """Every bid in this game, lowest first."""
        raise NotImplementedError

    @property
    def repeated_bidding(self) -> bool:
        return False

    @property
    def pass_is_final(self) -> bool:
        return True

    @property
    def joker_signal(self) -> bool:
        """Whether six no-trumps shows the joker."""
        return False

    @property
    def widow_name(self) -> str:
        return "widow" if self.options.preset == "classic" else "kitty"

    def bar(self, bid: Bid) -> str | None:
        """Why a bid cannot be made now."""
        if self.bid and bid.rank <= self.bid.rank:
            return f"A bid of {bid.name} does not beat {self.bid.name}."
        return None

    def sell(self, cards: Holdings, bidder: int, bid: Bid) -> None:
        """Make the winning bid the contract, and plan what comes before the lead."""
        raise NotImplementedError

    def all_passed(self) -> None:
        self.throw_in()

    def close_auction(self, cards: Holdings) -> None:
        if self.bid is None or self.bidder is None:
            self.all_passed()
        else:
            self.sell(cards, self.bidder, self.bid)
            self.proceed()

    def open(self, cards: Holdings) -> None:
        self.bidding = self.round_from(self.eldest)
        self.ask(self.eldest, self.auction)

    def take_widow(self, cards: Holdings, bidder: int) -> None:
        size = len(cards.stock)
        cards.draw(bidder, "widow", size)
        self.plan(bidder, self.discarding, times=size)

    def first_leader(self) -> int:
        return self.eldest if self.maker is None else self.maker

    def finish_bid(self) -> None:
        assert self.bid is not None
        outcome = MADE if self.made else FAILED
        self.finish(f"{self.took(self.makers)} on a bid of {self.bid.name}: {outcome.kind}.", outcome)

    @property
    def in_auction(self) -> bool:
        return not self.finished and self.phase.kind is Kind.BID

    @property
    def talk(self) -> tuple[str, ...]:
        return PASS, *self.bids

    @property
    def aims(self) -> Aims:
        return (
            Aims(f"Makes {self.bid.name}", "fails", f"Defeats {self.bid.name}") if self.bid else super().aims
        )

    def notices(self) -> list[str]:
        if not self.bid:
            return []
        worth = f" ({self.bid.value})" if self.suits_rank else ""
        return [f"{'Contract' if self.trump else 'High bid'}: {self.bid.name}{worth}, by {{{self.bidder}}}."]

    def roles(self, view: Seen, seat: int) -> list[str]:
        passed = self.in_auction and self.pass_is_final and seat not in (*self.bidding, self.bidder)
        return super().roles(view, seat) + ["out of the bidding"] * passed

    def particulars(self, event: Event) -> dict[str, object]:
        bid = self.bids[event.move].name if event.move and event.act == "bid" else ""
        return {**super().particulars(event), "bid": bid, "widow": self.widow_name}

    def to_json(self) -> dict[str, Any]:
        return {
            **super().to_json(),
            "bid": self.bid and self.bid.to_json(),
            "bidder": self.bidder,
            "bids": [bid.to_json() for bid in self.bids.values()] if self.in_auction else [],
        }


class Bidding(Phase[AuctionTable]):
    name = "bid"
    kind = Kind.BID
    doing = "is bidding"
    implied = "bid"
    aliases: ClassVar[Mapping[str, str]] = dict.fromkeys(("p", "no", "no bid"), "pass")

    def prompt(self, table: AuctionTable) -> str:
        return f"Outbid {table.bid.name}, or pass." if table.bid else "Bid, or pass."

    def legal(self, table: AuctionTable, hand: Hand) -> tuple[Move, ...]:
        return PASS, *(move for move, bid in table.bids.items() if not table.bar(bid))

    def play(self, table: AuctionTable, cards: Holdings, move: Move) -> None:
        seat = table.turn
        cards.say(seat, move)
        table.bidding = table.bidding[1:]
        if move != PASS:
            table.bid, table.bidder = table.bids[move], seat
            if not table.pass_is_final:
                table.bidding = table.round_from(table.left_of(seat))
            elif table.repeated_bidding:
                table.bidding += (seat,)
        if table.bidding and table.bidding != (table.bidder,):
            table.turn = table.bidding[0]
        else:
            table.close_auction(cards)

    def refusal(self, table: AuctionTable, hand: Hand, move: Move) -> str | None:
        if move in table.bids:
            return table.bar(table.bids[move])
        if move.verb == "bid":
            first, *_, last = table.bids.values()
            return f"There is no {move} at this table: bids run from {first.name} to {last.name}."
        return None
