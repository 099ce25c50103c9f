"""Plans as a player says them: "pass, and call next if it comes back", "order, lead a low trump"."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bowers.core.cards import JOKER, LONG_RANKS, LOW, SAME_COLOUR, SUITS, Card, is_suit
from bowers.core.errors import BadOptions, BowersError, UnreadableMove
from bowers.core.move_parser import meanings
from bowers.core.moves import Move
from bowers.core.spelling import letters
from bowers.core.view import View
from bowers.core.words import quoted
from bowers.games import GAMES
from bowers.kernel import steps
from bowers.kernel.cards import CARD, NAMED
from bowers.kernel.rules import PLAIN
from bowers.kernel.translation import Translation
from bowers.study.following import Intent
from bowers.study.patterns import LONGEST, PatternReader
from bowers.tricks.ranking import Ranking

MOST_STEPS = 16
_CALLS = (steps.ORDER, steps.MAKE, steps.BENNY, steps.BID)
_CARD_VERBS = {
    "lead": (steps.PLAY,),
    "play": (steps.PLAY,),
    "discard": (steps.KEEP, steps.DISCARD, steps.EXCHANGE),
    "give": (steps.GIVE,),
}
_BETWEEN = re.compile(r"[,;\n]|\bthen\b|\band\b(?! go alone)")
_CONDITION = re.compile(r"\bif (it comes (back|a?round)( to me)?|possible|i can)\b")
_IDLE = re.compile(r"\b(an?|my|the|of|card|suit)\b(?![?/])")
_HEIGHTS = {"high": 1, "highest": 1, "top": 1, "low": -1, "lowest": -1, "small": -1}


def _is_trump(ranking: Ranking, card: Card) -> bool:
    return ranking.suit_of[card] == ranking.trump


def _is_next(ranking: Ranking, card: Card) -> bool:
    return ranking.suit_of[card] == SAME_COLOUR.get(ranking.trump)


_KINDS: dict[str, Callable[[Ranking, Card], bool]] = {
    "trump": _is_trump,
    "plain": lambda ranking, card: not _is_trump(ranking, card),
    "next": _is_next,
    "green": lambda ranking, card: (
        is_suit(ranking.trump) and not _is_trump(ranking, card) and not _is_next(ranking, card)
    ),
    "bower": lambda ranking, card: card in ranking.bowers,
    "right": lambda ranking, card: card in ranking.bowers[:1],
    "left": lambda ranking, card: card in ranking.bowers[1:],
    "singleton": lambda ranking, card: True,
}
_SYNONYMS = {"trumps": "trump", "off": "plain", "side": "plain", "offsuit": "plain", "cross": "green"}


class Plan(NamedTuple):
    """What one player means to do at his next decisions."""

    name: str
    intents: tuple[Intent, ...]


def intent_of(translation: Translation, stages: Sequence[int], moves: Iterable[Move]) -> Intent:
    """Any of these moves."""
    intent = Intent()
    for stage in stages:
        for context in range(len(translation.numberings) if steps.names_card(stage) else len(SUITS)):
            numbers = translation.numbers(stage, context if steps.names_card(stage) else PLAIN, 0)
            for number in (number for move in moves for number in numbers.get(move, ())):
                intent.stages |= 1 << stage
                intent.grades[context * NAMED + (number & CARD)] = 1
                intent.named = max(intent.named, number - (number & CARD))
    return intent


class PlanReader:
    """`view` is any one of the positions asked about, and `stage` is the kernel's step there."""

    def __init__(
        self, view: View, translation: Translation, stage: int, patterns: PatternReader, named: Sequence[Card]
    ) -> None:
        """A wildcard stands for none of the cards that are `named`, so that it is a choice of its own."""
        self._table, self._translation, self._stage = view.table, translation, stage
        self._patterns, self._named = patterns, frozenset(named)
        self._phases = list(GAMES[view.game].phases)

    def plan(self, text: str) -> Plan:
        if not isinstance(text, str) or len(text) > LONGEST:
            raise BadOptions(f"A plan is a line of up to {LONGEST} characters, such as: pass, make next.")
        parts = [part.strip() for part in _BETWEEN.split(_CONDITION.sub("", text.lower())) if part.strip()]
        if not 0 < len(parts) <= MOST_STEPS:
            raise BadOptions(f"A plan has from 1 to {MOST_STEPS} moves, and {quoted(text)} has {len(parts)}.")
        try:
            intents = [self._intent(part, is_first=not number) for number, part in enumerate(parts)]
        except BowersError as error:
            raise BadOptions(f"In the plan {quoted(text, 80)}: {error}") from None
        return Plan(" ".join(text.split()), tuple(intents))

    def _intent(self, text: str, is_first: bool) -> Intent:
        verb, *rest = words = _IDLE.sub(" ", text).replace("-", " ").split() or [text]
        due = [verb for verb, stages in _CARD_VERBS.items() if is_first and self._stage in stages]
        if verb not in _CARD_VERBS or verb not in ("lead", *self._table.verbs):
            if not due and (intent := self._relative(words) or self._spelt(text, is_first)):
                return intent
            verb, rest = due[-1] if due else "play", words
        intent = self._cards(verb, rest) or self._spelt(" ".join(words).removeprefix("lead "), is_first)
        if not intent:
            raise BadOptions(f"{quoted(text)} is not a move of this game, nor a kind of card.")
        intent.leading = verb == "lead"
        return intent

    def _spelt(self, text: str, is_first: bool) -> Intent | None:
        """As the game reads a typed move. A later pass is one in the bidding."""
        table, numbers = self._table.copy(), self._translation.numbers
        stages = [self._stage] * is_first + [*_CALLS, *range(steps.STEPS)]
        for table.phase in [self._table.phase] * is_first + self._phases:
            meant = meanings(text, table, self._patterns.pack)
            for stage in stages if meant else ():
                if all(move in numbers(stage, PLAIN, 0) for move in meant):
                    return intent_of(self._translation, _CALLS if stage in _CALLS else [stage], meant)
        return None

    def _relative(self, words: list[str]) -> Intent | None:
        """A suit named by how it stands to the one turned down."""
        found = re.fullmatch(r"(?:(?:make|call|name) )?(next|green|cross|any)( alone)?", " ".join(words))
        if not found or "make" not in self._table.verbs:
            return None
        intent, numbers = Intent(), self._translation.numbers(steps.MAKE, PLAIN, 0)
        intent.stages = 1 << steps.MAKE
        for context, turned in enumerate(SUITS):
            for suit in SUITS:
                if suit != turned and (
                    found[1] == "any" or (found[1] == "next") == (suit == SAME_COLOUR[turned])
                ):
                    intent.grades[context * NAMED + numbers[Move(f"make {suit}{found[2] or ''}")][0]] = 1
        return intent

    def _cards(self, verb: str, words: list[str]) -> Intent | None:
        """One card, or a kind of card: `AS`, `xH`, "low trump", "singleton ace", "spade"."""
        words = [_SYNONYMS.get(word, word) for word in words]
        kinds = [_KINDS[word] for word in words if word in _KINDS]
        height = next((_HEIGHTS[word] for word in words if word in _HEIGHTS), 0)
        rest = [word for word in words if word not in _KINDS and word not in _HEIGHTS]
        sign = letters(rest)
        if sign in SUITS:
            kinds.append(lambda ranking, card: ranking.suit_of[card] == sign)
        elif len(sign) == 1 and sign in LONG_RANKS:
            kinds.append(lambda _, card: card[0] == sign and card != JOKER)
        elif rest:
            try:
                (slot,) = self._patterns.slots(" ".join(rest))
            except (UnreadableMove, ValueError):
                return None
            kinds.append(lambda _, card: card in slot.cards and (slot.is_exact or card not in self._named))
        intent = Intent()
        intent.stages, intent.singleton = sum(1 << stage for stage in _CARD_VERBS[verb]), "singleton" in words
        for context, numbering in enumerate(self._translation.numberings):
            for number, card in enumerate(numbering.cards):
                if all(kind(numbering.ranking, card) for kind in kinds):
                    intent.grades[context * NAMED + number] = NAMED + height * _height(
                        numbering.ranking, card
                    )
        return intent


def _height(ranking: Ranking, card: Card) -> int:
    """Plain cards go by their rank, whatever the suit, and trumps are above them all."""
    if _is_trump(ranking, card):
        return len(ranking.ranks) + ranking.height[card]
    place = ranking.ranks.index(card[0])
    return place if ranking.trump == LOW else len(ranking.ranks) - place
