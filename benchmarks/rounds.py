"""Timing several things in turn."""

import time


def rates(runs, clock=time.process_time, rounds=9):
    """The best rate of each run, which returns how much it did."""
    best = dict.fromkeys(runs, 0)
    for _ in range(rounds):
        for name, run in runs.items():
            started = clock()
            steps = run()
            best[name] = max(best[name], steps / (clock() - started))
    return best
