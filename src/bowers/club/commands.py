"""What can be done to an evening. Each command says where it means to arrive, so a repeat is harmless."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from bowers.club.duplicate import Board
from bowers.club.evening import Leftover, Score
from bowers.club.pad import PadEntry


@dataclass(frozen=True)
class AtTable:
    round: int
    table: int
    four: tuple[int, int, int, int]
    """Who the sender thinks sits there. A late message must not land on a table that was drawn again."""


@dataclass(frozen=True)
class Mark(AtTable):
    """Write a deal on the pad in place of what `was` there. With no entry, rub the last one out."""

    deal: int
    entry: PadEntry | None
    was: PadEntry | None = None
    after: tuple[PadEntry, ...] | None = None
    """The deals before it on the sender's pad. If those differ, its number may be another deal's."""
    type: Literal["mark"] = "mark"


@dataclass(frozen=True)
class Rewrite(AtTable):
    """Put one phone's pad in place of what `was` the table's, where the two have come to differ."""

    entries: tuple[PadEntry, ...]
    was: tuple[PadEntry, ...]
    type: Literal["rewrite"] = "rewrite"


@dataclass(frozen=True)
class ReportScore(AtTable):
    """One side's word for the score. To confirm the other side's is to report the same."""

    score: Score
    type: Literal["report"] = "report"


@dataclass(frozen=True)
class UseScreen(AtTable):
    """Play this table on screen, or with real cards."""

    on: bool
    type: Literal["screen"] = "screen"


@dataclass(frozen=True)
class Correct(AtTable):
    """Settle the score in place of what it `was`, or with None unsettle it."""

    score: Score | None
    was: Score | None = None
    type: Literal["correct"] = "correct"


@dataclass(frozen=True)
class Opened(AtTable):
    """The host has opened the table on screen."""

    room: str
    type: Literal["opened"] = "opened"


@dataclass(frozen=True)
class Played(AtTable):
    """The host has seen the game on screen end, or has stopped it."""

    score: Score
    boards: tuple[Board, ...] = ()
    type: Literal["played"] = "played"


@dataclass(frozen=True)
class OffScreen(AtTable):
    """The host has moved the table to real cards, and the deals that it has played to its pad."""

    entries: tuple[PadEntry, ...]
    type: Literal["off_screen"] = "off_screen"


@dataclass(frozen=True)
class Arrive:
    names: tuple[str, ...]
    pairs: tuple[tuple[int, int], ...] | None = None
    """Among fixed pairs, the partners, by their places in `names` from 1. With None they come two by two,
    unless there is someone waiting for each."""
    members: tuple[str, ...] = ()
    """Who each is in the club. The host fills this in."""
    type: Literal["arrive"] = "arrive"


@dataclass(frozen=True)
class Attend:
    """Someone leaves, or comes back."""

    player: int
    here: bool
    counts: bool | None = None
    """Whether the present round counts for him. With None, it does if he was here when it was finished."""
    type: Literal["attend"] = "attend"


@dataclass(frozen=True)
class Rename:
    player: int
    name: str
    type: Literal["rename"] = "rename"


@dataclass(frozen=True)
class Partner:
    """Among fixed pairs, two people are partners from the next round on."""

    one: int
    other: int
    type: Literal["partner"] = "partner"


@dataclass(frozen=True)
class Identify:
    """The host says which of the club's members a player is, and which he is not."""

    player: int
    member: str
    not_members: tuple[str, ...] = ()
    type: Literal["identify"] = "identify"


@dataclass(frozen=True)
class Stay:
    """Someone keeps one table from the next round on, or with None moves like the rest."""

    player: int
    table: int | None
    type: Literal["stay"] = "stay"


@dataclass(frozen=True)
class Exchange:
    """Two people change places in the present round. One of them may have been sitting out, or absent."""

    round: int
    one: int
    other: int
    type: Literal["exchange"] = "exchange"


@dataclass(frozen=True)
class CallRound:
    round: int
    type: Literal["call"] = "call"


@dataclass(frozen=True)
class Recall:
    """Take back the last round called, if no table has scored in it."""

    round: int
    type: Literal["recall"] = "recall"


@dataclass(frozen=True)
class SetClock:
    round: int
    seconds: int | None
    """From now; None takes the clock away."""
    type: Literal["clock"] = "clock"


@dataclass(frozen=True)
class Adjust:
    title: str
    rounds: int
    minutes: int
    leftover: Leftover
    type: Literal["adjust"] = "adjust"


@dataclass(frozen=True)
class Finish:
    over: bool = True
    type: Literal["finish"] = "finish"


ByPlayers: TypeAlias = Mark | Rewrite | ReportScore | UseScreen
ByHost: TypeAlias = Opened | Played | OffScreen | Identify
AboutPeople: TypeAlias = Arrive | Attend | Rename | Partner | Stay | Exchange
ByOrganiser: TypeAlias = Correct | AboutPeople | CallRound | Recall | SetClock | Adjust | Finish
Command: TypeAlias = ByPlayers | ByHost | ByOrganiser
