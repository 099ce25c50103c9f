"""Why one choice is better than another, given that it is: the first rule of thumb whose facts are proved."""

from collections.abc import Sequence
from itertools import chain

from bowers.coach.reasons import (
    bidding,
    calling,
    following,
    leading,
    misere,
    open_misere,
    preparing,
    tendency,
)
from bowers.coach.reasons.expectations import THEME, expectations
from bowers.coach.reasons.offers import offer_of
from bowers.coach.reasons.reason import Reason, Reasons, Said, first_proved
from bowers.coach.reasons.scene import Scene
from bowers.coach.reasons.words import card_name
from bowers.core.cards import SUIT_NAMES, Hand
from bowers.core.moves import PASS, Move
from bowers.core.table import Kind

Choice = Sequence[Move]
"""A move, or the several moves of a discard, a gift or a choice of partners."""


_ACTS = {
    "stand": "standing",
    "propose": "proposing",
    "accept": "accepting",
    "refuse": "refusing",
    "draw": "drawing now",
    "alone": "playing alone",
    "defend alone": "defending alone",
    "misdeal": "a misdeal",
}


def praise(s: Scene, good: Choice, bad: Choice) -> Said:
    return _compared(s, good, bad, praise=True)


def fault(s: Scene, good: Choice, bad: Choice) -> Said:
    """`bad` may be only the first move of a choice."""
    return _compared(s, good, bad, praise=False)


def _compared(s: Scene, good: Choice, bad: Choice, praise: bool) -> Said:
    worse = next((move for move in bad if move not in good), bad[0])
    better = next((move for move in good if move not in bad), good[0])
    candidates = chain(_customs(s, better, worse), _rules(s, good, bad), tendency.reasons(good[0], bad[0]))
    said = first_proved(s, candidates, {"good": name(s, better), "bad": name(s, worse)}, praise)
    assert said
    return said


def name(s: Scene, move: Move) -> str:
    """As in "with seven hearts", or "with your ace of clubs"."""
    kind = s.view.kind
    if move == PASS:
        return "a pass"
    if kind in (Kind.BID, Kind.TRUMPS):
        offer = offer_of(s, move)
        return offer.name if offer.table.bid else f"a {'lone ' * offer.table.alone}call of {offer.name}"
    if move.verb in ("discard", "give"):
        return f"a {'gift' if move.verb == 'give' else 'discard'} of {s.count.your(move.card)}"
    if kind is Kind.PLAY:
        return s.count.your(move.card) + "".join(f" for {SUIT_NAMES[suit]}" for suit in move.words[1:])
    if move.verb == "call":
        return f"a call on {SUIT_NAMES.get(move.card) or f'the {card_name(move.card)}'}"
    return _ACTS.get(move, "another choice")


def _customs(s: Scene, good: Move, bad: Move) -> Reasons:
    for usual in expectations(s):
        if good in usual.moves and bad in usual.against:
            frame = f"{usual.custom}: {usual.because}."
            yield Reason(THEME, frame, frame, *usual.facts)


def _cards(choice: Choice) -> Hand:
    return tuple(move.card for move in choice if move.words)


def _rules(s: Scene, good: Choice, bad: Choice) -> Reasons:
    mine, other = good[0], bad[0]
    match s.view.kind:
        case Kind.PLAY if mine.card != other.card:
            rules = misere if s.table.misere else following if s.table.trick else leading
            found: Reasons = rules.reasons(s, mine.card, other.card)
            return found
        case Kind.PLAY:
            naming = open_misere.naming if s.table.misere else leading.naming
            return naming(s, mine.words[1], other.words[1])
        case Kind.TRUMPS | Kind.BID:
            return bidding.reasons(s, mine, other)
        case Kind.DISCARD:
            return preparing.discarding(s, _cards(good), _cards(bad))
        case Kind.EXCHANGE:
            return preparing.exchanging(
                s, _cards(good), _cards(bad), is_whole=len(bad) > 1 or not other.words
            )
        case Kind.GIVE:
            return preparing.giving(s, _cards(good), _cards(bad))
        case Kind.PROPOSAL:
            return preparing.proposing(s, mine, other)
        case Kind.SWAP:
            return preparing.swapping(mine, other)
        case Kind.PARTNER:
            return calling.choosing(s, *(tuple(map(int, _cards(choice))) for choice in (good, bad)))
        case Kind.CALL | Kind.DECLARE if s.table.partners_by == "call":
            return calling.reasons(s, mine, other)
        case Kind.DECLARE:
            return preparing.declaring(s, mine, other)
    return iter(())
