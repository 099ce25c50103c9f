"""`bowers.rl.vector` beside OpenSpiel's euchre, in steps a second: `python -m benchmarks.vector`.

Both play at random and write an observation at each step. A step is a player's move, so dealing is timed but
not counted. Rounds alternate, by processor time, and the best of each is kept.
"""

import random
import sys
import time
from functools import partial

import pyspiel
from loky import cpu_count
from open_spiel.python.observation import INFO_STATE_OBS_TYPE, make_observation

import bowers
from benchmarks.rounds import rates

TARGET = 20
LARGE = 25_000


def ours(tables, steps=400_000):
    for _ in range(steps // len(tables)):
        tables.step(tables.sample())
    return steps // len(tables) * len(tables)


def theirs(game, observe, rng, deals=200):
    """Chance is drawn from `legal_actions`, which is the quickest way to deal."""
    steps = 0
    for _ in range(deals):
        state = game.new_initial_state()
        while not state.is_terminal():
            if (player := state.current_player()) >= 0:
                observe(state, player)
                steps += 1
            state.apply_action(rng.choice(state.legal_actions()))
    return steps


def taught(tables, steps=20_000):
    for _ in range(steps // len(tables)):
        tables.step(tables.teacher())
    return steps // len(tables) * len(tables)


def euchre(n, **more):
    return partial(ours, bowers.rl.vector("euchre", n, preset="modern", seed=1, **more))


def main():
    game, rng = pyspiel.load_game("euchre"), random.Random(1)
    buffer = make_observation(game, INFO_STATE_OBS_TYPE)
    found = rates(
        {
            "OpenSpiel, information_state_tensor": partial(
                theirs, game, pyspiel.State.information_state_tensor, rng
            ),
            "OpenSpiel, into one buffer": partial(theirs, game, buffer.set_from, rng),
            **{f"{n:,} tables": euchre(n) for n in (16, 256, 1024, 4096)},
            **{f"{n:,} tables, reuse": euchre(n, reuse=True) for n in (256, LARGE)},
            "256 tables of five hundred": partial(ours, bowers.rl.vector("500", 256, 4, "modern", 1)),
        }
    )
    peer = max(rate for name, rate in found.items() if name.startswith("OpenSpiel"))
    for name, rate in found.items():
        print(f"{name}: {rate:,.0f}, {rate / peer:.1f} times")
    large = found[f"{LARGE:,} tables, reuse"] / found["256 tables, reuse"]
    print(f"with reuse, {LARGE:,} tables go {large:.2f} times as fast as 256 (target 1)")
    for name, steps in (("euchre", 20_000), ("five-hundred", 2_000)):
        tables = bowers.rl.vector(name, 256, 4, "modern", 1, bots="instinct")
        runs = {"at random": partial(ours, tables, steps), "taught": partial(taught, tables, steps)}
        for how, rate in rates(runs).items():
            print(f"256 tables of {name} among instinct, {how}: {rate:,.0f} of the learner's moves")
    if cpu_count() > 1:
        one, every = rates({n: euchre(4096, threads=n) for n in (1, cpu_count())}, time.perf_counter).values()
        print(f"4,096 tables: {every / one:.2f} times as fast on {cpu_count()} threads as on one")
    return int(found["256 tables"] / peer < TARGET or large < 1)


if __name__ == "__main__":
    sys.exit(main())
