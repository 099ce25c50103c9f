"""Teach a linear policy euchre by playing against itself, then enter it in the arena.

python learn_euchre.py
bowers arena euchre learn_euchre:Learner random --deals 2000
"""

import sys
from pathlib import Path

import numpy as np

import bowers
import bowers.rl

WEIGHTS = Path("euchre-weights.npy")
PARTS = ("hand", "trump", "led", "turn_up", "phase")


def features(encoding: bowers.rl.Encoding, observation: np.ndarray) -> np.ndarray:
    parts = encoding.parts(observation)
    return np.concatenate([parts[name] for name in PARTS])


def train(deals: int, rate: float = 0.02) -> np.ndarray:
    """REINFORCE: make each move likelier in proportion to the points its deal went on to win."""
    env, rng = bowers.rl.env("euchre", episode="deal"), np.random.default_rng(0)
    env.reset(seed=0)
    width = len(features(env.encoding, env.observe("player_0")["observation"]))
    weights = np.zeros((len(env.encoding.actions), width))
    for _ in range(deals):
        env.reset()
        steps: dict[str, list[tuple[np.ndarray, np.ndarray]]] = {agent: [] for agent in env.agents}
        for agent in env.agent_iter():
            seen, reward, done, _, _ = env.last()
            if done:
                for legal, gradient in steps[agent]:
                    weights[legal] += rate * reward * gradient
                env.step(None)
                continue
            x, legal = features(env.encoding, seen["observation"]), seen["action_mask"].nonzero()[0]
            scores = weights[legal] @ x
            chances = np.exp(scores - scores.max())
            chances /= chances.sum()
            pick = rng.choice(len(legal), p=chances)
            steps[agent].append((legal, np.outer((np.arange(len(legal)) == pick) - chances, x)))
            env.step(legal[pick])
    return weights


class Learner:
    def __init__(self) -> None:
        self.weights, self.encoding = np.load(WEIGHTS), bowers.rl.env("euchre").encoding

    def choose(self, view: bowers.View) -> bowers.Move:
        scores = self.weights @ features(self.encoding, self.encoding.observe(view))
        return max(view.legal, key=lambda move: scores[self.encoding.numbers[move]])


if __name__ == "__main__":
    np.save(WEIGHTS, train(int(sys.argv[1]) if len(sys.argv) > 1 else 30_000))
