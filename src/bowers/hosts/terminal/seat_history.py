"""Keeping each move with whoever made it, when a game is resumed with other company."""

from collections.abc import Sequence

from bowers.core.state import State
from bowers.core.words import name_key
from bowers.records import proxies

YOU = "You"


def stand_ins(state: State) -> list[int]:
    """The seats in which a bot plays under somebody else's name."""
    match state.notes:
        case {"terminal": {"stand_ins": [*seats]}}:
            return [seat for seat in range(state.players) if seat in seats]
    return []


def handed_over(state: State, names: Sequence[str], people: set[int], bots_own: set[int]) -> State:
    """The game under new `names`. `people` sit down now; `bots_own` are the seats that bots had till now."""
    newcomers: dict[int, proxies.Proxy] = {}
    for seat in people:
        if seat in bots_own:
            newcomers[seat] = "bot"
        elif state.names and not _one_person(state.names[seat], names[seat]):
            newcomers[seat] = "predecessor"
    earlier = {n: newcomers[seat] for n, (_, seat) in enumerate(proxies.turns(state)) if seat in newcomers}
    return proxies.noting(state, proxies.made_by(state) | earlier).replace(names=names)


def _one_person(was: str, now: str) -> bool:
    return YOU in (was, now) or name_key(was) == name_key(now)
