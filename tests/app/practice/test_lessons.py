"""Every lesson can be finished, by every way through it, and ends as its moral says."""

import io
import re

import pytest

from bowers.bots.book.eureka import shortcuts
from bowers.coach.lessons import LEARNER, NotThat, lessons
from bowers.core.errors import IllegalMove
from bowers.games import GAMES
from bowers.hosts.cli.main import main

ALL = {f"{game} {n}": lesson for game in GAMES for n, lesson in enumerate(lessons(game), 1)}


def reached(attempt):
    """Every attempt that the lesson lets a learner come to."""
    yield attempt
    if attempt.step:
        choices = [[move] for move in attempt.owed if move in attempt.state.legal]
        assert choices
        for moves in choices if attempt.step.either else [attempt.owed]:
            yield from reached(attempt.play(moves)[0])


@pytest.mark.parametrize("name", ALL)
def test_every_way_through_a_lesson_comes_to_its_moral(name):
    lesson = ALL[name]
    for attempt in reached(lesson.begin()[0]):
        view = attempt.view_of(attempt.state)
        if attempt.step:
            assert view.turn == LEARNER
            assert attempt.step.why or set(view.legal) <= set(attempt.owed), "a wrong move needs an answer"
        else:
            assert (view.outcome.kind if view.outcome else "") == lesson.outcome
            assert not view.outcome or view.scores[LEARNER] > lesson.start.scores[LEARNER]


@pytest.mark.parametrize("game", GAMES)
def test_a_course_is_short(game):
    texts = [text for lesson in lessons(game) for text in (lesson.opening, lesson.moral)]
    says = [step.say for lesson in lessons(game) for step in lesson.steps]
    assert len(" ".join(texts + says).split()) < 650
    assert max(map(len, says)) <= 160, "more would crowd a phone's table"


@pytest.mark.parametrize("lesson", lessons("eureka"), ids=lambda lesson: lesson.title)
def test_eurekas_buttons_make_the_moves_that_are_asked_for(lesson):
    for attempt in reached(lesson.begin()[0]):
        view, verb = attempt.view_of(attempt.state), "".join(attempt.answer).split(" ")[0]
        if verb == "start":
            runs = {move: [*map(int, re.findall(r"\d+", move))] for move in view.legal}
            assert max(runs, key=lambda move: runs[move][-1] - runs[move][0]) in attempt.owed
        elif verb == "lay":
            assert set(attempt.owed) in map(set, shortcuts(view).values())


def test_a_wrong_move_gets_the_lessons_reason_and_an_illegal_one_the_rules():
    attempt, _ = ALL["euchre 1"].begin()
    with pytest.raises(NotThat, match="The ace is the highest"):
        attempt.play(["9S"])
    with pytest.raises(IllegalMove, match="must follow spades"):
        attempt.play(["QH"])


def test_discards_come_in_any_order_but_all_before_the_draw():
    attempt = ALL["ecarte 2"].begin()[0].play(["propose"])[0]
    with pytest.raises(NotThat, match="all three"):
        attempt.play(["discard 9H", "draw"])
    assert attempt.play(["discard 9H", "discard 7S", "discard 8H", "draw"])[0].answer == ("stand",)


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_course_in_the_terminal(game, monkeypatch, capsys):
    lines = []
    for lesson in lessons(game):
        attempt, _ = lesson.begin()
        lines.append("")
        while attempt.step:
            lines.append(attempt.answer[0])
            attempt, _ = attempt.play(lines[-1:])
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(["", "what?", "hint", *lines[1:], ""])))
    assert main(["learn", game]) == 0
    shown = " ".join(capsys.readouterr().out.split())
    assert f"bowers play {game}" in shown
    assert ("A bidding chart to print" in shown) == (game in ("euchre", "five-hundred"))
    assert all(lesson.title in shown for lesson in lessons(game))
    assert not re.search(r"\{\d\}", shown)
