"""The public half of a deal, and the phases it passes through. Each game's rules subclass these."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from bowers.core.cards import Hand
from bowers.core.chain import Chain
from bowers.core.contract import MISDEALT, PLAYED, Contract, Outcome
from bowers.core.events import FACE_DOWN, STOCK, Event
from bowers.core.holdings import Holdings
from bowers.core.moves import PASS, Move
from bowers.core.options import Options
from bowers.core.shuffle import Cut, Seed
from bowers.core.words import listing

T = TypeVar("T", bound="Table")
_new = object.__new__


def named(seats: Iterable[int]) -> str:
    """Seats as a sentence has them: "{0} and {2}"."""
    return _named(tuple(seats))


@lru_cache(maxsize=256)
def _named(seats: tuple[int, ...]) -> str:
    return listing(f"{{{seat}}}" for seat in seats)


class Award(NamedTuple):
    """Points for each of some seats. `why` completes "North scored 2 ..."."""

    seats: tuple[int, ...]
    points: int
    why: str

    def to_json(self) -> dict[str, Any]:
        verb = "scored" if self.points >= 0 else "lost"
        says = f"{named(self.seats)} {verb} {abs(self.points) or 'nothing'} {self.why}."
        return {"seats": list(self.seats), "points": self.points, "says": says}

    @staticmethod
    def from_json(told: Mapping[str, Any]) -> Award:
        why = re.split(r" (?:scored|lost) (?:\d+|nothing) ", told["says"])[-1].removesuffix(".")
        return Award(tuple(told["seats"]), told["points"], why)


class Result(NamedTuple):
    """A finished deal's line on the score sheet. In `summary`, {2} stands for seat 2's name."""

    deal: int
    dealer: int
    summary: str
    awards: tuple[Award, ...]
    scores: tuple[int, ...]

    def to_json(self) -> dict[str, Any]:
        awards = [award.to_json() for award in self.awards]
        return {**self._asdict(), "awards": awards, "scores": list(self.scores)}


def margins(gains: Sequence[float], teams: Sequence[Sequence[int]]) -> list[float]:
    """Each seat's points less the average of the other sides', which sum to nothing."""
    total = sum(gains[team[0]] for team in teams)
    return [gain - (total - gain) / (len(teams) - 1) for gain in gains]


class Promise(NamedTuple):
    """What a move proves: when the log had this `length`, the seat held every card of one of `ways`."""

    length: int
    seat: int
    ways: tuple[Hand, ...]

    def kept_by(self, hand: Hand) -> bool:
        return any(map(set(hand).issuperset, self.ways))


class Seen(Protocol):
    """What the rules read of a View: the cards that one seat has seen."""

    seat: int | None
    dealt: Hand
    held: Hand
    public_log: Chain[Event]

    @property
    def table(self) -> Table: ...

    @property
    def log(self) -> tuple[Event, ...]: ...


class Kind(StrEnum):
    """What a phase asks for. Controls, bots and the coach go by this, and never by a phase's name."""

    PLAY = "play"
    """A card to the trick."""
    TRUMPS = "trumps"
    """Make trumps outright, or pass."""
    BID = "bid"
    """One of `table.bids`, or pass."""
    DISCARD = "discard"
    """Lay away `table.to_pick` cards, one a move."""
    GIVE = "give"
    """Pass a card to the maker."""
    SWAP = "swap"
    """Change the cards that one move names for the stock, or pass."""
    PROPOSAL = "proposal"
    """Say whether there is to be an exchange."""
    EXCHANGE = "exchange"
    """Discard any number of cards, one a move, and then `draw`."""
    PARTNER = "partner"
    """Name `table.to_pick` seats, one a move."""
    CALL = "call"
    """Name the card whose holder is to be one's partner, or play alone."""
    DECLARE = "declare"
    """Say one of a few things, which may name a suit."""
    TILES = "tiles"
    """Place, take or draw a tile."""


