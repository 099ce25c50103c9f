"""The table of a trick-taking game: who made trumps, the tricks so far, and how a game is won."""

from collections.abc import Iterable, Mapping
from functools import cache
from random import Random
from typing import Any, ClassVar, Literal, NamedTuple, Self

from bowers.core.cards import NO_TRUMPS, RANKS, SUIT_NAMES, Card, Hand
from bowers.core.contract import THROWN_IN, Contract
from bowers.core.determinize import Determinizer
from bowers.core.events import Event
from bowers.core.holdings import Holdings
from bowers.core.moves import Move
from bowers.core.shuffle import Cut, Seed, cut_for_deal
from bowers.core.spelling import read_cards
from bowers.core.table import Kind, Phase, Seen, named
from bowers.core.words import counted, in_words, listing
from bowers.tricks.bids import Bid
from bowers.tricks.options import CardOptions
from bowers.tricks.playing import PLAYING, Playing
from bowers.tricks.ranking import Ranking, ranking
from bowers.tricks.spelling import spell
from bowers.tricks.trick import Trick, TrickPlay


class Aims(NamedTuple):
    """The coach's words: "{makes} 60% of the time; {fails} 40%", and "{defeats} 40% of the time"."""

    makes: str
    fails: str
    defeats: str


class WinRule(NamedTuple):
    """How a game is won, where that is not simply by the highest score once someone reaches the target."""

    lead: int = 0
    """The least that the winners must be ahead by."""
    floor: int = 0
    """A side loses on falling so far below nothing."""
    bidder_first: bool = False
    """Whether a side that makes its bid counts first, and the others trick by trick."""
    by_contract: bool = False
    """Whether only making a bid can take a side out."""


@cache
def _order_of_play(players: int, out: tuple[int, ...]) -> tuple[int, ...]:
    playing = [seat for seat in range(players) if seat not in out]
    return tuple(next((other for other in playing if other > seat), playing[0]) for seat in range(players))


