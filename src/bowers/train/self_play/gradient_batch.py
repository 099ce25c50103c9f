"""A stretch of training that one worker does by itself."""

from __future__ import annotations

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
_HOUSE_SHARE, _RACING_SHARE = 0.3, 0.4


@dataclass(frozen=True)
class GradientBatch:
    game: str
    options: Options
    every_house: bool
    """Whether to practise other house rules too."""
    deals: int
    start: float
    stop: float
    """How much of the whole course is done, before this lesson and after it."""
    new: bool
    """Whether the course began with an untrained network."""
    rate: float
    """Of learning, as the course begins. It falls steadily."""
    seed: int


def untrained(seed: int) -> Floats:
    """Most rows begin at zero, so that one which is seldom used says little."""
    rng, exact = np.random.default_rng(seed), np.zeros((ROWS, WIDTH), np.float32)
    exact[:15] = rng.normal(0, 0.15, (15, WIDTH))
    for block in (
        network.PLAY,
        network.PLAY + network.PLAY_BLOCKS,
        network.CALL_SITUATION,
        network.PREPARATION,
    ):
        exact[block * BLOCK : (block + 1) * BLOCK] = rng.normal(0.02, 0.1, WIDTH)
    return exact.ravel()


def rounded(exact: Floats) -> compiled.Rows:
    net = compiled.aligned(len(exact))
    net[:] = np.rint(exact * SCALE)
    return net


@lru_cache(maxsize=4)
def _houses(game: str, players: int) -> list[Options]:
    return curriculum.houses(GAMES[game], players, Random(game))


def teach(lesson: GradientBatch, exact: Floats, noise: Floats) -> tuple[Floats, Floats]:
    """The weights, and the size of each row's slope, after the lesson."""
    game, rng = GAMES[lesson.game], np.random.default_rng(lesson.seed)
    student = TrainState(
        rounded(exact), exact.copy(), np.zeros_like(exact), noise.copy(), np.zeros(ROWS, np.bool_),
        *compiled.scratch(), *compiled.scratch(), np.zeros(network.SUMS_SIZE, np.float32),
    )  # fmt: skip

    def words(options: Options) -> np.ndarray:
        return compiled.words_of(rules_of(game, options))

    houses = _houses(game.name, lesson.options.players) if lesson.every_house else [lesson.options]
    for_points = [words(curriculum.changed(game, each, deals=1)) for each in (lesson.options, *houses)]
    racing = words(lesson.options)
    chances = match_equity.race_for(racing, student.net)
    steps = max(lesson.deals // BATCH, 1)
    for step in range(steps):
        ahead = 1 - lesson.start - (lesson.stop - lesson.start) * step / steps
        stray = 0.03 + 0.25 * ahead**8 * lesson.new
        for _ in range(2):
            kind = rng.random()
            rules = for_points[rng.integers(1, len(for_points)) if kind < _HOUSE_SHARE else 0]
            if kind > 1 - _RACING_SHARE * min(5 - 5 * ahead * lesson.new, 1) and not racing[at.DEALS]:
                rules = racing
            scores = curriculum.scores(rules, int(chances[match_equity.UNIT]), BATCH // 2, rng)
            kernels.practise(student, rules, chances, scores, int(rng.integers(2**62)), stray)
        kernels.update(student, lesson.rate * (ahead + 0.005))
    return student.exact, student.noise
