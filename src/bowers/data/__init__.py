"""Data sets: deals that bots play, or that records hold, as tables of Arrow. docs/library/datasets.md."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from bowers.core.errors import BadRecord
from bowers.core.options import Value
from bowers.data.replaying import moves, opening
from bowers.games import find_game
from bowers.system.extras import require

if TYPE_CHECKING:
    import pyarrow as pa

__all__ = ["moves", "opening", "played", "recorded"]


def played(
    game: str,
    deals: int,
    players: int | None = None,
    preset: str | None = None,
    seed: int | str = 1,
    *,
    bots: str | Sequence[str] = "instinct",
    by: str = "deal",
    first: int = 1,
    compiled: bool = True,
    workers: int | None = 1,
    scheduler: str | None = None,
    **options: Value,
) -> pa.RecordBatchReader:
    """Deals between bots, with a row for each "deal" or "decision". They are played as the rows are read."""
    require("pyarrow", "data")
    from bowers.data.columns import reader
    from bowers.data.playing import Plan, play

    found = find_game(game)
    names = [bots] if isinstance(bots, str) else bots
    plan = Plan.checked(found, found.configure(players, preset, options), names, seed, by, compiled)
    return reader(plan.schema, (part.rows for part in play(plan, first, deals, workers, scheduler)))


def recorded(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]], *, by: str = "deal"
) -> pa.RecordBatchReader:
    """The same columns from records, EGN and PTN: files, or folders of them. A bad one raises BadRecord."""
    require("pyarrow", "data")
    from bowers.data.columns import reader
    from bowers.data.reading import Selection, files_in, read

    def refuse(fault: str) -> None:
        raise BadRecord(fault)

    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    return reader(*read(files_in(map(Path, given)), Selection(by), refuse, workers=1))
