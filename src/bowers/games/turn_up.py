"""Making trumps from a turned card, in two rounds: the start of a deal of euchre or call-ace."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any, ClassVar, NamedTuple

from bowers.core.cards import JOKER, NO_TRUMPS, SUIT_NAMES, SUITS, Card, Hand, pack_down_to
from bowers.core.contract import EUCHRE, MARCH, POINT, Outcome
from bowers.core.holdings import Holdings
from bowers.core.moves import PASS, Move
from bowers.core.options import option
from bowers.core.spelling import letters
from bowers.core.table import Kind, Phase, Promise
from bowers.core.words import in_words, listing
from bowers.tricks.declarations import Agenda, Gain, Sequel, Terms
from bowers.tricks.discarding import Discarding
from bowers.tricks.guides import together, trumps_rank
from bowers.tricks.options import CardOptions
from bowers.tricks.table import Aims, TrickTable

ORDER, ORDER_ALONE = Move("order"), Move("order alone")
_ORDERS = ("order", "order up", "order it up", "pick up", "pick it up", "take it up", "take up", "assist")


@dataclass(frozen=True)
class TurnUpOptions(CardOptions):
    joker_suit: str = option(
        "S",
        "The suit proposed as trumps when the joker is turned up.",
        choices=SUITS,
        label="A turned joker proposes",
        phrases={suit: f"A turned joker proposes {SUIT_NAMES[suit]}" for suit in SUITS},
        value_labels={suit: SUIT_NAMES[suit].capitalize() for suit in SUITS},
    )


class Customs(NamedTuple):
    """Where tables differ in the two rounds. The defaults are call-ace's."""

    lone_bids: bool = False
    canadian_loner: bool = False
    stick_the_dealer: bool = False
    no_trump: bool = False
    bury_upcard: bool = False
    must_hold_trump: bool = False
    always_taken_up: bool = False
    """Whether the dealer takes an ordered card even when he is to sit out."""


_CALL_ACE = Customs()


