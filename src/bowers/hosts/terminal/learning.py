"""A game's lessons in the terminal."""

from collections.abc import Sequence
from itertools import pairwise

from bowers.coach.lessons import LEARNER, NAMES, Lesson, LessonRun
from bowers.core.errors import BowersError
from bowers.core.state import State
from bowers.core.words import slug
from bowers.hosts.bundle import WEB
from bowers.hosts.terminal import narration, prompting
from bowers.hosts.terminal.lines import moves_in
from bowers.hosts.terminal.screen import Screen


def teach(screen: Screen, course: Sequence[Lesson], first: int) -> None:
    """From lesson number `first` to the last, or until the learner leaves."""
    game = course[0].start.game
    screen.show(screen.text("Type `hint` to be shown a move, or `quit` to stop.", "dim"))
    for number, lesson in enumerate(course[first - 1 :], first):
        screen.heading(f"Lesson {number} of {len(course)}: {lesson.title}")
        try:
            _lesson(screen, lesson)
        except (EOFError, KeyboardInterrupt):
            screen.show("")
            screen.say(f"To go on: bowers learn {game} --lesson {number}")
            return
    screen.show("")
    screen.say(f"Now for a game: bowers play {game} --bot book")
    if (chart := WEB / "charts" / f"{game}-chart.html").exists():
        screen.say(f"A bidding chart to print: {chart.as_uri()}")


def _lesson(screen: Screen, lesson: Lesson) -> None:
    screen.show(screen.sentence(lesson.opening, NAMES, "cyan"))
    _ask(screen, "Press Enter to deal. ")
    attempt, states = lesson.begin()
    screen.show(*narration.deal_so_far(screen, attempt.view_of(lesson.start), NAMES))
    while True:
        for before, after in pairwise(states):
            screen.show(*narration.between(screen, attempt.view_of(before), attempt.view_of(after), NAMES))
        if not attempt.step:
            break
        prompting.draw(screen, attempt.view_of(attempt.state), NAMES[: lesson.start.players])
        screen.show(screen.sentence(attempt.step.say, NAMES, "cyan"))
        attempt, states = _right_move(screen, attempt)
    screen.show("", screen.sentence(lesson.moral, NAMES, "cyan"))


def _right_move(screen: Screen, attempt: LessonRun) -> tuple[LessonRun, list[State]]:
    view = attempt.state.view(LEARNER)
    while True:
        line = _ask(screen, "> ")
        if (command := slug(line[:20])) == "hint":
            screen.show(screen.sentence(f"Type: {attempt.answer[0]}"))
        elif not prompting.answer(screen, command, view, NAMES[: view.players]):
            try:
                after, states = attempt.play(moves_in(view, line, NAMES[: view.players]))
            except BowersError as error:
                screen.show(screen.sentence(str(error), NAMES, "yellow"))
            else:
                return after, [attempt.state, *states]


def _ask(screen: Screen, prompt: str) -> str:
    line = screen.ask(prompt)
    if slug(line[:20]) in ("quit", "exit"):
        raise EOFError
    return line
