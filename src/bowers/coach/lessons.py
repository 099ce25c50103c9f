"""Set deals in which a newcomer learns a game by playing it. docs/play/practice.md describes their files."""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from bowers.bots.book import BookBot
from bowers.core.errors import BadOptions, IllegalMove
from bowers.core.state import State
from bowers.core.view import View
from bowers.games import find_game, lessons_file
from bowers.records.reading import replayed

LEARNER = 0
NAMES = ("You", "Birch", "Cedar", "Hazel", "Maple", "Rowan", "Walnut")
_DEAL = ("dealer", "hands", "stock")


class Prompt(NamedTuple):
    """One decision of the learner's."""

    before: tuple[str, ...]
    """The moves that lead up to it."""
    say: str
    do: tuple[str, ...]
    """The moves to make, in any order; or with `either`, any one of them, and any legal move if none."""
    either: bool
    why: str
    """Said after a move that is legal, and is not what is asked."""


class Lesson(NamedTuple):
    title: str
    opening: str
    start: State
    steps: tuple[Prompt, ...]
    after: tuple[str, ...]
    play_out: bool
    """Whether `book` finishes the deal, for every seat."""
    outcome: str
    """The kind of outcome that the moral speaks of, if the deal is finished."""
    moral: str

    def begin(self) -> tuple[LessonRun, list[State]]:
        """The first decision, and the states that lead to it from the deal."""
        attempt, states = LessonRun(self, self.start, -1, ())._next_step()
        return attempt, [self.start, *states]


class NotThat(IllegalMove):
    """A move that the rules allow, and the lesson does not."""


@dataclass(frozen=True)
class LessonRun:
    """How far a learner has come in a lesson."""

    lesson: Lesson
    state: State
    number: int
    owed: tuple[str, ...]

    @property
    def step(self) -> Prompt | None:
        """None once the lesson is over."""
        return self.lesson.steps[self.number] if self.number < len(self.lesson.steps) else None

    @property
    def answer(self) -> tuple[str, ...]:
        return self.owed[:1] if self.step and self.step.either else self.owed

    def view_of(self, state: State) -> View:
        """A lesson is one deal, so its end stays on the table."""
        return state.closing_view(LEARNER, self.lesson.start.deal) or state.view(LEARNER)

    def play(self, moves: Sequence[str]) -> tuple[LessonRun, list[State]]:
        """The attempt after the learner's moves, and every state to be shown on the way."""
        attempt, states = self, []
        for move in moves:
            attempt, more = attempt._play(move)
            states += more
        return attempt, states

    def _play(self, text: str) -> tuple[LessonRun, list[State]]:
        if not (step := self.step):
            raise IllegalMove("This lesson is over.")
        move = self.state.view(LEARNER).read(text)
        state = self.state.play(move)
        owed = () if step.either else tuple(each for each in self.owed if each != move)
        if move not in self.owed or (owed and state.turn != LEARNER):
            raise NotThat(step.why)
        attempt = replace(self, state=state, owed=owed)
        attempt, states = (attempt, []) if owed else attempt._next_step()
        return attempt, [state, *states]

    def _next_step(self) -> tuple[LessonRun, list[State]]:
        lesson, state, states = self.lesson, self.state, []
        step = replace(self, number=self.number + 1).step
        for move in step.before if step else lesson.after:
            states.append(state := state.play(move))
        if not step and lesson.play_out:
            book = BookBot(0)
            while state.turn is not None and state.deal == lesson.start.deal:
                state = state.play(book.choose(state.view(state.turn)))
            states.append(state)
        owed = step.do if step else ()
        if step and step.either:
            owed = tuple(str(move) for move in state.legal if move in owed or not owed)
        return LessonRun(lesson, state, self.number + 1, owed), states


def lessons(game: str) -> tuple[Lesson, ...]:
    """A game's lessons, in order."""
    found = find_game(game)
    if not lessons_file(found.name).is_file():
        raise BadOptions(f"{found.title} has no lessons.")
    return _lessons(found.name)


@cache
def _lessons(game: str) -> tuple[Lesson, ...]:
    rules = tomllib.loads(lessons_file(game).read_text(encoding="utf-8"))
    return tuple(_lesson({"game": game, **rules}, written) for written in rules.pop("lesson"))


def _lesson(rules: dict[str, Any], written: dict[str, Any]) -> Lesson:
    deal = {key: written[key] for key in _DEAL}
    names = list(NAMES[: len(deal["hands"])])
    steps = (
        Prompt(
            _moves(each.get("before", "")),
            each["say"],
            _moves(each.get("do", each.get("one_of", ""))),
            "do" not in each,
            each.get("why", ""),
        )
        for each in written["step"]
    )
    return Lesson(
        written["title"],
        written["opening"],
        replayed({**rules, **written.get("record", {}), "names": names, "deal": [deal]}),
        tuple(steps),
        _moves(written.get("after", "")),
        written.get("play_out", False),
        written.get("outcome", ""),
        written["moral"],
    )


def _moves(text: str) -> tuple[str, ...]:
    return tuple(text.split(", ")) if text else ()
