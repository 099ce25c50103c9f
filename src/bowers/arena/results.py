"""A match's results as CSV, with a row for each duplicate deal or game."""

import csv
import re
from collections.abc import Iterator, Mapping
from io import TextIOWrapper
from pathlib import Path

from bowers.arena.match import Match, Trial, TrialResult
from bowers.core.errors import BadOptions
from bowers.core.words import FORMULA_START, quoted
from bowers.system.atomic_write import explaining_failure, writing


def check_path(path: Path) -> None:
    """Before the match, so that a slip is not found hours later."""
    with explaining_failure(path):
        if path.suffix.lower() != ".csv" or not path.parent.is_dir():
            raise BadOptions(f"{quoted(str(path), 200)} must end in .csv, in a folder that exists.")


def write(path: Path, match: Match, outcomes: Mapping[Trial, TrialResult]) -> None:
    with writing(path) as file:
        text = TextIOWrapper(file, "utf-8", errors="backslashreplace", newline="", write_through=True)
        # Text is quoted, or a spreadsheet that parts cells at semicolons would find a formula inside it.
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(_rows(match, outcomes))
        text.detach()


def _rows(match: Match, outcomes: Mapping[Trial, TrialResult]) -> Iterator[list[object]]:
    seats, names = range(match.options.players), match.names
    by_seat = [
        f"table_{table}_{what}_{seat}" for what in ("bot", "score") for table in (1, 2) for seat in seats
    ]
    yield ["kind", "number", "seed", "first", "second", "result", "first_seats", *by_seat]
    for trial in sorted(outcomes):
        start, outcome = match.start(trial), outcomes[trial]
        (ours, at_one), (_, at_other) = match.tables(trial, start)
        which = trial.kind, trial.number, start.seed, *(names[number] for number in trial.pairing)
        seating = " ".join(map(str, sorted(ours))), *at_one, *at_other
        row = *which, float(outcome.value), *seating, *outcome.scores
        yield [re.sub(FORMULA_START, r"'\1", cell) if isinstance(cell, str) else cell for cell in row]
