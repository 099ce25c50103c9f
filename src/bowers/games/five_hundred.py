"""Five hundred for three, or four in partnerships, as the article has it and as it is played today."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

from bowers.core.cards import NO_TRUMPS, SUIT_NAMES, Hand, pack_down_to
from bowers.core.contract import THROWN_IN
from bowers.core.errors import BadOption
from bowers.core.game import Game
from bowers.core.holdings import Holdings
from bowers.core.moves import PASS, Move
from bowers.core.options import option, unless
from bowers.core.table import named
from bowers.core.words import counted
from bowers.games.auction import AuctionTable, Bidding
from bowers.tricks.bids import Bid
from bowers.tricks.discarding import Discarding
from bowers.tricks.guides import together, trumps_rank
from bowers.tricks.options import CardOptions, target_option
from bowers.tricks.playing import JOKER_LEADS, Playing
from bowers.tricks.ranking import Ranking, ranking
from bowers.tricks.table import TrickTable, WinRule
from bowers.tricks.trick import TrickPlay

MISERE, OPEN_MISERE = Move("bid misere"), Move("bid open misere")
SIX_TRICKS = {"S": 40, "C": 60, "D": 80, "H": 100, NO_TRUMPS: 120}
ALL_TEN = 250
A_TRICK = 10

_PACKS = {3: pack_down_to("7", joker=True), 4: (*pack_down_to("5", joker=True), "4H", "4D")}
_WITH_BLACK_FOURS = (*_PACKS[4], "4S", "4C")


def _modern(label: str, help: str, off: str) -> bool:
    return option(False, help, modern=True, label=label, phrases={False: off})


def _house(label: str, help: str, off: str = "", **presets: bool) -> bool:
    phrases = {False: off} if off else {}
    return option(False, help, label=label, phrases=phrases, presets=presets)


@dataclass(frozen=True)
class FiveHundredOptions(CardOptions):
    target: int = target_option(500)
    avondale: bool = _modern(
        "Avondale scoring",
        "Each trick bid over six adds 100 to the bid's value.",
        "The original scoring table",
    )
    repeated_bidding: bool = option(
        False,
        "The bidding goes round until all but one have passed.",
        modern=True,
        presets={"american": False},
        label="Repeated bidding",
        phrases={False: "One bid each"},
    )
    misere: bool = _modern(
        "Misère", "A bid of 250 to lose every trick, allowed over a bid of seven.", "No misère"
    )
    open_misere: bool = _modern(
        "Open misère",
        "A bid of 500 to lose every trick, with the hand shown after the first.",
        "No open misère",
    )
    throw_in: bool = _modern(
        "Throw in if all pass",
        "Otherwise such a deal is played at no-trumps, for 10 a trick.",
        "Played out if all pass",
    )
    win_by_contract: bool = _modern(
        "Win only on a bid",
        "Points for tricks taken against the bidder cannot win the game.",
        "Tricks alone can win the game",
    )
    lose_at_minus: bool = _modern(
        "Out the back door",
        "A side loses at minus 500, or minus whatever score wins.",
        "No going out the back door",
    )
    joker_signal: bool = option(
        False,
        "With four players, a side's first bid of six no-trumps tells partner that you hold the joker.",
        modern=True,
        presets={"american": False},
        label="Six no-trumps shows the joker",
        phrases={False: "No joker signal"},
    )
    black_fours: bool = _house(
        "Black fours",
        "The pack for four has 45 cards, and the kitty has five.",
        "No black fours",
        american=True,
    )
    misere_any_time: bool = _house(
        "Misère at any time",
        "Misère may open the bidding, or follow any lower bid.",
        "Misère only over seven",
        american=True,
    )
    misere_over_eight_spades: bool = _house(
        "Misère beats eight spades", "Misère ranks by its value, between eight spades and eight clubs."
    )
    misere_keeps_joker: bool = _house(
        "Joker not forced at misère", "At misère a player who cannot follow suit need not play the joker."
    )
    bid_after_pass: bool = _house(
        "Bid after passing", "A pass is not final. The bidding ends when all the others pass in a row."
    )
    inkles: bool = _house("Inkles", "A bid of six only signals. If nobody bids more, the deal is thrown in.")

    common = ("target", "misere", "open_misere", "repeated_bidding", "black_fours")
    topics: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "Bidding": ("bid_after_pass", "inkles", "joker_signal", "throw_in"),
        "More on misère": ("misere_any_time", "misere_over_eight_spades", "misere_keeps_joker"),
        "Scoring": ("avondale", "win_by_contract", "lose_at_minus", "deals"),
    }

    def idle(self) -> set[str]:
        return (
            unless(self.players == 4, "black_fours", "joker_signal")
            | unless(self.misere, "misere_any_time", "misere_over_eight_spades")
            | unless(self.misere or self.open_misere, "misere_keeps_joker")
            | unless(self.repeated_bidding, "bid_after_pass")
            | unless(self.target, "win_by_contract", "lose_at_minus")
        )

    def check(self) -> None:
        if self.preset == "american" and self.black_fours and self.players != 4:
            raise BadOption("black_fours", "is part of the American game, and needs four players.")
        if self.preset == "american" and self.misere_any_time and not self.misere:
            raise BadOption(
                "misere", "is needed for misère at any time. To play without it, turn that off too."
            )
        if self.black_fours and self.players != 4:
            raise BadOption("black_fours", "needs four players: three play without any card below the seven.")
        if self.preset == "american" and self.misere_any_time and not self.misere:
            raise BadOption("misere", "may be bid at any time in the American game. Turn that rule off too.")
        for name in ("misere_any_time", "misere_over_eight_spades"):
            if getattr(self, name) and not self.misere:
                raise BadOption(name, "needs misère to be allowed.")
        if self.misere_keeps_joker and not (self.misere or self.open_misere):
            raise BadOption("misere_keeps_joker", "needs misère or open misère to be allowed.")
        if self.bid_after_pass and not self.repeated_bidding:
            raise BadOption("bid_after_pass", "needs repeated bidding: otherwise nobody has a second turn.")


@cache
def bid_table(
    avondale: bool, misere: bool, open_misere: bool, over_eight_spades: bool = False
) -> Mapping[Move, Bid]:
    bids = []
    for tricks in range(6, 11):
        for trump, six in SIX_TRICKS.items():
            value = six + (100 if avondale else six) * (tricks - 6)
            name = f"{tricks} {SUIT_NAMES[trump]}"
            bids.append(Bid(Move(f"bid {tricks}{trump}"), name, trump, tricks, value, rank=value))
    if misere:
        # On the Avondale table 8 spades, at 240, usually outranks it.
        rank = 230 if avondale and not over_eight_spades else 250
        bids.append(Bid(MISERE, "misère", NO_TRUMPS, 0, 250, rank))
    if open_misere:
        bids.append(Bid(OPEN_MISERE, "open misère", NO_TRUMPS, 0, 500, rank=490))
    return {bid.move: bid for bid in sorted(bids, key=lambda bid: bid.rank)}


class FiveHundredBidding(Bidding):
    guide = "Bid trumps and your tricks, out of ten, to win or lose the bid's value."

    def guide_for(self, table: AuctionTable, hand: Hand) -> str:
        assert isinstance(table, FiveHundred)
        return together(
            self.guide.replace("your", "your side's") if table.paired else self.guide,
            f"Top bid takes the {table.widow_name}.",
            trumps_rank(table),
            "At misère, lose every trick." if table.bids.keys() & {MISERE, OPEN_MISERE} else "",
            "Sixes only signal." if table.options.inkles else "",
            "" if table.pass_is_final else "A pass is not final.",
            "A first 6NT shows the joker." if table.joker_signal else "",
        )

    def rephrase(self, table: AuctionTable, phrase: str) -> str:
        # To inkle is to bid six.
        return super().rephrase(table, re.sub(r"^(bid )?inkle\b", "6", phrase))


class FiveHundredDiscarding(Discarding):
    def guide_for(self, table: TrickTable, hand: Hand) -> str:
        if not table.misere:
            return super().guide_for(table, hand)
        return (
            f"{self.guide} At misère you must lose every trick, so keep low cards. Throw the joker, and "
            "high cards that have too few low ones of their suit beneath them."
        )


class FiveHundredPlaying(Playing):
    def guide_for(self, table: TrickPlay, hand: Hand) -> str:
        assert isinstance(table, FiveHundred)
        if not table.misere:
            return super().guide_for(table, hand)
        return together(
            "At misère you must lose every trick: play just under the best card."
            if table.turn == table.maker
            else "At misère the bidder must lose every trick: play low, to force one on him.",
            "The bidder's partner sits out." if table.out else "",
            "Follow the suit led if you can; its highest card wins.",
            "If you cannot follow and hold the joker you must play it, and it wins."
            if table.ranking.must_play_joker
            else "The joker wins any trick, and you may keep it when you cannot follow.",
        )


class FiveHundred(AuctionTable):
    hand_size = 10
    partnerships = suits_rank = suits_promised = every_trick_scores = True
    usual_points, most_points, score_unit = 240, 700, 500
    verbs = ("pass", "bid", "discard", "play")
    sayings: ClassVar[Mapping[str, str]] = {**AuctionTable.sayings, "show": "showed {cards}"}
    auction = FiveHundredBidding()
    discarding = FiveHundredDiscarding()
    playing = FiveHundredPlaying()

    options: FiveHundredOptions

    @classmethod
    def pack(cls, options: FiveHundredOptions) -> Hand:
        return _WITH_BLACK_FOURS if options.black_fours else _PACKS[options.players]

    # The bidding.

    @property
    def bids(self) -> Mapping[Move, Bid]:
        rules = self.options
        return bid_table(rules.avondale, rules.misere, rules.open_misere, rules.misere_over_eight_spades)

    @property
    def repeated_bidding(self) -> bool:
        return self.options.repeated_bidding

    @property
    def pass_is_final(self) -> bool:
        return not self.options.bid_after_pass

    @property
    def joker_signal(self) -> bool:
        # Of three players there is nobody to tell.
        return self.options.joker_signal and self.paired

    def only_signals(self, bid: Bid) -> bool:
        return self.options.inkles and bid.tricks == 6

    def _misere_may_follow(self, last: Bid | None) -> bool:
        if self.options.misere_any_time:
            return True
        over_eight = self.options.misere_over_eight_spades
        return last is not None and (last.tricks == 7 or (over_eight and last.move == "bid 8S"))

    def bar(self, bid: Bid) -> str | None:
        if bid.move == MISERE and not self._misere_may_follow(self.bid):
            also = ", or eight spades" * self.options.misere_over_eight_spades
            return f"Misère may be bid only over a bid of seven{also}."
        if self.bid and self.bid.tricks and bid.tricks and bid.rank <= self.bid.rank:
            return f"{bid.name} is worth {bid.value}, and must beat the {self.bid.value} for {self.bid.name}."
        return super().bar(bid)

    def close_auction(self, cards: Holdings) -> None:
        if self.bid and self.only_signals(self.bid):
            self.finish(f"Nobody went beyond {self.bid.name}, and the deal was thrown in.", THROWN_IN)
        else:
            super().close_auction(cards)

    def sell(self, cards: Holdings, bidder: int, bid: Bid) -> None:
        self.make_trumps(bidder, bid.trump)
        if self.misere:
            self.out = self.partners_of(bidder)
        self.take_widow(cards, bidder)

    def all_passed(self) -> None:
        if self.options.throw_in:
            self.throw_in()
        else:
            self.make_trumps(None, NO_TRUMPS)
            self.proceed()

    # The play.

    @property
    def played_open(self) -> bool:
        return self.bid is not None and self.bid.move == OPEN_MISERE

    def ranking_for(self, trump: str) -> Ranking:
        forced = self.misere and not self.options.misere_keeps_joker
        return ranking(self.pack(self.options), trump, misere=self.misere, must_play_joker=forced)

    def sides_explained(self) -> str:
        if self.trump and self.maker is None:
            return f"Nobody bid, so each trick scores {A_TRICK}."
        return together(super().sides_explained(), f"Each trick taken against the bidder scores {A_TRICK}.")

    def after_trick(self, cards: Holdings) -> None:
        if len(self.tricks) == self.hand_size or (self.misere and self.turn == self.maker):
            self.score()
        elif len(self.tricks) == 1 and self.maker is not None and self.played_open:
            self.shown = self.arrange(cards.places[self.maker])
            cards.show(self.maker, "show", self.shown)

    # The score.

    def score(self) -> None:
        bid = self.bid
        if bid and not self.made:
            self.award(self.makers, -bid.value, "for failing in the bid")
        elif bid and self.tricks_of(self.makers) == 10 and bid.value < ALL_TEN:
            self.award(self.makers, ALL_TEN, "for taking all ten tricks")
        elif bid:
            self.award(self.makers, bid.value, "for making the bid")
        for team in self.teams:
            if team != self.makers and not self.misere and (tricks := self.tricks_of(team)):
                self.award(team, A_TRICK * tricks, f"for {counted(tricks, 'trick')}")
        if bid:
            self.finish_bid()
        else:
            self.finish("Everyone passed, and the deal was played at no-trumps.")

    @property
    def win_rule(self) -> WinRule:
        rules = self.options
        return WinRule(
            floor=rules.target * rules.lose_at_minus, bidder_first=True, by_contract=rules.win_by_contract
        )

    def game_winners(self) -> tuple[int, ...]:
        if out := self._out_by_bid() or self._first_out():
            return out
        ended = self._out_backwards() or self.number == self.options.deals
        return self.highest(range(self.players)) if ended else ()

    def ending(self) -> str:
        target, winners = self.options.target, named(self.winners)
        goal = counted(target, "point")
        if self._out_by_bid():
            passed = max(self.scores) > self.scores[self.winners[0]]
            rule = "Only a bid can win" if self.options.win_by_contract else "The bidder counts first"
            why = f"{rule}: " if passed else ""
            return f"{why}{winners} made the bid, reached {goal} and won the game."
        if self._first_out():
            return f"{winners} reached {goal} first, with the points for a trick, and won the game."
        if losers := self._out_backwards():
            rest = f"{winners} won the game" if len(self.teams) == 2 else self.best_score()
            return f"{named(losers)} fell to minus {target} and went out the back door; {rest}."
        return self.after_last_deal()

    def still_wanted(self) -> str:
        return "by making a bid" if self.options.win_by_contract else ""

    def _out_by_bid(self) -> tuple[int, ...]:
        return self.makers if self.made and 0 < self.options.target <= self.scores[self.makers[0]] else ()

    def _out_backwards(self) -> tuple[int, ...]:
        floor = self.options.target if self.options.lose_at_minus else 0
        return tuple([seat for seat, score in enumerate(self.scores) if 0 < floor <= -score])

    def _first_out(self) -> tuple[int, ...]:
        """The adversaries whose trick first took them to the target."""
        if self.misere or self.options.win_by_contract or not self.options.target:
            return ()
        running = {team: self.scores_before[team[0]] for team in self.teams if team != self.makers}
        for trick in self.tricks:
            if (team := self.team_of(trick.winner)) in running:
                running[team] += A_TRICK
                if running[team] >= self.options.target:
                    return team
        return ()

    def already_decided(self) -> bool:
        lost = self.options.lose_at_minus and 0 < self.options.target <= -min(self.scores_before)
        return lost or (super().already_decided() and not self.options.win_by_contract)

    # For those who read the table.

    @property
    def full_pack(self) -> Hand:
        return _WITH_BLACK_FOURS if self.options.black_fours else _PACKS[4]

    @property
    def talk(self) -> tuple[str, ...]:
        return PASS, *bid_table(True, True, True)

    def all_moves(self) -> tuple[Move, ...]:
        return *super().all_moves(), *JOKER_LEADS

    def to_json(self) -> dict[str, Any]:
        return {**super().to_json(), "misere": self.misere, "shown": list(self.still_shown)}


GAME = Game(
    name="five-hundred",
    title="Five hundred",
    blurb="Euchre's bowers with bidding like bridge: ten tricks, a kitty, and a race to 500.",
    players=(3, 4),
    presets={"classic": 3, "modern": 4, "american": 4},
    learnt={
        "modern": "Australia, or not sure",
        "american": "United States",
        "classic": "The old game of 1900",
    },
    rules=FiveHundredOptions,
    table=FiveHundred,
    phases=(FiveHundred.auction, FiveHundred.discarding, FiveHundred.playing),
    aliases=("500", "fivehundred"),
)
