"""The moves that were not made by the player whose name is on the seat, as a record's notes give them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple, get_args

from bowers.core.state import State, deals_of
from bowers.core.words import counted, listing

Proxy = Literal["bot", "predecessor", "stand_in", "clock", "claim"]
"""A `bot` or a `predecessor` had the seat before he did. A `claim` plays out every seat's cards."""

_MADE: dict[str, str] = {
    "bot": "A bot made {moves} before {player} sat down",
    "predecessor": "An earlier player made {moves} before {player} sat down",
    "stand_in": "A stand-in made {moves} for {player}",
    "clock": "The clock made {moves} for {player}",
}
_DEALS_LISTED = 8


class Turn(NamedTuple):
    deal: int
    seat: int


def turns(state: State) -> Iterator[Turn]:
    """Whose each move was, without playing the game again."""
    for table, cards in deals_of(state):
        yield from (Turn(table.number, event.seat) for event in cards.events if event.move)


def arrivals(state: State) -> dict[int, int]:
    """By seat, the deal in which its player took it over."""
    found, joined = {}, state.notes.get("joined")
    # Anyone may have edited the notes.
    for entry in joined if isinstance(joined, list) else ():
        match entry:
            case {"seat": int(seat), "deal": int(deal)} if 0 <= seat < state.players:
                found[seat] = deal
    return found


def made_by(state: State) -> dict[int, Proxy]:
    """By its place in `state.moves`, who made each move that is not its player's own."""
    played, arrived, noted = list(turns(state)), arrivals(state), state.notes.get("made_by")
    found: dict[int, Proxy] = {
        n: "bot" for n, (deal, seat) in enumerate(played) if deal < arrived.get(seat, 0)
    }
    for proxy in get_args(Proxy):
        numbers = noted.get(proxy) if isinstance(noted, dict) else None
        for number in numbers if isinstance(numbers, list) else ():
            if isinstance(number, int) and 1 <= number <= len(played):
                found[number - 1] = proxy
    return found


def by_deal(state: State) -> dict[int, dict[int, Proxy]]:
    """The same for each deal, with its moves counted from its own first."""
    proxies, found, first = made_by(state), {}, 0
    for table, cards in deals_of(state):
        moves = range(len(cards.moves))
        found[table.number] = {n: proxies[first + n] for n in moves if first + n in proxies}
        first += len(moves)
    return found


def as_notes(proxies: Mapping[int, Proxy]) -> dict[str, Any]:
    """The reverse of `made_by`. The notes count moves from 1."""
    numbers: dict[str, list[int]] = {}
    for index, proxy in sorted(proxies.items()):
        numbers.setdefault(proxy, []).append(index + 1)
    return {"made_by": numbers} if numbers else {}


def noting(state: State, proxies: Mapping[int, Proxy]) -> State:
    """The game with these in its notes, in place of those that it had."""
    others = {key: value for key, value in state.notes.items() if key != "made_by"}
    return state.replace(notes=others | as_notes(proxies))


def sentence(proxy: str, moves: int, player: str) -> str:
    """With no full stop."""
    return _MADE[proxy].format(moves=counted(moves, "move"), player=player)


def remarks(state: State) -> list[str]:
    """What was played for whom, and when. A claim is a player's own doing, and needs no remark."""
    played = list(turns(state))
    deals: dict[tuple[int, Proxy], Counter[int]] = defaultdict(Counter)
    for index, proxy in sorted(made_by(state).items()):
        deal, seat = played[index]
        if proxy != "claim":
            deals[seat, proxy][deal] += 1
    said = []
    for (seat, proxy), moves in sorted(deals.items()):
        player = state.names[seat] if state.names else f"Seat {seat}"
        when = f", in {_deals(list(moves))}" if "deals" in state.options else ""
        said.append(f"{sentence(proxy, moves.total(), 'you' if player == 'You' else player)}{when}.")
    return said


def _deals(numbers: list[int]) -> str:
    if len(numbers) > _DEALS_LISTED:
        return f"{len(numbers)} of the deals from {numbers[0]} to {numbers[-1]}"
    return f"{'deal' if len(numbers) == 1 else 'deals'} {listing(numbers)}"
