"""Naming the code that plays a match, since outcomes from different code must not be added up."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from bowers.arena.bot_loader import source_of


def code_hash(bots: Iterable[str]) -> str:
    """A digest of Bowers, and of the files that these bots are named from."""
    return _own_hash() + _digest(source for name in bots if (source := source_of(name)))


@cache
def _own_hash() -> str:
    """Read once, since a process goes on with the code that it loaded, whatever is installed later."""
    package = Path(__file__).parents[1]
    files = (file for suffix in ("py", "npz", "net") for file in package.rglob(f"*.{suffix}"))
    return _digest(sorted(files, key=Path.as_posix))


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        with suppress(OSError):
            # A Windows checkout has its own line ends.
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