class Phase(Generic[T]):
    """One decision of a deal. It holds no state: that is all on the table."""

    name: ClassVar[str]
    kind: ClassVar[Kind] = Kind.DECLARE
    doing: ClassVar[str] = "is to play"
    """What the others are told of the player in turn."""
    labels: ClassVar[Mapping[str, str]] = {}
    """Words for buttons, in order, by move or verb. Any other move's button just spells it."""
    passing: ClassVar[str] = PASS
    """The move that leaves the decision to the next player."""
    formality: ClassVar[bool] = False
    """Whether players who can only pass are asked too, just to hide that they cannot do more."""
    blind: ClassVar[bool] = False
    """Whether the decision is made before anyone looks at his cards."""
    guide: ClassVar[str]
    """A few lines for someone meeting the phase for the first time, true at any table."""
    implied: ClassVar[str] = ""
    """The verb that a person may leave out."""
    aliases: ClassVar[Mapping[str, str]] = {}
    """Other things people say in this phase, and what they mean."""

    def guide_for(self, table: T, hand: Hand) -> str:
        """The guide for the player in turn, under this table's rules and contract.

        The page shows each different text once, so it names no card or suit of the deal.
        """
        return self.guide

    @property
    def verb(self) -> str:
        """What comes before the cards, or the suit, in this phase's moves."""
        return self.implied

    def labels_for(self, table: T) -> Mapping[str, str]:
        return self.labels

    def observed(self, options: Any) -> bool:
        """Whether a learner's observation has a place for this phase.

        Observations are frozen, so a phase added to an old game has one only when its option is on.
        """
        return True

    def prompt(self, table: T) -> str:
        """What the player in turn is asked. Everyone may read it."""
        raise NotImplementedError

    def legal(self, table: T, hand: Hand) -> tuple[Move, ...]:
        raise NotImplementedError

    def play(self, table: T, cards: Holdings, move: Move) -> None:
        """Make a legal move, and either `ask` someone for the next or `finish` the deal."""
        raise NotImplementedError

    def refusal(self, table: T, hand: Hand, move: Move) -> str | None:
        """Why the move is not legal, where there is more to say than what the phase asks for."""
        return None

    def rephrase(self, table: T, phrase: str) -> str:
        return self.aliases.get(phrase, phrase)

    def to_json(self, table: T) -> dict[str, Any]:
        return {
            "kind": self.kind.value,
            "doing": self.doing,
            "verb": self.verb,
            "labels": dict(self.labels_for(table)),
            "formality": self.formality,
        }

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(type(self))