class TurnUpTable(TrickTable):
    hand_size = 5
    turns_up = True
    sayings: ClassVar[Mapping[str, str]] = {
        **TrickTable.sayings,
        "order": "ordered it up{alone}",
        "take": "took up {cards}",
        "turn down": "turned it down",
        "make": "made it {suit}{alone}",
    }

    options: TurnUpOptions
    turn_up: Card
    turned_down = False
    named_blind = ""
    """The suit that the dealer named for a turned joker."""

    @property
    def customs(self) -> Customs:
        return _CALL_ACE

    def opening(self, joker_turned: bool) -> Agenda:
        """The decisions that a deal begins with."""
        return ((self.eldest, ORDERING),)

    def open(self, cards: Holdings) -> None:
        self.turn_up = cards.turn_up(self.dealer)
        self.agenda = self.opening(self.turn_up == JOKER)
        self.proceed()
        if self.phase.blind:
            self.hands_seen = False

    @property
    def proposed_suit(self) -> str:
        return (self.named_blind or self.options.joker_suit) if self.turn_up == JOKER else self.turn_up[1]

    @property
    def proposed_trump(self) -> str:
        return NO_TRUMPS if self.turned_down else self.proposed_suit

    def settle(self, cards: Holdings, trump: str, alone: bool) -> None:
        """The player in turn has made trumps."""
        self.make_trumps(self.turn, trump)
        self.alone = alone
        self.enter(cards, self.sequel(self.turn, alone, ordered=not self.turned_down))

    def sequel(self, maker: int, alone: bool, ordered: bool) -> Sequel:
        out, agenda = self.partners_of(maker) if alone else (), self.after_discard(maker, alone)
        if ordered and (self.dealer not in out or self.customs.always_taken_up):
            return Sequel(((self.dealer, DEALER_DISCARDING), *agenda), out, "turn-up")
        return Sequel(agenda, out)

    @classmethod
    def tricks_under(cls, options: Any, alone: bool) -> int:
        """What the makers need under these options."""
        return 3

    def tricks_to_make(self, alone: bool) -> int:
        return self.tricks_under(self.options, alone)

    @property
    def tricks_needed(self) -> int:
        return self.tricks_under(self.options, self.alone)

    def wins_with(self, seat: int, points: int) -> bool:
        """Whether so many points from this deal would win the game for a seat's side."""
        return 0 < self.options.target <= self.scores_before[seat] + points

    @property
    def lone_march_scores(self) -> int:
        """For a game with lone bids."""
        raise NotImplementedError

    @property
    def lone_defence_scores(self) -> int:
        """For a game that lets a defender play alone."""
        raise NotImplementedError

    def after_discard(self, maker: int, alone: bool) -> Agenda:
        """Whatever comes between the dealer's discard and the first lead."""
        return ()

    def makers_explained(self) -> str:
        """For the guides: who would have to take the tricks."""
        return "your side" if self.in_teams else "you by yourself"

    def undertaking(self) -> str:
        return f"Make trumps, and {self.makers_explained()} must take {self.tricks_needed} of the 5 tricks."

    def lone_terms(self) -> str:
        """For the guides, in a game with lone bids: what "you need" alone, and what you may score."""
        raise NotImplementedError

    def going_alone(self) -> str:
        """For the guides, in a game with lone bids."""
        return ""

    @classmethod
    def march_scores(cls, options: Any, alone: bool) -> int:
        raise NotImplementedError

    @classmethod
    def euchre_scores(cls, options: Any, terms: Terms, tricks: int) -> int:
        """For adversaries who have euchred the makers, and taken so many tricks."""
        return 2

    @classmethod
    def points(cls, options: Any, terms: Terms, making: bool, tricks: int) -> Gain | None:
        needed = cls.tricks_under(options, terms.alone)
        if not making:
            euchred = cls.hand_size - tricks < needed
            return Gain(cls.euchre_scores(options, terms, tricks), "for the euchre") if euchred else None
        if tricks == cls.hand_size:
            march = "for a lone march" if terms.alone else "for a march"
            return Gain(cls.march_scores(options, terms.alone), march)
        return Gain(1, "for the point") if tricks >= needed else None

    def verdict(self) -> tuple[str, Outcome]:
        tricks = self.tricks_of(self.makers)
        outcome = MARCH if tricks == self.hand_size else POINT if self.makes(tricks) else EUCHRE
        suit, alone = SUIT_NAMES[self.ranking.trump], ", alone" if self.alone else ""
        return f"{self.took(self.makers)} at {suit}{alone}{': euchred' * (outcome is EUCHRE)}.", outcome

    @property
    def full_pack(self) -> Hand:
        return pack_down_to("7", joker=True)

    @property
    def aims(self) -> Aims:
        makers = "them" if self.in_teams or self.partners_by else "him"
        return Aims(f"Makes {in_words(self.tricks_needed)} tricks", "euchred", f"Euchres {makers}")

    def notices(self) -> list[str]:
        turned = f"Turned {'down' if self.turned_down else 'up'}: {self.turn_up}."
        if self.named_blind and not self.trump:
            return [turned, f"Named for it: {SUIT_NAMES[self.named_blind]}."]
        return [] if self.phase.kind is Kind.PLAY else [turned]

    def to_json(self) -> dict[str, Any]:
        fate = "taken" if self.taken_up else "down" if self.turned_down else "left" if self.trump else "up"
        return {
            **super().to_json(),
            "turn_up": self.turn_up,
            "turn_up_is": fate,
            "proposed": self.proposed_suit if self.hands_seen else None,
            "alone": self.alone,
        }


