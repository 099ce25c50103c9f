"""Steps with observations, beside OpenSpiel's euchre. Run: python benchmarks/environment.py"""

import random
import statistics

import pyspiel
from engine import ROUNDS, seconds

import bowers

DEALS = 500


def ours(env, rng):
    for _ in range(DEALS):
        env.reset()
        for _ in env.agent_iter():
            observation, _, done, _, _ = env.last()
            env.step(None if done else rng.choice(observation["action_mask"].nonzero()[0].tolist()))


def theirs(game, rng):
    for _ in range(DEALS):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                actions, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choices(actions, chances)[0])
            else:
                state.information_state_tensor()
                state.apply_action(rng.choice(state.legal_actions()))


if __name__ == "__main__":
    env, game, rng = bowers.rl.env("euchre", episode="deal"), pyspiel.load_game("euchre"), random.Random(1)
    rounds = [(seconds(ours, env, rng), seconds(theirs, game, rng)) for _ in range(ROUNDS)]
    rates = [DEALS / statistics.median(times) for times in zip(*rounds, strict=True)]
    ratio = statistics.median(b / a for a, b in rounds)
    print(f"deals a second: Bowers {rates[0]:,.0f}, OpenSpiel {rates[1]:,.0f}, ratio {ratio:.2f}")
