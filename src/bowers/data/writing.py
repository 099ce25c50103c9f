"""Writing a data set as CSV or Parquet, a part at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv, parquet

from bowers.core.errors import BadOptions
from bowers.core.words import FORMULA_START, quoted

CSV, PARQUET = ".csv", ".parquet"
_ROWS_IN_A_GROUP = 16_384
_TYPED_BY_USERS = ("source", "player")


def format_of(path: Path) -> str:
    if path.suffix.lower() not in (CSV, PARQUET):
        raise BadOptions(f"{quoted(str(path), 200)} must end in {CSV} or {PARQUET}.")
    return path.suffix.lower()


@contextmanager
def writer(file: BinaryIO, kind: str, schema: pa.Schema) -> Iterator[Callable[[pa.Table], None]]:
    """However the block ends, the file is whole and has every row that it was given."""
    if kind == CSV:
        with csv.CSVWriter(file, schema) as lines:
            yield lambda rows: lines.write_table(_with_names_as_text(rows))
        return
    waiting: list[pa.Table] = []
    # Nearly every hand and history is different, so a dictionary of them is wasted work.
    repeated = [name for name in schema.names if not name.startswith(("hand", "stock", "history", "deal"))]
    repeated.remove("play" if "play" in repeated else "trick")
    with parquet.ParquetWriter(file, schema, compression="zstd", use_dictionary=repeated) as groups:

        def write(rows: pa.Table, least: int = _ROWS_IN_A_GROUP) -> None:
            waiting.append(rows)
            if sum(map(len, waiting)) >= least:
                group = pa.concat_tables(waiting)
                waiting.clear()
                groups.write_table(group)

        try:
            yield write
        finally:
            write(schema.empty_table(), least=1)


def _with_names_as_text(rows: pa.Table) -> pa.Table:
    for place, field in enumerate(rows.schema):
        if field.name.startswith(_TYPED_BY_USERS) and field.type == pa.string():
            column = rows.column(place)
            if pc.any(pc.match_substring_regex(column.unique(), FORMULA_START)).as_py():
                rows = rows.set_column(
                    place, field, pc.replace_substring_regex(column, FORMULA_START, r"'\1")
                )
    return rows
