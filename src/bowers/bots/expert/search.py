"""Trying moves in more and more sampled deals, and giving up those that fall clearly behind."""

from math import isqrt

import numpy as np

from bowers.bots.expert.belief import Belief
from bowers.bots.expert.rollouts import EUCHRED, MAKE
from bowers.bots.expert.trials import Trials
from bowers.bots.instinct import SLIGHT
from bowers.bots.instinct.evaluation import evaluate_moves, penalty_at
from bowers.bots.sampling_error import rough_error
from bowers.kernel import steps

# How far the network's own judgment of the gap between two moves tends to be out, in usual deals' points,
# besides half of the gap itself.
_CARD_DOUBT, _CALL_DOUBT = 0.05, 0.12
# The most that is given up, within the error, to make the usual move. A long hand pays it many times over.
_HABIT, _LONG_HABIT = 0.03, 0.005
_HOPELESS = 0.7
_ABSURD = 1.5
_BENEFIT = 0.1
"""How much likelier than the sampled deals make it a bid may be taken to be, on the network's word."""


class Search:
    """Moves are the numbers that `move_numbers` gives."""

    def __init__(self, belief: Belief, leaning: float = 0) -> None:
        self.trials, replayed = Trials(belief), belief.replayed
        self._replayed = replayed
        self.unit = replayed.rules.usual_points
        self.evaluations = evaluate_moves(replayed, belief.weights, leaning)
        self.leader = max(self.evaluations, key=self.evaluations.__getitem__)
        self.contenders = list(self.evaluations)
        """The leader, and the moves that may yet prove better by enough to matter."""
        self._long = replayed.rules.hand_size > 6
        self._calling = calling = not steps.names_card(replayed.deal.step)
        self._doubt = self.unit * (_CALL_DOUBT if calling else _CARD_DOUBT)
        self._first = 8 if calling else 16  # the first round has one deal in so many
        self._worth = {move: self.unit * each.preference for move, each in self.evaluations.items()}

    def run(self, deals: int, every_move: bool) -> None:
        """Without `every_move`, hopeless ones are not tried, and the search stops at a clear choice."""
        if not every_move:
            best = self.evaluations[self.leader]
            self.contenders = [
                move
                for move, each in self.evaluations.items()
                if best.advantage - each.advantage < _ABSURD
                and self._penalty(move, each.made + _BENEFIT) - best.penalty < _HOPELESS
            ]
        if self._long and (every_move or not self._calling):
            deals //= 2
        tried, done, deals = self.contenders, 0, max(2, deals)
        while done < deals and (every_move or len(self.contenders) > 1):
            more = min(max(done, deals // self._first, 24), deals - done)
            self.trials.run(tried, more, self._thinning(deals // more, every_move))
            done += more
            self._judge(tried)
            # Someone who asks for every move's worth wants it of all but the absurd ones.
            gap = self.unit * (_HOPELESS if 4 * done < deals else 0.1)
            tried = [m for m in tried if m in self.contenders or (every_move and self.behind(m).mean() < gap)]

    def _thinning(self, rounds: int, every_move: bool) -> int:
        if every_move:
            # Several passes leave few deals that fit, and the chain is slow to move between them.
            return 3 if self._calling and not self._long else 1
        # A short chain among long hands may miss a whole kind of deal, and stop the search too soon.
        return isqrt(rounds) if self._long else 1

    def behind(self, move: int, leader: int | None = None) -> np.ndarray:
        """By how much the leader does better, in each deal that both have met."""
        return self.trials.behind(move, self.leader if leader is None else leader)

    def choice(self, usual: int | None) -> int:
        """The best move; or the `usual` one, which a partner expects, if they are too close to call."""
        least = self._worth[self.leader] - SLIGHT * self.unit
        near = [move for move in self.tried() or self.contenders if self._worth[move] >= least]
        if usual is not None and usual in self.tried():
            benefit = min(self._unsure(usual), (_LONG_HABIT if self._long else _HABIT) * self.unit)
            near += [usual] * (self._worth[usual] + benefit >= least)
        # However slight the difference, a move that is sometimes worse and never better would look a blunder.
        sound = [a for a in near if not any(self._dominated(a, b) for b in near if b != a)]
        return (
            usual if usual is not None and usual in sound else max(sound or near, key=self._worth.__getitem__)
        )

    def tried(self) -> list[int]:
        return [move for move in self.evaluations if move in self.trials.results]

    def success(self, bid: int) -> float:
        """The chance of making it. It keeps near the measured one, which the coach shows."""
        guess = self.evaluations[bid].made
        if bid not in self.trials.results:
            return guess
        made, failed = self.trials.results[bid][:, [MAKE, EUCHRED]].sum(axis=0)
        if not made + failed:
            return guess
        measured = float(made / (made + failed))
        return min(max(guess, measured), measured + _BENEFIT)

    def _penalty(self, move: int, chance: float) -> float:
        """What the conventions take from it. A bid is held to them by this chance, not the network's."""
        guessed = self.evaluations[move]
        if self._replayed.deal.step != steps.BID:
            return guessed.penalty
        as_given, as_guessed = (penalty_at(self._replayed, move, each) for each in (chance, guessed.made))
        return guessed.penalty + as_given - as_guessed

    def _dominated(self, move: int, other: int) -> bool:
        gaps = self.behind(move, other)
        return bool((gaps >= 0).all() and gaps.any())

    def _unsure(self, move: int) -> float:
        """The error of its gap to the leader, allowing that what happens seldom may not have yet."""
        gaps = self.behind(move)
        return float(np.hypot(rough_error(gaps), 20 * self._doubt / len(gaps)))

    def _judge(self, still_tried: list[int]) -> None:
        """Weigh the deals against the network's own evaluation, each by how sure it is."""
        base = self.evaluations[self.leader]
        for move in self.tried():
            guess = self.unit * (self.evaluations[move].advantage - base.advantage)
            trust = 1 / (1 + (self._unsure(move) / (self._doubt + abs(guess) / 2)) ** 2)
            gain = (1 - trust) * guess - trust * self.behind(move).mean()
            self._worth[move] = float(gain - self.unit * self._penalty(move, self.success(move)))
        self.leader = max(still_tried, key=self._worth.__getitem__)
        worthwhile = self._worth[self.leader] + SLIGHT * self.unit / 2
        self.contenders = [
            move
            for move in still_tried
            if move == self.leader or self._worth[move] + 2.3 * self._unsure(move) >= worthwhile
        ]
