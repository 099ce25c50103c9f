"""The lessons' routes. Nothing is stored: each request carries the learner's moves so far."""

from bowers.app.practice.positions import game_called, position
from bowers.app.protocol.practice import Course, LessonMoves, LessonTurn
from bowers.app.protocol.refusal import Refusal
from bowers.coach.lessons import Lesson, lessons
from bowers.core.errors import BadOptions, BowersError


def _lessons(game: str) -> tuple[Lesson, ...]:
    try:
        return lessons(game)
    except BadOptions as error:
        raise Refusal("not_found", str(error)) from None


def course(game: str) -> Course:
    return {
        "game": game_called(game),
        "lessons": [{"title": each.title, "opening": each.opening} for each in _lessons(game)],
    }


def turn(game: str, number: int, sent: LessonMoves) -> LessonTurn:
    """What follows from some moves; or with none at all, from the deal."""
    found = _lessons(game)
    if not 1 <= number <= len(found):
        raise Refusal("not_found", f"The lessons are numbered 1 to {len(found)}.")
    attempt, states = found[number - 1].begin()
    if going := bool(sent.made or sent.moves):
        try:
            attempt, states = attempt.play(sent.made)[0].play(sent.moves)
        except BowersError as error:
            raise Refusal("illegal", str(error)) from None
    return {
        "positions": [
            position(attempt.view_of(state), "move" if n or going else "start")
            for n, state in enumerate(states)
        ],
        "say": attempt.step.say if attempt.step else attempt.lesson.moral,
        "answer": list(attempt.answer),
        "done": attempt.step is None,
        "played_out": attempt.step is None and attempt.lesson.play_out,
    }
