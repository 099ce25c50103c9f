"""Another program's account of a euchre deal, and what its tricks show."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bowers.core.cards import Card
from bowers.core.errors import IllegalMove
from bowers.core.holdings import Holdings, Layout
from bowers.core.moves import PASS, Move
from bowers.games.euchre import Euchre

SEATS = range(4)


@dataclass(frozen=True)
class Unknown:
    """A card played that the file does not know, or knows only by its rank or suit."""

    written: str
    may_be: frozenset[Card]


@dataclass
class Account:
    """What a file says of one deal of four-hand euchre."""

    dealer: int
    turn_up: Card
    calls: list[str]
    hands: list[list[Card]] = field(default_factory=lambda: [[], [], [], []])
    """The cards known to have been dealt to each seat."""
    undealt: list[Card] = field(default_factory=list)
    lone_defender: int | None = None
    discard: Card | None = None
    went_under: int | None = None
    taken_from_under: list[Card] = field(default_factory=list)
    laid_under: list[Card] = field(default_factory=list)
    made_room: Card | None = None
    partners_best: Card | None = None
    tricks: Sequence[Sequence[Card | Unknown | None]] = ()
    by_seat: bool = False
    """Whether each trick lists its cards by seat, and not in the order played."""
    broken_off: bool = False
    """Whether the tricks stop at a card that is not known, and not at a claim."""
    room_first: bool = False
    """Whether the lone maker's discard is told before his partner's gift."""
    leader: int | None = None
    """Who is said to lead first."""
    joker_suit: str = "S"
    """What the joker proposes, or the dealer names for it, if it is turned up."""
    misdeal_by: Sequence[int] = ()
    """If the deal was thrown in, those who may have called the misdeal. The first is taken to have."""

    @property
    def maker(self) -> int | None:
        return (self.dealer + len(self.calls)) % 4 if self.calls and self.calls[-1] != PASS else None

    @property
    def alone(self) -> bool:
        return self.maker is not None and self.calls[-1].endswith("alone")

    @property
    def worthless(self) -> list[int]:
        """The seats, from the eldest, known to have been dealt no face card and at most one ace."""
        seats = [(self.dealer + 1 + n) % 4 for n in SEATS]
        ranks = {seat: [card[0] for card in self.hands[seat]] for seat in seats}
        return [
            seat
            for seat, held in ranks.items()
            if len(held) == 5 and set(held).isdisjoint("KQJ") and held.count("A") <= 1
        ]

    @property
    def plays(self) -> list[Card | Unknown]:
        return [card for trick in self.tricks for card in trick if card]

    @property
    def named(self) -> list[Card]:
        """Every card that it mentions."""
        single = [self.turn_up, self.discard, self.made_room, self.partners_best]
        held = [card for hand in self.hands for card in hand]
        cards = [*single, *self.undealt, *self.taken_from_under, *self.laid_under, *held, *self.plays]
        return [card for card in cards if isinstance(card, str)]


def suit_after(card: Card, plays: Sequence[Card | None]) -> str:
    following = [other for other in plays[plays.index(card) + 1 :] if other]
    return following[0][1] if following else "S"


class PlayedTricks(Holdings):
    """Holdings that hold nothing, and note what each card played shows, as the rules call it."""

    def __init__(self) -> None:
        super().__init__(Layout((), ()))
        self.cards: list[Card] = []
        self.by: dict[Card, int] = {}
        self.lacks: list[set[Card]] = [set() for _ in SEATS]

    def play(self, seat: int, move: Move, lacks: frozenset[Card]) -> None:
        if move.card in self.by:
            raise IllegalMove(f"{move.card} is played twice.")
        if move.card in self.lacks[seat]:
            raise IllegalMove(f"Seat {seat} plays {move.card} after failing to follow its suit.")
        self.cards.append(move.card)
        self.by[move.card] = seat
        self.lacks[seat] |= lacks

    def follow(self, table: Euchre, account: Account) -> None:
        """Play the account's tricks on the table, as far as the first unknown card."""
        for number, trick in enumerate(account.tricks):
            cards = [card for card in trick if card]
            if cards and (table.finished or table.trump is None):
                when = "after the end" if table.finished else "before trumps are made"
                raise IllegalMove(f"Trick {number + 1} is played {when}.")
            size = 4 - len(table.out)
            if len(cards) > size or (cards and (table.trick or len(table.tricks) < number)):
                wrong = number if len(cards) > size else number - 1
                raise IllegalMove(f"Trick {wrong + 1} should have {size} cards.")
            for next_in_order in cards:
                card = trick[table.turn] if account.by_seat else next_in_order
                if card is None:
                    raise IllegalMove(f"Seat {table.turn}'s card to trick {number + 1} is missing.")
                if isinstance(card, Unknown):
                    return
                move = card
                if table.ranking.suit_of[card] == "NT" and not table.trick:
                    move += f" {suit_after(card, [other for other in cards if isinstance(other, str)])}"
                table.play_card(self, Move(move))
                table.gather_trick(self)
