"""What is stored of evenings and challenges, and what a host must do to store them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol, Self

from pydantic import TypeAdapter
from pydantic_core import to_json

from bowers.club.duplicate import Board
from bowers.club.evening import Evening, Score
from bowers.club.pad import Rules

_BOARDS = TypeAdapter(tuple[Board, ...])


class StoredEvening(NamedTuple):
    code: str
    club: str
    season: str
    evening: Evening


class Revision(NamedTuple):
    """It changes whenever the evening does, since every command adds to the log."""

    season: str
    events: int


def outline(evening: Evening) -> Evening:
    return replace(evening, rounds=tuple(replace(each, sheets=()) for each in evening.rounds), log=())


def changed_sheets(old: Evening | None, new: Evening) -> Iterator[tuple[int, int]]:
    """The round and table of each."""
    for round, now in enumerate(new.rounds, 1):
        before = old.rounds[round - 1].sheets if old and round <= len(old.rounds) else ()
        if now.sheets is not before:
            yield from ((round, n + 1) for n, sheet in enumerate(now.sheets) if (sheet,) != before[n : n + 1])


class EveningChange(NamedTuple):
    """What differs between two states of an evening: found once, and then charged for, stored and sent."""

    old: Evening | None
    new: Evening
    sheets: list[tuple[int, int]]
    outlined: bool
    """Whether anything differs but sheets and the log."""

    @classmethod
    def between(cls, old: Evening | None, new: Evening) -> Self:
        return cls(old, new, list(changed_sheets(old, new)), old is None or outline(old) != outline(new))


def growth(change: EveningChange) -> int:
    """In bytes, how much more room the new one takes."""
    old, new, places, outlined = change

    def size(evening: Evening) -> int:
        sheets = (evening.table(*place)[1] for place in places if place[0] <= len(evening.rounds))
        rest = to_json(outline(evening)) if outlined else b""
        return sum(len(to_json(each)) for each in sheets) + len(rest)

    events = sum(len(to_json(each)) for each in new.log[len(old.log) if old else 0 :])
    grown = size(new) - (size(old) if old else 0)
    # SQLite's pages are often half empty.
    return 2 * (max(grown, 0) + events)


class EveningRepository(Protocol):
    """A write is lasting when it returns. One that cannot be made raises a Refusal, and changes nothing."""

    async def add(self, stored: StoredEvening, founder: str | None) -> bool:
        """False if the evening's code is in use, or that of a club that is being founded."""

    async def load(self, code: str, log: bool = True) -> StoredEvening | None:
        """ValueError if it is damaged."""

    async def save(self, code: str, change: EveningChange) -> None:
        """Stores each score, and whatever else has changed."""

    async def delete(self, stored: StoredEvening) -> None:
        """With its club, if that has no other evening."""

    async def set_season(self, code: str, season: str) -> None: ...

    async def devices(self, code: str) -> dict[int, str]:
        """The person who is each player."""

    async def set_devices(self, code: str, old: dict[int, str], new: dict[int, str]) -> None: ...

    async def begun_as(self, id: str, person: str) -> str | None:
        """The code of the evening that this token began with that id."""

    async def organises(self, club: str, secret: str | None) -> bool: ...

    async def appoint(self, club: str, secret: str) -> None: ...

    async def dismiss_all_but(self, club: str, secret: str) -> None: ...

    async def games_over(self, rooms: Collection[str]) -> dict[str, Score]:
        """Those of these tables on screen whose game has ended, with its totals and winners."""

    async def revisions(self, club: str) -> dict[str, Revision]:
        """Of each of a club's evenings, by its code."""

    async def revision(self, code: str) -> Revision | None:
        """None if it has been deleted."""

    async def organised_by(self, person: str) -> list[StoredEvening]:
        """The latest first, without their sheets and logs. So with the next."""

    async def joined_by(self, person: str) -> list[StoredEvening]: ...


@dataclass(frozen=True)
class ChallengeTerms:
    rules: Rules
    bots: str
    seed: str
    by: str | None = None
    day: str | None = None
    """For a deal of the day, its date."""


class Attempt(NamedTuple):
    """One person's go at a challenge."""

    person: str
    name: str
    room: str
    over: bool
    stored: str | None
    """Its boards, copied from the table once it is over, so that a comparison need not replay every game."""

    def boards(self) -> tuple[Board, ...]:
        """Read here and not with the row, since every table's moves wait for the database's thread."""
        return _BOARDS.validate_json(self.stored) if self.stored else ()


class ChallengeRepository(Protocol):
    async def add(self, code: str, terms: ChallengeTerms) -> bool:
        """False if the code is in use."""

    async def terms(self, code: str) -> ChallengeTerms | None: ...

    async def attempt(self, code: str, person: str | None) -> Attempt | None: ...

    async def finished(self, code: str) -> list[Attempt]:
        """In the order begun."""

    async def count_finished(self, code: str) -> int: ...

    async def begin(self, code: str, person: str, name: str, room: str) -> None:
        """Only a token's first table counts."""

    async def save_boards(self, attempt: Attempt, boards: tuple[Board, ...]) -> Attempt: ...

    async def attempted_by(self, person: str) -> list[tuple[str, ChallengeTerms, bool, int]]:
        """The latest first, each with whether he has finished it, and how many have."""
