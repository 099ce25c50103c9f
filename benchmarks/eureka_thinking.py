"""The Eureka expert's thinking time: `python benchmarks/eureka_thinking.py`. Forced moves are left out."""

import statistics
import time

import bowers
from bowers.bots.eureka.players import prepare

LONGEST = "Pack my box with five dozen liquor jugs. " * 3 + "Sphinx of black quartz, judge"
TABLES = [(2, 6, {}), (3, 6, {}), (4, 4, {}), (5, 4, {}), (5, 1, {"sentence": LONGEST})]
TABLES += [(5, 1, {"sentence": "ab" * 60})]


def thinking(players, games, options):
    for game in range(games):
        state = bowers.new("eureka", players, seed=f"thinking/{game}", **options)
        while not state.over:
            view, began = state.view(state.turn), time.process_time()
            move = bowers.bot("expert", game).choose(view)
            if len(view.legal) > 1:
                yield time.process_time() - began
            state = state.play(move)


if __name__ == "__main__":
    prepare()
    print("players  letters  moves  median    99%  longest  (processor seconds)")
    for players, games, options in TABLES:
        times = list(thinking(players, games, options))
        letters = len(bowers.new("eureka", **options).view(None).to_json()["table"]["letters"])
        median, slow = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        print(f"{players:7} {letters:8} {len(times):6} {median:7.3f} {slow:6.3f} {max(times):8.3f}")
