"""`instinct`: a small network, trained by self-play. It needs only the standard library."""

from os import PathLike
from pathlib import Path

from bowers.bots.base import Bot, Choice
from bowers.bots.book import BookBot, open_misere
from bowers.bots.estimate import Breach, Estimate
from bowers.bots.instinct import weights
from bowers.bots.instinct.breaches import breaches
from bowers.bots.instinct.evaluation import (
    Evaluation,
    conventional_move,
    evaluate_moves,
    is_covered,
    move_numbers,
    sampled_deal,
)
from bowers.bots.instinct.outlook import Outlook, take_sides
from bowers.bots.temperament import leaning_of
from bowers.core.moves import Move
from bowers.core.view import View, require_turn
from bowers.kernel import steps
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

    def decide(self, view: View) -> Choice:
        usual = BookBot(self.seed).decide(view)
        if not is_covered(view):
            return usual
        deal = sampled_deal(view)
        evaluations = evaluate_moves(deal, self.weights_for(view), self.leaning)
        move = conventional_move(deal, _best(view, deal, evaluations, usual.move))
        return usual if move == usual.move else Choice(move, "It has turned out best with cards like these.")

    def assess(self, view: View) -> list[Estimate]:
        """An estimate for each legal move, beginning with the one this bot would make. They have no errors.

        Where there is no network, as in Eureka, `book`'s move comes first and none is `measured`.
        """
        require_turn(view)
        usual = BookBot(self.seed).choose(view)
        return self._assess(view, usual) if is_covered(view) else unevaluated(view, usual)

    def _assess(self, view: View, usual: Move) -> list[Estimate]:
        deal = sampled_deal(view)
        numbers, evaluations = move_numbers(deal), evaluate_moves(deal, self.weights_for(view), self.leaning)
        best = _best(view, deal, evaluations, usual)
        chosen, unit, top = conventional_move(deal, best), deal.rules.usual_points, evaluations[best]
        broken = breaches(view, deal, {number: each.made for number, each in evaluations.items()}, best)

        def estimate(move: Move) -> Estimate:
            each, breach = evaluations[numbers[move]], broken.get(move)
            value, chances = top.points + each.advantage - top.advantage, _chances(deal, numbers[move], each)
            found = Estimate(move, unit * value, 0.0, 0.0, unit * each.points, each.made, chances=chances)
            return found._replace(breach=breach, measured=breach is not Breach.REVOKE)

        ranked = sorted(numbers, key=lambda move: (move != chosen, -evaluations[numbers[move]].preference))
        return list(map(estimate, ranked))


def _best(view: View, deal: Replay, evaluations: dict[int, Evaluation], usual: Move) -> int:
    numbers, best = move_numbers(deal), max(evaluations, key=evaluations.__getitem__)
    if evaluations[numbers[usual]].preference >= evaluations[best].preference - SLIGHT:
        best = numbers[usual]
    if open_misere.applies(view):
        best = numbers[open_misere.improved(view, conventional_move(deal, best))]
    return best


def assess(view: View) -> list[Estimate]:
    return Instinct(0).assess(view)


def unevaluated(view: View, first: Move) -> list[Estimate]:
    moves = sorted(view.legal, key=lambda move: move != first)
    return [Estimate(move, 0.0, 0.0, 0.0, 0.0, 0.0, measured=False) for move in moves]


def _chances(replayed: Replay, number: int, evaluation: Evaluation) -> dict[str, float]:
    """The network tells only whether a contract is made, so these are given only where it is clear whose."""
    deal = replayed.deal
    if steps.is_call(deal.step):
        ours = True if number != steps.PASS else None
    elif deal.step == steps.PLAY and deal.believed:
        take_sides(replayed.rules, deal, outlook := Outlook())
        ours = outlook.attacking
    else:
        ours = True if deal.makers >> deal.turn & 1 else None
    if ours is None:
        return {}
    made, failed = ("make", "euchred") if ours else ("concede", "euchre")
    return dict.fromkeys(("make", "euchred", "concede", "euchre"), 0.0) | {
        made: evaluation.made,
        failed: 1 - evaluation.made,
    }
