"""The networks' files: a line of JSON and then the rows of 16-bit integers, all gzipped."""

import gzip
import json
import os
import zlib
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, NamedTuple

from bowers.bots.instinct import format_1
from bowers.bots.instinct.inputs import FEATURES, HEAD, RACE_TO_GO, ROWS, SMALL_ROWS
from bowers.bots.instinct.network import ADVANTAGE, RACE
from bowers.bots.instinct.planes import from_planes, to_planes
from bowers.core.errors import BadOptions
from bowers.core.game import Game
from bowers.core.options import Options
from bowers.core.view import View, peek
from bowers.core.words import quoted
from bowers.games import GAMES
from bowers.kernel.rows import WIDTH, Rows

FORMAT = 2
SUFFIX = ".net"
SHIPPED = files(__package__) / "networks"
_MOST_LEARNED = "five-hundred-4.net"
_GZIP = 16 + zlib.MAX_WBITS
_LONGEST_HEADER, _MOST_BYTES = 100_000, 2 * WIDTH * max(ROWS, format_1.ROWS)
_CHANCES = [
    slice(first * WIDTH, end * WIDTH)
    for first, end in ((HEAD(RACE, ADVANTAGE), HEAD(RACE, ADVANTAGE) + 1), (RACE_TO_GO.first, SMALL_ROWS))
]


class TrainedFor(NamedTuple):
    """The tables that share a network."""

    game: str
    players: int
    packs: int = 1

    @property
    def file_name(self) -> str:
        return f"{self.game}-{self.players}{'-double' * (self.packs == 2)}{SUFFIX}"


def trained_for(game: Game, options: Options) -> TrainedFor:
    pack = game.table.pack(options)
    return TrainedFor(game.name, options.players, pack.count(pack[0]))


def table_of(view: View) -> TrainedFor:
    return trained_for(GAMES[view.game], peek(view).options)


@dataclass(frozen=True, eq=False)
class Weights:
    table: TrainedFor
    deals: int
    """How many it has learnt from."""
    rows: Rows

    @property
    def is_deep(self) -> bool:
        return len(self.rows) > SMALL_ROWS * WIDTH

    @property
    def knows_chances(self) -> bool:
        """Whether it has learnt the chance of the game at each score."""
        return any(self.rows[_CHANCES[0]])

    def small_part(self) -> "Weights":
        return replace(self, rows=Rows("h", self.rows[: SMALL_ROWS * WIDTH]))

    def to_bytes(self) -> bytes:
        stored = (feature for feature in FEATURES if self.is_deep or feature.first < SMALL_ROWS)
        features = {feature.name: [size for _, size in feature.ranges] for feature in stored}
        about = {"format": FORMAT, **self.table._asdict(), "deals": self.deals, "features": features}
        # Weights seldom repeat, so short matches are not worth coding.
        packer = zlib.compressobj(zlib.Z_BEST_COMPRESSION, wbits=_GZIP, strategy=zlib.Z_FILTERED)
        plain = json.dumps(about).encode() + b"\n" + to_planes(self.rows.tobytes())
        return packer.compress(plain) + packer.flush()


def _rows_by_name(features: dict[str, list[int]], stored: Sequence[int]) -> Rows:
    """Raises ValueError or KeyError unless each stored feature is one of today's."""
    known, start = {feature.name: feature for feature in FEATURES}, 0
    is_deep = any(known[name].first >= SMALL_ROWS for name in features)
    rows = Rows("h", bytes(2 * WIDTH * (ROWS if is_deep else SMALL_ROWS)))
    for name, sizes in features.items():
        feature = known[name]
        if sizes != [size for _, size in feature.ranges]:
            raise ValueError
        first, length = feature.first * WIDTH, feature.size * WIDTH
        rows[first : first + length] = array("h", stored[start : start + length])
        start += length
    if start != len(stored):
        raise ValueError
    return rows


def _from_stored(about: dict[str, Any], stored: bytes) -> Weights:
    table = TrainedFor(str(about["game"]), int(about["players"]), int(about.get("packs", 1)))
    if about["format"] not in (1, FORMAT):
        raise ValueError
    if about["format"] == 1:
        rows = format_1.migrated(array("h", stored))
    else:
        rows = _rows_by_name(about["features"], array("h", from_planes(stored)))
    return Weights(table, int(about["deals"]), rows)


def read(file: Traversable) -> Weights:
    try:
        with file.open("rb") as packed, gzip.open(packed) as content:
            about = json.loads(content.readline(_LONGEST_HEADER))
            return _from_stored(about, content.read(_MOST_BYTES + 2))
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, TypeError, KeyError, AttributeError):
        raise BadOptions(f"{quoted(str(file))} is not a network that this version can read.") from None
    except OSError as error:
        raise BadOptions(f"The network {quoted(str(file))} cannot be read: {error.strerror}.") from None


def shipped(table: TrainedFor) -> Weights:
    """The network that the bots use: a user's own, if the folder BOWERS_NETWORKS has one for this table."""
    folder = os.environ.get("BOWERS_NETWORKS")
    if folder and not Path(folder).is_dir():
        raise BadOptions(f"BOWERS_NETWORKS names {quoted(folder, 200)}, which is not a folder.")
    if folder and (own := Path(folder, table.file_name)).is_file():
        return _with_chances(read_once(own), table.file_name)
    return _packaged(table.file_name)


def shipped_for(view: View) -> Weights:
    return shipped(table_of(view))


@lru_cache(maxsize=8)
def _with_chances(own: Weights, name: str) -> Weights:
    """A network that has not learnt the chances of the game borrows the packaged one's."""
    if own.knows_chances:
        return own
    rows = Rows("h", own.rows)
    for part in _CHANCES:
        rows[part] = _packaged(name).rows[part]
    return replace(own, rows=rows)


@cache
def _packaged(name: str) -> Weights:
    """A game that has no network of its own borrows the one that knows most about playing cards."""
    return read(SHIPPED / name) if (SHIPPED / name).is_file() else _packaged(_MOST_LEARNED)


def read_once(path: Path) -> Weights:
    """A match makes a bot for every deal, so a file is read again only if it has changed."""
    return _read_as_of(path.absolute(), path.stat().st_mtime_ns if path.is_file() else 0)


@lru_cache(maxsize=8)
def _read_as_of(path: Path, _changed: int) -> Weights:
    return read(path)
