"""What the coach's routes give. docs/play/coach.md and docs/play/ecarte.md describe the figures."""

from typing import Literal, NotRequired

from typing_extensions import TypeAliasType

from bowers.app.protocol.shape import Shape
from bowers.app.protocol.view import Happening, Moment, NamelessView, Result, Sentence
from bowers.records.proxies import Proxy

Grade = TypeAliasType(
    "Grade", Literal["best", "sound", "unsure", "inaccuracy", "mistake", "blunder", "unknown"]
)
Coach = Literal["expert", "instinct"]


class Advice(Shape):
    move: str
    value: float | None
    """Like the other figures, null for a move that was not tried."""
    error: float | None
    loss: float | None
    loss_error: float | None
    points: float | None
    too_close_to_call: bool
    verdict: Literal["recommended", "as good", "worse", "overruled", "unconventional", "untried"]
    standing: str
    breach: str | None
    listed: bool
    reason: str
    why: str
    theme: str
    chances: dict[str, float]
    errors: dict[str, float]
    plan: list[str]


class BestMoves(Shape):
    advice: list[Advice]
    choices: int


class Counsel(Shape):
    advice: list[Advice]
    coach: Coach
    note: str
    """Why the coach is not the usual one, as a sentence; or nothing."""


class HintGiven(Counsel):
    choices: int


class Advised(Counsel):
    view: NamelessView


class Call(Shape):
    n: int
    seat: int
    move: str
    says: str


class Calls(Shape):
    calls: list[Call]


class NextMoves(Calls):
    view: NamelessView
    moves: list[str]
    cards: list[str]
    spare: int


class _Graded(Shape):
    deal: int
    number: int
    seat: int
    move: str
    grade: Grade
    loss: float
    theme: str


class Fault(_Graded):
    best: str


class Decision(_Graded, BestMoves):
    made_by: Proxy | None
    best: str | None
    open_hand: dict[str, int] | None


class Decisions(Shape):
    decisions: list[Decision]
    more: bool


class Fortune(Shape):
    deal: int
    points: list[float]
    skill: list[float]
    luck: list[float]


class ReviewedDeal(Shape):
    deal: int
    result: Result | None
    fortune: Fortune | None


class ReviewedSeat(Shape):
    grades: dict[str, int]
    costliest: list[Fault]


class ReviewedGame(Shape):
    game: str
    title: str
    names: list[str]
    teams: list[list[int]]
    scores: list[int]
    winners: list[int]
    remarks: list[str]
    table: NotRequired[Sentence]


class Review(ReviewedGame):
    id: str
    egn: bool
    deals: list[ReviewedDeal]
    graded: int
    decisions: int
    done: bool
    seats: list[ReviewedSeat]
    link: str | None
    local: bool
    coach: Coach
    note: str
    """What the reader should know of the coach, in sentences; or nothing."""


class TableReview(Review):
    seat: int | None
    since: int
    duplicate: bool
    over: bool


class Secret(Shape):
    says: str
    seats: list[int]


class StepEvent(Happening):
    secret: NotRequired[Secret]


class Step(Shape):
    view: Moment
    hands: list[list[str]]
    events: list[StepEvent]
    move: str | None
    made_by: Proxy | None
    recorded: bool
    shows: str


class DealSteps(Shape):
    deal: int
    guessed: list[str]
    steps: list[Step]


class Figures(Shape):
    points: float
    points_error: float
    game: float | None
    game_error: float | None


class WeighedMove(Figures):
    move: str


class Discard(Shape):
    elder_takes: int | None
    cards: list[str]


class Verdict(Shape):
    hand: list[str]
    turn_up: str
    seat: Literal["elder", "dealer"]
    score: list[int] | None
    verdict: str
    choices: list[WeighedMove]
    margin: Figures
    discards: list[Discard]
    jeu_de_regle: str | None
    book: str
