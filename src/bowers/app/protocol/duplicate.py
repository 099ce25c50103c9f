"""Duplicate: challenges, the deal of the day, and what every table did with the same cards."""

from bowers.app.protocol.club import ClubRules
from bowers.app.protocol.messages import Name, Pace, Strict
from bowers.app.protocol.shape import OptionValue, Shape
from bowers.club.duplicate import Board


class NewChallenge(ClubRules):
    name: Name
    deals: int = 5


class TakeUp(Strict):
    name: Name
    pace: Pace = 0.9


class ComparedTable(Shape):
    code: str | None
    number: int
    place: int
    names: list[str]
    mine: bool
    percent: float | None
    boards: list[Board]
    matchpoints: list[float]


class Comparison(Shape):
    top: int
    played: int
    tables: list[ComparedTable]


class Challenge(Shape):
    code: str
    game: str
    preset: str
    options: dict[str, OptionValue]
    deals: int
    bots: str
    by: str | None
    day: str | None
    link: str
    local: bool
    finished: int
    table: str | None
    comparison: Comparison | None


class ChallengeSummary(Shape):
    code: str
    game: str
    deals: int
    by: str | None
    day: str | None
    finished: int
    done: bool


class MyChallenges(Shape):
    challenges: list[ChallengeSummary]
