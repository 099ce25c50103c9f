"""How a game ended: enough to show a finished table without playing its earlier deals again."""

from collections.abc import Sequence

from pydantic import BaseModel

from bowers.app.rooms import game
from bowers.app.rooms.move_credit import Proxy
from bowers.app.rooms.settings import MoveBatch
from bowers.core.chain import Chain
from bowers.core.state import State, unpack
from bowers.core.table import Result
from bowers.records import loads


class _Ending(BaseModel):
    """Stored as JSON. It names nobody."""

    earlier: tuple[Result, ...]
    deal: int
    dealer: int
    scores: tuple[int, ...]
    misdeals: int
    """These four are of the last deal, as it began."""
    moves: tuple[str, ...]
    proxies: tuple[tuple[int, int, int], ...]
    """The deal, event and version of each."""


def written(state: State, proxies: Sequence[Proxy]) -> str:
    _, (table, cards) = unpack(state)
    ending = _Ending(
        earlier=state.view(None).sheet[:-1],
        deal=table.number,
        dealer=table.dealer,
        scores=table.scores_before,
        misdeals=table.misdeals,
        moves=tuple(map(str, cards.moves)),
        proxies=tuple((each.deal, each.event, each.step.version) for each in proxies),
    )
    return ending.model_dump_json()


def read(opening: str, text: str, steps: Sequence[MoveBatch]) -> tuple[State, list[Proxy]]:
    """The state has the whole score sheet, but the cards and moves of only the last deal."""
    ending, (setup, _) = _Ending.model_validate_json(text), unpack(loads(opening))
    last = setup.deal(ending.deal, ending.dealer, ending.scores, ending.misdeals)
    state = game.after(State(setup, last, sheet=Chain.of(ending.earlier)), ending.moves)
    if not state.over:
        raise ValueError("The stored ending does not end the game.")
    by_version = {step.version: step for step in steps}
    return state, [Proxy(deal, event, by_version[version]) for deal, event, version in ending.proxies]
