"""From a file as a person saved it to a game, and back."""

import os
from pathlib import Path
from typing import Any

from bowers.core.errors import BadOptions, BadRecord
from bowers.core.state import State
from bowers.core.words import listing, printable, quoted, slug
from bowers.records import egn, ptn
from bowers.records.egn.writing import dumps_egn
from bowers.records.faults import FORMATS, Fault
from bowers.records.import_gaps import remarked
from bowers.records.keys import misplaced_keys
from bowers.records.lines import line_of
from bowers.records.parsing import parse_toml
from bowers.records.pasting import ignored_text, unfenced
from bowers.records.reading import replayed
from bowers.records.writing import dumps_toml
from bowers.system.atomic_write import replacing
from bowers.system.text import decode

LARGEST_RECORD = 10_000_000
"""In bytes."""
_WRITERS = {"toml": dumps_toml, "egn": dumps_egn}
_TOO_LARGE = f"it is over the limit of {LARGEST_RECORD // 10**6} MB for a record."


def load(path: str | os.PathLike[str]) -> State:
    """Read a record of ours, or EGN or PTN, replaying and checking every move.

    >>> import bowers, pathlib
    >>> _ = pathlib.Path("game.toml").write_text('game = "euchre"\\nplayers = 4\\nseed = 7')
    >>> bowers.load("game.toml").view(0).table.turn_up
    'JC'
    """
    return read_as(contents(path), printable(os.fspath(path)))


def contents(path: str | os.PathLike[str]) -> bytes:
    """Enough of a file to read it as a record, or to refuse it as too large."""
    try:
        with Path(path).open("rb") as file:
            return file.read(LARGEST_RECORD + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadRecord(f"Cannot read {printable(os.fspath(path))}: {cause}.") from None


def loads(text: str | bytes) -> State:
    """As `load`, from a record's text or bytes.

    >>> import bowers
    >>> state = bowers.new("euchre", seed=7)
    >>> bowers.loads(bowers.dumps(state)) == state
    True
    """
    if not isinstance(text, str | bytes):
        raise BadRecord(f"A record is text or bytes, not {type(text).__name__}.")
    return read_as(text, "The record")


def dumps(state: State, notation: str = "toml") -> str:
    """A game as a record of ours, or with `notation="egn"` in Euchre Game Notation.

    >>> import bowers
    >>> state = bowers.new("euchre", seed=7)
    >>> bowers.dumps(state).splitlines()[:2]
    ['format = 1', 'game = "euchre"']
    """
    if notation not in _WRITERS:
        raise BadOptions(f"notation must be {listing(_WRITERS, 'or')}, not {quoted(notation)}.")
    return _WRITERS[notation](state)


def save(state: State, path: str | os.PathLike[str], notation: str = "toml") -> None:
    """Write a record so that a crash or a full disk leaves the old file whole."""
    data = dumps(state, notation).encode()
    with replacing(Path(path)) as file:
        file.write(data)


def read_as(data: str | bytes, name: str) -> State:
    """As `loads`, with `name` for the record in any error."""
    toml = ""
    try:
        text = _text(data)
        if egn.looks_like(text):
            return egn.read(text)
        if ptn.looks_like(text):
            return ptn.read(text)
        toml, record, aside = parse_toml(text)
        return _ours(record, aside)
    except Fault as fault:
        line = fault.line or line_of(toml, fault.path)
        place = "".join(f", {part}" for part in (line and f"line {line}", fault.place) if part)
        raise BadRecord(f"{name}{place}: {fault}") from None


def _text(data: str | bytes) -> str:
    if len(data) > LARGEST_RECORD:
        raise Fault(_TOO_LARGE)
    if isinstance(data, bytes):
        egn.refuse_binary(data)
        if (text := decode(data)) is None:
            raise Fault(f"it is not a text file. {FORMATS} Save a game as plain text, in UTF-8.")
        data = text
    if data.startswith("{\\rtf"):
        raise Fault("it is in Rich Text Format. Save it as plain text.")
    return unfenced(data.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n"))


def _ours(record: dict[str, Any], aside: list[str]) -> State:
    try:
        state = replayed(record)
    except Fault as fault:
        # What is missing may be under [notes].
        notes = next((value for key, value in record.items() if slug(key) == "notes"), None)
        hints = misplaced_keys(notes) if isinstance(notes, dict) else []
        raise Fault(" ".join([str(fault), *hints]), *fault.path) from None
    return remarked(state, ignored_text(aside), text=aside)
