"""Which cards to part with, to a trick that they will not win or in a discard."""

from bowers.coach.reasons.counting import Counting
from bowers.coach.reasons.facts.cards import (
    Empties,
    FoesVoid,
    Guards,
    KeepsTrump,
    Length,
    Likelier,
    Master,
    Outranked,
    SuitOf,
    Yours,
)
from bowers.coach.reasons.reason import Reason, Reasons
from bowers.coach.reasons.scene import Scene
from bowers.core.cards import NO_TRUMPS, Card, Hand

_LONG = 4
_HOPELESS = 4
"""A suit whose best card has more than so many above it is not worth keeping for that card."""


def less(cards: Hand, others: Hand) -> Hand:
    """The cards that are not among the others, copy for copy."""
    left = list(cards)
    for card in others:
        if card in left:
            left.remove(card)
    return tuple(left)


def best_first(c: Counting, cards: Hand) -> list[Card]:
    return sorted(cards, key=lambda card: (c.suit_of[card] != c.trump, len(c.better(card)), -c.height[card]))


def parting(s: Scene, going: Hand, instead: Hand) -> Reasons:
    """`instead` is the worse choice, or only its first card."""
    c = s.count
    spared, spent = best_first(c, less(instead, going)), best_first(c, less(going, instead))
    if not spared or not spent:
        return
    voids = list(_voiding(s, going, instead))
    yield from (Reason(each.theme, each.praise, "", *each.facts) for each in voids)
    for bad in spared:
        yield from _winner(s, spent[0], bad)
    for bad in spared:
        if lower := [card for card in spent if c.lower(card, bad)]:
            yield Reason(
                "what to keep",
                "{0} is the lower of the suit, so keep {1}.",
                "That gives up {1}, when {0} is lower in the same suit and would do.",
                Yours((lower[0],)),
                Yours((bad,)),
            )
        elif not any(c.same_suit(bad, card) for card in going):
            yield Reason(
                "keeping a guard",
                "{0}, so keep it.",
                "{0}, which may fall to a higher card without it.",
                Guards(bad, instead),
            )
    yield from voids
    yield from _likelier(s, spent[-1], spared[0], going)


def _voiding(s: Scene, going: Hand, instead: Hand) -> Reasons:
    c, void = s.count, Empties(going)
    suits = void.suits(s)
    if len(instead) == len(going):
        is_missed = len(Empties(instead).suits(s)) < len(suits)
    else:
        is_missed = sum(len(c.held(suit)) for suit in suits) == len(going)
    if is_missed and len(c.hand) - len(going) > 1:
        yield Reason(
            "making a void",
            "This {0}, so you can trump them.",
            "It is better to part with {1}, which {0}, so that you can trump them.",
            void,
            Yours(tuple(card for card in going if c.suit_of[card] in suits)),
            KeepsTrump(going),
        )


def _winner(s: Scene, good: Card, bad: Card) -> Reasons:
    c, kept = s.count, Yours((bad,))
    if c.suit_of[bad] == NO_TRUMPS:
        yield Reason(
            "keeping a winner",
            "Keep {0}, which is a sure trick.",
            "That throws away {0}, which is a sure trick.",
            kept,
        )
    if c.is_trump(bad) and not c.is_trump(good):
        yield Reason(
            "keeping trumps",
            "Keep {0}: a trump is likelier to take a trick than {1}.",
            "That gives up a trump, which is likelier to take a trick than {1}.",
            kept,
            Yours((good,)),
        )
    is_theirs = bool(s.table.trick) and s.table.winning[0] in s.foes and s.side != "maker"
    if is_theirs and not c.void(c.foes, c.suit_of[bad]) and not c.is_trump(good):
        yield Reason(
            "what to keep",
            "{0} and cannot lead one, so keep {1} for a suit that may be led.",
            "That keeps {2}, but {0} and cannot lead one.",
            FoesVoid(c.suit_of[good]),
            kept,
            Yours((good,)),
        )
    if not c.master(good):
        yield Reason("keeping a winner", "{0}, so keep it.", "That throws away a winner: {0}.", Master(bad))


def _likelier(s: Scene, good: Card, bad: Card, going: Hand) -> Reasons:
    c = s.count
    if c.same_suit(good, bad) or c.is_trump(good):
        return
    best, suit = c.suit_with(good)[0], c.suit_of[bad]
    if len(c.suit_with(good)) < len(c.held(suit)) and c.better(bad):
        yield Reason(
            "long suit",
            "{0}, and the length can win tricks once {others:have} run out.",
            "That shortens a long suit: {0}, which can win once {others:have} run out.",
            Length(suit, _LONG),
        )
    if len(c.better(c.held(suit)[0])) > _HOPELESS:
        return
    if best not in going and c.suit_with(bad)[0] == bad:
        yield Reason(
            "what to keep",
            "{0}, so spare a card from under it, and keep {1} for a chance in a second suit.",
            "That gives up your best card in {2}, when {0} and you could spare one from under it.",
            Master(best),
            Yours((bad,)),
            SuitOf(bad),
        )
    if c.better(good)[1:]:
        yield Reason(
            "what to keep",
            "{0}, so it may yet take a trick: keep it.",
            "{0}, so it is likelier to take a trick than {1}.",
            Outranked(bad, 1, 1),
            Yours((good,)),
        )
    yield Reason(
        "what to keep",
        "{0}, so that is the one to keep.",
        "{0}, so it is the one to keep.",
        Likelier(bad, good),
    )
    is_stopped = len(c.held(suit)) > max(1, len(c.better(c.held(suit)[0])))
    if len(c.suit_with(good)) == 1 and is_stopped:
        yield Reason(
            "what to keep",
            "{0}, and it will fall as soon as the suit is led, so keep your longer {1}.",
            "That shortens your {1}, when {0} and it will fall as soon as the suit is led.",
            Length(c.suit_of[good]),
            SuitOf(bad),
            Outranked(good),
        )
    if c.suit_with(bad)[0] == bad and best not in going:
        yield Reason(
            "what to keep",
            "This still leaves you {0} in the suit, while {1} is your best card in {2}.",
            "That gives up your best card in {2}, when you could spare one from under {0}.",
            Yours((best,)),
            Yours((bad,)),
            SuitOf(bad),
        )
