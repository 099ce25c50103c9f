"""How long `expert` thinks in each card game: `python -m benchmarks.thinking [--decisions N]`.

It plays every seat. The time is the thread's processor time, for moves with a choice. Loading the kernels is
left out, but working out the table of chances, which a process does once for each set of rules, is counted.
"""

import time

import numpy as np
import typer

import bowers
from bowers.bots.expert import prepare

TABLES = [
    ("euchre", 4, "modern"),
    ("call-ace", 6, "classic"),
    ("seven-hand", 7, "classic"),
    ("five-hundred", 3, "classic"),
    ("five-hundred", 4, "modern"),
    ("ecarte", 2, "classic"),
]
MEDIAN, SLOWEST_IN_100 = 0.3, 1.5


def thinking_times(table, decisions):
    bot, times = bowers.bot("expert", seed=1), []
    while len(times) < decisions:
        state = bowers.new(*table, seed=len(times))
        while not state.over and len(times) < decisions:
            view, started = state.view(state.turn), time.thread_time()
            state = state.play(bot.choose(view))
            if len(view.legal) > 1:
                times.append(time.thread_time() - started)
    return times


def main(decisions: int = 300):
    missed = False
    prepare()
    for table in TABLES:
        median, slow, slowest = np.percentile(thinking_times(table, decisions), [50, 99, 100])
        missed |= median > MEDIAN or slow > SLOWEST_IN_100
        print(
            f"{table[0]} for {table[1]}: median {median:.3f} s, 99% {slow:.3f} s, most {slowest:.3f} s",
            flush=True,
        )
    raise typer.Exit(int(missed))


if __name__ == "__main__":
    typer.run(main)
