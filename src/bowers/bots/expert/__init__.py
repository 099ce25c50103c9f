"""`expert`, which searches on top of `instinct`.

Importing this package does not load numba. The first search does.
"""

from collections.abc import Callable

from bowers.bots.base import Bot, Choice
from bowers.bots.estimate import Estimate
from bowers.bots.eureka import players as eureka
from bowers.bots.expert.searchers import prepare_for_cards, searcher_for
from bowers.bots.temperament import leaning_of
from bowers.core.errors import BadOptions
from bowers.core.moves import Move
from bowers.core.table import Kind
from bowers.core.view import View
from bowers.games import GAMES, new


class Expert(Bot):
    """`effort` is the share of its usual deals that it samples. `temperament` is "cautious" or "bold"."""

    def __init__(
        self, seed: int | str | None = None, effort: float = 1.0, temperament: str | None = None
    ) -> None:
        super().__init__(seed)
        if not 0 < effort <= 1:
            raise BadOptions(f"A bot's effort is above 0 and at most 1, not {effort}.")
        self.effort, self.leaning = effort, leaning_of(temperament)

    def assess(self, view: View, samples: int | None = None, wanted: Move | None = None) -> list[Estimate]:
        """An estimate for each legal move. In a card game the first is the best, all things considered.

        Eureka may have more moves than can be tried. The `wanted` one is sure to be among those that are.
        """
        return searcher_for(view)(self.seed, self.effort, self.leaning, wanted).assess(view, samples)

    def whole_choices(self, view: View, samples: int, every: bool = False) -> list[Estimate]:
        """Where the decision `takes_several_moves`: an estimate for each likely `plan`, or `every` one."""
        return searcher_for(view)(self.seed, self.effort, self.leaning).whole_choices(view, samples, every)

    def decide(self, view: View) -> Choice:
        return searcher_for(view)(self.seed, self.effort, self.leaning).decide(view)


def prepare() -> None:
    """Compile the kernels, or load them, now. A program may call this early, on a thread of its own."""
    for preparer in PREPARERS:
        preparer()


def prepare_for_ecarte() -> None:
    prepare_for_cards()
    state = new("ecarte", seed=1)
    Expert(0).assess(state.view(state.turn), 2)


PREPARERS = (prepare_for_cards, prepare_for_ecarte, eureka.prepare)


def preparer_for(view: View) -> Callable[[], None]:
    """What compiles or loads all the kernels that `expert` will use in this view's game."""
    if view.kind is Kind.TILES:
        return eureka.prepare
    exchanges = any(phase.kind is Kind.EXCHANGE for phase in GAMES[view.game].phases)
    return prepare_for_ecarte if exchanges else prepare_for_cards
