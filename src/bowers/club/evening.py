"""An evening, as an immutable value. `bowers.club.changes.apply` gives the next one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from bowers.club.duplicate import Board, nets
from bowers.club.matchpoints import margins, percentages
from bowers.club.pad import PadLine, Rules
from bowers.club.seating import BOT, Four, Pair, Seating
from bowers.core.errors import BowersError
from bowers.core.words import listing, name_key, quoted

Format: TypeAlias = Literal["mixed", "pairs", "progressive"]
Leftover: TypeAlias = Literal["sit", "bots"]
Ranking: TypeAlias = Literal["points", "wins"]


class CommandRefused(BowersError):
    """The command changes nothing, and the message says why."""


class Forbidden(CommandRefused):
    """It is not this person's to do."""


class Clash(CommandRefused):
    """Someone else changed the same thing first."""


@dataclass(frozen=True)
class Settings:
    title: str = "Club night"
    rules: Rules = field(default_factory=Rules)
    format: Format = "mixed"
    rounds: int = 7
    minutes: int = 0
    """For a round; 0 for no clock."""
    leftover: Leftover = "sit"
    ranking: Ranking = "points"
    screens: bool = False
    """Whether tables play on screen unless told otherwise."""
    duplicate: int = 0
    """How many deals, the same at every table, make a round. 0 where each table shuffles for itself."""


@dataclass(frozen=True)
class Player:
    name: str
    here: bool = True
    table: int | None = None
    """For someone who cannot move."""
    partner: int | None = None
    """Among fixed pairs. He may have left."""
    member: str | None = None
    """Who this is from one of a club's evenings to the next. With None, the name says."""
    not_members: tuple[str, ...] = ()
    """Members with a name like his, who the organiser has said are other people."""

    @property
    def identity(self) -> str:
        return self.member or name_key(self.name)


def leaders(ours: Fraction | int, theirs: Fraction | int) -> tuple[int, ...]:
    """The side with more, or both."""
    return (0, 1) if ours == theirs else (int(theirs > ours),)


@dataclass(frozen=True)
class Score:
    points: tuple[int, int]
    """For seats 0 and 2, and for seats 1 and 3."""
    lones: tuple[int, int, int, int] = (0, 0, 0, 0)
    """Lone hands that took every trick, by seat."""
    winners: tuple[int, ...] = ()
    """The side that won, 0 or 1, or both in a draw. It is needed only where the totals cannot say."""

    @property
    def won(self) -> tuple[int, ...]:
        return self.winners or leaders(*self.points)

    def agrees(self, other: "Score | None") -> bool:
        return other is not None and (self.points, self.lones, self.won) == (
            other.points,
            other.lones,
            other.won,
        )

    def __str__(self) -> str:
        return "{} to {}".format(*self.points) if min(self.points) < 0 else "{}–{}".format(*self.points)


@dataclass(frozen=True)
class Report:
    by: int
    score: Score


@dataclass(frozen=True)
class Sheet:
    """One table in one round."""

    lines: tuple[PadLine, ...] = ()
    claims: tuple[Report | None, Report | None] = (None, None)
    """What each side says the score was, until that is settled."""
    score: Score | None = None
    """Agreed by both sides, played on screen, or given by the organiser. Nothing else counts."""
    on_screen: bool = False
    room: str | None = None
    """The code of the table on screen."""
    boards: tuple[Board, ...] | None = None
    """In duplicate, the deals that it finished, once it has stopped."""
    held: Score | None = None
    """Its score on screen, where that may not count yet. In duplicate it would tell those still playing
    which side has the cards, and after the evening has ended it would change the final standings."""

    @property
    def begun(self) -> bool:
        return bool(self.lines or any(self.claims) or self.score)


class TableResult(NamedTuple):
    """What counts of one table in one round. In duplicate it all comes from comparing the tables."""

    points: tuple[Fraction, Fraction]
    winners: tuple[int, ...]
    margin: Fraction | int
    """For seats 0 and 2."""


