"""How cards rank under one contract, and which of them may be played to a trick."""

from functools import cache
from typing import Any

from bowers.core.cards import JOKER, NO_TRUMPS, RANKS, SUITS, Card, Hand, left_bower, right_bower


class Ranking:
    """Made by `ranking`. At no-trumps `trump` is "NT", a suit whose one card is the joker."""

    def __init__(
        self,
        pack: Hand,
        trump: str,
        ranks: str,
        bowers: bool,
        must_win: bool,
        must_play_joker: bool,
        misere: bool = False,
    ) -> None:
        self._recipe = (pack, trump, ranks, bowers, must_win, must_play_joker, misere)
        self.pack = pack
        self.trump = trump
        self.must_win = must_win
        self.must_play_joker = must_play_joker
        self.misere = misere or must_play_joker
        """Whether tricks are to be lost."""
        self.bowers = (right_bower(trump), left_bower(trump)) if bowers and trump != NO_TRUMPS else ()
        honours = [card for card in (JOKER, *self.bowers) if card in pack]
        plain = sorted((card for card in pack if card not in honours), key=lambda card: ranks.index(card[0]))
        self.suit_of = {card: trump if card in honours else card[1] for card in pack}
        """The suit each card counts as."""
        self.suits = {
            suit: tuple(card for card in honours + plain if self.suit_of[card] == suit)
            for suit in dict.fromkeys((trump, *SUITS))
        }
        """Each suit's cards, best first."""
        self.height = {card: len(cards) - i for cards in self.suits.values() for i, card in enumerate(cards)}
        """A card's place in its suit, the lowest being 1."""
        self._in_suit = {suit: frozenset(cards).__contains__ for suit, cards in self.suits.items()}
        self._ruled_out: dict[tuple[str, ...], frozenset[Card]] = {}

    def beats(self, card: Card, best: Card) -> bool:
        """Whether a card takes the trick from the one now winning it."""
        suit = self.suit_of[card]
        return self.height[card] > self.height[best] if suit == self.suit_of[best] else suit == self.trump

    def playable(self, hand: Hand, led: str, best: Card) -> Hand:
        """The cards of a hand that may be played to a trick in the suit `led`, which `best` is winning."""
        following = tuple(filter(self._in_suit[led], hand))
        if self.must_win:
            allowed = following or hand
            return self._winners(allowed, best) or allowed
        if not following and self.must_play_joker and JOKER in hand:
            return (JOKER,)
        return following or hand

    def _winners(self, cards: Hand, best: Card) -> Hand:
        return tuple([card for card in cards if self.beats(card, best)])

    def ruled_out(self, card: Card, led: str, best: Card) -> frozenset[Card]:
        """The cards that a player cannot hold, if he may lawfully play this one."""
        key = (led, best, card) if self.must_win else (led, card)
        found = self._ruled_out.get(key)
        if found is None:
            others = (other for other in self.pack if card not in self.playable((card, other), led, best))
            found = self._ruled_out[key] = _shared(frozenset(others))
        return found

    def arrange(self, hand: Hand) -> Hand:
        """Trumps first, then the other suits in alternating colours, each from its best card down."""
        held = {self.suit_of[card] for card in hand}
        black, red = ([suit for suit in pair if suit in held and suit != self.trump] for pair in ("SC", "HD"))
        red_first = self.trump in ("S", "C") if self.trump in held & set(SUITS) else len(red) > len(black)
        first, second = (red, black) if red_first else (black, red)
        order = [self.trump, *first[:1], *second[:1], *first[1:], *second[1:]]
        return tuple(sorted(hand, key=lambda card: (order.index(self.suit_of[card]), -self.height[card])))

    def __reduce__(self) -> tuple[Any, ...]:
        return _ranking, self._recipe


@cache
def _ranking(*recipe: Any) -> Ranking:
    return Ranking(*recipe)


@cache
def _shared(cards: frozenset[Card]) -> frozenset[Card]:
    # Thousands of plays rule out the same few sets.
    return cards


def ranking(
    pack: Hand,
    trump: str,
    *,
    ranks: str = RANKS,
    bowers: bool = True,
    must_win: bool = False,
    must_play_joker: bool = False,
    misere: bool = False,
) -> Ranking:
    """The one Ranking for these rules, so that equal rankings are the same object."""
    return _ranking(pack, trump, ranks, bowers, must_win, must_play_joker, misere or must_play_joker)
