"""`bowers site`: write the offline site."""

from pathlib import Path
from typing import Annotated

import typer

from bowers.core.words import printable
from bowers.hosts.cli.progress import say


def site(
    out: Annotated[
        Path, typer.Argument(metavar="OUT", help="The folder. An earlier site there is replaced.")
    ],
    runtime: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Take Pyodide and its wheels from here, and fetch nothing."),
    ] = None,
) -> None:
    """Write a static site that installs on a phone and plays with no server."""
    from bowers.hosts.offline.site import contents, writing
    from bowers.hosts.offline.site.runtime import fetch, read
    from bowers.system.folders import cache_folder

    writing.check(out)
    if runtime is None:
        fetch(runtime := cache_folder() / "site", say)
    writing.write(contents.site(read(runtime)), out)
    print(printable(f"Wrote the site to {out}. Publish that folder over HTTPS, at any path."))
