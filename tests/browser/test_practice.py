"""Lessons, puzzles and My play, by tapping on a small phone."""

import json
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bowers.coach.lessons import lessons
from bowers.coach.puzzles import daily, stock
from bowers.core.table import Kind
from tests.browser.test_layout import GEOMETRY
from tests.browser.visitor import QUICK, SMALL
from tests.hosts.server.harness import bearer, new_token

JOURNAL = Path(__file__).parents[1] / "app/practice" / "my-play-1.json"


def tap(visitor, view, moves):
    """Makes the moves as a person would, or in Eureka the first. Gives those made."""
    version, words = visitor.version, moves[0].split()
    if visitor.button("Got it").is_visible():
        visitor.button("Got it").click()
    visitor.think()
    if view.kind is Kind.PLAY:
        visitor.tap_card(words[0])
    elif words[0] in ("lay", "call") and view.kind is Kind.TILES:
        whose, slot = (words[3], words[5:]) if words[0] == "call" else (view.seat, words[1:])
        tile = f'[data-slot="{slot[0]}"]' if slot else ".spares .callable"
        visitor.find(f'.player[data-seat="{whose}"] {tile}').click()
        moves = moves[:1]
    elif view.kind is Kind.PARTNER:
        for move in moves:
            visitor.find(f'[data-key="seat {move.split()[1]}"]').click()
    elif words[0] == "discard":
        for move in moves:
            if move != "draw":
                visitor.tap_card(move.split()[1])
    else:
        visitor.find(f'.actions [data-move="{"start" if words[0] == "start" else moves[0]}"]').click()
    if words[0] in ("bid", "partner", "discard"):
        visitor.find(".confirm").click()
    return version, moves


def take_lesson(visitor, lesson, look=lambda: None):
    attempt, _ = lesson.begin()
    visitor.think()
    visitor.button("Begin").click()
    while attempt.step:
        visitor.wait()
        expect(visitor.find(".guide")).to_be_visible()
        look()
        version, made = tap(visitor, attempt.view_of(attempt.state), attempt.answer)
        attempt, _ = attempt.play(made)
        visitor.wait_past(version)
    expect(visitor.find(".deal-result")).to_contain_text(lesson.moral[:25])
    look()
    visitor.think()


@pytest.mark.parametrize(("game", "number"), [("seven-hand", 2), ("eureka", 1)])
def test_a_lesson_fits_a_small_phone(visit, game, number):
    visitor = visit(f"/learn/{game}/{number}", size=SMALL)

    def look():
        assert visitor.page.evaluate(GEOMETRY) == []

    take_lesson(visitor, lessons(game)[number - 1], look)
    visitor.button("Next lesson").click()
    expect(visitor.find(".deal-result h2")).to_have_text(lessons(game)[number].title)


def test_from_the_front_page_through_the_lessons_to_a_game(visit):
    visitor = visit(size=SMALL, preferences={**QUICK, "forced": True})
    visitor.page.get_by_role("link", name="Learn this game: Euchre").click()
    visitor.button("Begin").click()
    visitor.wait()
    for card, told in (("9S", "The ace is the highest"), ("QH", "You must follow spades")):
        visitor.tap_card(card)
        expect(visitor.find(".guide")).to_contain_text(told)
    expect(visitor.find("[data-advised]")).to_have_attribute("data-card", "AS")
    take_lesson(visitor.open("/learn/ecarte/3"), lessons("ecarte")[2])
    visitor.button("Play a game").click()
    visitor.page.wait_for_url("**/t/*")


