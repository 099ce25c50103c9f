"""The solver against DDS, and playouts against OpenSpiel, on one thread: `python -m benchmarks.solver`.

Each pair is timed in turn, several times, by processor time, and the best round of each is kept.
"""

import sys
import time

import numpy as np
import pyspiel
from endplay.dds import solve_board

import bowers
from benchmarks.peers import dds_deal, dds_tricks, first_leads
from bowers.core.state import unpack
from bowers.solver.cores import cores
from bowers.solver.layout import layout
from bowers.solver.playouts import random_playouts
from bowers.solver.solving import position_of

ROUNDS = 3


def race(*runs, clock=time.process_time):
    times = np.zeros((ROUNDS, len(runs)))
    for row in times:
        for number, run in enumerate(runs):
            started = clock()
            run()
            row[number] = clock() - started
    return times.min(axis=0)


def against_dds(game, count):
    """Seconds a deal, for all leads. DDS gets its deals ready made; `bowers.solve` starts from a State."""
    states = first_leads(game, count, seed=2024)
    deals = [dds_deal(state) for state in states]
    if any(bowers.solve(state) != dds_tricks(state, deal) for state, deal in zip(states, deals, strict=True)):
        sys.exit(f"The solver and DDS disagree at {game}.")
    return race(lambda: [*map(bowers.solve, states)], lambda: [*map(solve_board, deals)]) / count


def against_openspiel(positions=50, playouts=2000):
    """Seconds a playout. A search of one simulation is how Python reaches OpenSpiel's C++ playout loop."""
    game, rng, theirs = pyspiel.load_game("euchre"), np.random.default_rng(0), []
    for _ in range(positions):
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        for _ in ("order", "discard", "play with partner"):
            state.apply_action(state.legal_actions()[-1])
        theirs.append(state)
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(playouts, 0), 2, 1, 100, False, 0, False)
    ours = [unpack(state)[1] for state in first_leads("euchre", positions, seed=1)]
    ours = [(layout(table.ranking).tables, position_of(table, cards.hands)) for table, cards in ours]
    taken = np.zeros(playouts, np.int64)
    times = race(
        lambda: [random_playouts(*position, 1, taken) for position in ours],
        lambda: [bot.mcts_search(state) for state in theirs],
    )
    return times / (positions * playouts)


def main():
    missed = False
    for what, peer, target, (ours, theirs) in [
        ("euchre, all leads", "DDS", 5, against_dds("euchre", 2000)),
        ("five hundred, all leads", "DDS", 1, against_dds("five-hundred", 400)),
        ("random euchre playout", "OpenSpiel", 10, against_openspiel()),
    ]:
        missed |= theirs / ours < target
        print(
            f"{what}: {ours * 1e6:,.2f} us; {peer} {theirs * 1e6:,.1f} us; "
            f"{theirs / ours:.1f} times as fast (target {target})"
        )
    states = first_leads("five-hundred", 400, seed=2024)
    one, every = race(
        lambda: bowers.solve_all(states, 1), lambda: bowers.solve_all(states), clock=time.perf_counter
    )
    print(f"solve_all, five hundred: {one / every:.1f} times as fast on {cores()} cores as on one")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
