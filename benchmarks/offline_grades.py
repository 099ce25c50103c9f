"""How often the coach agrees with a fault that `instinct` marks on the offline site."""

from collections import Counter
from random import Random

import bowers
from bowers.coach import grading
from bowers.hosts.offline import coaching

DEALS = {"euchre": 150, "bid-euchre": 60, "seven-hand": 60, "call-ace": 60, "ecarte": 40}
SLIPS = 0.3
"""The share of the player's moves that are made at random. The rest are `book`'s."""


def main() -> None:
    for game, deals in DEALS.items():
        tally: Counter[str] = Counter()
        for seed in range(1000, 1000 + deals):
            rng, book, state = Random(seed), bowers.bot("book", seed), bowers.new(game, seed=seed, deals=1)
            while not state.over:
                slips = state.turn == 0 and rng.random() < SLIPS
                state = state.play(rng.choice(state.legal) if slips else book.choose(state.view(state.turn)))
            for moment in grading.moments(state):
                if moment.state.turn == 0 and coaching.grade(moment).flagged:
                    tally["agreed" if grading.grade(moment).flagged else "not"] += 1
        print(
            f"{game}: the coach flags {tally['agreed']} of the {tally.total()} that instinct marks",
            flush=True,
        )


if __name__ == "__main__":
    main()
