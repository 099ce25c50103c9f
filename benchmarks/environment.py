"""Steps with observations, beside OpenSpiel's euchre. Run: python benchmarks/environment.py"""

import random
import statistics
from functools import partial

import pyspiel
from engine import DEALS, ROUNDS, open_spiel_deals, seconds

import bowers


def ours(env, rng):
    for _ in range(DEALS):
        env.reset()
        for _ in env.agent_iter():
            observation, _, done, _, _ = env.last()
            env.step(None if done else rng.choice(observation["action_mask"].nonzero()[0].tolist()))


if __name__ == "__main__":
    env, game, rng = bowers.rl.env("euchre", episode="deal"), pyspiel.load_game("euchre"), random.Random(1)
    theirs = partial(open_spiel_deals, observing=True)
    rounds = [(seconds(ours, env, rng), seconds(theirs, game, rng)) for _ in range(ROUNDS)]
    rates = [DEALS / statistics.median(times) for times in zip(*rounds, strict=True)]
    ratio = statistics.median(b / a for a, b in rounds)
    print(f"deals a second: Bowers {rates[0]:,.0f}, OpenSpiel {rates[1]:,.0f}, ratio {ratio:.2f}")
