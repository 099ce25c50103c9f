"""Club nights: the routes' shapes, and what an evening's socket takes and says."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, TypeAdapter
from pydantic_core import to_json
from typing_extensions import TypeAliasType

from bowers.app.protocol.messages import Hello, Name, Strict
from bowers.app.protocol.shape import OptionValue, Shape
from bowers.app.protocol.table import Notice
from bowers.club.commands import ByOrganiser, ByPlayers
from bowers.club.evening import Format, Leftover, Ranking
from bowers.club.goal import Goal
from bowers.club.pad import PadEntry, PadLine, Undertaking
from bowers.club.scoring import MOST_DEALS


def _as_json(shape: Any) -> BeforeValidator:
    """Only from JSON does strict validation make a dataclass of an object, and a tuple of a list."""
    adapter = TypeAdapter(shape)
    return BeforeValidator(lambda value: adapter.validate_json(to_json(value), strict=True))


ClubCommand = TypeAliasType("ClubCommand", Annotated[ByPlayers | ByOrganiser, Field(discriminator="type")])


class ClubRules(Strict):
    game: str
    preset: str | None = None
    options: dict[str, Any] = Field(default={})


Once = Annotated[str, Field(min_length=8, max_length=64)]
Places = Annotated[list[int], Field(min_length=2, max_length=2)]


class NewEvening(ClubRules):
    names: list[str]
    pairs: list[Places] | None = None
    once: Once | None = None
    title: str = "Club night"
    format: Format = "mixed"
    rounds: int = 7
    minutes: int = 0
    leftover: Leftover = "sit"
    ranking: Ranking = "points"
    screens: bool = False
    duplicate: int = 0
    club: str | None = None
    season: Name | None = None


class ChartQuestion(Strict):
    players: int
    rounds: int | None = 7
    pairs: bool = False
    seed: int = 0


class PadQuestion(ClubRules):
    entries: list[Annotated[PadEntry, _as_json(PadEntry)]] = Field(default=[], max_length=MOST_DEALS)


class Merge(Strict):
    type: Literal["merge"]
    member: str
    into: str


class Part(Strict):
    type: Literal["part"]
    member: str
    evenings: list[str]


class TellApart(Strict):
    type: Literal["tell_apart"]
    member: str
    other: str


class MemberChange(Strict):
    change: Annotated[Merge | Part | TellApart, Field(discriminator="type")]


class Order(Strict):
    type: Literal["order"]
    once: Once
    command: Annotated[ClubCommand, _as_json(ClubCommand)]


class PickName(Strict):
    type: Literal["pick", "release"]
    player: int


class OnScreen(Strict):
    type: Literal["enter", "stop"]
    round: int


class CountFor(Strict):
    type: Literal["season"]
    season: Name | None


class Plain(Strict):
    type: Literal["share", "revoke", "ping"]


Request = Hello | Order | PickName | OnScreen | CountFor | Plain
ClubRequest = TypeAliasType("ClubRequest", Annotated[Request, Field(discriminator="type")])
REQUEST: TypeAdapter[Request] = TypeAdapter(ClubRequest)


class PadAnswer(Shape):
    contracts: list[Undertaking]
    goal: Goal
    lines: list[PadLine]
    winners: list[int]
    counted: int


class PadGames(Shape):
    games: list[str]


class Terms(Shape):
    game: str
    preset: str
    options: dict[str, OptionValue]
    title: str
    format: Format
    rounds: int
    minutes: int
    leftover: Leftover
    ranking: Ranking
    screens: bool
    duplicate: int


class Entrant(Shape):
    name: str
    here: bool
    table: int | None
    partner: int | None


class RoundDrawn(Shape):
    tables: list[tuple[int, int, int, int]]
    out: list[int]
    ends: float | None


class Chart(Shape):
    rounds: list[RoundDrawn]
    compromises: list[str]


class Evening(Terms):
    code: str
    club: str
    season: str | None
    began: float
    over: bool
    players: list[Entrant]
    pairs: list[tuple[int, int]]
    called: list[RoundDrawn]
    gone: list[list[int]]
    plan: list[RoundDrawn]
    stated: list[str]
    compromises: list[str]
    contracts: list[Undertaking]
    goal: Goal


class EveningUpdate(Shape):
    type: Literal["evening"]
    evening: Evening


class Tally(Shape):
    points: tuple[int, int]
    lones: tuple[int, int, int, int]
    winners: list[int]


class Word(Shape):
    by: int
    score: Tally


class TableSheet(Shape):
    round: int
    table: int
    lines: list[PadLine]
    winners: list[int]
    counted: int
    claims: tuple[Word | None, Word | None]
    score: Tally | None
    late: Tally | None
    on_screen: bool
    stopped: bool
    room: str | None


class SheetsUpdate(Shape):
    type: Literal["sheets"]
    whole: bool
    sheets: list[TableSheet]


class Placing(Shape):
    player: int
    place: int
    points: float
    wins: float
    margin: float
    lones: int


class StandingsUpdate(Shape):
    type: Literal["standings"]
    standings: list[Placing]
    credits: list[float | None]
    scores: list[list[tuple[float, float] | None]]
    winners: list[list[list[int]]]


class PhonesUpdate(Shape):
    type: Literal["phones"]
    players: list[int]


class YouUpdate(Shape):
    type: Literal["you"]
    player: int | None
    organiser: bool
    link: str
    local: bool
    now: float


ClubNews = TypeAliasType(
    "ClubNews", EveningUpdate | SheetsUpdate | StandingsUpdate | PhonesUpdate | YouUpdate | Notice
)


class LogLine(Shape):
    at: float
    by: str | None
    kind: str
    says: str


class EveningLog(Shape):
    lines: list[LogLine]
    more: bool


class EveningSummary(Shape):
    code: str
    club: str
    title: str
    game: str
    season: str | None
    began: float
    over: bool
    players: int
    rounds: int


class MyEvenings(Shape):
    organised: list[EveningSummary]
    joined: list[EveningSummary]


class KnownMember(Shape):
    id: str
    name: str
    evenings: list[str]
    names: list[str]


class Members(Shape):
    members: list[KnownMember]
    doubts: list[tuple[str, str]]


class Member(Shape):
    id: str
    name: str
    place: int
    points: float
    wins: float
    games: int
    evenings: int
    firsts: int
    lones: int
    rating: int


class Season(Shape):
    season: str
    game: str
    duplicate: bool
    members: list[Member]


class Club(Shape):
    code: str
    title: str
    organiser: bool
    evenings: list[EveningSummary]
    seasons: list[Season]
    damaged: list[str]
