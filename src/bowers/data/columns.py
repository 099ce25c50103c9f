"""The columns of a data set, which are the same whoever played its deals."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import pyarrow as pa

from bowers.core.errors import BadOptions
from bowers.core.game import Game
from bowers.core.options import Options
from bowers.core.words import quoted
from bowers.data.replaying import MOVE_SEPARATOR

BY_DEAL, BY_DECISION = "deal", "decision"

_TEXT, _SMALL, _POINTS, _NUMBER, _FLAG = pa.string(), pa.int8(), pa.int32(), pa.int64(), pa.bool_()
_WHICH_DEAL = {
    "source": _TEXT,
    "game": _TEXT,
    "players": _SMALL,
    "preset": _TEXT,
    "options": _TEXT,
    "deal": _NUMBER,
    "dealer": _SMALL,
    "turn_up": _TEXT,
}
# A name that ends in an underscore is a column for each seat.
_COLUMNS = {
    BY_DEAL: {
        **_WHICH_DEAL,
        "player_": _TEXT,
        "score_": _POINTS,
        "hand_": _TEXT,
        "stock": _TEXT,
        "bidding": _TEXT,
        "play": _TEXT,
        "trump": _TEXT,
        "maker": _SMALL,
        "makers": _TEXT,
        "contract": _TEXT,
        "alone": _FLAG,
        "leader": _SMALL,
        "lead": _TEXT,
        "outcome": _TEXT,
        "makers_tricks": _SMALL,
        "tricks_": _SMALL,
        "points_": _POINTS,
        "guessed": _FLAG,
    },
    BY_DECISION: {
        **_WHICH_DEAL,
        "number": _POINTS,
        "seat": _SMALL,
        "player": _TEXT,
        "made_by": _TEXT,
        "score": _POINTS,
        "rival_score": _POINTS,
        "phase": _TEXT,
        "hand": _TEXT,
        "history": _TEXT,
        "trump": _TEXT,
        "maker": _SMALL,
        "contract": _TEXT,
        "trick": _TEXT,
        "legal": _TEXT,
        "move": _TEXT,
        "action": _POINTS,
        "outcome": _TEXT,
        "points": _POINTS,
        "margin": pa.float64(),
    },
}


class Part(NamedTuple):
    """Some of a data set."""

    rows: pa.Table
    covers: int
    """How many deals, or files."""


def read_by(by: object) -> str:
    if not isinstance(by, str) or by not in _COLUMNS:
        raise BadOptions(f"A data set is by {BY_DEAL} or by {BY_DECISION}, not {quoted(by)}.")
    return by


def schema_of(by: str, players: int) -> pa.Schema:
    return pa.schema(
        (f"{name}{seat}", kind)
        for name, kind in _COLUMNS[by].items()
        for seat in (range(players) if name.endswith("_") else [""])
    )


def by_seat(name: str, values: Iterable[Any]) -> dict[str, Any]:
    return {f"{name}_{seat}": value for seat, value in enumerate(values)}


def rules_of(game: Game, options: Options) -> dict[str, Any]:
    """The options are those that differ from the preset, as `-o` takes them."""
    usual = game.defaults(options.preset, options.players)
    changed = (
        f"{name}={str(value).lower() if isinstance(value, bool) else value}"
        for name, value in options.chosen().items()
        if value != usual[name]
    )
    rules = {"game": game.name, "players": options.players, "preset": options.preset}
    return rules | {"options": MOVE_SEPARATOR.join(changed)}


def table_of(rows: Sequence[Mapping[str, Any]], schema: pa.Schema) -> pa.Table:
    """What a row lacks is null."""
    return pa.Table.from_pylist(rows, schema)


def reader(schema: pa.Schema, tables: Iterable[pa.Table]) -> pa.RecordBatchReader:
    return pa.RecordBatchReader.from_batches(
        schema, (rows for table in tables for rows in table.to_batches())
    )
