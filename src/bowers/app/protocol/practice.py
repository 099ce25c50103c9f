"""What the routes of lessons, puzzles and My play take and give. docs/play/practice.md describes them."""

from typing import Annotated, Literal

from pydantic import Field

from bowers.app.protocol.limits import MOVES_AT_ONCE
from bowers.app.protocol.messages import Strict
from bowers.app.protocol.shape import Shape
from bowers.app.protocol.table import Position

Moves = Annotated[list[str], Field(max_length=MOVES_AT_ONCE)]


class LessonMoves(Strict):
    made: Moves = Field([])
    """The learner's earlier moves in this lesson."""
    moves: Moves = Field([])


class PuzzleAnswer(Strict):
    moves: Moves
    """None at all gives up."""


class LessonHeading(Shape):
    title: str
    opening: str


class Course(Shape):
    game: str
    lessons: list[LessonHeading]


class LessonTurn(Shape):
    positions: list[Position]
    say: str
    """What to do next; or if the lesson is done, its moral."""
    answer: list[str]
    done: bool
    played_out: bool


class PosedPuzzle(Shape):
    name: str
    source: Literal["stock", "daily", "own"]
    position: Position
    difficulty: int
    rating: int
    due: int


class JudgedPuzzle(Shape):
    right: bool
    answers: list[str]
    plans: list[list[str]]
    """The moves of the answer given, if it is right; or else of the best few."""
    why: str
    """Why the first of `plans` is right."""
    fault: str
    """Why the answer given is wrong, if it is."""
    theme: str
    rating: int
    change: int
    returns: float | None
    """When one's own mistake is next due."""
    due: int


class SeatCalls(Shape):
    place: int
    """Counted to the left from the dealer, who is 0."""
    deals: int
    calls: int
    failed: int


class GradedGame(Shape):
    at: float
    decisions: int
    loss: float


class Habit(Shape):
    theme: str
    lesson: str
    times: int
    loss: float
    puzzles: bool


class GameProgress(Shape):
    game: str
    played: int
    won: int
    seats: list[SeatCalls]
    graded: list[GradedGame]
    habits: list[Habit]
    puzzles: int
    rating: int
    tried: int
    mistakes: int
    due: int


class MyPlay(Shape):
    games: list[GameProgress]
    waiting: int
    """Games that are yet to be counted or graded."""


class MoveKey(Shape):
    link: str
    qr: str
    seconds: int
    local: bool
