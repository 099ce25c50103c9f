"""The flags that choose an executor, and running a function as a `python -m` command."""

import sys
from collections.abc import Callable
from typing import Annotated

import typer

from bowers.core.errors import BowersError

Workers = Annotated[
    int | None, typer.Option(min=1, max=512, metavar="N", help="Cores to use; all of them unless given.")
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster.")]


def run(command: Callable[..., None]) -> None:
    try:
        typer.run(command)
    except BowersError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
