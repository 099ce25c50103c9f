"""A class of hands as a player writes it: `JH xH AS ? ?`."""

import re
from collections import Counter
from typing import NamedTuple

from bowers.core.cards import JOKER, LONG_RANKS, SUITS, Card, Hand
from bowers.core.errors import BadOptions, UnreadableMove
from bowers.core.spelling import letters, read_cards, split_words
from bowers.core.words import counted, quoted, unaccented
from bowers.tricks.table import TrickTable

ANY, SMALL = "?", "x"
LONGEST = 300
"""Characters in a pattern."""
# `split_words` takes a question mark for punctuation.
_ANY_LETTER = "*"
_NEGATION = re.compile(r"(?:^|(?<=[\s,;]))(?:and\s+|but\s+)?(?:no|without)\s")
_RUN = re.compile(r"(?<![^\s,;])(?:\?{3,}|x{2,})(?![^\s,;])")
"""`??` is left out, since it is one card of any rank and any suit."""
_ONE_WORD = re.compile(r"[\s,;]*(?:(?:an|any|other|more|a(?!\s+\w+s\b))\s+(?=[a-z]{3}))?([\w♠-♧]+)[\s,;]*")
"""Perhaps after an article: "a spade" is any spade, but "A spades" is the ace."""
_HOW_TO_WRITE = (
    "Write JH for a card, ?H for any heart, xH for a small one, A? for any ace, or ? for any card."
)


class Slot(NamedTuple):
    """One card of a pattern."""

    text: str
    cards: frozenset[Card]
    """Those that it stands for."""

    @property
    def is_exact(self) -> bool:
        return self.text in self.cards


class Pattern(NamedTuple):
    """A hand fits if each slot can be given a card of its own, and none of its other cards is barred."""

    slots: tuple[Slot, ...]
    """Without those that are a bare `?`."""
    barred: tuple[Slot, ...]
    size: int

    @property
    def spare(self) -> int:
        return self.size - len(self.slots)

    @property
    def named(self) -> Hand:
        return tuple(slot.text for slot in self.slots if slot.is_exact)

    def __str__(self) -> str:
        cards = [*(slot.text for slot in self.slots), *ANY * self.spare]
        return " ".join([*cards, *(f"no {slot.text}" for slot in self.barred)])


def _rank_in_plural(word: str) -> str:
    """A for "aces", and nothing for a word that is no such plural."""
    found = re.fullmatch(r"(six)es|([a-z]{3,})s", word)
    sign = letters([found[1] or found[2]]) if found else ""
    return sign if sign in tuple(LONG_RANKS) else ""