class Ordering(Phase[TurnUpTable]):
    name = "order"
    kind = Kind.TRUMPS
    doing = "is considering the turned card"
    guide = "The turned card proposes trumps, and the dealer gets it if anyone orders it up."
    aliases: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys((*_ORDERS, "o", "up", "y", "yes"), "order"),
        **{f"{o} {alone}": "order alone" for o in _ORDERS for alone in ("alone", "and go alone")},
        **dict.fromkeys(("alone", "go alone", "going alone", "loner"), "order alone"),
        **dict.fromkeys(("p", "n", "no", "turn down", "turn it down"), "pass"),
    }

    def guide_for(self, table: TurnUpTable, hand: Hand) -> str:
        holding = table.customs.must_hold_trump
        if _must_order_alone(table):
            return together(
                f"The turned card proposes trumps{', if you hold one' * holding}.",
                "As the dealer's partner you may order it up only alone:",
                f"he sits out, and {table.lone_terms()}",
                trumps_rank(table),
            )
        first = "You may order up the turned card only if you hold one of its suit. The dealer gets it."
        return together(
            first if holding else self.guide, table.undertaking(), trumps_rank(table), table.going_alone()
        )

    def labels_for(self, table: TurnUpTable) -> Mapping[str, str]:
        no, yes = ("Turn it down", "Take it up") if table.turn == table.dealer else ("Pass", "Order it up")
        return {"pass": no, "order": yes, "order alone": "Go alone"}

    def prompt(self, table: TurnUpTable) -> str:
        verb = "Take up" if table.turn == table.dealer else "Order up"
        alone = ", alone" if _must_order_alone(table) else ""
        suit = SUIT_NAMES[table.proposed_suit]
        if table.customs.must_hold_trump:
            return f"{verb} {table.turn_up}{alone}{',' * bool(alone)} if you hold a {suit[:-1]}, or pass."
        return f"{verb} {table.turn_up} to make {suit} trumps{alone}, or pass."

    def legal(self, table: TurnUpTable, hand: Hand) -> tuple[Move, ...]:
        customs = table.customs
        if customs.must_hold_trump and not _holds(hand, table.proposed_suit):
            return (PASS,)
        if customs.canadian_loner and _must_order_alone(table):
            return PASS, ORDER_ALONE
        return (PASS, ORDER, ORDER_ALONE) if customs.lone_bids else (PASS, ORDER)

    def play(self, table: TurnUpTable, cards: Holdings, move: Move) -> None:
        cards.say(table.turn, move)
        if move != PASS:
            _promise(table, cards, table.proposed_suit)
            table.settle(cards, table.proposed_suit, alone=move == ORDER_ALONE)
        elif table.turn == table.dealer:
            table.turned_down = True
            cards.note(table.dealer, "turn down")
            table.ask(table.eldest, MAKING)
        else:
            table.turn = table.left_of(table.turn)

    def refusal(self, table: TurnUpTable, hand: Hand, move: Move) -> str | None:
        if move.verb == "order" and self.legal(table, hand) == (PASS,):
            return _not_held(table, hand, table.proposed_suit)
        if move == ORDER:
            return "The dealer's partner may order only alone at this table."
        if move.verb == "make":
            return f"Nobody may name a suit until {table.turn_up} is turned down. Order it up, or pass."
        return _no_lone_bid(move)

    def rephrase(self, table: TurnUpTable, phrase: str) -> str:
        suit = letters([phrase.removesuffix(" alone")])
        if suit == table.proposed_suit:
            return "order alone" if phrase.endswith(" alone") else "order"
        return f"make {phrase}" if suit in SUITS else super().rephrase(table, phrase)


