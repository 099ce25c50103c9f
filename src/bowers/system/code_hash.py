"""A hash of the code that does some work, since results from different code must not be added up."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path


def code_hash(user_files: Iterable[Path]) -> str:
    """A digest of Bowers, and of these files."""
    return _own_hash() + _digest(user_files)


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
