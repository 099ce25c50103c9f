"""What a defender can prove of the misère bidder's cards. Most of it needs his hand to be shown."""

from bowers.coach.reasons.reason import Fact
from bowers.coach.reasons.scene import Scene
from bowers.core.cards import Card, is_suit


def is_shown(s: Scene) -> bool:
    bidder = s.table.maker
    return bidder in s.foes and len(s.count.may[bidder]) == s.view.hand_sizes[bidder]


def shown(s: Scene, suit: str) -> list[Card]:
    """The bidder's cards of a suit, the lowest first."""
    return s.count.outstanding(suit, s.foes)[::-1] if is_shown(s) and is_suit(suit) else []


def weak_card(s: Scene, suit: str) -> Card | None:
    """His lowest card that has more of the defenders' cards under it than of his own."""
    c = s.count
    against = [*c.held(suit), *c.outstanding(suit, s.friends)]
    for ways_out, card in enumerate(shown(s, suit)):
        if sum(c.lower(each, card) for each in against) > ways_out:
            return card
    return None


def ducks_with(s: Scene, card: Card) -> Card | None:
    """His highest card under this one."""
    return next((each for each in shown(s, s.count.suit_of[card])[::-1] if s.count.lower(each, card)), None)


class MayTrap(Fact):
    card: Card

    def told(self, s: Scene) -> str:
        c = s.count
        is_under = any(c.lower(self.card, each) for each in c.outstanding(c.suit_of[self.card], s.foes))
        return (
            f"the bidder may hold a higher {c.noun(self.card)} than {c.your(self.card)}" if is_under else ""
        )


class Catches(Fact):
    card: Card

    def told(self, s: Scene) -> str:
        c, his = s.count, shown(s, s.count.suit_of[self.card])
        if not his or not c.lower(self.card, his[0]):
            return ""
        return f"the bidder has no {c.noun(self.card)} to play under {c.your(self.card)}"


class Weak(Fact):
    suit: str

    def told(self, s: Scene) -> str:
        card = weak_card(s, self.suit)
        return f"the bidder may be caught with {s.count.the(card)}" if card else ""


class Safe(Fact):
    suit: str

    def told(self, s: Scene) -> str:
        is_safe = shown(s, self.suit) and not weak_card(s, self.suit)
        return f"the bidder's {s.count.suit_name(self.suit)} are too low to be caught" if is_safe else ""


class Ducks(Fact):
    card: Card

    def told(self, s: Scene) -> str:
        c, his = s.count, ducks_with(s, self.card)
        return f"the bidder can be rid of {c.the(his)} under {c.your(self.card)}" if his else ""


class FriendVoid(Fact):
    suit: str

    def told(self, s: Scene) -> str:
        c = s.count
        void = [seat for seat in s.friends if is_suit(self.suit) and c.void([seat], self.suit)]
        return f"{s.who(void[0])} is out of {c.suit_name(self.suit)}" if void else ""
