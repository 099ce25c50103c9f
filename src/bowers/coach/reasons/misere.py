"""Playing and discarding at misère, where the bidder must lose every trick."""

from collections.abc import Sequence

from bowers.coach.reasons.counting import Counting
from bowers.coach.reasons.reason import Reason
from bowers.coach.reasons.words import capital
from bowers.core.cards import JOKER, Card


def reason(c: Counting, good: Card, bad: Card) -> Reason | None:
    if c.seat == c.table.maker:
        return _ducking(c, good, bad) if c.table.trick else _leading_low(c, good, bad, "you")
    return _defending(c, good, bad) if c.table.trick else _attacking(c, good, bad)


def _under(c: Counting, card: Card) -> int:
    """How many lower cards of its suit the other side may hold."""
    return sum(c.lower(other, card) for other in c.outstanding(c.suit_of[card], c.foes))


def shedding(c: Counting, going: Sequence[Card], bad: Card) -> Reason | None:
    """The bidder's discard, or a card thrown when he cannot follow."""
    if JOKER in going:
        return Reason(
            "shedding a danger",
            "Be rid of the joker, which wins any trick that it is played to.",
            "That leaves you the joker, which wins any trick that it is played to.",
        )
    worst = max(going, key=lambda card: _under(c, card))
    if not _under(c, bad) and _under(c, worst):
        fault = f"Nobody can play a lower {c.noun(bad)} than {c.your(bad)}, so it is a card to keep."
    elif _under(c, worst) > _under(c, bad) or len(c.suit_with(worst)) < len(c.suit_with(bad)):
        fault = f"That leaves you {c.the(worst)}, which is likelier to be forced to win."
    else:
        return None
    cards = c.the(worst) if len(going) == 1 else f"these, and above all {c.the(worst)}"
    return Reason("shedding a danger", f"Be rid of {cards}, which you could be forced to win with.", fault)


def _ducking(c: Counting, good: Card, bad: Card) -> Reason | None:
    best = c.table.winning[1]
    if c.ranking.beats(good, best):
        return _leading_low(c, good, bad, "you")
    if c.ranking.beats(bad, best):
        return Reason(
            "ducking",
            f"This stays under {c.the(best)}, so you cannot take the trick.",
            f"That beats {c.the(best)}, and one trick loses the misère.",
            aside=True,
        )
    if c.suit_of[good] == c.table.led and c.lower(bad, good):
        return Reason(
            "ducking",
            f"Play the highest card that stays under {c.the(best)}, and keep {c.the(bad)} for a lower lead."
            if not any(
                c.lower(good, card) and c.lower(card, best) and not c.touching(good, card) for card in c.hand
            )
            else f"This stays under {c.the(best)}, and keeps {c.the(bad)} for a lower lead.",
            f"That spends {c.the(bad)}, when {c.the(good)} also stays under {c.the(best)}.",
        )
    return None if c.suit_of[good] == c.table.led else shedding(c, [good], bad)


def _leading_low(c: Counting, good: Card, bad: Card, loser: str) -> Reason | None:
    if JOKER not in (good, bad) and _under(c, good) < _under(c, bad):
        escape = "the others" if loser == "you" else "the bidder"
        return Reason(
            "leading low at misère",
            f"The lower the card, the harder it is for {escape} to get under it.",
            f"That is easier for {escape} to get under than {c.the(good)}.",
        )
    if loser == "you" and c.above(good) and JOKER not in (good, bad) and _under(c, good) > _under(c, bad):
        return Reason(
            "shedding a danger",
            f"Be rid of {c.the(good)} now, while somebody is likely to have to beat it.",
            f"That leaves you {c.the(good)} for later, when the cards above it may be gone.",
        )
    return None


def _defending(c: Counting, good: Card, bad: Card) -> Reason | None:
    seat, best = c.table.winning
    beats = c.ranking.beats
    if seat == c.table.maker and beats(bad, best) and not beats(good, best):
        return Reason(
            "leaving him the trick",
            f"The bidder is winning with {c.the(best)}, so stay under it.",
            f"The bidder is winning with {c.the(best)}, and that rescues him.",
        )
    if c.table.maker in c.to_play:
        if c.lower(good, bad) and beats(bad, best):
            return Reason(
                "leading low at misère",
                "The bidder has still to play, so keep the trick low for him.",
                f"The bidder has still to play, and {c.the(bad)} gives him more room to get under.",
            )
    elif c.lower(bad, good) and (seat != c.table.maker or beats(bad, best)):
        return Reason(
            "keeping low cards",
            f"The bidder escapes this trick anyway, so spend a high card and keep {c.the(bad)} to trap him.",
            f"The bidder escapes this trick anyway, and {c.the(bad)} could trap him later.",
        )
    if not beats(good, best) and not beats(bad, best) and _under(c, bad) < _under(c, good):
        return Reason(
            "keeping low cards",
            f"Keep {c.the(bad)}: low cards are what trap the bidder.",
            f"That gives up {c.the(bad)}, and low cards are what trap the bidder.",
            aside=True,
        )
    return None


def _attacking(c: Counting, good: Card, bad: Card) -> Reason | None:
    suit = c.suit_of[bad]
    if bad != JOKER and c.void(c.foes, suit) and not c.void(c.foes, c.suit_of[good]):
        none = f"{c.scene.foes_are} out of {c.suit_name(suit)}"
        return Reason(
            "no free discard",
            f"{capital(none)}, so lead a suit that he may have to follow.",
            f"{capital(none)}, so that lets him throw his worst card.",
        )
    if good != JOKER and not c.same_suit(good, bad) and _under(c, good) > _under(c, bad):
        return Reason(
            "keeping low cards",
            f"Lead {c.suit_name(c.suit_of[good])} first, and keep {c.the(bad)} until he has fewer ways out.",
            f"That spends {c.the(bad)} while the bidder may still have a way out.",
            aside=True,
        )
    return _leading_low(c, good, bad, "him")
