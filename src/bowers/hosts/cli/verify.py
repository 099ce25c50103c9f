"""`bowers verify`: deal a finished game again from its proof."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bowers.hosts.cli.flags import AsJson
from bowers.hosts.cli.opening import opened


def verify(
    record: Annotated[Path, typer.Argument(help="The record of a finished game, from the browser.")],
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The commitment you saw before sitting down.")
    ] = None,
    entropy: Annotated[
        str | None, typer.Option(metavar="HEX", help="The randomness your browser sent.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check that a game in the browser was dealt fairly. Exits 1 if it was not."""
    from bowers.app.rooms import fairness

    state = opened(record)
    checks, taken_back = fairness.verify(state, commitment, entropy), fairness.remarks(state)
    report = fairness.report(checks, taken_back)
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        for check in checks:
            print(f"{'ok' if check.ok else 'FAILED':<7}{check.text}")
        for remark in taken_back:
            print(f"{'note':<7}{remark}")
        fair = "The deals were fair, but moves were taken back." if taken_back else "The deals were fair."
        print(fair if report["fair"] else "This record does not prove its deals fair.")
    if not report["fair"]:
        raise typer.Exit(1)