class TrickTable(TrickPlay):
    sayings: ClassVar[Mapping[str, str]] = {
        "pass": "passed",
        "turn": "turned up {cards}",
        "discard": "discarded {cards}",
        "play": "played {cards}{naming}",
        "trick": "took the trick",
    }

    has_tricks = True
    verbs: ClassVar[tuple[str, ...]] = ("play",)
    playing: ClassVar[Playing] = PLAYING
    partnerships: ClassVar[bool] = False
    """Whether four play as two pairs, partners facing."""
    partners_by: ClassVar[Literal["call", "choice"] | None] = None
    """How the maker finds partners for one deal: by calling on a card, or by naming seats."""
    every_trick_scores: ClassVar[bool] = False
    """Whether each adversary scores for his own tricks, whatever becomes of the contract."""
    mutual: ClassVar[bool] = False
    """See `Contract.mutual`."""
    maker_title: ClassVar[str] = "maker"
    most_points: ClassVar[int] = 100
    """No deal puts one side further ahead of the others than this."""
    score_unit: ClassVar[int] = 10
    """What a learner's observation divides the scores by."""

    options: CardOptions
    maker: int | None = None
    makers: tuple[int, ...] = ()
    """The maker's side, so far as everyone knows it."""
    out: tuple[int, ...] = ()
    """Seats that sit this deal out."""
    agenda: tuple[tuple[int, Phase[Any]], ...] = ()
    """Decisions still to come before the first lead."""

    # Facts that only some games ever set. They are here so that a reader need not ask which game it is.
    alone = False
    turn_up: Card | None = None
    taken_up = False
    bid: Bid | None = None
    """The highest so far, and then the contract."""
    called: str | None = None
    """The suit whose best card names the maker's partner."""
    shown: Hand = ()
    """The maker's hand, as he laid it face up."""
    revoked: tuple[int, ...] = ()
    """Seats that have been caught in a revoke."""

    # What each card game must say.

    def score(self) -> None:
        """Award the points for the tricks taken, and `finish`."""
        raise NotImplementedError

    # What a card game may say.

    @classmethod
    def ranks(cls, options: Any) -> str:
        """The order of a plain suit, best first."""
        return RANKS

    def ranking_for(self, trump: str) -> Ranking:
        return ranking(self.pack(self.options), trump, ranks=self.ranks(self.options), bowers=self.has_bowers)

    def first_leader(self) -> int:
        return self.eldest

    @property
    def tricks_needed(self) -> int:
        """By the makers; 0 if they must lose them all."""
        return self.bid.tricks if self.bid else self.hand_size // 2 + 1

    @property
    def played_open(self) -> bool:
        """Whether the maker's hand is to be laid face up."""
        return False

    @property
    def terms(self) -> tuple[object, ...]:
        """All that `score` reads besides the options, the sides and the tricks. Bots cache scores by it."""
        return self.maker, self.out, self.alone, self.tricks_needed, self.bid and self.bid.value, self.revoked

    @property
    def proposed_trump(self) -> str:
        """The suit to sort a hand by before trumps are made."""
        return NO_TRUMPS

    def true_makers(self, hands: tuple[Hand, ...]) -> tuple[int, ...]:
        """The maker's side as it really is, given every hand."""
        return self.makers

    def sides_explained(self) -> str:
        """For the guide to the play: who is with whom in this deal."""
        return "Your partner sits opposite, and your tricks count together." if self.paired else ""

    def after_trick(self, cards: Holdings) -> None:
        if len(self.tricks) == self.hand_size:
            self.score()

    # The contract.

    @property
    def contract(self) -> Contract | None:
        if self.trump is None:
            return None
        bid, tricks = self.bid, self.tricks_needed
        return Contract(
            trump=self.trump,
            maker=self.maker,
            makers=self.makers,
            out=self.out,
            tricks=tricks,
            misere=self.misere,
            alone=self.alone,
            open=self.played_open,
            mutual=self.mutual,
            name=bid.name if bid else f"{in_words(tricks)} tricks",
            value=bid.value if bid else None,
        )

    @property
    def misere(self) -> bool:
        return self.maker is not None and not self.tricks_needed

    def makes(self, tricks: int) -> bool:
        """Whether so many tricks make the contract."""
        return tricks == 0 if self.misere else tricks >= self.tricks_needed

    @property
    def made(self) -> bool:
        return self.maker is not None and self.makes(self.tricks_of(self.makers))

    # Between the bidding and the play.

    def make_trumps(self, maker: int | None, trump: str) -> None:
        self.maker, self.makers = maker, () if maker is None else self.team_of(maker)
        self.trump, self.ranking = trump, self.ranking_for(trump)

    @property
    def paired(self) -> bool:
        return self.partnerships and self.players == 4

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        return ((0, 2), (1, 3)) if self.paired else super().teams

    def team_of(self, seat: int) -> tuple[int, ...]:
        return next(team for team in self.teams if seat in team)

    def partners_of(self, seat: int) -> tuple[int, ...]:
        return tuple(other for other in self.team_of(seat) if other != seat)

    def plan(self, seat: int, phase: Phase[Any], times: int = 1) -> None:
        self.agenda += ((seat, phase),) * times

    def proceed(self) -> None:
        """Go on to the next decision planned, or else to the first lead."""
        if self.agenda:
            self.ask(*self.agenda[0])
            self.agenda = self.agenda[1:]
        else:
            self.start_play(self.playing)

    @property
    def to_pick(self) -> int:
        """How many times running the player in turn makes this kind of decision, counting this one."""
        return 1 + self.agenda.count((self.turn, self.phase))

    def still_to_come(self, kind: Kind) -> list[int]:
        """The seats that have a decision of this kind to make before the lead, once for each decision."""
        return [seat for seat, phase in ((self.turn, self.phase), *self.agenda) if phase.kind is kind]

    def throw_in(self) -> None:
        self.finish("Everyone passed, and the deal was thrown in.", THROWN_IN)

    # The play.

    def start_play(self, phase: Playing) -> None:
        self.next_up = _order_of_play(self.players, self.out)
        self.ask(self.next_up[self.first_leader() - 1], phase)

    def next_in(self, seat: int) -> int:
        """This seat, or the first on its left that is not sitting out."""
        return _order_of_play(self.players, self.out)[(seat - 1) % self.players]

    @property
    def plays(self) -> list[tuple[int, Card]]:
        """Every card played in this deal, in order, with its seat."""
        return [play for trick in self.tricks for play in trick.plays] + list(self.trick)

    def tricks_of(self, seats: Iterable[int]) -> int:
        winners = [trick.winner for trick in self.tricks]
        return sum(map(winners.count, seats))

    @property
    def won(self) -> tuple[int, ...]:
        return tuple(self.tricks_of([seat]) for seat in range(self.players))

    @property
    def adversaries(self) -> tuple[int, ...]:
        return tuple([seat for seat in range(self.players) if seat not in self.makers])

    def took(self, seats: Iterable[int]) -> str:
        """For a summary: "{0} and {2} took 4 tricks"."""
        seats = [seat for seat in seats if seat not in self.out]
        return f"{named(seats)} took {counted(self.tricks_of(seats), 'trick')}"

    def reckon(self, won: Iterable[int], makers: tuple[int, ...] | None = None) -> Self:
        """This table as it would finish if each seat won so many tricks in all: for bots, who look ahead."""
        table = self.copy()
        table.makers = self.makers if makers is None else makers
        table.tricks = tuple(Trick((), "", seat) for seat, tricks in enumerate(won) for _ in range(tricks))
        table.score()
        return table

    # The game.

    @property
    def win_rule(self) -> WinRule:
        """What `game_winners` does, as data for the compiled deal."""
        return WinRule()

    def game_winners(self) -> tuple[int, ...]:
        target = self.options.target
        reached = target and max(self.scores) >= target
        return self.highest(range(self.players)) if reached or self.counted == self.options.deals else ()

    @property
    def home(self) -> tuple[int, ...]:
        """The seats that have the points for game, which under some rules is not enough."""
        return tuple([seat for seat, score in enumerate(self.scores) if 0 < self.options.target <= score])

    def still_wanted(self) -> str:
        """What a game must be won by, if the points are not enough: "by two clear points"."""
        return ""

    def _why_not_won(self) -> list[str]:
        if self.winners or not (wanted := self.still_wanted()):
            return []
        scores = sorted({self.scores[seat] for seat in self.home}, reverse=True)
        return [f"The game must be won {wanted}, so {listing(scores)} did not win it."] if scores else []

    def explanations(self) -> list[str]:
        return self._why_not_won()

    def ending(self) -> str:
        target, home = self.options.target, self.home
        if not home:
            return self.after_last_deal()
        goal = counted(target, "point")
        if home in self.teams:
            return f"{named(home)} reached {goal} and won the game."
        if home == self.winners:
            return f"{named(home)} reached {goal} together, with equal scores, and shared the game."
        return f"{named(home)} reached {goal} together; {self.best_score()}."

    def after_last_deal(self) -> str:
        deals = self.options.deals
        return f"After {'the one deal' if deals == 1 else f'all {deals} deals'}, {self.best_score()}."

    def best_score(self) -> str:
        """For an ending: "{1} had the highest score and won the game"."""
        if self.winners in self.teams:
            return f"{named(self.winners)} had the highest score and won the game"
        return f"{named(self.winners)} had equal scores and shared the game"

    def highest(self, seats: Iterable[int]) -> tuple[int, ...]:
        scores = {seat: self.scores[seat] for seat in seats}
        best = max(scores.values())
        return tuple([seat for seat, score in scores.items() if score == best])

    def already_decided(self) -> bool:
        return 0 < self.options.target <= max(self.scores_before)

    # For those who read the table.

    @property
    def full_pack(self) -> Hand:
        """The cards that a learner has numbers for: the largest pack, if the options give a choice."""
        return self.pack(self.options)

    @property
    def talk(self) -> tuple[str, ...]:
        """Every move that names no card, in a learner's order. A new option adds its own only when on."""
        return ()

    def all_moves(self) -> tuple[Move, ...]:
        discards = [f"discard {card}" for card in self.full_pack if "discard" in self.verbs]
        return tuple(map(Move, (*self.full_pack, *discards, *self.talk)))

    @property
    def feats(self) -> set[str]:
        return {a.why for a in self.awards if not self.every_trick_scores or a.seats == self.makers}

    @property
    def aims(self) -> Aims:
        tricks = f"{in_words(self.tricks_needed)} tricks"
        return Aims(f"Takes {tricks}", "falls short", f"Holds them under {tricks}")

    def notices(self) -> list[str]:
        """What a player should keep in mind besides trumps, as sentences in which {2} is seat 2's name."""
        return []

    def roles(self, view: Seen, seat: int) -> list[str]:
        """What a seat is in this deal, in a word or two each."""
        roles = ["dealer"] * (seat == self.dealer)
        if seat == self.maker:
            roles += [self.maker_title, *["alone"] * self.alone]
        elif view.seat is not None and seat in self.partners_of(view.seat):
            roles.append("your partner")
        elif self.sides(view)[seat] == "maker" and len(self.teams) == self.players:
            roles.append(f"{self.maker_title}'s partner")
        return roles + ["sits out"] * (seat in self.out)

    @property
    def still_shown(self) -> Hand:
        played = {card for _, card in self.plays}
        return tuple(card for card in self.shown if card not in played)

    @classmethod
    def cut(cls, options: Any, seed: Seed) -> tuple[int, Cut]:
        return cut_for_deal(cls.pack(options), cls.ranks(options), options.players, seed)

    @classmethod
    def read_cards(cls, text: str) -> Hand:
        return read_cards(text)

    def sample_holdings(self, view: Seen, rng: Random) -> Holdings:
        return Determinizer(view).sample_holdings(rng)

    def sides(self, view: Seen) -> tuple[str | None, ...]:
        if self.maker is None:
            return super().sides(view)
        return tuple("maker" if seat in self.makers else "defender" for seat in range(self.players))

    def arrange(self, hand: Hand) -> Hand:
        return self.ranking_for(self.trump or self.proposed_trump).arrange(hand)

    def spell(self, verb: str, words: list[str], hand: Hand) -> list[Move]:
        bowers = self.ranking.bowers if self.trump else ()
        return spell(verb, words, self.arrange(hand), bowers)

    def in_front_of(self, seat: int) -> str:
        played = [f"played {card}" for player, card in self.trick if player == seat]
        return ", ".join([counted(self.won[seat], "trick"), *played]) if self.trick or self.tricks else ""

    def particulars(self, event: Event) -> dict[str, object]:
        words = event.move.words if event.move else ()
        unseen = "a card" if len(event.cards) == 1 else counted(len(event.cards), "card")
        return {
            "cards": unseen if event.hidden else listing(event.cards),
            "unseen": unseen,
            "suit": SUIT_NAMES.get(words[0], "") if words else "",
            "naming": f", calling for {SUIT_NAMES[words[1]]}" if event.act == "play" and words[1:] else "",
            "alone": ", alone" if "alone" in words else "",
        }

    def to_json(self) -> dict[str, Any]:
        def plays(trick: Iterable[tuple[int, Card]]) -> list[dict[str, Any]]:
            return [{"seat": seat, "card": card} for seat, card in trick]

        return {
            "trump": self.trump,
            "trumps": list(self.ranking.suits[self.trump]) if self.trump else [],
            "maker": self.maker,
            "out": list(self.out),
            "to_pick": 0 if self.finished else self.to_pick,
            "trick": plays(self.trick),
            "led": self.led or None,
            "winning": self.winning[0] if self.trick else None,
            "tricks": [{"plays": plays(t.plays), "led": t.led, "winner": t.winner} for t in self.tricks],
            "won": list(self.won),
        }