class PatternReader:
    def __init__(self, table: TrickTable) -> None:
        self.pack, ranks = table.pack(table.options), table.ranks(table.options)
        self.small_ranks = ranks[ranks.index("J") + 1 :]

    def pattern(self, text: str, size: int, what: str, whole: bool = True) -> Pattern:
        """Unless it must be `whole`, the cards that are left out may be any."""
        if not isinstance(text, str) or len(text) > LONGEST:
            raise BadOptions(f"{what} is a pattern of up to {LONGEST} characters, such as JH xH AS ? ?.")
        if not text.strip():
            raise BadOptions(f"{what} needs a pattern. {_HOW_TO_WRITE}")
        held, *lacked = _NEGATION.split(unaccented(text) + " ")
        try:
            slots, barred = self._clause(held), [slot for clause in lacked for slot in self._clause(clause)]
        except UnreadableMove as error:
            raise UnreadableMove(f"{error} {_HOW_TO_WRITE}") from None
        if len(slots) > size or (whole and len(slots) < size):
            advice = " Write ? for a card that may be any." * (len(slots) < size)
            raise BadOptions(
                f"{what} has {counted(size, 'card')}, and {quoted(text)} has {len(slots)}.{advice}"
            )
        if (lacked and not barred) or not (slots or barred):
            raise BadOptions(f"{what} lacks a card in {quoted(text)}.")
        slots = [self._narrowed(slot, barred) for slot in slots if slot.text != ANY]
        pattern = Pattern(tuple(slots), tuple(barred), size)
        for card in Counter(pattern.named) - Counter(self.pack):
            raise BadOptions(
                f"{card} is named {'twice' if self.pack.count(card) == 1 else 'more than twice'}."
            )
        return pattern

    def _clause(self, text: str) -> list[Slot]:
        """A suit or a rank with nothing beside it is any card of that kind, as in `no hearts`."""
        if found := _ONE_WORD.fullmatch(text):
            sign = _rank_in_plural(found[1]) or letters(split_words(found[1]))
            if sign in (*SUITS, *LONG_RANKS):
                return [self._pair(ANY, sign) if sign in SUITS else self._pair(sign, ANY)]
        return self.slots(_RUN.sub(lambda run: " ".join(run[0]), text))

    def _narrowed(self, slot: Slot, barred: list[Slot]) -> Slot:
        """Under `no A?`, a `?C` is not the ace. `AC` and `A?` ask for one outright, and may have it."""
        kinds = (kind.cards for kind in self.slots(slot.text.replace("/", " ")))
        left = (kind.difference(*(bar.cards for bar in barred if not kind <= bar.cards)) for kind in kinds)
        return slot._replace(cards=frozenset().union(*left))

    def slots(self, text: str) -> list[Slot]:
        """`AH/KH` is one card, which is either."""
        found: list[Slot] = []
        for number, part in enumerate(re.split("[/|]", text)):
            slots = self._listed(part)
            if number and not (found and slots):
                raise BadOptions(f"A stroke stands between two cards, as in AH/KH, not as in {quoted(text)}.")
            if number:
                one, other = found.pop(), slots.pop(0)
                found.append(Slot(f"{one.text}/{other.text}", one.cards | other.cards))
            found += slots
        return found

    def _listed(self, text: str) -> list[Slot]:
        found: list[Slot] = []
        plain: list[str] = []
        for word in [*split_words(text.replace(ANY, _ANY_LETTER)), ""]:
            if _rank_in_plural(word):  # Or "aces" would be read as AC and ES.
                raise UnreadableMove(f"{quoted(word)} is not a card.")
            if word and not re.search(r"[x*]", word.replace("six", "")):
                plain.append(word)
                continue
            # Cards may take several words, as the jack of hearts does.
            found += [self._slot(card, {card}) for card in read_cards(" ".join(plain))]
            found += self._wild(letters([word]).replace(_ANY_LETTER, ANY).replace("X", SMALL))
            plain = []
        return found

    def _wild(self, word: str) -> list[Slot]:
        """A word with `?` or `x` in it: one card, or several run together."""
        if word in (ANY, SMALL):
            word += ANY
        if len(word) % 2:
            raise UnreadableMove(f"{quoted(word)} is not a card. Put a space between one and the next.")
        return [self._pair(*word[start : start + 2]) for start in range(0, len(word), 2)]

    def _pair(self, rank: str, suit: str) -> Slot:
        if rank in SUITS or suit == SMALL:
            rank, suit = suit, rank
        if rank + suit == JOKER:
            return self._slot(JOKER, {JOKER})
        if rank == suit == ANY:
            return self._slot(ANY, set(self.pack))
        if rank not in (*LONG_RANKS, ANY, SMALL) or suit not in (*SUITS, ANY):
            raise UnreadableMove(f"{quoted(rank + suit)} is not a card, nor a pattern such as xH, A? or ?S.")
        ranks = {ANY: LONG_RANKS, SMALL: self.small_ranks}.get(rank, rank)
        cards = {each + sign for each in ranks for sign in SUITS if suit in (sign, ANY)}
        return self._slot(rank + suit, cards)

    def _slot(self, text: str, cards: set[Card]) -> Slot:
        if cards.isdisjoint(self.pack):
            raise BadOptions(f"{text} is not in this pack.")
        return Slot(text, frozenset(cards).intersection(self.pack))