def test_a_puzzle_missed_and_then_solved_costs_rating_once(visit):
    puzzle = next(each for each in stock("euchre") if each.view.kind is Kind.PLAY)
    visitor = visit(f"/puzzles/euchre/{puzzle.id}", size=SMALL)
    visitor.wait()
    visitor.tap_card(str(puzzle.tempting))
    expect(visitor.find(".guide")).to_contain_text("Not the best")
    rating = visitor.find(".terms").inner_text()
    assert "(−" in rating
    visitor.think()
    visitor.tap_card(str(puzzle.answers[0]))
    expect(visitor.find(".guide")).to_contain_text("Yes: ")
    assert (visitor.find(".terms").inner_text(), visitor.page.evaluate(GEOMETRY)) == (rating, [])
    visitor.think()
    visitor.button("Next").click()
    expect(visitor.find(".terms")).to_have_text("Find the best move")
    assert puzzle.id not in visitor.page.url


def test_a_discard_is_judged_and_named_whole(visit):
    puzzle = next(
        each
        for game in ("five-hundred", "seven-hand", "ecarte")
        for each in stock(game)
        if each.answers[0].verb == each.tempting.verb == "discard" and len(each.answers[0].words) > 1
    )
    visitor = visit(f"/puzzles/{puzzle.game}/{puzzle.id}", size=SMALL)
    visitor.wait()
    for answer, says in ((puzzle.tempting, "Not the best"), (puzzle.answers[0], "Yes: Discard")):
        while (picked := visitor.find(".hand .picked")).count():
            visitor.tap_card(picked.first)
        for card in answer.words:
            visitor.tap_card(card)
        visitor.find(".confirm").click()
        expect(visitor.find(".guide")).to_contain_text(says)
        visitor.think()
    expect(visitor.find(".hand [data-advised]")).to_have_count(len(puzzle.answers[0].words))
    assert visitor.page.evaluate(GEOMETRY) == []


def test_todays_puzzle_just_after_midnight_when_the_clocks_have_gone_forward(visit):
    visitor = visit(size=SMALL, timezone_id="Europe/London")
    visitor.page.clock.set_fixed_time(datetime(2027, 3, 28, 23, 30, tzinfo=UTC))
    visitor.page.get_by_role("link", name="Puzzles", exact=True).click()
    visitor.find('[data-key="euchre today"]').click()
    visitor.wait()
    assert visitor.page.url.endswith("/puzzles/euchre/2027-03-29")
    assert visitor.hand == list(daily("euchre", date(2027, 3, 29)).view.hand)


def test_my_play_is_practised_moved_downloaded_and_erased(visit, server):
    token = new_token()
    server.http.post(
        "/api/my-play/file", content=JOURNAL.read_bytes(), headers=bearer(token)
    ).raise_for_status()
    old = visit("/my-play", size=SMALL, token=token)
    expect(old.find(".habits li")).to_have_count(3)
    record = old.find(".record").inner_text()
    assert old.page.evaluate("document.documentElement.scrollWidth") <= SMALL[0]
    old.find(".habits a").first.click()
    expect(old.find("h1")).to_contain_text("Your own mistake")
    old.button("Show me").click()
    expect(old.find(".guide")).to_contain_text("It comes back soon")

    old.open("/my-play").button("Add a device").click()
    added = visit("/me#" + old.find(".copyable input").input_value().partition("#")[2], size=SMALL)
    added.button("Yes, both are mine").click()
    added.page.wait_for_selector(".doors")
    expect(added.open("/my-play").find(".record")).to_have_text(record)

    # The protocol's own link still moves it to another person.
    link = server.call(token, "POST", "my-play/keys", {})["link"]
    new = visit("/my-play#" + link.partition("#")[2], size=SMALL)
    new.button("Move it here").click()
    expect(new.find(".record")).to_have_text(record)
    expect(old.open("/my-play").find("main")).to_contain_text("Finish a game")

    new.think()
    with new.page.expect_download() as download:
        new.button("Download").click()
    assert (
        json.loads(download.value.path().read_bytes())["games"] == json.loads(JOURNAL.read_bytes())["games"]
    )
    new.button("Erase").click()
    new.think()
    new.button("Erase it").click()
    expect(new.find("main")).to_contain_text("Finish a game")
    new.find("input[type=file]").set_input_files(download.value.path())
    expect(new.find(".record")).to_have_text(record)
