"""The chance of winning after each legal move in Eureka."""

from __future__ import annotations

from random import Random

import numpy as np
from numpy.typing import NDArray

from bowers.bots.estimate import Estimate
from bowers.bots.expert.eureka import prepare
from bowers.bots.expert.tiles.board import LENGTH, NAMING, PILE, Board, finished, outline
from bowers.bots.expert.tiles.plans import plan_after, wins
from bowers.core.view import View

_WORK_A_SAMPLE, _FEWEST = 10_000, 16


def assess(view: View, samples: int, seed: int) -> list[Estimate]:
    """Every legal move, best first. Its `value`, `points` and `made` are all the chance of winning.

    Each move meets the same shuffles of the pile: `samples` of them, or fewer where playouts are long
    or moves are many. Moves that lead to the same end of the turn are worth exactly the same.
    """
    if view.seat is None or not view.legal:
        return []
    prepare()
    rng = Random(seed)
    imagined = view.sample(rng)
    plans = {move: plan_after(imagined, move, rng) for move in view.legal}
    distinct = {_key(plan.board): plan for plan in plans.values()}
    board = plans[view.legal[0]].board
    work = max(1, int(board[PILE])) * int(board[LENGTH]) * len(distinct)
    shuffles = max(_FEWEST, min(samples, samples * _WORK_A_SAMPLE // work))
    results = dict(zip(distinct, wins(list(distinct.values()), view.seat, shuffles, rng), strict=True))
    won = {move: results[_key(plan.board)] for move, plan in plans.items()}
    order = sorted(won, key=lambda move: (not finished(plans[move].board), -won[move].sum()))
    estimates = []
    for move in order:
        chance, gaps = float(won[move].mean()), won[move] - won[order[0]]
        estimates.append(Estimate(move, chance, _error(won[move]), _error(gaps), chance, chance))
    return estimates


def _key(board: Board) -> tuple[bytes, int]:
    return outline(board), int(board[NAMING])


def _error(values: NDArray[np.float64]) -> float:
    return float(values.std(ddof=1) / len(values) ** 0.5)
