"""What a player who counts the cards can be sure of, once trumps are made."""

from collections import Counter
from collections.abc import Iterable

from bowers.bots.book.counting import CardCount
from bowers.coach.reasons.words import card_name
from bowers.core.cards import NO_TRUMPS, SUIT_NAMES, Card, is_suit
from bowers.core.determinize import face
from bowers.core.view import View


class Counting(CardCount):
    """`CardCount` goes by what is likely. All that is added here is certain."""

    def __init__(self, view: View, friends: Iterable[int]) -> None:
        super().__init__(view, friends)
        self.others = [*self.friends, *self.foes]
        for seat in self.others:
            # A hand that has been shown has no room for any other card.
            known = self.may[seat].difference(*(cards for place, cards in self.may.items() if place != seat))
            if len(known) == view.hand_sizes[seat]:
                self.may[seat] = known
        self._outstanding: dict[tuple[str, tuple[int, ...]], list[Card]] = {}
        self.trumps = self.held(self.trump) if is_suit(self.trump) else ()
        """The player's own. The joker at no-trumps is not spoken of as one."""
        self.foes_to_play = [seat for seat in self.to_play if seat in self.foes]

    def outstanding(self, suit: str, seats: Iterable[int]) -> list[Card]:
        key = suit, tuple(seats)
        if key not in self._outstanding:
            self._outstanding[key] = super().outstanding(*key)
        return self._outstanding[key]

    def the(self, card: Card) -> str:
        return f"the {card_name(card, self.ranking)}"

    def your(self, card: Card) -> str:
        return f"your {card_name(card, self.ranking)}"

    def noun(self, card: Card) -> str:
        """As in "trump" or "club"."""
        suit = self.suit_of[card]
        return "card" if suit == NO_TRUMPS else "trump" if suit == self.trump else SUIT_NAMES[suit][:-1]

    def suit_name(self, suit: str) -> str:
        return "trumps" if suit == self.trump else SUIT_NAMES[suit]

    def is_trump(self, card: Card) -> bool:
        return card in self.trumps

    def same_suit(self, card: Card, other: Card) -> bool:
        return self.suit_of[card] == self.suit_of[other]

    def lower(self, card: Card, other: Card) -> bool:
        return self.same_suit(card, other) and self.height[card] < self.height[other]

    def suit_with(self, card: Card) -> tuple[Card, ...]:
        return self.held(self.suit_of[card])

    def master(self, card: Card) -> bool:
        """Whether nobody else can hold a higher card of its suit."""
        return not self.better(card)

    def twin_is_out(self, card: Card) -> bool:
        """Whether somebody else may hold the same card, which wins if he plays it first."""
        return card in self.outstanding(self.suit_of[card], self.others)

    def better(self, card: Card) -> list[Card]:
        """The higher cards of its suit that anybody else may hold."""
        return [each for each in self.outstanding(self.suit_of[card], self.others) if self.lower(card, each)]

    def is_plain_count(self, card: Card) -> bool:
        """Whether it is enough to count the cards above it, inferring nothing from the play."""
        seen = Counter(self.hand)
        seen.update(each for _, each in self.table.plays)
        seen.update(each for event in self.view.log if event.act == "discard" for each in event.cards)
        higher = [each for each in self.ranking.pack if self.lower(card, each)]
        if self.table.turn_up and not self.table.taken_up:
            seen[self.table.turn_up] += 1
        return (Counter(higher) - seen).total() == len(self.better(card))

    def under(self, card: Card) -> int:
        """How many lower cards of its suit the other side may hold."""
        return sum(self.lower(other, card) for other in self.outstanding(self.suit_of[card], self.foes))

    def beneath(self, card: Card) -> int:
        """How many lower cards of its suit the player holds."""
        return sum(self.lower(other, card) for other in self.hand)

    def void(self, seats: Iterable[int], suit: str) -> bool:
        return not self.outstanding(suit, seats)

    def ruffer(self, seats: Iterable[int], suit: str) -> int | None:
        """One of the seats who has none of a plain suit, and may have a trump."""
        if not is_suit(self.trump):
            return None
        return next((seat for seat in seats if self.can_ruff(seat, suit)), None)

    def sure(self, card: Card) -> bool:
        """Whether no opponent still to play can hold a card that beats this one."""
        return not any(
            self.ranking.beats(face(other), card) for seat in self.foes_to_play for other in self.may[seat]
        )

    def touching(self, card: Card, other: Card) -> bool:
        """Whether two cards are equals: none that can still matter is between them, or equal to one."""
        if card == other or not self.same_suit(card, other):
            return False
        low, high = sorted((self.height[card], self.height[other]))
        live = [*self.outstanding(self.suit_of[card], self.others), *(c for _, c in self.table.trick)]
        return not any(self.same_suit(each, card) and low <= self.height[each] <= high for each in live)
