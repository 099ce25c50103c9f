"""`expert`, which searches on top of `instinct`, and two lower levels that play as people do.

Importing this package does not load numba. The first search does.
"""

from __future__ import annotations

import functools
import threading
from typing import ClassVar

from bowers.bots import ecarte
from bowers.bots.base import Bot, Choice
from bowers.bots.book import BookBot
from bowers.bots.book.open_misere import sure_catch
from bowers.bots.estimate import Estimate
from bowers.bots.eureka import levels
from bowers.bots.instinct import skill_noise
from bowers.bots.instinct.evaluation import is_covered
from bowers.bots.instinct.skill_noise import SkillNoise
from bowers.core.errors import BadOptions
from bowers.core.table import Kind
from bowers.core.view import View
from bowers.games import new
from bowers.kernel.jit.compile_notice import compiling

_preparing = threading.Lock()


class Expert(Bot):
    """`effort` is the share of its usual deals that it imagines."""

    level: ClassVar[int] = 2
    samples: ClassVar[int] = 2000
    """The most deals imagined for a move, or half as many for a card of a long hand."""
    reads_clues: ClassVar[bool] = True
    lapses: ClassVar[SkillNoise | None] = None
    """If it has any, it plays cards by the network alone, and searches only when asked to `assess`."""

    def __init__(self, seed: int | str | None = None, effort: float = 1.0) -> None:
        super().__init__(seed)
        if not 0 < effort <= 1:
            raise BadOptions(f"A bot's effort is above 0 and at most 1, not {effort}.")
        self.effort = effort

    def assess(self, view: View, samples: int | None = None) -> list[Estimate]:
        """An estimate for each legal move. In a card game the first is the best, all things considered."""
        return self._search(view, samples, thorough=True)

    def decide(self, view: View) -> Choice:
        if view.kind is Kind.TILES:
            return levels.decide(view, self.rng(view), self.level, self.effort)
        if self.lapses and is_covered(view):
            if self.level > Novice.level and (catch := sure_catch(view)):
                return catch
            usual = BookBot(self.seed).decide(view)
            move = skill_noise.choose(view, self.lapses, usual.move, self.rng(view))
            return usual if move == usual.move else Choice(move, "It looks best to me.")
        best, *rest = self._search(view, None, thorough=False)
        return Choice(best.move, _reason(best, rest[0]) if rest else "No other move is worth a thought.")

    def _search(self, view: View, samples: int | None, thorough: bool) -> list[Estimate]:
        samples, seed = samples or max(2, round(self.samples * self.effort)), self.rng(view).getrandbits(62)
        if view.kind is Kind.TILES:
            from bowers.bots.eureka import estimates

            return estimates.assess(view, samples, seed)
        if self.level == Expert.level and view.game == "ecarte" and view.kind is not Kind.PLAY:
            return ecarte.assess(view, samples, seed)
        _prepare_for_cards()
        from bowers.bots.expert.move_values import assess

        return assess(view, samples, seed, self.reads_clues, BookBot(self.seed).choose(view), thorough)


class Steady(Expert):
    """Counts the trumps and aces, and goes by the rules of thumb unless something is plainly better."""

    level, samples, reads_clues = 1, 40, False
    lapses = SkillNoise(counts_trumps=True, blur=0.02, timidity=0.0, habit=0.2)


class Novice(Expert):
    """Remembers only the highest cards, bids timidly, and sees what is obvious but misjudges the rest."""

    level, samples, reads_clues = 0, 3, False
    lapses = SkillNoise(counts_trumps=False, blur=0.2, timidity=0.3, habit=0.0)


def _reason(best: Estimate, second: Estimate) -> str:
    points = f"It scores {best.points:+.2f} on average in the deals I imagined"
    if best.value - second.value <= 2 * second.loss_error + 1e-9:
        return f"{points}, and {second.move} is about as good."
    if second.points > best.points:
        return f"{points}; {second.move} scores {second.points:+.2f}, but does less to win the game."
    return f"{points}, against {second.points:+.2f} for {second.move}."


def prepare() -> None:
    """Compile the kernels, or load them, now. A program may call this early, on a thread of its own."""
    _prepare_for_cards()
    ecarte.prepare()
    levels.prepare()


def _prepare_for_cards() -> None:
    """Everything is compiled at once, so that a game waits at its first decision or not at all."""
    with _preparing:
        _warm_up()


@functools.cache
def _warm_up() -> None:
    with compiling("the expert player"):
        from bowers.bots.expert.move_values import assess

        state = new("euchre", seed=1)
        assess(state.view(state.turn), 2, 0)
