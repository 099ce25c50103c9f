"""What a finished game's record says of one seat."""

from bowers.core.contract import EUCHRE, FAILED
from bowers.core.state import State, deals_of
from bowers.practice.journal import Calls, Played
from bowers.records import loads
from bowers.records.arrivals import arrivals


def first_deal(state: State, seat: int) -> int:
    """A bot held the seat before this."""
    return arrivals(state).get(seat, 0)


def tallied(played: Played, record: str) -> Played:
    state, seats = loads(record), dict[int, Calls]()
    first = first_deal(state, played.seat)
    for table, _ in deals_of(state):
        if table.has_tricks and table.outcome and table.number >= first:
            calls = seats.setdefault((played.seat - table.dealer) % table.players, Calls())
            calls.deals += 1
            if (contract := table.contract) and contract.maker == played.seat and not contract.mutual:
                calls.calls += 1
                calls.failed += table.outcome.kind in (EUCHRE.kind, FAILED.kind)
    return played.model_copy(update={"won": played.seat in state.winners, "seats": seats})
