"""What a file did not say, and what its reader ignored. It is kept in the notes, so it is never lost."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from bowers.core.cards import Card
from bowers.core.state import State, deals_of
from bowers.records.keys import misplaced_keys

T = TypeVar("T")
PROPOSAL = -1
"""Among a deal's guessed moves: the turn-up, the suit that it proposed, or trumps. All moves depend on it."""


class Gaps(NamedTuple):
    """The guesses that fill out one deal."""

    cards: frozenset[Card] = frozenset()
    """Cards whose place is a guess."""
    moves: frozenset[int] = frozenset()
    """Moves, counted from 0 in the deal, that the file does not hold."""


def as_notes(source: str, remarks: list[str], gaps: Mapping[int, Gaps], **kept: Any) -> dict[str, Any]:
    """`kept` is what the file has and a game has no place for."""
    unknown = [
        {"deal": deal, "cards": " ".join(sorted(cards)), "moves": sorted(moves)}
        for deal, (cards, moves) in gaps.items()
        if cards or moves
    ]
    more = {key: value for key, value in kept.items() if value}
    return {"import": {"source": source, "remarks": remarks, "unknown": unknown, **more}}


def remarked(state: State, remarks: list[str], **passed_over: Any) -> State:
    """The game with more remarks, and with what they say was ignored."""
    if not remarks:
        return state
    notes = state.notes
    imported = notes.get("import", {})
    imported = imported if isinstance(imported, dict) else {"note": imported}
    imported |= {"remarks": [*noted(state, "remarks", list), *remarks], **passed_over}
    return state.replace(notes={**notes, "import": imported})


def noted(state: State, key: str, kind: type[T]) -> T:
    # Anyone may have edited the notes.
    imported = state.notes.get("import")
    found = imported.get(key) if isinstance(imported, dict) else None
    return found if isinstance(found, kind) else kind()


def gaps_of(state: State) -> dict[int, Gaps]:
    """The guesses in each deal, by its number."""
    gaps = {}
    for entry in noted(state, "unknown", list):
        match entry:
            case {"deal": int(deal), "cards": str(cards), "moves": [*moves]}:
                gaps[deal] = Gaps(frozenset(cards.split()), frozenset(n for n in moves if isinstance(n, int)))
    return gaps


def as_recorded(state: State) -> Iterator[bool]:
    """For each move, whether the file has both it and all that the table had seen before it."""
    gaps = gaps_of(state)
    for table, cards in deals_of(state):
        guessed = gaps.get(table.number, Gaps()).moves
        misled = PROPOSAL in guessed
        made = [(event.seat, event.move) for event in cards.events if event.move]
        for n, (seat, move) in enumerate(made):
            yield not misled and n not in guessed
            # Other guesses are discards and the like, which the table does not see, or a repeated pass.
            if n in guessed and (move.verb == "play" or "bid" in table.verbs):
                misled = misled or (seat, move) not in made[:n]


def remarks_of(state: State) -> list[str]:
    """What the reader had to assume or pass over, in sentences."""
    said = [remark for remark in noted(state, "remarks", list) if isinstance(remark, str)]
    return said + misplaced_keys(state.notes, state.options)
