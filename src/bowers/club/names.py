"""A person's name, as someone typed it."""

import re
import unicodedata

from bowers.core.errors import BadOptions
from bowers.core.words import name_key, quoted

LONGEST_NAME = 40
LARGEST_LIST = 200_000
"""In bytes or characters."""
LONGEST_CELL = 300
"""No more of any text is looked at, since normalising a run of accents takes quadratic time."""

# Spaces of no width, and the marks that would turn a neighbour's text back to front.
_UNSEEN = re.compile("[\\ufeff\\u200b\\u202a-\\u202e\\u2066-\\u2069]")


def read_name(text: str) -> str:
    name = tidy(text)
    if not name_key(name):
        raise BadOptions("A name cannot be blank.")
    if len(name) > LONGEST_NAME:
        raise BadOptions(f"{quoted(name)} is too long for a name, which has up to {LONGEST_NAME} letters.")
    return name


def tidy(text: str) -> str:
    """With single spaces, and nothing that could steer a terminal."""
    kept = "".join(c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cs"))
    spaced = " ".join(_UNSEEN.sub("", kept).split())
    cut = "…" if len(spaced) > LONGEST_CELL else ""
    return unicodedata.normalize("NFC", spaced[:LONGEST_CELL]) + cut
