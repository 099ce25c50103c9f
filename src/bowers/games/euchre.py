"""Euchre for two, three or four, after Foster's Complete Hoyle (1914), and as it is played today."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any, ClassVar

from bowers.core.cards import JOKER, NO_TRUMPS, SUITS, Hand, pack_down_to
from bowers.core.game import Game
from bowers.core.holdings import Holdings
from bowers.core.moves import Move
from bowers.core.table import named
from bowers.games.benny import NAMING_BLIND, TAKING_BENNY
from bowers.games.euchre_house import (
    DEFENDING,
    DISCARDING_AFTER_GIFT,
    GIVING_BEST,
    GOING_UNDER,
    MAKING_ROOM,
    NINES_AND_TENS,
)
from bowers.games.euchre_options import LOWEST, EuchreOptions
from bowers.games.misdeal import CALLING_MISDEAL, MISDEAL, aces_allowed
from bowers.games.turn_up import DEALER_DISCARDING, MAKING, ORDERING, Customs, TurnUpTable
from bowers.tricks.playing import JOKER_LEADS, PLAYING
from bowers.tricks.table import WinRule


class Euchre(TurnUpTable):
    partnerships = True
    most_points = 10
    verbs = ("pass", "order", "make", "discard", "play", "defend", "give", "go", "misdeal")
    sayings: ClassVar[Mapping[str, str]] = {
        **TurnUpTable.sayings,
        "go": "went under, laying away {cards}",
        "under": "took {cards} from under the turn-up",
        "keep": "did not go under",
        "defend": "chose to defend alone",
        "give": "passed {cards} across to partner",
        "stay": "",
        "misdeal": "called a misdeal, showing {cards}",
        "name": "named {suit} for the Benny, before looking",
    }

    options: EuchreOptions

    @classmethod
    def pack(cls, options: EuchreOptions) -> Hand:
        return pack_down_to(LOWEST[options.pack], options.joker)

    def open(self, cards: Holdings) -> None:
        rules = self.options
        self.customs = Customs(
            self.players == 4,
            rules.canadian_loner,
            rules.stick_the_dealer,
            rules.no_trump,
            rules.bury_upcard,
            rules.must_hold_trump,
            always_taken_up=rules.best_first,
        )
        self.turn_up = cards.turn_up(self.dealer)
        benny = rules.benny and self.turn_up == JOKER
        if benny:
            self.hands_seen = False
            self.plan(self.dealer, NAMING_BLIND)
        if aces_allowed(rules):
            for seat in self.round_from(self.eldest):
                self.plan(seat, CALLING_MISDEAL)
        if benny:
            self.plan(self.dealer, TAKING_BENNY)
        else:
            self.plan(self.eldest, GOING_UNDER if rules.going_under else ORDERING)
        self.proceed()

    def plan_for_maker(self, maker: int) -> None:
        if self.alone and self.options.best_first:
            self.plan(self.out[0], GIVING_BEST)
            self.plan(maker, DISCARDING_AFTER_GIFT)
        elif self.alone and self.options.partners_best:
            self.plan(maker, MAKING_ROOM)
            self.plan(self.out[0], GIVING_BEST)
        if self.alone and self.options.defend_alone:
            for seat in self.round_from(maker)[1::2]:
                self.plan(seat, DEFENDING)

    def first_leader(self) -> int:
        if self.maker is not None and self.alone and self.options.loner_lead == "loner":
            return self.left_of(self.maker)
        return self.eldest

    def wins_with(self, seat: int, points: int) -> bool:
        ours = self.team_of(seat)
        theirs = max(score for other, score in enumerate(self.scores_before) if other not in ours)
        clear = not self.options.win_by_two or self.scores_before[seat] + points >= theirs + 2
        return clear and super().wins_with(seat, points)

    @property
    def lone_march_scores(self) -> int:
        return self.options.lone_march

    @property
    def lone_defence_scores(self) -> int:
        return max(self.options.loner_euchred, 4)

    @property
    def lone_defender(self) -> int | None:
        playing = [seat for seat in self.adversaries if seat not in self.out]
        return playing[0] if len(self.out) == 2 else None

    @property
    def tricks_needed(self) -> int:
        return self.tricks_to_make(self.alone)

    def tricks_to_make(self, alone: bool) -> int:
        return 5 if alone and self.options.alone_takes_five else 4 if self.options.four_for_one else 3

    def score(self) -> None:
        rules = self.options
        march = rules.lone_march if self.alone else 3 if self.players == 3 else 2
        euchre = rules.loner_euchred if self.alone else 2
        if self.lone_defender is not None:
            euchre = self.lone_defence_scores
        if rules.super_euchre and not self.tricks_of(self.makers):
            euchre = max(euchre, 4)
        self.award_point_or_euchre(march, euchre)

    @property
    def win_rule(self) -> WinRule:
        return WinRule(lead=2 * self.options.win_by_two)

    def game_winners(self) -> tuple[int, ...]:
        goes_on = self._too_close(self.scores) and self.counted != self.options.deals
        return () if goes_on else super().game_winners()

    def already_decided(self) -> bool:
        return super().already_decided() and not self._too_close(self.scores_before)

    def _too_close(self, scores: tuple[int, ...]) -> bool:
        """Whether the game must be won by two, and nobody leads by so much."""
        if not self.options.win_by_two:
            return False
        *_, second, best = sorted(scores[team[0]] for team in self.teams)
        return best - second < 2

    def still_wanted(self) -> str:
        return "by two clear points" if self.options.win_by_two else ""

    def ending(self) -> str:
        if self._too_close(self.scores):
            return self.after_last_deal()
        if self.options.win_by_two and 0 < self.options.target <= max(self.scores_before):
            return f"{named(self.winners)} drew two points clear and won the game."
        return super().ending()

    def lone_terms(self) -> str:
        tricks, points = self.tricks_to_make(alone=True), self.options.lone_march
        if tricks == self.hand_size:
            return f"you need all 5 tricks, which score {points}."
        return f"you need {tricks} of the 5 tricks. All 5 score {points}."

    def going_alone(self) -> str:
        if not self.paired:
            return ""
        if self.options.alone_takes_five:
            return f"Go alone, and {self.lone_terms()}"
        return f"Go alone, with your partner sitting out, and all 5 score {self.options.lone_march}."

    def sides_explained(self) -> str:
        tricks, points = self.tricks_needed, self.options.lone_march
        if self.alone:
            needs = "all 5 tricks, which" if tricks == self.hand_size else f"{tricks} tricks, and all 5"
            return f"The maker has gone alone: his partner sits out. He needs {needs} score {points}."
        if self.paired:
            return f"Your partner sits opposite. The side that made trumps needs {tricks} tricks."
        return f"Whoever made trumps needs {tricks} tricks by himself."

    @property
    def talk(self) -> tuple[str, ...]:
        makes = (f"make {suit}{alone}" for suit in (*SUITS, NO_TRUMPS) for alone in ("", " alone"))
        misdeal = (MISDEAL,) if aces_allowed(self.options) else ()
        return "pass", "order", "order alone", *makes, "defend alone", *misdeal

    def all_moves(self) -> tuple[Move, ...]:
        gifts = (Move(f"give {card}") for card in self.full_pack)
        unders = (Move(f"go under {' '.join(three)}") for three in combinations(sorted(NINES_AND_TENS), 3))
        return *super().all_moves(), *JOKER_LEADS, *gifts, *unders

    def to_json(self) -> dict[str, Any]:
        return {**super().to_json(), "lone_defender": self.lone_defender}


GAME = Game(
    name="euchre",
    title="Euchre",
    blurb="Five cards, five tricks, and the jacks on top. Make trumps and take three, or be euchred.",
    players=(2, 3, 4),
    presets={"modern": 4, "classic": 4, "ontario": 4, "british": 4},
    learnt={
        "modern": "United States, or not sure",
        "ontario": "Ontario",
        "british": "Britain",
        "classic": "The old game of 1900",
    },
    rules=EuchreOptions,
    table=Euchre,
    phases=(
        GOING_UNDER,
        ORDERING,
        MAKING,
        DEALER_DISCARDING,
        MAKING_ROOM,
        GIVING_BEST,
        DEFENDING,
        PLAYING,
        CALLING_MISDEAL,
        NAMING_BLIND,
        TAKING_BENNY,
        DISCARDING_AFTER_GIFT,
    ),
)
