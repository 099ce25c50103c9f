"""How long the review of a whole euchre game takes. Run: python benchmarks/review.py"""

import os
import time

import bowers


def game(seed):
    state, book = bowers.new("euchre", seed=seed), bowers.bot("book", seed)
    while not state.over:
        state = state.play(book.choose(state.view(state.turn)))
    return state


if __name__ == "__main__":
    bowers.review(game(0), deals=[1])  # Compiles the kernels, or loads them.
    for seed in range(1, 6):
        state, start, cpu = game(seed), time.perf_counter(), time.process_time()
        review = bowers.review(state)
        print(
            f"{state.deal} deals, {len(review.decisions)} decisions: "
            f"{time.perf_counter() - start:.1f} s, {time.process_time() - cpu:.1f} s of CPU"
        )
    if hasattr(os, "getloadavg"):
        print(f"load average: {os.getloadavg()[0]:.1f}")
