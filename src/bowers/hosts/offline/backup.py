"""Reading a backup as the page hands it over: a line of JSON for My play, and then one for each table.

A table at a time, since a whole backup would not fit in a phone's memory once it was parsed.
"""

import io
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from bowers.app.practice.download import first_damage, read_file
from bowers.app.practice.profile import empty
from bowers.app.protocol.refusal import Refusal
from bowers.games import GAMES
from bowers.hosts.offline.storage import StoredTable

_MOST_TABLES = 20_000
_MOST_COPIES = 100
_LONGEST_LINE = 10_000_000
_MOST_ENTRIES = 1_000_000
"""Brackets and commas in one table. A game of a thousand deals has about a fifth of this."""
_MOST_VALUES = 30_000
"""In one step, or in all of a table but its steps. Each bad one would get an error of its own."""


class Backup:
    """One that is damaged anywhere is refused as it is opened."""

    def __init__(self, data: bytes) -> None:
        if data.count(b"\n") > _MOST_TABLES + 1:
            raise Refusal("too_large", f"A backup can have at most {_MOST_TABLES:,} games.")
        self._data = data
        profile = _parsed(io.BytesIO(data).readline(), "My play")
        if not isinstance(profile, str):
            raise _damaged("My play")
        self.profile = read_file(profile.encode()) if profile else empty()
        copies = Counter(table.copy_of or table.code for table in self.tables())
        for code, number in copies.most_common(1):
            if number > _MOST_COPIES:
                raise _damaged(f"table {code}", f"it has {number:,} copies")

    def tables(self) -> Iterator[StoredTable]:
        for number, line in enumerate(islice(io.BytesIO(self._data), 1, None), 1):
            yield _table(line, f"game {number}")


def _damaged(place: str, cause: str = "it is not as Bowers wrote it") -> Refusal:
    return Refusal("bad_request", f"The backup is damaged at {place}: {cause}.")


def _parsed(line: bytes, place: str) -> Any:
    if len(line) > _LONGEST_LINE or sum(map(line.count, b"{[,")) > _MOST_ENTRIES:
        raise _damaged(place, "it is far too long")
    try:
        return from_json(line)
    except ValueError:
        raise _damaged(place) from None


def _values(parsed: object) -> int:
    inner = parsed.values() if isinstance(parsed, dict) else parsed if isinstance(parsed, list) else ()
    return 1 + sum(map(_values, inner))


def _table(line: bytes, place: str) -> StoredTable:
    if not isinstance(parsed := _parsed(line, place), dict):
        raise _damaged(place)
    steps = parsed["steps"] if isinstance(parsed.get("steps"), list) else []
    rest = {key: value for key, value in parsed.items() if value is not steps}
    if max(map(_values, [rest, *steps])) > _MOST_VALUES:
        raise _damaged(place, "it is far too long")
    try:
        table = StoredTable.model_validate(parsed)
    except ValidationError as error:
        field, cause = first_damage(error)
        raise _damaged(f"{place}, {field}", cause) from None
    if table.settings.game not in GAMES:
        raise Refusal("bad_request", "The backup has a game that this version of Bowers lacks.")
    return table
