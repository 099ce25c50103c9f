"""Circles and open tables: the routes' shapes."""

from typing import Annotated, Literal

from pydantic import Field

from bowers.app.protocol.club import Member, Once, PadQuestion
from bowers.app.protocol.messages import Name, Strict, Title
from bowers.app.protocol.shape import Shape
from bowers.app.protocol.table import RulesInForce, Status


class CircleTitle(Strict):
    title: Title


class PadGame(PadQuestion):
    names: Annotated[list[Name], Field(min_length=4, max_length=4)]
    once: Once


class Strike(Strict):
    struck: bool


class CircleSummary(Shape):
    code: str
    title: str
    names: list[str]


class MyCircles(Shape):
    circles: list[CircleSummary]


class PartnershipWins(Shape):
    names: list[str]
    games: int
    wins: float


class Wins(Shape):
    members: list[Member]
    partnerships: list[PartnershipWins]


class CircleTally(Shape):
    game: str
    ended: float
    tonight: bool
    latest: Wins
    all_time: Wins


class PastGame(Shape):
    id: str
    at: float
    game: str
    names: list[str | None]
    teams: list[list[int]]
    scores: list[int]
    winners: list[int]
    table: str | None
    struck: bool


class CircleTable(Shape):
    code: str
    status: Status
    rules: RulesInForce
    names: list[str | None]


class Circle(CircleSummary):
    link: str
    local: bool
    member: bool
    table: CircleTable | None
    tallies: list[CircleTally]
    games: list[PastGame]
    more: bool


class WantedGame(Strict):
    game: str


class OpenTable(Shape):
    code: str
    game: str
    status: Status
    deal: int
    names: list[str]
    free: int
    rated: bool


class OpenTables(Shape):
    tables: list[OpenTable]


class Rating(Shape):
    game: str
    games: int
    rating: int | None
    needed: int


class RatedResult(Rating):
    result: Literal["won", "lost", "drew", "excused"]
    change: int | None
