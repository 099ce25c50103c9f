"""Valuing moves by the reference rules, where the kernel cannot play. It is slow, so it samples little."""

from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from bowers.bots.book import BookBot
from bowers.bots.estimate import Estimate
from bowers.core.moves import Move
from bowers.core.state import State
from bowers.core.table import margins
from bowers.core.view import View, peek
from bowers.tricks.table import TrickTable

_MOVES, _FEWEST_DEALS = 12_000, 4
"""It stops sampling once its rollouts have made so many moves, and have met so many deals."""


class Ending(NamedTuple):
    points: float
    made: bool
    tricks: int
    moves: int


def _ending(state: State, seat: int, deal: int, book: BookBot) -> Ending:
    moves = 1
    while state.turn is not None and state.deal == deal:
        state, moves = state.play(book.choose(state.view(state.turn))), moves + 1
    closing = state.closing_view(None, deal)
    table = closing and peek(closing)
    assert isinstance(table, TrickTable)
    gains = [after - before for after, before in zip(table.scores, table.scores_before, strict=True)]
    side = next(side for side in table.scoring_sides if seat in side)
    return Ending(margins(gains, table.teams)[seat], table.made, table.tricks_of(side), moves)


def _error(values: list[float]) -> float:
    return stdev(values) / sqrt(len(values))


def assess(view: View, samples: int, seed: int) -> list[Estimate]:
    """`book` finishes each sampled deal, for its points. Its own move comes first unless clearly bettered."""
    assert view.seat is not None
    rng, book, spent = Random(seed), BookBot(seed), 0
    endings: dict[Move, list[Ending]] = {move: [] for move in view.legal}
    for number in range(max(samples, _FEWEST_DEALS)):
        if number >= _FEWEST_DEALS and spent > _MOVES:
            break
        sample = view.sample(rng)
        for move, found in endings.items():
            found.append(_ending(sample.play(move), view.seat, view.deal, book))
            spent += found[-1].moves
    best = max(endings, key=lambda move: fmean(each.points for each in endings[move]))

    def estimate(move: Move) -> Estimate:
        points, made, tricks, _ = zip(*endings[move], strict=True)
        behind = [theirs.points - ours for theirs, ours in zip(endings[best], points, strict=True)]
        mean, error = fmean(points), _error(list(points))
        errors = {"points": error, "made": _error(list(made))}
        return Estimate(move, mean, error, _error(behind), mean, fmean(made), fmean(tricks), errors=errors)

    estimates = {move: estimate(move) for move in endings}
    usual = estimates[book.choose(view)]
    chosen = best if estimates[best].value - usual.value > 2 * usual.loss_error else usual.move
    return sorted(estimates.values(), key=lambda each: (each.move != chosen, -each.value))
