"""The networks' files: a line of JSON and then the rows, as little-endian 16-bit integers, all gzipped."""

import gzip
import json
import os
import zlib
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from bowers.bots.instinct.network import ROWS
from bowers.core.errors import BadOptions
from bowers.core.words import quoted
from bowers.kernel.jit.portable_rows import WIDTH

FORMAT = 1
SUFFIX = ".net"
SHIPPED = files(__package__) / "networks"
_MOST_LEARNED = "five-hundred-4.net"
_SIZE = 2 * ROWS * WIDTH


@dataclass(frozen=True, eq=False)
class Weights:
    game: str
    players: int
    deals: int
    """How many it has learnt from."""
    rows: Sequence[int]

    def to_bytes(self) -> bytes:
        about = {"format": FORMAT, "game": self.game, "players": self.players, "deals": self.deals}
        return gzip.compress(json.dumps(about).encode() + b"\n" + array("h", self.rows).tobytes(), mtime=0)


def read(file: Traversable) -> Weights:
    try:
        with file.open("rb") as packed, gzip.open(packed) as content:
            about, rows = json.loads(content.readline(1000)), content.read(_SIZE + 1)
        if about["format"] == FORMAT and len(rows) == _SIZE:
            return Weights(str(about["game"]), int(about["players"]), int(about["deals"]), array("h", rows))
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, TypeError, KeyError):
        pass
    except OSError as error:
        raise BadOptions(f"The network {quoted(str(file))} cannot be read: {error.strerror}.") from None
    raise BadOptions(f"{quoted(str(file))} is not a network that this version of `bowers train` made.")


def name_for(game: str, players: int) -> str:
    return f"{game}-{players}{SUFFIX}"


def shipped(game: str, players: int) -> Weights:
    """The network that the bots use: a user's own, if the folder BOWERS_NETWORKS has one for this table."""
    folder = os.environ.get("BOWERS_NETWORKS")
    if folder and not Path(folder).is_dir():
        raise BadOptions(f"BOWERS_NETWORKS names {quoted(folder, 200)}, which is not a folder.")
    if folder and (own := Path(folder, name_for(game, players))).is_file():
        return read_once(own)
    return _packaged(name_for(game, players))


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
