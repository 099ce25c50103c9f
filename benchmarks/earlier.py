"""`expert` against that of any other checkout, in duplicate deals scored as the arena scores them.

    git worktree add ../earlier COMMIT
    python -m benchmarks.earlier ../earlier five-hundred --preset modern --deals 400

The two cannot share a process, so the earlier one follows each deal in its own.
"""

import json
import os
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import typer

import bowers
from bowers.arena.match import margin, seatings

_FOLLOWER = """
import json, sys, bowers
for line in sys.stdin:
    table, moves, hand = json.loads(line)
    state = bowers.new(**table)
    for move in moves:
        state = state.play(move)
    view = state.view(state.turn)
    assert sorted(view.hand) == hand
    print(bowers.bot("expert", table["seed"]).choose(view), flush=True)
"""


def margins(checkout: Path, tables: list[dict[str, object]]) -> Iterator[float]:
    command, environment = [sys.executable, "-c", _FOLLOWER], os.environ | {"PYTHONPATH": f"{checkout}/src"}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, text=True) as earlier:

        def played(table, ours: set[int]) -> float:
            state = bowers.new(**table)
            while not state.over:
                view = state.view(state.turn)
                if state.turn in ours or len(view.legal) == 1:
                    state = state.play(bowers.bot("expert", table["seed"]).choose(view))
                else:
                    print(json.dumps([table, state.moves, sorted(view.hand)]), file=earlier.stdin, flush=True)
                    state = state.play(earlier.stdout.readline().strip())
            return float(margin(state.scores, ours))

        for table in tables:
            yield statistics.fmean(played(table, ours) for ours in seatings(bowers.new(**table)))


def main(
    checkout: Path,
    game: str,
    players: int | None = None,
    preset: str | None = None,
    deals: int = 400,
    seed: str = "5203",
) -> None:
    if not (checkout / "src/bowers").is_dir():
        raise typer.BadParameter(f"{checkout} is not a checkout of Bowers")
    rules = {"game": game, "players": players, "preset": preset, "deals": 1}
    tables, points = [rules | {"seed": f"{seed}/{number}"} for number in range(deals)], []
    for number, each in enumerate(margins(checkout, tables), 1):
        points.append(each)
        if number > 1 and (number % 20 == 0 or number == deals):
            mean, reach = statistics.fmean(points), 1.96 * statistics.stdev(points) / number**0.5
            print(f"{number} deals: {mean:+.3f} ({mean - reach:+.3f} to {mean + reach:+.3f})", flush=True)


if __name__ == "__main__":
    typer.run(main)
