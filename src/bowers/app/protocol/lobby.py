"""What the server says of itself, of the games that it offers, and of a person's own."""

from typing import Literal, NotRequired

from bowers.app.protocol.refusal import Code
from bowers.app.protocol.shape import OptionValue, Shape
from bowers.app.protocol.table import Labelled, RulesInForce, Status
from bowers.core.table import Kind


class QueueLoad(Shape):
    jobs: int
    most: int
    oldest: float
    refused: int


class Health(Shape):
    ok: bool
    tables: int
    sockets: int
    fallbacks: int
    effort: float
    damaged: int
    queues: dict[str, QueueLoad]
    error: NotRequired[Code]
    message: NotRequired[str]


class GameOption(Labelled):
    type: Literal["bool", "int", "str"]
    default: OptionValue
    choices: list[OptionValue] | None
    min: int | None
    max: int | None


class Suggested(Shape):
    options: dict[str, OptionValue]
    summary: str


class Preset(Shape):
    name: str
    players: int
    options: dict[str, OptionValue]
    summary: str
    suggested: Suggested


class Topic(Shape):
    title: str
    options: list[str]


class Game(Shape):
    name: str
    title: str
    blurb: str
    players: list[int]
    default_players: int
    default_preset: str
    usual_preset: str
    learnt: dict[str, str]
    presets: list[Preset]
    options: list[GameOption]
    common: list[str]
    topics: list[Topic]
    guide: dict[str, str]
    has_tricks: bool
    has_lessons: bool
    turns_up: bool
    kinds: list[Kind]


class Temperament(Shape):
    name: str
    help: str


class Level(Shape):
    name: str
    help: str
    temperaments: list[Temperament]


class FormLimits(Shape):
    name: int
    chat: int
    clock: tuple[int, int]
    pace: tuple[int, int]
    file: int


class Catalogue(Shape):
    protocol: int
    games: list[Game]
    bots: list[Level]
    default_bot: str
    limits: FormLimits
    phrases: list[str]
    address: NotRequired[str]
    open_tables: NotRequired[bool]
    invite_only: NotRequired[bool]


class ManualPage(Shape):
    title: str
    markdown: str
    html: str


class Checked(RulesInForce):
    pack: list[str]
    hand_size: int
    turns_up: bool


class GameSummary(Shape):
    code: str
    game: str
    title: str
    status: Status
    seat: int | None
    names: list[str]
    scores: list[int]
    turn: int | None
    winners: list[int]
    record: bool
    duplicate: bool
    company: NotRequired[bool]
    circle: NotRequired[str]
    held: NotRequired[list[int]]
    updated: float


class MyGames(Shape):
    games: list[GameSummary]
    more: bool
    damaged: list[str]
