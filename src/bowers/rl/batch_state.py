"""What the vector's kernels keep for each table, and what is the same for all of them.

Seats are counted from the eldest, as in `kernel`, until they are written out.
"""

from typing import Annotated

from bowers.kernel.rules import DENOMINATIONS
from bowers.kernel.seats import MOST_SEATS
from bowers.kernel.state import Deal, Pack
from bowers.kernel.steps import STEPS
from bowers.kernel.struct import Float32, Int8, Int16, Int32, Struct

VARIANTS = max(DENOMINATIONS, MOST_SEATS)
SPELLINGS = STEPS * VARIANTS
"""A step's moves are spelt by the denomination if they are cards, and by the eldest if they are seats."""
MOST_ACTIONS = 256
NUMBERS = 65
"""Of cards, and then the `index` of no cards at all."""
MOST_SKIPS = 1000
"""Episodes running in which a learner among bots has no move."""


class Parts(Struct):
    """Where each part of an observation starts."""

    seat: Int32
    turn: Int32
    dealer: Int32
    scores: Int32
    deal: Int32
    hand: Int32
    laid_away: Int32
    drawn: Int32
    turn_up: Int32
    shown: Int32
    said: Int32
    passed: Int32
    named: Int32
    discards: Int32
    trump: Int32
    maker: Int32
    makers: Int32
    out: Int32
    won: Int32
    led: Int32
    winning: Int32
    trick: Int32
    played: Int32
    played_to: Int32
    leaders: Int32
    leads: Int32
    taken_back: Int32


class Spelling(Struct):
    actions: Annotated[list[Int16], 64]
    """For each move's number."""
    moves: Annotated[list[int], MOST_ACTIONS]
    """For each action, the set of moves that it may stand for."""


class Opening(Struct):
    """How each episode begins, by the seats' own numbers. NOBODY leaves the dealer, or a card, to chance."""

    dealer: int
    scores: Annotated[list[int], MOST_SEATS]
    pack: Pack


class Scheme(Struct):
    parts: Parts
    size: int
    actions: int
    cards: int
    calls: int
    exchanges: int
    score_unit: int
    blank: Float32
    """Zero. Filling a row with a constant would become a call of memset, which is slower at this size."""
    for_wins: bool
    max_deals: int
    moves_at: int
    marks_at: int
    """Where each list starts in a table's log."""
    pass_column: int
    joker_leads: Annotated[list[Int16], 4]
    phases: Annotated[list[Int16], STEPS]
    """Each step's place in an observation."""
    trump_columns: Annotated[list[Int8], DENOMINATIONS]
    card_columns: Annotated[list[Int8], DENOMINATIONS * NUMBERS]
    hand_places: Annotated[list[Int16], DENOMINATIONS * NUMBERS]
    trick_places: Annotated[list[Int16], DENOMINATIONS * NUMBERS]
    call_columns: Annotated[list[Int16], MOST_ACTIONS]
    """For each action, or NOBODY if it is no call."""
    named_suits: Annotated[list[Int8], MOST_ACTIONS]
    """For each action, one more than the suit that it names for the joker, or 0."""
    opening: Opening
    spellings: Annotated[list[Spelling], SPELLINGS]


class Offer(Struct):
    """A table's legal moves. They lie apart from the rest, so that a pass over them reads little."""

    legal: int
    naming: int
    """The joker, if it is among the legal moves and must name a suit."""
    spelling: int


class Table(Struct):
    """Its log has the pack, and then two lists: the actions and the marks.

    A mark is a place, 16 bits up the number to write there, and 24 bits up the play that made it, counted
    from 1. So an observation is a row of zeros and a few dozen stores, of which the later prevail. Places are
    those of the eldest's observation, and after them each seat has its own for `laid_away` and `drawn`.
    Whatever is not for an observer goes to the place of `deal`, which is written last.
    """

    seed: int
    """Of its next shuffle."""
    dealt: int
    """Deals in this episode, misdeals included."""
    moves: Int16
    marks: Int16
    plays: Int16
    standing: Int16
    """The column of the last call that was not a pass."""
    eldest: Int8
    """That seat's own number."""
    final_seat: Int8
    """Whose final observation the last step wrote, or NOBODY."""
    take_backs: Int8
    makers: Int8
    playing: Int8
    settled: bool
    """As they were last marked."""
    number: Float32
    scores: Annotated[list[Float32], MOST_SEATS]
    """As they are observed."""
    laid: Annotated[list[Int8], MOST_SEATS]
    """How many of each seat's moves have laid cards away."""
    deal: Deal
    paid: Annotated[list[int], MOST_SEATS]
    """The scores as they were last rewarded."""
    given: int
    """The cards that have been passed to a lone maker."""