class Table:
    """Everything about a deal that everyone knows; nothing secret is ever stored here.

    Rules change a table by assignment, but only a fresh copy of it, and every field holds an
    immutable value, so a shallow copy is a whole one.
    """

    hand_size: int
    """A game whose hands vary with its options sets this in `__init__`, from its own `cards_each`."""
    verbs: ClassVar[tuple[str, ...]]
    """The first words of this game's moves."""
    sayings: ClassVar[Mapping[str, str]] = {}
    """How to tell each act, in the past tense, which suits "You" as well as a name."""
    may_see_discards: ClassVar[bool] = True
    """Whether a player may look back at what he has laid away."""
    has_tricks: ClassVar[bool] = False
    turns_up: ClassVar[bool] = False
    """Whether a card is turned up after the deal."""
    usual_points = 1.6
    """About how far one deal moves the score. Bots and the coach measure a mistake against it."""

    options: Options
    phase: Phase[Any]
    turn: int
    summary = ""
    outcome: Outcome | None = None
    """Set when the deal is finished."""
    awards: tuple[Award, ...] = ()
    winners: tuple[int, ...] = ()
    """Set when this deal ends the game."""
    misdeals = 0
    """How many of the deals before this one were misdeals."""
    hands_seen = True
    """False while the hands lie face down, unseen even by their owners."""
    promise: Promise | None = None

    def __init__(self, options: Options, number: int, dealer: int, scores: tuple[int, ...]) -> None:
        # Copies of the dictionary that Python would make are three times as slow to read and write.
        self.__dict__ = {}
        self.options = options
        self.finished = False
        self.players = options.players
        self.number = number
        self.dealer = dealer
        self.scores_before = self.scores = scores

    def copy(self) -> Self:
        twin = _new(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin

    # What each game must say.

    @classmethod
    def pack(cls, options: Any) -> Hand:
        raise NotImplementedError

    @classmethod
    def cut(cls, options: Any, seed: Seed) -> tuple[int, Cut]:
        """The first dealer, and the cards cut to find him."""
        raise NotImplementedError

    @classmethod
    def read_cards(cls, text: str) -> Hand:
        """A hand or stock as written in a record."""
        raise NotImplementedError

    def open(self, cards: Holdings) -> None:
        """Begin the deal: do what comes before the first move, and `ask` for that."""
        raise NotImplementedError

    def game_winners(self) -> tuple[int, ...]:
        """Who has won the game, now that this deal is finished; nobody, if it goes on."""
        raise NotImplementedError

    def sample_holdings(self, view: Seen, rng: Random) -> Holdings:
        """Holdings that agree with everything the view has seen."""
        raise NotImplementedError

    def to_json(self) -> dict[str, Any]:
        raise NotImplementedError

    def all_moves(self) -> tuple[Move, ...]:
        """Every move that the game can have, in the order that numbers a learner's actions. It is frozen."""
        raise NotImplementedError

    # What a game may say.

    @classmethod
    def cards_each(cls, options: Any) -> int:
        """The `hand_size` at a table with these options."""
        return cls.hand_size

    @property
    def contract(self) -> Contract | None:
        return None

    @property
    def feats(self) -> set[str]:
        """What was scored for in this deal, leaving out what nearly every deal has."""
        return {award.why for award in self.awards}

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """Seats that score together for the whole game."""
        return tuple((seat,) for seat in range(self.players))

    def sides(self, view: Seen) -> tuple[str | None, ...]:
        """For each seat "maker" or "defender", or None where the view cannot tell."""
        return (None,) * self.players

    def ending(self) -> str:
        """Why the game ended with this deal, and who won. By default the summary tells the winner's feat."""
        return f"{self.summary.removesuffix('.')}, and won the game."

    def explanations(self) -> list[str]:
        """Sentences to end a finished deal's summary, for whatever in it would surprise a player.

        None may begin with a seat, since only the summary's first word is given a capital.
        """
        return []

    def already_decided(self) -> bool:
        """Whether the scores before this deal would have ended the game."""
        return any(self.scores_before)

    def sizes(self, log: Chain[Event]) -> tuple[int, ...]:
        """How many cards are in each hand, and then in the stock, by the public log."""
        stock = len(self.pack(self.options)) - self.hand_size * self.players
        count = [*[self.hand_size] * self.players, 0, 0, stock]
        for event in reversed(log):
            count[event.source] -= len(event.cards)
            count[event.target] += len(event.cards)
        return (*count[:FACE_DOWN], count[STOCK])

    def arrange(self, hand: Hand) -> Hand:
        """A hand in the order a player would hold it."""
        return hand

    def spell(self, verb: str, words: list[str], hand: Hand) -> list[Move]:
        """The moves, legal or not, that typed words could mean. None, if they make no sense."""
        return [Move(" ".join([verb, *words]))] if verb else []

    def in_front_of(self, seat: int) -> str:
        """What lies face up before a seat, in brief."""
        return ""

    def tell(self, event: Event) -> str:
        """An event as a sentence, in which {2} stands for seat 2's name. Empty if not worth saying.

        It may depend on the options, and on nothing else of the table.
        """
        saying = self.sayings.get(event.act, f"said {event.move}" if event.move else "")
        return saying and f"{{{event.seat}}} {saying.format(**self.particulars(event))}."

    def particulars(self, event: Event) -> dict[str, object]:
        """What the blanks in `sayings` stand for."""
        return {}

    # What the rules do.

    @property
    def eldest(self) -> int:
        return (self.dealer + 1) % self.players

    @property
    def counted(self) -> int:
        """This deal's number, leaving out misdeals."""
        return self.number - self.misdeals

    @property
    def misdealt(self) -> bool:
        return self.outcome == MISDEALT

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.players

    def round_from(self, seat: int) -> tuple[int, ...]:
        return (*range(seat, self.players), *range(seat))

    def ask(self, seat: int, phase: Phase[Any]) -> None:
        self.turn, self.phase = seat, phase

    def award(self, seats: Iterable[int], points: int, why: str) -> None:
        seats = tuple(seats)
        self.awards += (Award(seats, points, why),)
        self.scores = tuple([score + points * (seat in seats) for seat, score in enumerate(self.scores)])

    def finish(self, summary: str, outcome: Outcome = PLAYED) -> None:
        self.finished, self.outcome = True, outcome
        self.winners = () if self.misdealt else self.game_winners()
        self.summary = " ".join([summary, *self.explanations()])

    @property
    def result(self) -> Result:
        return Result(self.number, self.dealer, self.summary, self.awards, self.scores)
