"""`bowers.data` beside a loop in Python, and the command's memory: `python -m benchmarks.dataset`.

The loop only plays `instinct`'s moves. The data set also makes its rows and writes them to a file.
Rounds alternate, by processor time, and the best of each is kept.
"""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import pyarrow as pa

import bowers
from benchmarks.rounds import rates
from bowers.data.writing import writer

TARGET, MOST_GROWTH = 100, 1.15
TABLES = {"euchre": (40_960, 10), "five-hundred": (4_096, 3)}


def in_python(game, deals):
    bot = bowers.bot("instinct", 1)
    for number in range(deals):
        state = bowers.new(game, 4, "modern", number, deals=1)
        while not state.over:
            state = state.play(bot.choose(state.view(state.turn)))
    return deals


def written(game, deals, by, kind):
    rows = bowers.data.played(game, deals, 4, "modern", by=by)
    with tempfile.TemporaryFile() as file, writer(file, kind, rows.schema) as write:
        for batch in rows:
            write(pa.Table.from_batches([batch]))
    return deals


def peak_megabytes(deals, out):
    command = [sys.executable, "-m", "bowers", "dataset", "euchre", "--deals", str(deals), "--out", out]
    process = subprocess.Popen([*command, "--workers", "1"], stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def agreement(game, deals):
    """The share of real choices in which `bowers.bot("instinct")` would make the compiled bot's move."""
    bot, same = bowers.bot("instinct", 1), []
    for row in bowers.data.played(game, deals, 4, "modern").read_all().to_pylist():
        state = bowers.data.opening(row)
        for move in bowers.data.moves(row):
            if len(state.legal) > 1:
                same.append(bot.choose(state.view(state.turn)) == move)
            state = state.play(move)
    return sum(same) / len(same)


def main():
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        out = str(Path(folder, "deals.parquet"))
        peak_megabytes(1, out)  # Compiling takes more than playing, and would hide any growth.
        small, large = (peak_megabytes(deals, out) for deals in (100_000, 1_000_000))
    print(f"memory: {small:.0f} MB for 100,000 deals, and {large:.0f} MB for 1,000,000")
    for game, (many, few) in TABLES.items():
        runs = {"a loop in Python": partial(in_python, game, few)}
        for by, deals in (("deal", many // 2), ("decision", many // 8)):
            runs |= {
                f"by {by}, {kind}": partial(written, game, deals, by, kind) for kind in (".parquet", ".csv")
            }
        found = rates(runs, rounds=4)
        for name, rate in found.items():
            ratio = rate / found["a loop in Python"]
            print(f"{game}, {name}: {rate:,.0f} deals a second, {ratio:.0f} times")
            missed |= name.startswith("by") and ratio < TARGET
        print(f"{game}: the same move as in Python in {agreement(game, 20 * few):.1%} of choices")
    return int(missed or large > MOST_GROWTH * small)


if __name__ == "__main__":
    sys.exit(main())
