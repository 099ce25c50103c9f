"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
import secrets
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from bowers.core.errors import BadOptions
from bowers.core.words import quoted

# Windows will not replace a file while anything has it open, as a virus scanner does with each new one.
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.5) if sys.platform == "win32" else ()


@contextmanager
def replacing(
    path: Path, *, private: bool = False, last_check: Callable[[], None] = lambda: None
) -> Iterator[BinaryIO]:
    """A draft, which takes the file's place if the block ends well and `last_check` raises nothing.

    It keeps the file's permissions, unless it is `private`: then only its owner can ever read it.
    """
    path = Path(os.path.realpath(path))
    # Not tempfile, which on Windows keeps trying other names in a folder that cannot be written.
    draft = path.with_name(f".bowers-{secrets.token_hex(6)}")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            if not private:
                with suppress(OSError):  # the file is new, or the disk has no permissions
                    draft.chmod(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR)
            yield file
            file.flush()
            os.fsync(file.fileno())
        last_check()
        _rename(draft, path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """`replacing`, for a file that a user has named."""
    with explaining_failure(path), replacing(path) as file:
        yield file


@contextmanager
def explaining_failure(path: Path) -> Iterator[None]:
    try:
        if path.exists() and not path.is_file():
            raise BadOptions(f"{quoted(str(path), 200)} is not a file.")
        yield
    except OSError as error:
        raise BadOptions(f"{quoted(str(path), 200)} cannot be written: {error.strerror}.") from None


def _rename(draft: Path, path: Path) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)
