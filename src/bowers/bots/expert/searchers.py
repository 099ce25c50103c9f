"""The searcher for each kind of decision. `searcher_for` is the one place that chooses among them."""

from __future__ import annotations

import functools
import threading

from bowers.bots.base import Bot, Choice
from bowers.bots.book import BookBot
from bowers.bots.estimate import Estimate, as_good
from bowers.bots.eureka import players as eureka
from bowers.bots.expert import reference_search
from bowers.bots.instinct import Instinct
from bowers.bots.instinct.evaluation import is_covered
from bowers.bots.planning import plan_from, planned
from bowers.core.moves import Move
from bowers.core.table import Kind
from bowers.core.view import View, peek
from bowers.games import new
from bowers.kernel.jit.compile_notice import compiling

SAMPLES = 2000
"""The most deals sampled for a move, or half as many for a card of a long hand."""

_preparing = threading.Lock()


def searcher_for(view: View, full_strength: bool = True) -> type[Searcher]:
    if view.kind is Kind.TILES:
        return EurekaSearcher
    if not is_covered(view):
        return ReferenceSearcher
    if not full_strength:
        return UniformCardSearcher
    if view.game == "ecarte" and view.kind is not Kind.PLAY:
        return EcarteSearcher
    return CardSearcher


class Searcher(Bot):
    """Subclasses write `search`."""

    def __init__(
        self, seed: int | str, effort: float = 1.0, leaning: float = 0, wanted: Move | None = None
    ) -> None:
        """`wanted` is a move to be tried even where there are too many to try them all."""
        super().__init__(seed)
        self.effort, self.leaning, self.wanted = effort, leaning, wanted

    def search(self, view: View, samples: int, seed: int, every_move: bool) -> list[Estimate]:
        """Unless `every_move` is wanted, hopeless ones may be left out."""
        raise NotImplementedError

    def whole_choices(self, view: View, samples: int, every: bool) -> list[Estimate]:
        """For a decision of several moves: estimates with a `plan`. Without `every`, only the likely ones."""
        book = BookBot(self.seed)
        return planned(view, self.assess(view, samples), book.choose)

    def assess(self, view: View, samples: int | None = None, every_move: bool = True) -> list[Estimate]:
        samples = samples or max(2, round(SAMPLES * self.effort))
        return self.search(view, samples, self.rng(view).getrandbits(62), every_move)

    def decide(self, view: View) -> Choice:
        best, *rest = self.assess(view, every_move=False)
        why = _reason(view, best, rest[0]) if rest else "No other move is worth a thought."
        return Choice(best.move, why)


class CardSearcher(Searcher):
    """Samples deals by how well they fit the bidding and play, and plays them out with the network."""

    reads_clues = True

    def search(self, view: View, samples: int, seed: int, every_move: bool) -> list[Estimate]:
        prepare_for_cards()
        from bowers.bots.expert.move_values import assess

        usual = BookBot(self.seed).choose(view)
        return assess(view, samples, seed, self.reads_clues, usual, every_move, self.leaning)

    def whole_choices(self, view: View, samples: int, every: bool) -> list[Estimate]:
        prepare_for_cards()
        from bowers.bots.expert.whole_choices import assess

        choose = Instinct(self.seed).choose
        return assess(
            view, samples, self.rng(view).getrandbits(62), plan_from(view, choose(view), choose), every
        )


class UniformCardSearcher(CardSearcher):
    """Takes every deal that the rules allow to be as likely as any other."""

    reads_clues = False


class ReferenceSearcher(Searcher):
    def search(self, view: View, samples: int, seed: int, every_move: bool) -> list[Estimate]:
        return reference_search.assess(view, samples, seed)


class EcarteSearcher(Searcher):
    def search(self, view: View, samples: int, seed: int, every_move: bool) -> list[Estimate]:
        from bowers.bots.ecarte.move_values import assess

        return assess(view, samples, seed)

    def whole_choices(self, view: View, samples: int, every: bool) -> list[Estimate]:
        from bowers.bots.ecarte.move_values import assess_whole

        return assess_whole(view, samples, self.rng(view).getrandbits(62))


class EurekaSearcher(Searcher):
    def search(self, view: View, samples: int, seed: int, every_move: bool) -> list[Estimate]:
        from bowers.bots.eureka import estimates

        return estimates.assess(view, samples, seed, self.wanted)

    def decide(self, view: View) -> Choice:
        return eureka.expert_move(view, self.rng(view), self.effort)


def _reason(view: View, best: Estimate, second: Estimate) -> str:
    points = f"It scores {best.points:+.2f} on average in the deals I imagined"
    if as_good(best, second, peek(view).usual_points):
        return f"{points}, and {second.move} is about as good."
    if second.points > best.points:
        return f"{points}; {second.move} scores {second.points:+.2f}, but does less to win the game."
    return f"{points}, against {second.points:+.2f} for {second.move}."


def prepare_for_cards() -> None:
    """Everything is compiled at once, so that a game waits at its first decision or not at all."""
    with _preparing:
        _warm_up()


@functools.cache
def _warm_up() -> None:
    with compiling("the expert player"):
        from bowers.bots.expert.move_values import assess
        from bowers.bots.instinct import compiled_outputs

        state = new("euchre", seed=1)
        compiled_outputs.take_over(state.view(state.turn))
        assess(state.view(state.turn), 2, 0)
