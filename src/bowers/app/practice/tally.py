"""What a finished game's record says of one seat."""

from bowers.app.practice.profile import CallCounts, PlayedGame
from bowers.core.contract import EUCHRE, FAILED
from bowers.core.state import deals_of
from bowers.records import loads, proxies


def tallied(played: PlayedGame, record: str) -> PlayedGame:
    """A deal is his if he made all his seat's choices in it, and the game if he made most of them."""
    state, seat = loads(record), played.seat
    made_by, first = proxies.made_by(state), proxies.arrivals(state).get(seat, 0)
    own, others, shared = 0, 0, set[int]()
    # Only a replay shows which moves were choices, and most games need none.
    for number, before in enumerate(state.positions() if made_by else ()):
        if before.turn != seat or len(before.legal) == 1 or made_by.get(number) == "claim":
            continue
        if number in made_by:
            others += 1
            shared.add(before.deal)
        else:
            own += 1
    seats = dict[int, CallCounts]()
    for table, _ in deals_of(state):
        if table.has_tricks and table.outcome and table.number >= first and table.number not in shared:
            calls = seats.setdefault((seat - table.dealer) % table.players, CallCounts())
            calls.deals += 1
            if (contract := table.contract) and contract.maker == seat and not contract.mutual:
                calls.calls += 1
                calls.failed += table.outcome.kind in (EUCHRE.kind, FAILED.kind)
    own_result = own > others or not others
    won = own_result and seat in state.winners
    return played.model_copy(update={"own_result": own_result, "won": won, "seats": seats})
