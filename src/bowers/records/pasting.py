"""What messages and word processors do to a game's text. Every line keeps its number."""

import re
from collections.abc import Sequence

from bowers.core.words import counted, quoted

_TYPOGRAPHY = str.maketrans({"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "\u00a0": " ", "\u202f": " "})


def straightened(text: str) -> str:
    """With plain quotes and spaces."""
    return text.translate(_TYPOGRAPHY)


def unfenced(text: str) -> str:
    """Without the ``` lines of a game copied from a message."""
    return re.sub(r"(?m)^```.*$", "", text) if text.lstrip().startswith("```") else text


def ignored_text(lines: Sequence[str]) -> list[str]:
    """A remark on text that is no part of the game, if there is any."""
    said = [line.strip() for line in lines if line.strip() and not line.startswith("```")]
    if not said:
        return []
    more = f" and {counted(len(said) - 1, 'more line')}" if said[1:] else ""
    return [f"Text that is no part of the game is passed over: {quoted(said[0], 60)}{more}."]
