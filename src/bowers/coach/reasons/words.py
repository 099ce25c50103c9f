"""Cards, suits and chances as they are spoken of at the table."""

import re
from dataclasses import dataclass

from bowers.core.cards import JOKER, RANKS, SUIT_NAMES, Card
from bowers.core.words import in_words
from bowers.tricks.ranking import Ranking

_RANKS = dict(zip(RANKS, ("ace", "king", "queen", "jack", *map(in_words, range(10, 1, -1))), strict=True))
_RANKS |= {"E": "eleven", "W": "twelve", "R": "thirteen"}
_TEENS = ("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty")
_OPPOSITES = {
    "high": "low",
    "higher": "lower",
    "highest": "lowest",
    "above": "below",
    "top": "bottom",
    "small": "big",
}
_OPPOSITES |= {opposite: word for word, opposite in _OPPOSITES.items()}
_OF_HEIGHT = re.compile(rf"\b({'|'.join(_OPPOSITES)})\b(?! no-trumps)")
_PRONOUNS = {"they": "he", "them": "him", "their": "his", "theirs": "his"}
_IRREGULAR = {"are": "is", "have": "has", "go": "goes"}
HOW_OFTEN = {
    0.97: "almost always",
    0.75: "most of the time",
    0.55: "more often than not",
    0.45: "about half the time",
    0.25: "fairly often",
    0.08: "now and then",
    0.0: "hardly ever",
}
"""Each phrase, by the least chance that it is used of."""


@dataclass(frozen=True)
class Subject:
    """A word for other players, or "he" for one. In a frame, {they:go down} makes the verb agree."""

    word: str

    def __format__(self, predicate: str) -> str:
        verb, _, rest = predicate.partition(" ")
        if verb and self.word == "he":
            verb = _IRREGULAR.get(verb, f"{verb}s")
        return " ".join(filter(None, (self.word, verb, rest)))


def pronouns(players: int) -> dict[str, Subject]:
    """For so many players, by the plural."""
    words = _PRONOUNS.values() if players == 1 else _PRONOUNS
    return dict(zip(_PRONOUNS, map(Subject, words), strict=True))


def rank_name(card: Card) -> str:
    return _RANKS[card[0]]


def card_name(card: Card, ranking: Ranking | None = None) -> str:
    """Without its article: "left bower", or "nine of clubs"."""
    if card == JOKER:
        return "joker"
    if ranking and card in ranking.bowers:
        return "left bower" if ranking.bowers.index(card) else "right bower"
    return f"{rank_name(card)} of {SUIT_NAMES[card[1]]}"


def number(count: int) -> str:
    return _TEENS[count - 13] if 13 <= count <= 20 else in_words(count)


def several(count: int, noun: str) -> str:
    """As in "no trumps", "one trump" and "three trumps"."""
    return f"{number(count)} {noun}{'s' * (count != 1)}"


def spelt(text: str) -> str:
    """A bid's name without its figure: "seven hearts"."""
    return re.sub(r"\d+", lambda found: number(int(found[0])), text)


def upside_down(text: str) -> str:
    """A sentence about cards that rank from the ace down, for when they rank from the nine up."""
    return _OF_HEIGHT.sub(lambda found: _OPPOSITES[found[0]], text)


def how_often(chance: float) -> str:
    return next(phrase for least, phrase in HOW_OFTEN.items() if max(chance, 0) >= least)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
