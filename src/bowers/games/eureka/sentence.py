"""The sentence that Eureka's players build: the options that set it, and its tiles and slots."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from bowers.core.errors import BadOptions
from bowers.core.options import Options, option
from bowers.core.words import quoted
from bowers.games.eureka.letters import Spelling, Word, in_a_row, parted_letters, whole_letters

FEWEST_LETTERS, MOST_LETTERS, LONGEST_SENTENCE = 10, 120, 400


@lru_cache(maxsize=256)
def spelling_of(sentence: str) -> Spelling:
    """Whole letters; but joined consonants are taken apart where that makes a short sentence long enough."""
    whole, parted = whole_letters(sentence), parted_letters(sentence)
    return parted if len(in_a_row(whole)) < FEWEST_LETTERS <= len(in_a_row(parted)) else whole


@lru_cache(maxsize=256)
def slots_for(sentence: Sequence[str]) -> Mapping[str, tuple[int, ...]]:
    """The slots that take each letter."""
    return {letter: tuple(i for i, c in enumerate(sentence, 1) if c == letter) for letter in set(sentence)}


@dataclass(frozen=True)
class EurekaOptions(Options):
    sentence: str = option(
        "Lion Coffee makes the most refreshing beverage",
        f"What everyone races to spell: {FEWEST_LETTERS} to {MOST_LETTERS} letters, in any language.",
        phrase="Spell “{}”",
    )
    draw: str = option(
        "either",
        "Whether a drawn tile may go on either end of your line, or you must name the end before you draw.",
        choices=("either", "named"),
        label="A drawn tile may fit",
        value_labels={"either": "Either end", "named": "Only the end named"},
        phrases={"named": "Name the end before you draw"},
    )
    recorded: Spelling | None = None
    """The tiles that a record was played with, where the sentence would be cut into others today."""

    common = ("sentence", "draw")

    @property
    def spelling(self) -> Spelling:
        return self.recorded or spelling_of(self.sentence)

    @property
    def tiles(self) -> Word:
        """The letter that each slot takes."""
        return in_a_row(self.spelling)

    def check(self) -> None:
        if len(self.sentence) > LONGEST_SENTENCE:
            raise BadOptions(f"The sentence may have {LONGEST_SENTENCE} characters at most, spaces and all.")
        for c in self.sentence:
            if c.isdigit():
                raise BadOptions(f"There are no tiles for figures: spell out the {c} in the sentence.")
            if unicodedata.category(c) in ("Cc", "Cs"):
                raise BadOptions(f"The sentence must be one line of text, and has {quoted(c)} in it.")
        if not FEWEST_LETTERS <= (count := len(self.tiles)) <= MOST_LETTERS:
            raise BadOptions(
                f"The sentence needs {FEWEST_LETTERS} to {MOST_LETTERS} letters, and has {count}."
            )
