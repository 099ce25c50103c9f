"""What the count of the cards proves, once trumps are made."""

from bowers.coach.reasons.offers import described
from bowers.coach.reasons.reason import Fact
from bowers.coach.reasons.scene import Scene
from bowers.coach.reasons.words import card_name, number, several
from bowers.core.cards import NO_TRUMPS, Card, Hand, is_suit, without
from bowers.core.words import listing


def _out(s: Scene, card: Card) -> str:
    """A higher card may be unplayed, and yet be known to lie in nobody's hand."""
    who = "he" if len(s.others) == 1 else "others"
    return "still out" if s.count.is_plain_count(card) else f"that {who} can hold"


class Yours(Fact):
    cards: Hand

    def told(self, s: Scene) -> str:
        names = [
            s.count.your(card) if self.cards.count(card) == 1 else f"{s.count.your(card)} twice"
            for card in dict.fromkeys(self.cards)
        ]
        held = all(s.hand.count(card) >= self.cards.count(card) for card in self.cards)
        return listing(names).replace(" your ", " ") if held else ""


class SuitOf(Fact):
    """The name of the suit that one of the player's cards counts as."""

    card: Card

    def told(self, s: Scene) -> str:
        suit = s.count.suit_of[self.card]
        return s.count.suit_name(suit) if is_suit(suit) else ""


class Length(Fact):
    suit: str
    least: int = 0
    most: int = 99

    def told(self, s: Scene) -> str:
        if not is_suit(self.suit) or not self.least <= (length := len(s.count.held(self.suit))) <= self.most:
            return ""
        suit = s.count.suit_name(self.suit)
        return f"you have only one {suit[:-1]}" if length == 1 else f"you have {number(length)} {suit}"


class Master(Fact):
    """Nobody else can hold a higher card of its suit."""

    card: Card

    def told(self, s: Scene) -> str:
        c, card = s.count, self.card
        if not c.master(card) or c.suit_of[card] == NO_TRUMPS:
            return ""
        if c.twin_is_out(card):
            return f"{c.your(card)} is as good as any {c.noun(card)} {_out(s, card)}"
        if card == c.suit_with(card)[0] and c.is_plain_count(card):
            return f"{c.your(card)} is the best {c.noun(card)} left"
        return f"{c.your(card)} is higher than any {c.noun(card)} {_out(s, card)}"


class TopTrump(Fact):
    card: Card

    def told(self, s: Scene) -> str:
        c, card = s.count, self.card
        supreme = c.suit_of[card] == c.trump and c.master(card) and not c.twin_is_out(card)
        return f"{c.your(card)} will take a trick whenever you play it" if supreme else ""


class Outranked(Fact):
    """How many higher cards of its suit others may hold."""

    card: Card
    least: int = 1
    most: int = 99

    def told(self, s: Scene) -> str:
        c, card = s.count, self.card
        if not self.least <= (count := len(c.better(card))) <= self.most:
            return ""
        if count == 1:
            return f"only one {c.noun(card)} {_out(s, card)} is higher than {c.your(card)}"
        return f"{several(count, c.noun(card))} {_out(s, card)} are higher than {c.your(card)}"


class Likelier(Fact):
    """One card has fewer above it than another."""

    card: Card
    other: Card

    def told(self, s: Scene) -> str:
        c = s.count
        fewer = len(c.better(self.card)) < len(c.better(self.other))
        return (
            f"fewer cards are out above {c.your(self.card)} than above {c.your(self.other)}" if fewer else ""
        )


class Scarcer(Fact):
    """The others have fewer cards of one suit among them than of another, as far as can be told."""

    suit: str
    other: str

    def told(self, s: Scene) -> str:
        c = s.count
        if not is_suit(self.suit) or not is_suit(self.other):
            return ""
        fewer = len(c.outstanding(self.suit, c.others)) < len(c.outstanding(self.other, c.others))
        return f"fewer {c.suit_name(self.suit)} than {c.suit_name(self.other)} are still out" if fewer else ""


class Guards(Fact):
    """The best card of its suit needs this one, to outlast those above it once `gone` are gone."""

    card: Card
    gone: Hand

    def told(self, s: Scene) -> str:
        c = s.count
        best, *lower = c.suit_with(self.card)
        left = without(c.suit_with(best), [card for card in self.gone if c.same_suit(card, best)])
        above = len(c.better(best))
        needed = best in left and self.card != best and len(left) <= above <= min(3, len(lower))
        return f"{c.your(self.card)} guards {c.your(best)}" if needed else ""


class Equals(Fact):
    card: Card
    other: Card

    def told(self, s: Scene) -> str:
        c = s.count
        return f"{c.your(self.card)} and {c.the(self.other)} are equals" * c.touching(self.card, self.other)


