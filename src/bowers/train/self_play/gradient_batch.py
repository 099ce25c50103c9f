"""One worker's share of a round of training."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np

from bowers.bots.expert import match_equity
from bowers.bots.instinct import compiled, network
from bowers.bots.instinct.network import BLOCK, ROWS, SCALE
from bowers.core.options import Options
from bowers.games import GAMES
from bowers.kernel import layout as at
from bowers.kernel.jit.portable_rows import WIDTH
from bowers.kernel.rules import rules_of
from bowers.train.self_play import curriculum, kernels
from bowers.train.self_play.kernels import Floats, TrainState

BATCH = 32
"""Deals to a step."""
_HOUSE_SHARE, _WHOLE_GAME_SHARE = 0.3, 0.4


@dataclass(frozen=True)
class GradientBatch:
    game: str
    options: Options
    every_house: bool
    """Whether to train on other house rules too."""
    deals: int
    start: float
    stop: float
    """How much of the whole run is done, before this batch and after it."""
    new: bool
    """Whether the run began with an untrained network."""
    rate: float
    """The learning rate as the run begins. It decays linearly."""
    seed: int


def untrained(seed: int) -> Floats:
    """Most rows begin at zero, so that one which is seldom used says little."""
    rng, params = np.random.default_rng(seed), np.zeros((ROWS, WIDTH), np.float32)
    params[:15] = rng.normal(0, 0.15, (15, WIDTH))
    for block in (
        network.PLAY,
        network.PLAY + network.PLAY_BLOCKS,
        network.CALL_SITUATION,
        network.PREPARATION,
    ):
        params[block * BLOCK : (block + 1) * BLOCK] = rng.normal(0.02, 0.1, WIDTH)
    return params.ravel()


def rounded(params: Floats) -> compiled.Rows:
    net = compiled.aligned(len(params))
    net[:] = np.rint(params * SCALE)
    return net


@lru_cache(maxsize=4)
def _houses(game: str, players: int) -> list[Options]:
    return curriculum.houses(GAMES[game], players, Random(game))


def train_batch(batch: GradientBatch, params: Floats, mean_square: Floats) -> tuple[Floats, Floats]:
    """The weights, and the mean square of each row's gradient, after the batch."""
    game, rng = GAMES[batch.game], np.random.default_rng(batch.seed)
    state = TrainState(
        rounded(params), params.copy(), np.zeros_like(params), mean_square.copy(), np.zeros(ROWS, np.bool_),
        *compiled.scratch(), *compiled.scratch(), np.zeros(network.SUMS_SIZE, np.float32),
    )  # fmt: skip

    def words(options: Options) -> np.ndarray:
        return compiled.words_of(rules_of(game, options))

    houses = _houses(game.name, batch.options.players) if batch.every_house else [batch.options]
    for_points = [words(curriculum.changed(game, each, deals=1)) for each in (batch.options, *houses)]
    whole_game = words(batch.options)
    chances = match_equity.equity_table_for(whole_game, state.net)
    steps = max(batch.deals // BATCH, 1)
    for step in range(steps):
        ahead = 1 - batch.start - (batch.stop - batch.start) * step / steps
        epsilon = 0.03 + 0.25 * ahead**8 * batch.new
        for _ in range(2):
            kind = rng.random()
            rules = for_points[rng.integers(1, len(for_points)) if kind < _HOUSE_SHARE else 0]
            if kind > 1 - _WHOLE_GAME_SHARE * min(5 - 5 * ahead * batch.new, 1) and not whole_game[at.DEALS]:
                rules = whole_game
            scores = curriculum.scores(rules, int(chances[match_equity.UNIT]), BATCH // 2, rng)
            kernels.self_play(state, rules, chances, scores, int(rng.integers(2**62)), epsilon)
        kernels.update(state, batch.rate * (ahead + 0.005))
    return state.params, state.mean_square
