"""How far the offline site's faults are the full coach's.

It takes a first seed and a number of games. The thresholds were chosen on seeds below 3,000.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

import bowers
from bowers.coach import grading
from bowers.hosts.offline import grading as offline

TABLES: dict[str, dict[str, Any]] = {
    "euchre": {"game": "euchre"},
    "five hundred": {"game": "five-hundred"},
    "bid euchre": {"game": "bid-euchre"},
    "bid euchre, two packs": {"game": "bid-euchre", "preset": "double"},
    "seven-hand": {"game": "seven-hand"},
    "call-ace": {"game": "call-ace"},
    "écarté": {"game": "ecarte"},
}
DEALS = 6
"""Of each game, so that the score has a part."""
SLIPS = 0.3
"""The share of the player's moves that are made at random. The rest, and everyone else's, are `book`'s."""


def decisions(table: dict[str, Any], seed: int) -> Iterator[grading.Moment]:
    rng, book, state = Random(seed), bowers.bot("book", seed), bowers.new(**table, seed=seed)
    while not state.over and state.deal <= DEALS:
        slips = state.turn == 0 and rng.random() < SLIPS
        state = state.play(rng.choice(state.legal) if slips else book.choose(state.view(state.turn)))
    return (moment for moment in grading.moments(state) if moment.state.turn == 0)


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(whole, 1):.0%})"


def main(first_seed: int = 3000, games: int = 40) -> None:
    print("table | its faults that the coach flags | cards alone | the coach's that it finds | blunders")
    for title, table in TABLES.items():
        marked: Counter[bool] = Counter()
        cards: Counter[bool] = Counter()
        faults: Counter[bool] = Counter()
        blunders: Counter[bool] = Counter()
        for seed in range(first_seed, first_seed + games):
            for moment in decisions(table, seed):
                quick, full = offline.grade(moment), grading.grade(moment)
                marked[full.flagged] += quick.flagged
                cards[full.flagged] += quick.flagged and moment.move.verb == "play"
                faults[quick.flagged] += full.flagged
                blunders[quick.flagged] += full.grade == "blunder"
        shares = (share(each[True], each.total()) for each in (marked, cards, faults, blunders))
        print(title, *shares, sep=" | ", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
