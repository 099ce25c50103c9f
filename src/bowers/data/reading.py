"""A data set from records, EGN and PTN."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

import pyarrow as pa

from bowers.core.errors import BadOptions, BadRecord
from bowers.core.words import listing, printable, quoted
from bowers.data import columns
from bowers.data.rows import Row, rows_of
from bowers.games import GAMES
from bowers.records.files import contents, read_as
from bowers.system.executor import in_order

SUFFIXES = (".toml", ".egn", ".ptn")
_MOST_PLAYERS = max(players for game in GAMES.values() for players in game.players)
_FILES_IN_A_TASK = 64


class Selection(NamedTuple):
    """The kind of row, and which records to take. None takes any."""

    by: str
    game: str | None = None
    players: int | None = None


class _Read(NamedTuple):
    rows: pa.Table
    files: int
    faults: list[str]
    players: int
    """At the largest table."""


def files_in(paths: Iterable[Path]) -> list[Path]:
    """Each file once. A folder stands for the records in it and under it, in the order of their names."""
    found: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise BadOptions(f"There is no file or folder {quoted(str(path), 200)}.")
        inside = (each for each in path.rglob("*") if each.suffix.lower() in SUFFIXES and each.is_file())
        files = sorted(each for each in inside if not each.name.startswith(".")) if path.is_dir() else [path]
        if not files:
            raise BadOptions(f"{quoted(str(path), 200)} has no {listing(SUFFIXES, 'or')} file.")
        for file in files:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def read(
    files: Sequence[Path],
    selection: Selection,
    tell_fault: Callable[[str], None],
    show: Callable[[int], None] = lambda _: None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> tuple[pa.Schema, Iterator[pa.Table]]:
    """The columns depend on the largest table, so the rows wait on disk until every file has been read."""
    by, done, players = columns.read_by(selection.by), 0, selection.players or 0
    groups = (files[first : first + _FILES_IN_A_TASK] for first in range(0, len(files), _FILES_IN_A_TASK))
    # Workers are sent the bytes, since a cluster's may not see these files.
    tasks = ([_named_contents(file) for file in group] for group in groups)
    few = len(files) <= _FILES_IN_A_TASK and scheduler is None
    work = partial(_read_group, selection)
    parts = in_order(work, tasks, 1 if few else workers, scheduler, processes=True, doing="reading")
    spool = tempfile.TemporaryFile()  # noqa: SIM115  (`_unspooled` closes it)
    try:
        with closing(parts), pa.ipc.new_stream(spool, columns.schema_of(by, _MOST_PLAYERS)) as stream:
            for part in parts:
                for fault in part.faults:
                    tell_fault(fault)
                stream.write_table(part.rows)
                done, players = done + part.files, max(players, part.players)
                show(done)
    except BaseException:
        spool.close()
        raise
    schema = columns.schema_of(by, players)
    return schema, _unspooled(spool, schema)


def _unspooled(spool: IO[bytes], schema: pa.Schema) -> Iterator[pa.Table]:
    with spool:
        spool.seek(0)
        for batch in pa.ipc.open_stream(spool):
            yield pa.Table.from_batches([batch]).select(schema.names)


def _named_contents(file: Path) -> tuple[str, bytes | BadRecord]:
    try:
        return printable(str(file)), contents(file)
    except BadRecord as fault:
        return "", fault


def _read_group(selection: Selection, files: Sequence[tuple[str, bytes | BadRecord]]) -> _Read:
    rows: list[Row] = []
    faults, players = [], 0
    for name, data in files:
        try:
            if isinstance(data, BadRecord):
                raise data
            state = read_as(data, name)
        except BadRecord as fault:
            faults.append(str(fault))
            continue
        if selection.game in (None, state.game) and selection.players in (None, state.players):
            rows += rows_of(state, name, selection.by)
            players = max(players, state.players)
    return _Read(
        columns.table_of(rows, columns.schema_of(selection.by, _MOST_PLAYERS)), len(files), faults, players
    )
