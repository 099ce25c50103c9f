"""The chance of winning after each legal move in Eureka."""

from itertools import zip_longest
from random import Random

import numpy as np
from numpy.typing import NDArray

from bowers.bots.book import eureka as book
from bowers.bots.estimate import Estimate
from bowers.bots.eureka.board import finished, outline, packed
from bowers.bots.eureka.plans import EFFORT, plan_after, plans_for, room_for, wins
from bowers.bots.eureka.players import UNTRIED, prepare
from bowers.core.moves import Move
from bowers.core.state import State
from bowers.core.view import View
from bowers.games.eureka.table import Eureka

_WORK_A_SAMPLE, _FEWEST = 10_000, 16
_USUAL_SAMPLES = 2000
_FEWEST_MOVES, _MOST_MOVES = 8, 128


def assess(view: View, samples: int, seed: int) -> list[Estimate]:
    """Every legal move, best first. Its `value`, `points` and `made` are all the chance of winning.

    Each move meets the same shuffles of the pile: `samples` of them, or fewer where playouts are long
    or moves are many. Moves that lead to the same end of the turn are worth exactly the same.
    Where there are more moves than can be tried, the rest come last, with an error of UNTRIED.
    """
    if view.seat is None or not view.legal:
        return []
    prepare()
    rng = Random(seed)
    sampled = view.sample(rng)
    tried = _worth_trying(view, sampled)
    plans = {move: plan_after(sampled, move, rng) for move in view.legal if move in tried}
    distinct = {_key(plan.board): plan for plan in plans.values()}
    board = next(iter(plans.values())).board
    work = max(1, int(board["pile"])) * int(board["length"]) * len(distinct)
    shuffles = max(_FEWEST, min(samples, samples * _WORK_A_SAMPLE // work))
    looks = max(EFFORT, EFFORT * samples // _USUAL_SAMPLES)
    results = dict(zip(distinct, wins(list(distinct.values()), view.seat, shuffles, rng, looks), strict=True))
    won = {move: results[_key(plan.board)] for move, plan in plans.items()}
    order = sorted(won, key=lambda move: (not finished(plans[move].board), -won[move].sum()))
    estimates = []
    for move in order:
        chance, gaps = float(won[move].mean()), won[move] - won[order[0]]
        estimates.append(Estimate(move, chance, _error(won[move]), _error(gaps), chance, chance))
    least = estimates[-1].value
    return estimates + [
        Estimate(move, least, UNTRIED, UNTRIED, least, least, measured=False)
        for move in view.legal
        if move not in tried
    ]


def _worth_trying(view: View, sampled: State) -> set[Move]:
    """As many moves as the effort allows: the expert's candidates, then some of each kind, at random."""
    if len(view.legal) <= _FEWEST_MOVES:
        return set(view.legal)
    rng, usual = Random(0), book.decide(view).move
    room = room_for(plan_after(sampled, usual, rng), _FEWEST)
    assert isinstance(view.table, Eureka)
    plans = [] if view.phase == "start" else plans_for(packed(view.table), rng)
    likely = [plan.moves[0] for plan in sorted(plans, key=lambda p: not finished(p.board)) if plan.moves]
    others = rng.sample(view.legal, len(view.legal))
    kinds = [likely, [usual], *([move for move in others if move.verb == verb] for verb in Eureka.verbs)]
    in_turn = dict.fromkeys(move for moves in zip_longest(*kinds) for move in moves if move)
    return set(list(in_turn)[: min(max(room, _FEWEST_MOVES), _MOST_MOVES)])


def _key(board: np.void) -> tuple[bytes, int]:
    return outline(board), int(board["naming"])


def _error(values: NDArray[np.float64]) -> float:
    return float(values.std(ddof=1) / len(values) ** 0.5)
