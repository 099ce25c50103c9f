"""Small pieces of English for messages."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

# U+2800, the blank Braille pattern, prints as a space and is not classed as one.
_BLANK = re.compile(r"[\s\u2800]+")
IGNORABLE = re.compile(
    r"[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    r"\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
"""Unicode's Default_Ignorable_Code_Point, which `unicodedata` lacks: characters that print as nothing."""
FORMULA_START = r"^([-=+@＝＋－＠\t\r])"
"""What makes a spreadsheet run a cell of a CSV file. An apostrophe before it keeps the cell as text."""
# Cyrillic and Greek letters whose capitals are the same shape as Latin ones.
_LOOK_ALIKES = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ‘’ʼ", "abekmhopctyxijsabezhikmnoptyx'''")
_NUMBERS = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)


def listing(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def in_words(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot steer a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quoted(value: object, limit: int = 40) -> str:
    """A user's value, made short and safe to repeat in a one-line message."""
    if isinstance(value, list | tuple | dict):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) > 10**limit:
        return "a huge number"
    text = str(value)
    shown = printable(text[:limit]) + ("..." if len(text) > limit else "")
    return f'"{shown}"' if isinstance(value, str) else shown


def unaccented(text: str) -> str:
    """Lower case, without accents, emoji selectors or invisible marks."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", text)
    return "".join(c for c in parts if unicodedata.category(c) not in ("Mn", "Cf")).lower()


def slug(name: str) -> str:
    """A name as a key: `Écarté` is `ecarte`, and `Stick the dealer` is `stick_the_dealer`."""
    return "_".join(unaccented(name).replace("-", " ").replace("_", " ").split())


def name_key(name: str) -> str:
    """Equal for names that print alike, whatever their case. Empty for one that prints as nothing."""
    seen = "".join(c for c in IGNORABLE.sub("", name) if unicodedata.category(c) != "Cf")
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", seen).casefold())
    return _BLANK.sub(" ", plain).strip().translate(_LOOK_ALIKES)


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or else all of them."""
    names = list(known)
    close = difflib.get_close_matches(word[:100], names, n=1)
    return f"Did you mean {close[0]}?" if close else f"Choose from {listing(names, 'or')}."
