"""Writing files so that a failure says why, and leaves what was there."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from bowers.core.errors import BadOptions
from bowers.core.words import quoted


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    try:
        if path.exists() and not path.is_file():
            raise BadOptions(f"{quoted(str(path), 200)} is not a file.")
        real = path.resolve()
        draft = real.with_name(f".{real.name}.{os.getpid()}")
        try:
            with draft.open("wb") as file:
                yield file
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadOptions(f"{quoted(str(path), 200)} cannot be written: {error.strerror}.") from None
