"""Standard streams that are closed, full, or no longer read."""

import io
import os
import sys
from contextlib import suppress
from typing import Literal, TextIO


def open_streams() -> None:
    """Closed input is empty, closed errors are dropped, and closed output fails when it is written.

    Left closed, their numbers would go to the next files opened, which would then get what was printed.
    """
    if sys.stdin is None:
        sys.stdin = _nowhere(os.O_RDONLY, "r")
    if sys.stdout is None:
        sys.stdout = _nowhere(os.O_RDONLY, "w")
    if sys.stderr is None:
        sys.stderr = _nowhere(os.O_WRONLY, "w")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _nowhere(flags: int, mode: Literal["r", "w"]) -> TextIO:
    number = os.open(os.devnull, flags)  # The lowest that is free, which is the stream's own.
    os.set_inheritable(number, True)
    return os.fdopen(number, mode)


def drain(stream: TextIO) -> None:
    """Write what is waiting, or else drop it, since Python would complain of it on the way out."""
    try:
        stream.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