class Making(Phase[TurnUpTable]):
    name = "make"
    kind = Kind.TRUMPS
    doing = "may name trumps"
    implied = "make"
    guide = "Nobody wanted the turned card, so each may name another suit."
    aliases: ClassVar[Mapping[str, str]] = {"p": "pass", "no": "pass", "n": "pass"}

    def guide_for(self, table: TurnUpTable, hand: Hand) -> str:
        holding = "Each may now name another suit, if he holds a card of it. The left bower does not count."
        return together(
            holding if table.customs.must_hold_trump else self.guide,
            table.undertaking(),
            "No-trumps has no bowers." if table.customs.no_trump else "",
            "The dealer may not pass." if table.customs.stick_the_dealer else "If all pass, nobody scores.",
            table.going_alone(),
        )

    def prompt(self, table: TurnUpTable) -> str:
        choice = f"Make any suit but {SUIT_NAMES[table.proposed_suit]} trumps"
        if table.customs.must_hold_trump:
            choice = f"Make trumps in a suit you hold, other than {SUIT_NAMES[table.proposed_suit]}"
        choice += ", or no-trumps" if table.customs.no_trump else ""
        return f"{choice}: the dealer may not pass." if _stuck(table) else f"{choice}, or pass."

    def legal(self, table: TurnUpTable, hand: Hand) -> tuple[Move, ...]:
        makes = _makes(table.proposed_suit, table.customs.no_trump, table.customs.lone_bids)
        if table.customs.must_hold_trump:
            held = [suit for suit in SUITS if suit != table.proposed_suit and _holds(hand, suit)]
            if held or not _stuck(table):
                makes = tuple(move for move in makes if move.words[0] in (*held, NO_TRUMPS))
        return makes if _stuck(table) else (PASS, *makes)

    def play(self, table: TurnUpTable, cards: Holdings, move: Move) -> None:
        cards.say(table.turn, move)
        if move != PASS:
            _promise(table, cards, move.words[0])
            table.settle(cards, move.words[0], alone="alone" in move.words)
        elif table.turn == table.dealer:
            table.throw_in()
        else:
            table.turn = table.left_of(table.turn)

    def refusal(self, table: TurnUpTable, hand: Hand, move: Move) -> str | None:
        if move == PASS:
            return "The dealer is stuck: he must name trumps."
        if move.verb == "order" or move.words[:1] == (table.proposed_suit,):
            return f"{SUIT_NAMES[table.proposed_suit].capitalize()} were turned down. Name another suit."
        if move.words[:1] == (NO_TRUMPS,) and not table.customs.no_trump:
            return "No-trumps is not played at this table."
        if move in _makes(table.proposed_suit, False, table.customs.lone_bids):
            return _not_held(table, hand, move.words[0])
        return _no_lone_bid(move) if move.verb == "make" else None

    def rephrase(self, table: TurnUpTable, phrase: str) -> str:
        if "call" not in table.verbs:
            phrase = phrase.removeprefix("call ")
        return super().rephrase(table, phrase)


class DealerDiscarding(Discarding):
    guide = "As dealer you have taken the turned card, so lay one away, face down."

    def guide_for(self, table: TrickTable, hand: Hand) -> str:
        if table.turn in table.out:
            return f"{self.guide} Partner is going alone, so keep your best card to pass to him."
        return super().guide_for(table, hand)

    def must_keep(self, table: TrickTable) -> Card | None:
        assert isinstance(table, TurnUpTable)
        return table.turn_up if table.taken_up and not table.customs.bury_upcard else None


def _holds(hand: Hand, suit: str) -> bool:
    """Whether a card is marked with the suit, as the left bower and the joker are not."""
    return any(card[1] == suit for card in hand)


def _not_held(table: TurnUpTable, hand: Hand, suit: str) -> str:
    others = [card for card in table.ranking_for(suit).suits[suit] if card in hand]
    others += [table.turn_up] * (table.turn == table.dealer and not table.turned_down)
    no_help = f" {listing(others)} {'does' if len(others) == 1 else 'do'} not count." if others else ""
    return f"To make {SUIT_NAMES[suit]} trumps at this table you must already hold one.{no_help}"


def _promise(table: TurnUpTable, cards: Holdings, suit: str) -> None:
    """Note what the player in turn has proved by the move just logged, which made this suit trumps."""
    if not table.customs.must_hold_trump or suit == NO_TRUMPS:
        return
    pack = [card for card in table.pack(table.options) if card != table.turn_up]
    ways: list[Hand] = [(card,) for card in pack if card[1] == suit]
    if table.turned_down and _stuck(table):
        ways += combinations([c for c in pack if c == JOKER or c[1] == table.proposed_suit], table.hand_size)
    table.promise = Promise(cards.log.length - 1, table.turn, tuple(ways))


def _must_order_alone(table: TurnUpTable) -> bool:
    return table.customs.canadian_loner and table.turn in table.partners_of(table.dealer)


def _stuck(table: TurnUpTable) -> bool:
    return table.customs.stick_the_dealer and table.turn == table.dealer


def _no_lone_bid(move: Move) -> str | None:
    return 'There is no "alone" in the bidding of this game.' if "alone" in move.words else None


@cache
def _makes(turned_down: str, no_trump: bool, lone_bids: bool) -> tuple[Move, ...]:
    suits = [suit for suit in SUITS if suit != turned_down] + [NO_TRUMPS] * no_trump
    return tuple(Move(f"make {suit}{alone}") for suit in suits for alone in ("", " alone")[: 1 + lone_bids])


ORDERING, MAKING, DEALER_DISCARDING = Ordering(), Making(), DealerDiscarding()