class TwinOut(Fact):
    card: Card

    def told(self, s: Scene) -> str:
        c = s.count
        is_out = self.card in c.outstanding(c.suit_of[self.card], c.foes)
        return f"the other {card_name(self.card, c.ranking)} has not been played" if is_out else ""


class MayTrump(Fact):
    """One of the seats has none of a plain suit, and may have a trump."""

    seats: tuple[int, ...]
    suit: str

    def told(self, s: Scene) -> str:
        seat = s.count.ruffer(self.seats, self.suit)
        return "" if seat is None else f"{s.who(seat)} is out of {s.count.suit_name(self.suit)} and may trump"


class FoesVoid(Fact):
    suit: str

    def told(self, s: Scene) -> str:
        is_void = is_suit(self.suit) and s.count.void(s.foes, self.suit)
        return f"{s.foes_are} out of {s.count.suit_name(self.suit)}" if is_void else ""


class TrumpsOut(Fact):
    most: int = 99

    def told(self, s: Scene) -> str:
        count = len(s.count.outstanding(s.count.trump, s.foes))
        if not is_suit(s.count.trump) or not 0 < count <= self.most:
            return ""
        return f"{'only' if count == 1 else 'up to'} {several(count, 'trump')} can be against you"


class Empties(Fact):
    """The suits that the player would have none of, though others may lead them."""

    going: Hand

    def suits(self, s: Scene) -> list[str]:
        c = s.count
        kept = {c.suit_of[card] for card in without(c.hand, self.going)} | {c.trump}
        suits = dict.fromkeys(c.suit_of[card] for card in self.going)
        return [suit for suit in suits if suit not in kept and not c.void(c.others, suit)]

    def told(self, s: Scene) -> str:
        suits = self.suits(s)
        return f"leaves you no {listing(map(s.count.suit_name, suits), 'or')}" if suits else ""


class KeepsTrump(Fact):
    going: Hand

    def told(self, s: Scene) -> str:
        return "you still have a trump" * any(map(s.count.is_trump, without(s.hand, self.going)))


class Leaves(Fact):
    going: Hand

    def told(self, s: Scene) -> str:
        return f"leaves you {described(without(s.hand, self.going), s.count.ranking)}"


class Losers(Fact):
    """None of the cards is a trump, and each has so many above it."""

    cards: Hand

    def told(self, s: Scene) -> str:
        c = s.count
        if not self.cards or any(c.suit_of[card] == c.trump for card in self.cards):
            return ""
        if not (least := min(len(c.better(card)) for card in self.cards)):
            return ""
        higher = f"{several(least, 'higher card')} of its suit still out"
        if len(self.cards) == 1:
            return f"{c.your(self.cards[0])} has {higher}"
        return f"each card that goes has at least {higher}"


class OnlyLosers(Fact):
    """All the plain cards that would be left are masters."""

    going: Hand

    def told(self, s: Scene) -> str:
        c = s.count
        plain = [card for card in without(s.hand, self.going) if not c.is_trump(card)]
        return "leaves you no loser outside trumps" * (is_suit(c.trump) and all(map(c.master, plain)))


class Exposed(Fact):
    """At misère: the cards that others can play under one, and those that the player can play before it."""

    card: Card

    def told(self, s: Scene) -> str:
        c, card = s.count, self.card
        if not (under := c.under(card)):
            return ""
        out = f"{several(under, f'lower {c.noun(card)}')} may be played under {c.your(card)}"
        return out if c.beneath(card) else f"{out}, and you have none lower"


class Lowest(Fact):
    card: Card

    def told(self, s: Scene) -> str:
        c, card = s.count, self.card
        if c.under(card) or c.void(c.foes, c.suit_of[card]):
            return ""
        return f"nobody against you has a lower {c.noun(card)} than {c.your(card)}"


class Lower(Fact):
    """At misère, one card has fewer under it than another."""

    card: Card
    other: Card

    def told(self, s: Scene) -> str:
        c = s.count
        if c.under(self.card) >= c.under(self.other) or c.suit_of[self.card] == NO_TRUMPS:
            return ""
        return f"fewer cards can be played under {c.your(self.card)} than under {c.your(self.other)}"


class Sheltered(Fact):
    """At misère, a card need not be played until those below it in the hand are gone."""

    card: Card
    gone: Hand = ()

    def told(self, s: Scene) -> str:
        c, card = s.count, self.card
        lower = sum(c.lower(other, card) for other in without(c.hand, self.gone))
        return f"you have {several(lower, f'lower {c.noun(card)}')} to play before {c.your(card)}" * (
            lower > 0
        )
