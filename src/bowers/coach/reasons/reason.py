"""A reason is a frame of words around facts, and is given only if every one of them is proved."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, dataclass_transform

from bowers.coach.reasons.scene import Scene
from bowers.coach.reasons.themes import THEMES
from bowers.coach.reasons.words import upside_down
from bowers.core.cards import LOW

_OPENING = re.compile(r"(^|\. )[a-z]")


@dataclass_transform(frozen_default=True)
class Fact:
    """Something that the player's view proves, or that the sampled deals measure."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    def told(self, s: Scene) -> str:
        """As a clause or a name; or nothing, unless it is so. There is no other way to its words."""
        raise NotImplementedError


class Why(NamedTuple):
    text: str
    theme: str = ""
    """One of THEMES; or nothing, where there is no lesson to be drawn."""


class Said(NamedTuple):
    """A sentence or more, with what it was built from."""

    text: str
    theme: str
    frame: str
    """The words that are no fact's. They name no card, suit, number or chance."""
    facts: tuple[Fact, ...]

    @property
    def why(self) -> Why:
        return Why(self.text, self.theme)

    def then(self, more: "Said | None") -> "Said":
        if more is None:
            return self
        frame = f"{self.frame} {more.frame}"
        return Said(f"{self.text} {more.text}", self.theme, frame, self.facts + more.facts)


def say(s: Scene, frame: str, *facts: Fact, theme: str = "", **names: str) -> Said | None:
    """In the frame, {0} is the first fact. One that has no place there must still be proved."""
    clauses = []
    for fact in facts:
        if not (clause := fact.told(s)):
            return None
        clauses.append(clause)
    text = _OPENING.sub(lambda found: found[0].upper(), frame.format(*clauses, **s.pronouns, **names))
    if s.table.trump == LOW:
        # Every rule is written for aces high, and a lesson that speaks of height would mislead here.
        lesson = f"{theme} {THEMES.get(theme)}"
        text, theme = upside_down(text), theme if upside_down(lesson) == lesson else "low no-trumps"
    return Said(text, theme, frame, facts)


class Reason:
    """Why one move may be better than another. In its frames, {good} and {bad} name the two."""

    def __init__(self, theme: str, praise: str, fault: str, *facts: Fact) -> None:
        self.theme, self.facts = theme, facts
        self.praise = praise
        """Said of the better move; or nothing, if this only tells against the worse."""
        self.fault = fault
        """Said of the worse; or nothing, if this only tells for the better."""


Reasons = Iterator[Reason]
"""The most particular first."""


def first_proved(s: Scene, reasons: Iterable[Reason], names: Mapping[str, str], praise: bool) -> Said | None:
    for reason in reasons:
        frame = reason.praise if praise else reason.fault
        if frame and (said := say(s, frame, *reason.facts, theme=reason.theme, **names)):
            return said
    return None
