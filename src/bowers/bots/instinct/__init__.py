"""`instinct`: a small network, trained by self-play. It needs only the standard library."""

from collections.abc import Callable
from functools import partial
from os import PathLike
from pathlib import Path

from bowers.bots.base import Bot, Choice
from bowers.bots.book import BookBot, open_misere
from bowers.bots.estimate import Estimate, unmeasured
from bowers.bots.instinct import weights
from bowers.bots.instinct.estimates import estimates_of
from bowers.bots.instinct.evaluation import (
    Evaluation,
    conventional_move,
    evaluate_moves,
    is_covered,
    move_numbers,
    sampled_deal,
)
from bowers.bots.temperament import leaning_of
from bowers.core.moves import Move
from bowers.core.view import View, require_turn
from bowers.kernel.replay import Replay

SLIGHT = 0.008
"""Of a usual deal's points: too little to be worth surprising a partner."""


class Instinct(Bot):
    """`network` is a file from `bowers train`, to use at its game and number of players.

    `temperament` is "cautious" or "bold".
    """

    def __init__(
        self,
        seed: int | str | None = None,
        network: weights.Weights | str | PathLike[str] | None = None,
        temperament: str | None = None,
    ) -> None:
        super().__init__(seed)
        self.leaning = leaning_of(temperament)
        self._own = weights.read_once(Path(network)) if isinstance(network, str | PathLike) else network

    def weights_for(self, view: View) -> weights.Weights:
        own = self._own
        return own if own and own.table == weights.table_of(view) else weights.shipped_for(view)

    def choose(self, view: View) -> Move:
        """With no reason to give, `book` is asked only about a close choice. It takes as long as the rest."""
        is_overridden = type(self).decide is not Instinct.decide
        if is_overridden or len(view.legal) < 2 or not is_covered(view):
            return super().choose(view)
        return self._move(view, partial(BookBot(self.seed).choose, view))

    def decide(self, view: View) -> Choice:
        usual = BookBot(self.seed).decide(view)
        move = self._move(view, lambda: usual.move) if is_covered(view) else usual.move
        return usual if move == usual.move else Choice(move, "It has turned out best with cards like these.")

    def _move(self, view: View, usual: Callable[[], Move]) -> Move:
        deal = sampled_deal(view)
        evaluations = evaluate_moves(deal, self.weights_for(view), self.leaning)
        return conventional_move(deal, _best(view, deal, evaluations, usual))

    def assess(self, view: View) -> list[Estimate]:
        """An estimate for each legal move, beginning with the one this bot would make.

        The errors are how far the network usually is from `expert`, and are 0 for what is settled.
        Where there is no network, as in Eureka, `book`'s move comes first and none is `measured`.
        """
        require_turn(view)
        usual = BookBot(self.seed).choose(view)
        return self._assess(view, usual) if is_covered(view) else unevaluated(view, usual)

    def _assess(self, view: View, usual: Move) -> list[Estimate]:
        deal = sampled_deal(view)
        numbers, evaluations = move_numbers(deal), evaluate_moves(deal, self.weights_for(view), self.leaning)
        best = _best(view, deal, evaluations, lambda: usual)
        chosen = conventional_move(deal, best)
        ranked = sorted(numbers, key=lambda move: (move != chosen, -evaluations[numbers[move]].preference))
        return estimates_of(view, deal, {move: numbers[move] for move in ranked}, evaluations)


def _best(view: View, deal: Replay, evaluations: dict[int, Evaluation], usual: Callable[[], Move]) -> int:
    best = max(evaluations, key=evaluations.__getitem__)
    least = evaluations[best].preference - SLIGHT
    near = [move for move, each in evaluations.items() if each.preference >= least]
    if len(near) > 1 and (number := move_numbers(deal)[usual()]) in near:
        best = number
    if open_misere.applies(view):
        best = move_numbers(deal)[open_misere.improved(view, conventional_move(deal, best))]
    return best


def assess(view: View) -> list[Estimate]:
    return Instinct(0).assess(view)


def unevaluated(view: View, first: Move) -> list[Estimate]:
    return [unmeasured(move) for move in sorted(view.legal, key=lambda move: move != first)]
