"""The keys of a record of ours, and those that have strayed under its [notes]."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from bowers.core.words import listing, quoted, slug

TOP_KEYS = (
    "format",
    "game",
    "players",
    "preset",
    "seed",
    "names",
    "scores",
    "first_deal",
    "misdeals",
    "tiles",
    "options",
    "notes",
    "deal",
)
DEAL_KEYS = ("dealer", "hands", "stock", "moves")
_OUR_NOTES = ("import", "taken_back")
"""These list moves on purpose."""


def misplaced_keys(notes: Mapping[str, Any], options: Collection[str] = ()) -> list[str]:
    """A remark, if the notes hold keys that were probably meant for the game.

    TOML gives a heading every key that follows it. Notes may hold anything, so this cannot be an error.
    """
    theirs = {key: value for key, value in notes.items() if key not in _OUR_NOTES}
    found = [key for key in theirs if slug(str(key)) in (*TOP_KEYS, *options) and key != "notes"]
    keys = dict.fromkeys([*found, *_deal_keys(theirs)])
    if not keys:
        return []
    named = listing([quoted(key) for key in keys][:8])
    return [
        f"The game is read without {named}, since all that follows a [notes] heading is only a note. "
        "If that is not meant, move the notes to the end of the file."
    ]


def _deal_keys(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (key for key in value if slug(str(key)) in DEAL_KEYS)
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _deal_keys(inner)
