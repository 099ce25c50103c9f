"""The sentence that Eureka's players build: the options that set it, and its tiles and slots."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from bowers.core.errors import BadOptions
from bowers.core.options import Options, option
from bowers.core.words import quoted

FEWEST_LETTERS, MOST_LETTERS, LONGEST_SENTENCE = 10, 120, 400


def tiles_of(text: str) -> str:
    """The letters of a text, in lower case, one character each however their accents were typed."""
    letters = (c for c in unicodedata.normalize("NFC", text) if c.isalpha())
    return "".join(c.casefold() if len(c.casefold()) == 1 else c.lower()[0] for c in letters)


@lru_cache(maxsize=256)
def slots_for(sentence: str) -> Mapping[str, tuple[int, ...]]:
    """The slots that take each letter."""
    return {letter: tuple(i for i, c in enumerate(sentence, 1) if c == letter) for letter in set(sentence)}


@dataclass(frozen=True)
class EurekaOptions(Options):
    sentence: str = option(
        "Lion Coffee makes the most refreshing beverage",
        f"The sentence to build, of {FEWEST_LETTERS} to {MOST_LETTERS} letters.",
    )
    draw: str = option(
        "either",
        "A drawn tile may fit either end of the line, or only the end named beforehand.",
        choices=("either", "named"),
    )

    def check(self) -> None:
        if len(self.sentence) > LONGEST_SENTENCE:
            raise BadOptions(f"The sentence may have {LONGEST_SENTENCE} characters at most, spaces and all.")
        for c in self.sentence:
            if c.isdigit():
                raise BadOptions(f"There are no tiles for figures: spell out the {c} in the sentence.")
            if unicodedata.category(c) in ("Cc", "Cs"):
                raise BadOptions(f"The sentence must be one line of text, and has {quoted(c)} in it.")
        if not FEWEST_LETTERS <= (count := len(tiles_of(self.sentence))) <= MOST_LETTERS:
            raise BadOptions(
                f"The sentence needs {FEWEST_LETTERS} to {MOST_LETTERS} letters, and has {count}."
            )
