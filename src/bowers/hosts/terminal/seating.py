"""Who sits where. It is kept in the record's notes, so that a resumed game has the same company."""

from collections.abc import Sequence

from bowers import bots
from bowers.bots import loader, temperament
from bowers.core.errors import BadOptions
from bowers.core.state import State
from bowers.core.table import Kind
from bowers.core.words import counted, name_key, quoted, slug
from bowers.games import GAMES
from bowers.hosts.terminal.seat_history import YOU, handed_over, stand_ins

PERSON = "person"
USUAL = "usual"
_COMPASS = {2: ("South", "North"), 3: ("South", "West", "East"), 4: ("South", "West", "North", "East")}
_TREES = ("Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse")


def company(state: State) -> list[str] | None:
    """For each seat PERSON or a bot's name, if the record was made by this terminal."""
    match state.notes:
        case {"terminal": {"seats": [*seats]}} if len(seats) == state.players and state.names:
            return seats if all(map(_is_company, seats)) else None
    return None


def _is_company(who: object) -> bool:
    if not isinstance(who, str):
        return False
    return who == PERSON or bots.is_bot(who) or loader.is_network(who) or loader.is_class(who)


def users_bots(state: State) -> list[str]:
    """The classes and networks that a record seats. It may be anyone's, so they are not loaded unasked."""
    return [who for who in company(state) or () if who != PERSON and not bots.is_bot(who)]


def as_listed(state: State) -> str:
    """What to give as --seats for the same company."""
    seats = zip(company(state) or (), state.names or (), strict=True)
    return ",".join(name if who == PERSON else who for who, name in seats)


def seated(state: State, listed: Sequence[str], bot: str | None) -> State:
    """The state with its seats filled: from the list, or as it was saved, or with one person in seat 0."""
    filler = loader.spelt(bot or bots.DEFAULT)
    saved = company(state)
    if saved and not listed:
        seats = [filler if bot and seat != PERSON else seat for seat in saved]
        return _noting(state, seats, stand_ins(state))
    if len(listed) > state.players:
        raise BadOptions(f"--seats lists {counted(len(listed), 'seat')}, and the table has {state.players}.")
    if not all(map(name_key, listed)):
        raise BadOptions("--seats has an empty place. Give each a person's name or a bot's.")
    names = list(state.names or _COMPASS.get(state.players, _TREES[: state.players]))
    seats = [filler] * state.players
    for seat, entry in enumerate(listed or [state.names[0] if state.names else YOU]):
        if listed and loader.names_a_bot(entry):
            seats[seat] = loader.spelt(entry)
        else:
            seats[seat], names[seat] = PERSON, YOU if slug(entry) in ("you", "me") else entry
    names = _told_apart(names, seats)
    people = {seat for seat, who in enumerate(seats) if who == PERSON}
    bots_own = {seat for seat, who in enumerate(saved or ()) if who != PERSON} - set(stand_ins(state))
    standing_in = set(range(state.players)) - people - bots_own if state.names else set()
    return _noting(handed_over(state, names, people, bots_own), seats, sorted(standing_in))


def with_partner(state: State, wanted: str) -> State:
    """A seated game in which each bot that partners a person has this temperament."""
    seats, table = list(company(state) or ()), state.view(None).table
    if not any(phase.kind in (Kind.BID, Kind.TRUMPS) for phase in GAMES[state.game].phases):
        raise BadOptions(f"{GAMES[state.game].title} has no bidding, so --partner would change nothing.")
    partners = temperament.partners_of([n for n, who in enumerate(seats) if who == PERSON], table.teams)
    if not partners:
        raise BadOptions("No person has a bot for a partner. Name the bot in --seats, as in bold-expert.")
    for seat in partners:
        seats[seat] = temperament.given(seats[seat], None if slug(wanted) == USUAL else slug(wanted))
    return _noting(state, seats, stand_ins(state))


def _noting(state: State, seats: list[str], standing_in: list[int]) -> State:
    company = {"seats": seats} | ({"stand_ins": standing_in} if standing_in else {})
    return state.replace(notes={**state.notes, "terminal": company})


def _told_apart(names: Sequence[str], seats: Sequence[str]) -> list[str]:
    """Names that print alike are the same name. A bot gives way to a person."""
    apart, taken = list(names), set[str]()
    for seat in sorted(range(len(seats)), key=lambda seat: seats[seat] != PERSON):
        if name_key(apart[seat]) in taken:
            if seats[seat] == PERSON:
                raise BadOptions(f"Two people are called {quoted(apart[seat])}. Give each a name of his own.")
            apart[seat] = next(tree for tree in _TREES if name_key(tree) not in map(name_key, apart))
        taken.add(name_key(apart[seat]))
    return apart