@dataclass(frozen=True)
class Round:
    seating: Seating
    sheets: tuple[Sheet, ...]
    ends: float | None = None
    """When its clock runs out."""
    gone: tuple[int, ...] = ()
    """Those who left in the middle of it, and get nothing for it."""

    @property
    def compared(self) -> bool:
        """Whether it is duplicate and every table has stopped, so that its deals are no longer secret."""
        return all(sheet.boards is not None for sheet in self.sheets)

    @cached_property
    def results(self) -> Sequence[TableResult | None]:
        if not self.compared:
            return [_as_scored(sheet.score) if sheet.score else None for sheet in self.sheets]
        deals = nets([sheet.boards or () for sheet in self.sheets])
        if not deals:
            return [_as_compared(None, 0)] * len(self.sheets)
        return list(map(_as_compared, percentages(deals), margins(deals)))


def _as_scored(score: Score) -> TableResult:
    ours, theirs = score.points
    return TableResult((Fraction(ours), Fraction(theirs)), score.won, ours - theirs)


def _as_compared(percentage: Fraction | None, margin: Fraction | int) -> TableResult:
    ours = Fraction(50) if percentage is None else percentage
    return TableResult((ours, 100 - ours), leaders(ours, 100 - ours), margin)


@dataclass(frozen=True)
class Draw:
    """A chart that was in force, from round 1, and the terms on which it was drawn."""

    chart: tuple[Seating, ...]
    fixed: tuple[tuple[int, int], ...]
    leftover: Leftover
    singles: tuple[int, ...]
    stopgaps: tuple[Pair, ...]


@dataclass(frozen=True)
class LogEntry:
    """A line of the log."""

    id: str
    at: float
    by: int | None
    """A player, or None for the organiser."""
    kind: str
    says: str


@dataclass(frozen=True)
class Evening:
    settings: Settings
    seed: int
    began: float
    players: tuple[Player, ...] = ()
    """Player 1 comes first. Nobody is ever removed."""
    rounds: tuple[Round, ...] = ()
    """Those that have been called."""
    plan: tuple[Seating, ...] = ()
    """Those to come, so far as they can be known."""
    over: bool = False
    log: tuple[LogEntry, ...] = ()
    stopgaps: tuple[Pair, ...] = ()
    """Among fixed pairs, those with no partner here, put together until they have sat down together."""
    draws: tuple[Draw, ...] = ()
    """The last few charts, oldest first. Any may have been printed."""

    @property
    def here(self) -> list[int]:
        return [number for number, player in enumerate(self.players, 1) if player.here]

    @property
    def fixed(self) -> dict[int, int]:
        return {number: player.table for number, player in enumerate(self.players, 1) if player.table}

    @property
    def couples(self) -> list[Pair]:
        """Partners who are both here."""
        here = set(self.here)
        partners = ((one, self.player(one).partner or 0) for one in self.here)
        return [(one, other) for one, other in partners if other in here and one < other]

    @property
    def pairs(self) -> list[Pair]:
        return [*self.couples, *self.stopgaps]

    @property
    def seatings(self) -> list[Seating]:
        return [each.seating for each in self.rounds]

    def player(self, number: int) -> Player:
        if not 1 <= number <= len(self.players):
            raise CommandRefused(f"There is no player {quoted(number)}.")
        return self.players[number - 1]

    def name(self, number: int) -> str:
        return "a bot" if number == BOT else self.player(number).name

    def side(self, four: Four, side: int) -> str:
        return listing(map(self.name, four[side::2]))

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise CommandRefused(f"Round {quoted(number)} has not been called.")
        return self.rounds[number - 1]

    def table(self, round: int, table: int) -> tuple[Four, Sheet]:
        found = self.round(round)
        if not 1 <= table <= len(found.sheets):
            raise CommandRefused(f"Round {round} has no table {quoted(table)}.")
        return found.seating.tables[table - 1], found.sheets[table - 1]

    def with_player(self, number: int, player: Player) -> "Evening":
        return replace(self, players=(*self.players[: number - 1], player, *self.players[number:]))

    def with_round(self, number: int, round: Round) -> "Evening":
        return replace(self, rounds=(*self.rounds[: number - 1], round, *self.rounds[number:]))

    def with_sheet(self, round: int, table: int, sheet: Sheet) -> "Evening":
        old = self.round(round)
        return self.with_round(
            round, replace(old, sheets=(*old.sheets[: table - 1], sheet, *old.sheets[table:]))
        )
