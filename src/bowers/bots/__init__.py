"""Computer players. Each sees a View and nothing else.

Each chooses a move, be it a bid or a card, in its `decide`: `book` by the rules of thumb in the game's own
module, `instinct` by `instinct.policy`, and `expert` by one of `expert.searchers`.
"""

from collections.abc import Callable

from bowers.bots.amateurs import Novice, Steady
from bowers.bots.base import Bot, RandomBot
from bowers.bots.book import BookBot
from bowers.bots.expert import Expert
from bowers.bots.instinct import Instinct
from bowers.core.errors import BadOptions
from bowers.core.words import quoted, slug, suggestion

BOTS: dict[str, Callable[[int | str | None], Bot]] = {
    "random": RandomBot,
    "book": BookBot,
    "novice": Novice,
    "steady": Steady,
    "instinct": Instinct,
    "expert": Expert,
}
DEFAULT = "expert"


def bot(name: str, seed: int | str | None = None) -> Bot:
    """A computer player by name.

    The same view and seed give the same move.

    >>> import bowers
    >>> state = bowers.new("euchre", seed=7)
    >>> bowers.bot("book", seed=1).choose(state.view(state.turn))
    Move('pass')
    """
    key = slug(str(name))
    if key not in BOTS:
        raise BadOptions(f"There is no bot called {quoted(name)}. {suggestion(key, BOTS)}")
    return BOTS[key](seed)
