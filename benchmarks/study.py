"""The processor time of a study's question, at its usual precision. Run: python -m benchmarks.study

It fails if the first takes over a second and a half.
"""

import sys
import time

import bowers

RUNS, MOST_SECONDS = 3, 1.5
OPEN = {"game": "euchre", "hand": "JH xH AS ? ?", "turn_up": "KH"}
QUESTIONS = {
    "`JH xH AS ? ?` in first seat": OPEN,
    "the same as dealer, after three passes": OPEN | {"seat": "dealer"},
    "the second round, with seven calls": OPEN | {"moves": "pass, pass, pass, pass"},
    "the lead against a lone hand": OPEN | {"hand": "AS xC xD ? ?", "moves": "pass, pass, pass, order alone"},
    "with a predicate in Python": OPEN | {"where": lambda deal: "JD" not in deal.stock},
    "five hundred: every opening with `JK JH ?H ?H`": {
        "game": "five-hundred",
        "preset": "modern",
        "hand": "JK JH ?H ?H ? ? ? ? ? ?",
    },
}


def timed(question, seed):
    began = time.process_time()
    answer = bowers.study.ask(**question, seed=seed, workers=1)
    return time.process_time() - began, answer


if __name__ == "__main__":
    bowers.study.ask(**OPEN, deals=100)
    print("| question | moves | deals | seconds |\n|---|---|---|---|")
    times = []
    for name, question in QUESTIONS.items():
        seconds, answer = sorted((timed(question, seed) for seed in range(RUNS)), key=lambda run: run[0])[
            RUNS // 2
        ]
        print(f"| {name} | {len(answer.moves)} | {answer.deals:,} | {seconds:.1f} |", flush=True)
        times.append(seconds)
    sys.exit(times[0] > MOST_SECONDS)
