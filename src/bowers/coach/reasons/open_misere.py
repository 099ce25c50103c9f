"""The defence to a misère, once the bidder's hand is shown."""

from bowers.coach.reasons.facts.cards import FoesVoid, Master, TopTrump, Yours
from bowers.coach.reasons.facts.misere import (
    Catches,
    Ducks,
    FriendVoid,
    Safe,
    Weak,
    ducks_with,
    is_shown,
    weak_card,
)
from bowers.coach.reasons.reason import Reason, Reasons
from bowers.coach.reasons.scene import Scene
from bowers.core.cards import JOKER, Card

_WEAK, _KEEP = "his weak suit", "keeping low cards"


def _threatens(s: Scene, card: Card) -> bool:
    """Whether it is under a card that he may be caught with."""
    weak = weak_card(s, s.count.suit_of[card])
    return weak is not None and s.count.lower(card, weak)


def _frees(s: Scene, card: Card) -> bool:
    """Whether it is over one, which he could throw under it."""
    return weak_card(s, s.count.suit_of[card]) is not None and not _threatens(s, card)


def catching(s: Scene, good: Card, bad: Card) -> Reasons:
    if not Catches(bad).told(s):
        unless = "unless another defender has to beat him"
        yield Reason(
            _WEAK,
            f"{{0}}, so he takes the trick {unless}.",
            f"That misses a chance: {{0}}, and takes that trick {unless}.",
            Catches(good),
        )


def leading(s: Scene, good: Card, bad: Card) -> Reasons:
    if not is_shown(s):
        return
    c = s.count
    suit, other = c.suit_of[good], c.suit_of[bad]
    if good == JOKER:
        yield Reason(
            "taking the lead",
            "{0}, so it draws a round of the suit that you name, and you keep the lead.",
            "{0}, and would draw a round of any suit without giving up the lead.",
            TopTrump(JOKER),
        )
    if _frees(s, bad) and not _frees(s, good) and not c.void(s.foes, suit):
        yield Reason(_WEAK, "{0}, so do not lead that.", "That lets him off: {0}.", Ducks(bad))
    if suit == other:
        yield from _in_one_suit(s, good, bad)
        return
    if _threatens(s, good) and not weak_card(s, other):
        yield Reason(
            _WEAK,
            "{0}, so attack that suit.",
            "There is nothing to catch in that suit, when {0}.",
            Weak(suit),
        )
    if not c.void(s.foes, suit):
        yield Reason(
            "a discard for the defence",
            "{0}, so he can throw a high card that is in the way, while the bidder must follow.",
            "{0}, and {good} would let him throw a high card that is in the way.",
            FriendVoid(suit),
        )
    if _threatens(s, good) and not _threatens(s, bad):
        yield Reason(_WEAK, "{0}, so attack that suit.", "That does not attack him, when {0}.", Weak(suit))
    if _threatens(s, bad) and not weak_card(s, suit) and not c.void(s.foes, suit):
        yield Reason(
            _KEEP,
            "{0}, but keep {bad} for that until the defence has shed its high cards.",
            "That may be too soon: {0}, but the defence does better to shed its high cards first.",
            Weak(other),
        )


def _in_one_suit(s: Scene, good: Card, bad: Card) -> Reasons:
    if s.count.lower(bad, good) and ducks_with(s, good) == ducks_with(s, bad):
        yield Reason(
            _KEEP,
            "{0} and under {bad} alike, so spend the higher and keep the lower.",
            "{0} and under {bad} alike, so the lower is better kept.",
            Ducks(good),
        )


def naming(s: Scene, good: str, bad: str) -> Reasons:
    """The suit to name, when a defender leads the joker."""
    if not weak_card(s, good):
        frees = "{0}, and naming that suit lets him play his highest under the joker."
        yield Reason(_WEAK, frees, frees, Weak(bad))


def throwing(s: Scene, good: Card, bad: Card) -> Reasons:
    """To a trick that cannot catch him."""
    c = s.count
    suit, other = c.suit_of[good], c.suit_of[bad]
    if c.lower(bad, good) and _frees(s, bad):
        yield Reason(
            "a discard for the defence",
            "{0}, and {1} is likelier than {bad} to rescue him, so be rid of it.",
            "{0}, and that keeps {1}, which is the likelier to rescue him.",
            Weak(suit),
            Yours((good,)),
        )
    if not is_shown(s) or s.table.led in (suit, other):
        return
    if _threatens(s, bad) and not _threatens(s, good):
        yield Reason(
            _KEEP,
            "{0}, so keep {1} to play under it.",
            "{0}, and {1} is needed to play under it.",
            Weak(other),
            Yours((bad,)),
        )
    if _frees(s, good) and not _frees(s, bad):
        yield Reason(
            "a discard for the defence",
            "{0}, so be rid of {1}, which could rescue him.",
            "{0}, and that keeps {1}, which could rescue him.",
            Weak(suit),
            Yours((good,)),
        )
    if suit != other and not c.master(good):
        yield Reason(
            "keeping a winner",
            "{0}, so keep it to get the lead.",
            "{0}, and is better kept to get the lead.",
            Master(bad),
        )
    if weak_card(s, other) and suit != other:
        for harmless in (Safe(suit), FoesVoid(suit)):
            yield Reason(_KEEP, "{0}, so you can spare this.", "{0}, so {good} is easier to spare.", harmless)
