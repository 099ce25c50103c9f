"""What the organiser has said about a list, and what he has yet to be asked."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

Answer = Literal[
    "every-cell",
    "two-people",
    "one-person",
    "seat-odd",
    "drop-odd",
    "namesakes",
    "repeats",
    "in-order",
    "apart",
]


@dataclass(frozen=True)
class Choices:
    pairs: bool = False
    """Whether partners are wanted."""
    sheet: str = ""
    columns: tuple[str, ...] = ()
    """Those that make up a name, by number or heading."""
    partner: tuple[str, ...] = ()
    answers: frozenset[Answer] = frozenset()
    keep: tuple[str, ...] = ()
    """Names that are people, whatever they look like."""

    def answering(self, answer: Answer) -> "Choices":
        return replace(self, answers=self.answers | {answer})


class ListQuestion(NamedTuple):
    text: str
    fix: str
    """For someone who cannot answer, but can change the list or the command."""
    options: dict[str, Choices]
    """By what each says."""


@dataclass
class Questions:
    """Reading goes on past an open question, so that there are always people to show."""

    choices: Choices
    first_open: ListQuestion | None = None

    def ask(self, text: str, fix: str, options: dict[Answer, str]) -> Answer:
        """The answer that was given, or else the first."""
        for answer in options:
            if answer in self.choices.answers:
                return answer
        answers = {says: self.choices.answering(answer) for answer, says in options.items()}
        self.first_open = self.first_open or ListQuestion(text, fix, answers)
        return next(iter(options))
