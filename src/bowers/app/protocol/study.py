"""The answer to a question about a class of hands. docs/play/study.md explains the figures."""

from typing import Literal

from bowers.app.protocol.shape import Shape


class StudiedMove(Shape):
    move: str
    points: float
    error: float
    game: float
    game_error: float
    carried_out: float
    make: float
    euchred: float
    euchre: float
    march: float


class StudiedDifference(Shape):
    move: str
    against: str
    points: float
    error: float
    low: float
    high: float
    game: float
    game_error: float
    game_low: float
    game_high: float


class StudiedCondition(Shape):
    seat: int
    pattern: str


class Studied(Shape):
    game: str
    hand: str
    turn_up: str | None
    seat: int
    holds: list[StudiedCondition]
    bots: list[str]
    prompt: str
    frequency: float
    conditions: float
    kept: float
    deals: int
    complete: bool
    ranked_by: Literal["points", "game"]
    moves: list[StudiedMove]
    differences: list[StudiedDifference]
    notes: list[str]
