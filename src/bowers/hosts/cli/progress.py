"""Telling a person how a long run is going, on standard error."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from bowers.core.words import printable

_QUIET_SECONDS = 30


@contextlib.contextmanager
def progress(done: int, total: int | None, doing: str = "Playing") -> Iterator[Callable[..., None]]:
    """A bar at a terminal; in a log, a line now and then. A total not yet known comes with each report."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console, said = Console(stderr=True), time.monotonic()

    def log(done: int, total: int | None = total) -> None:
        nonlocal said
        if time.monotonic() - said >= _QUIET_SECONDS:
            said = time.monotonic()
            say(f"{doing}: {done:,} of {total:,}.")

    if not console.is_terminal:
        yield log
        return
    with Progress(
        *Progress.get_default_columns(), MofNCompleteColumn(), console=console, transient=True
    ) as bar:
        task = bar.add_task(doing, total=total, completed=done)
        yield lambda done, total=total: bar.update(task, completed=done, total=total)


def say(line: str) -> None:
    print(printable(line), file=sys.stderr)
