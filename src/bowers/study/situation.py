"""What a question takes for granted: whose cards fit which patterns, and the story of the deal so far."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from bowers.bots.instinct.evaluation import sampled_deal
from bowers.coach.position import LONGEST, _seat, position
from bowers.core.cards import JOKER, Card, Hand
from bowers.core.errors import BadOptions, BowersError
from bowers.core.events import FACE_UP, STOCK
from bowers.core.options import Value
from bowers.core.spelling import read_cards
from bowers.core.view import View
from bowers.core.words import quoted, slug
from bowers.games import find_game
from bowers.kernel import steps
from bowers.kernel.bits import members
from bowers.kernel.cards import NAMED
from bowers.kernel.coverage import blank_table
from bowers.kernel.jit.structs import Structs, zeros
from bowers.kernel.rules import DENOMINATIONS, PLAIN, partners_of
from bowers.kernel.state import Pack
from bowers.kernel.translation import whole_deals
from bowers.study import rollouts
from bowers.study.dealing import Dealing, Holds, count_deals, dealing_of
from bowers.study.following import Intent, shows_a_card
from bowers.study.patterns import ANY, Pattern, PatternReader, Slot
from bowers.study.plans import intent_of

MOST_CONDITIONS = 12
_CANDIDATES, _EXAMPLES = 400, 40


class Question(NamedTuple):
    """As it was asked. The fields that it shares with `coach.position` mean the same."""

    game: str
    hand: str
    turn_up: str = ""
    seat: int | str = "first"
    score: str = ""
    moves: str = ""
    drawn: str = ""
    holds: tuple[tuple[int | str, str], ...] = ()
    """Each a seat and a pattern."""
    players: int | None = None
    preset: str | None = None
    options: tuple[tuple[str, Value], ...] = ()


class Cards(NamedTuple):
    """A deal as a predicate sees it, before any card has moved."""

    hands: tuple[Hand, ...]
    """From the dealer's left."""
    turn_up: Card | None
    stock: Hand


