"""The results of moves on the same sampled deals, and what can be said from them."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from bowers.bots.estimate import Estimate
from bowers.bots.expert import rollouts
from bowers.bots.expert.belief import Belief
from bowers.bots.expert.match_equity import equity_table_for
from bowers.bots.expert.rollouts import CHANCES, EUCHRED, MADE, MAKE, POINTS, TRICKS, VALUE, WORTH, Results
from bowers.bots.instinct import compiled
from bowers.bots.instinct.weights import Weights
from bowers.bots.sampling_error import allowing_for_luck, standard_error
from bowers.core.moves import Move
from bowers.kernel.jit.structs import Structs
from bowers.kernel.translation import Translation

Choice = int | tuple[int, ...]
"""The number of a move, or of each of several that are made together."""


@lru_cache(maxsize=64)
def equity_table(translation: Translation, weights: Weights) -> Structs:
    return equity_table_for(translation, compiled.rows_of(weights), weights.knows_chances)


class Trials:
    def __init__(self, belief: Belief) -> None:
        self._belief = belief
        self.results: dict[Choice, Results] = {}
        """A choice that was given up has met only the first of the deals."""

    def run(self, choices: Sequence[Choice], deals: int, thinning: int = 1) -> None:
        """Try them all in so many more deals."""
        belief, results = self._belief, np.empty((len(choices), deals, rollouts.COLUMNS))
        equity, moves = equity_table(belief.replayed.translation, belief.weights), np.array(choices)
        sampled = belief.sample(deals, thinning)
        rollouts.try_moves(
            belief.rules, equity, belief.net, sampled, moves.reshape(len(choices), -1), results
        )
        for choice, more in zip(choices, results, strict=True):
            self.results[choice] = np.concatenate([self.results.get(choice, more[:0]), more])

    def behind(self, choice: Choice, other: Choice, column: int = VALUE) -> np.ndarray:
        """By how much the other does better, in each deal that both have met."""
        ours, theirs = self.results[choice], self.results[other]
        met = min(len(ours), len(theirs))
        return np.asarray(theirs[:met, column] - ours[:met, column])

    def estimate(self, move: Move, choice: Choice, leader: Choice) -> Estimate:
        """`leader` has met every deal. There is no `loss_error` until `against` gives it."""
        results = self.results[choice]
        outbid = 1 - results[:, MAKE] - results[:, EUCHRED]
        means, errors = allowing_for_luck(np.column_stack([results, outbid]), self.results[leader][:, WORTH])
        named = {"points": POINTS, "made": MADE, "outbid": -1}
        named |= {name: MAKE + n for n, name in enumerate(CHANCES)}
        return Estimate(
            move,
            value=means[WORTH],
            error=errors[WORTH],
            loss_error=0.0,
            points=means[POINTS],
            made=means[MADE],
            tricks=means[TRICKS],
            chances={name: means[named[name]] for name in CHANCES},
            errors={name: errors[column] for name, column in named.items()},
        )

    def against(self, estimate: Estimate, choice: Choice, best: Choice) -> Estimate:
        return estimate._replace(loss_error=standard_error(self.behind(choice, best, WORTH)))
