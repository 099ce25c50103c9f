"""Who came late to a game at a table, as its record notes it."""

from bowers.core.state import State


def arrivals(state: State) -> dict[int, int]:
    """By seat, the deal in which a person took it over from a bot."""
    found, joined = {}, state.notes.get("joined")
    # Anyone may have edited the notes.
    for entry in joined if isinstance(joined, list) else ():
        match entry:
            case {"seat": int(seat), "deal": int(deal)} if 0 <= seat < state.players:
                found[seat] = deal
    return found