class Situation:
    """Made by `situation_of`."""

    def __init__(self, question: Question) -> None:
        self.question, self.game = question, find_game(question.game)
        if not self.game.table.has_tricks:
            raise BadOptions(f"{self.game.title} has no hidden hands, so there is nothing to study.")
        if len(question.holds) > MOST_CONDITIONS or max(len(question.moves), len(question.drawn)) > LONGEST:
            raise BadOptions(
                f"A question has at most {MOST_CONDITIONS} conditions, and {LONGEST:,} characters of moves."
            )
        self.options = self.game.configure(question.players, question.preset, dict(question.options))
        self.translation = whole_deals(self.game, self.options)
        self.rules, self.faces = self.translation.rules, self.translation.numberings[PLAIN].cards
        self.reader = PatternReader(blank_table(self.game, self.options))
        self.seat, size = _seat(question.seat, self.rules.players), self.rules.hand_size
        self.hand = self.reader.pattern(question.hand, size, f"A hand of {self.game.title}")
        self.turn_up = self._read_turn_up()
        self.holds = [
            (self.holder(seat), self.reader.pattern(text, size, "A condition", whole=False))
            for seat, text in question.holds
        ]
        self.drawn = tuple(slot.text for slot in self.reader.slots(question.drawn))
        if Counter(self.drawn) - Counter(self.faces):
            raise BadOptions(f"Name each card drawn in full, and once, not as {quoted(question.drawn)}.")
        self._refuse_the_impossible()
        self.example = self._example()
        """One of the positions that are asked about."""
        self._replayed = sampled_deal(self.example)
        deal = self._replayed.deal
        self.stage, self.before, self.shows_a_card = deal.step, deal.before, shows_a_card(deal, self.seat)
        self.story = list(self._story())
        dealing = self._dealing([*self.holds, *self._cards_shown()], self._places_drawn())
        dealing = dealing.at_score(self.before.scores).changed(shows_a_card=self.shows_a_card)
        self.dealing = dealing.reaching(self.story, self.seat, self.stage)

    def holder(self, given: int | str) -> int:
        if slug(str(given)) != "partner":
            return _seat(given, self.rules.players)
        if len(self.partners) != 1:
            raise BadOptions("Nobody has just one partner at this table. Name the seat, as in third=?H ?H.")
        return self.partners[0]

    @property
    def partners(self) -> list[int]:
        return members(partners_of(self.rules, self.seat))

    def seated(self, others: str, partner: str) -> tuple[str, ...]:
        """A bot's name for each seat. The player himself goes on as `instinct` would."""
        names = {self.seat: "instinct"} | dict.fromkeys(self.partners, partner)
        return tuple(names.get(seat, others) for seat in range(self.rules.players))

    def _read_turn_up(self) -> Pattern | None:
        text = self.question.turn_up
        if bool(text.strip()) != self.rules.turns_up:
            what = f"one card: say which, or {ANY} for any" if self.rules.turns_up else "no card"
            raise BadOptions(f"{self.game.title} turns up {what}.")
        return self.reader.pattern(text, 1, "The turn-up") if self.rules.turns_up else None

    def _count(self, holds: Holds) -> int:
        return count_deals(self.translation, holds, self.turn_up)

    @cached_property
    def frequency(self) -> Fraction:
        """The share of hands that fit the pattern, of those that can be held beside the turn-up."""
        return Fraction(self._count([(self.seat, self.hand)]), self._count([]) or 1)

    @cached_property
    def conditions_met(self) -> Fraction:
        """The share of those hands' deals in which the other patterns fit too."""
        return Fraction(
            self._count([(self.seat, self.hand), *self.holds]), self._count([(self.seat, self.hand)])
        )

    def _refuse_the_impossible(self) -> None:
        if not self.frequency:
            beside = f", with {self.turn_up} turned up" if self.turn_up else ""
            raise BadOptions(f"No hand fits {self.hand}{beside}.")
        if self.holds and not self.conditions_met:
            raise BadOptions(
                "No deal meets all of these conditions: there are not enough such cards in the pack."
            )

    def _dealing(self, holds: Holds, drawn_at: Sequence[int]) -> Dealing:
        placed = dict(zip(drawn_at, self.translation.numberings[PLAIN].numbers(self.drawn), strict=True))
        return dealing_of(self.translation, [(self.seat, self.hand), *holds], self.turn_up, placed)

    def cards_of(self, packs: Structs) -> Iterator[Cards]:
        size, dealt = self.rules.hand_size, self.rules.hand_size * self.rules.players
        for numbers in packs["cards"][:, : len(self.faces)].tolist():
            pack = tuple(map(self.faces.__getitem__, numbers))
            hands = tuple(pack[start : start + size] for start in range(0, dealt, size))
            yield Cards(hands, pack[dealt] if self.turn_up else None, pack[dealt + bool(self.turn_up) :])

    def _example(self) -> View:
        """The coach reads the moves, with a hand that fits. Not every one will allow them."""
        question, last = self.question, len(self.faces)
        if len(self.drawn) > last - self.rules.hand_size * self.rules.players - self.rules.turns_up:
            raise BadOptions("The stock cannot hold the cards drawn.")
        dealing = self._dealing(self.holds, range(last - len(self.drawn), last))
        packs = zeros(Pack, _CANDIDATES)
        rollouts.draw_packs(dealing.setting, dealing.forks, 1, packs)
        told = set(_cards_in(question.moves))
        candidates = list(
            dict.fromkeys((tuple(sorted(c.hands[self.seat])), c.turn_up) for c in self.cards_of(packs))
        )
        candidates.sort(key=lambda each: (len(told & {*each[0], each[1]}), each[1] == JOKER))
        facts = {
            name: getattr(question, name) for name in ("seat", "score", "moves", "drawn", "players", "preset")
        }
        views: list[View] = []
        errors: list[BowersError] = []
        for hand, turn_up in candidates[:_EXAMPLES]:
            try:
                view = position(
                    question.game,
                    " ".join(hand),
                    turn_up=turn_up or "",
                    options=dict(question.options),
                    **facts,
                )
            except BowersError as error:
                errors.append(error)
                continue
            # A hand that happens to allow a misdeal must not make that the question.
            if not view.table.phase.formality:
                return view
            views.append(view)
        if not views:
            raise errors[0]
        return views[0]

    def _story(self) -> Iterator[Intent]:
        replayed, log = self._replayed, [event for event in self.example.log if event.move]
        for (seat, stage), event in zip(replayed.turns, log, strict=True):
            assert event.move
            if event.hidden:
                # Any move of its kind but the one that says that there are no more.
                intent, none = Intent(), steps.NO_CARD if steps.names_card(stage) else steps.PASS
                intent.stages, intent.grades = (
                    1 << stage,
                    [int(n != none) for n in range(NAMED)] * DENOMINATIONS,
                )
            else:
                intent = intent_of(self.translation, [stage], [event.move])
            intent.seat = seat
            yield intent

    def _cards_shown(self) -> Iterator[tuple[int, Pattern]]:
        """The cards that each seat has played and must have been dealt. The story sees to the rest."""
        log, turned = self.example.log, self.turn_up
        for seat in range(self.rules.players):
            taken = [event for event in log if event.target == seat != event.source]
            if all(event.source == FACE_UP for event in taken):
                played = [
                    card for e in log if e.source == seat != e.target and not e.hidden for card in e.cards
                ]
                if taken and turned:
                    played = [card for card in played if turned.slots and card not in turned.slots[0].cards]
                if played:
                    slots = tuple(Slot(card, frozenset([card])) for card in played)
                    yield seat, Pattern(slots, (), self.rules.hand_size)

    def _places_drawn(self) -> list[int]:
        takers = [e.target for e in self.example.log if e.source == STOCK for _ in e.cards]
        first = self.rules.hand_size * self.rules.players
        return [first + number for number, taker in enumerate(takers) if taker == self.seat]


def read_holds(texts: Iterable[str]) -> Iterator[tuple[str, str]]:
    """`third=?H ?H` as a seat and a pattern."""
    for text in texts:
        seat, sign, pattern = text.partition("=")
        if not sign:
            raise BadOptions(f"A condition is a seat and a pattern, such as third=?H ?H, not {quoted(text)}.")
        yield seat.strip(), pattern


def _cards_in(moves: str) -> Iterator[Card]:
    for move in re.split(r"[,;\n]", moves):
        with suppress(BowersError):
            yield from read_cards(re.sub(r"(?i)^\s*(play|give|discard)\b", "", move))


situation_of = lru_cache(maxsize=8)(Situation)
