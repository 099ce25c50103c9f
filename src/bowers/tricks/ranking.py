"""How cards rank under one contract, and which of them may be played to a trick."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache, lru_cache
from itertools import compress
from typing import Any

from bowers.core.cards import JOKER, LOW, RANKS, SUITS, Card, Hand, is_suit, left_bower, right_bower


class Duty(StrEnum):
    """What a player must do when another has led. Each value completes "A player must"."""

    FOLLOW = "follow suit"
    WIN = "follow suit and win the trick"
    JOKER = "follow suit, or else play the joker"
    FOLLOW_OR_TRUMP = "follow suit, but may trump instead"


class Ranking:
    """Made by `ranking`. At no-trumps `trump` is "NT" or "LO", a suit whose one card is the joker."""

    def __init__(self, pack: Hand, trump: str, ranks: str, bowers: bool, duty: Duty, misere: bool) -> None:
        self._recipe = (pack, trump, ranks, bowers, duty, misere)
        self.pack = pack
        self.trump = trump
        self.ranks = ranks
        self.duty = duty
        self.must_win, self.must_play_joker = duty is Duty.WIN, duty is Duty.JOKER
        self._plain_duty = duty is Duty.FOLLOW
        self.misere = misere
        """Whether tricks are to be lost."""
        self.copies = max(map(pack.count, pack))
        """Of each card. The first of them to be played wins."""
        self.bowers = (right_bower(trump), left_bower(trump)) if bowers and is_suit(trump) else ()
        honours = [card for card in (JOKER, *self.bowers) if card in pack]
        plain = sorted(
            (card for card in dict.fromkeys(pack) if card not in honours),
            key=lambda card: ranks.index(card[0]),
            reverse=trump == LOW,
        )
        self.suit_of = {card: trump if card in honours else card[1] for card in pack}
        """The suit each card counts as."""
        self.suits = {
            suit: tuple(card for card in honours + plain if self.suit_of[card] == suit)
            for suit in dict.fromkeys((trump, *SUITS))
        }
        """Each suit's cards, best first, and each once."""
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
        if self._plain_duty:
            return following or hand
        if self.must_win:
            allowed = following or hand
            return self._winners(allowed, best) or allowed
        if self.must_play_joker:
            return following or ((JOKER,) if JOKER in hand else hand)
        return tuple([card for card in hand if not following or self.suit_of[card] in (led, self.trump)])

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
        return tuple(sorted(hand, key=_places_in_hand(self, frozenset(map(self.suit_of.__getitem__, hand)))))

    def __reduce__(self) -> tuple[Any, ...]:
        return _ranking, self._recipe


@lru_cache(maxsize=1024)
def _places_in_hand(ranking: Ranking, held: frozenset[str]) -> Callable[[Card], int]:
    """Of each card, in a hand that has these suits."""
    trump = ranking.trump
    black, red = ([suit for suit in pair if suit in held and suit != trump] for pair in ("SC", "HD"))
    red_first = trump in ("S", "C") if trump in held & set(SUITS) else len(red) > len(black)
    first, second = (red, black) if red_first else (black, red)
    order = [trump, *first[:1], *second[:1], *first[1:], *second[1:]]
    cards = [card for suit in order for card in ranking.suits[suit]]
    return {card: place for place, card in enumerate(cards)}.__getitem__


@cache
def _ranking(*recipe: Any) -> Ranking:
    return Ranking(*recipe)


@cache
def _shared(cards: frozenset[Card]) -> frozenset[Card]:
    # Thousands of plays rule out the same few sets.
    return cards


@cache
def _duty(*holding: bool) -> Duty:
    return next(compress((Duty.WIN, Duty.JOKER, Duty.FOLLOW_OR_TRUMP), holding), Duty.FOLLOW)


def ranking(
    pack: Hand,
    trump: str,
    *,
    ranks: str = RANKS,
    bowers: bool = True,
    must_win: bool = False,
    must_play_joker: bool = False,
    may_trump: bool = False,
    misere: bool = False,
) -> Ranking:
    """The one Ranking for these rules, so that equal rankings are the same object."""
    return _ranking(
        pack, trump, ranks, bowers, _duty(must_win, must_play_joker, may_trump), misere or must_play_joker
    )
