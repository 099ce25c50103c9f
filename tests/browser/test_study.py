"""The study of a kind of hand, and the charts that the lessons lead to."""

import re

import pytest
from playwright.sync_api import expect

from bowers.coach.lessons import lessons
from tests.browser.test_access import serious_violations
from tests.browser.test_coach import COMPILING
from tests.browser.test_practice import take_lesson
from tests.browser.visitor import SMALL


def test_a_question_by_taps_on_a_phone_and_the_address_keeps_it(visit):
    visitor = visit(size=SMALL)
    visitor.page.get_by_role("link", name="Study a kind of hand").click()
    taps = "jack, hearts, jack, diamonds, small card, hearts, ace, any suit, spades, Take back, The rest any"
    for key in [*taps.split(", "), "king", "hearts"]:
        visitor.think()
        visitor.button(key).click()
    expect(visitor.page.get_by_label(re.compile("^Hand"))).to_have_value("JH JD xH A? ?")
    visitor.page.get_by_label("Your seat").select_option(label="Dealer")
    visitor.button("Ask").click()
    expect(visitor.find(".answer tbody th").last).to_have_text("Pass", timeout=COMPILING)
    expect(visitor.find(".answer")).to_have_css("opacity", "1")
    assert visitor.fits()
    assert serious_violations(visitor) == []
    shown = visitor.find(".answer").inner_text()
    visitor.page.reload()
    expect(visitor.find(".answer")).to_have_text(shown, use_inner_text=True)


def test_plans_and_conditions_are_asked_and_a_bad_one_is_told_as_text(visit):
    visitor = visit()
    visitor.page.goto(f"{visitor.url}/study?hand=JD+AD+9D+?+?&turn_up=9H&holds=partner=?D&plans=order,+<b>x")
    answer = visitor.find(".answer")
    expect(answer).to_contain_text('In the plan "order, <b>x"', timeout=COMPILING)
    visitor.page.get_by_label("Plans to compare").fill("order\n\npass, call next\n")
    visitor.button("Ask").click()
    expect(answer.locator("h2")).to_have_text("Pass, call next", timeout=COMPILING)
    expect(answer).to_contain_text(re.compile("The other hands fit in .*carried out in .*left bower"))
    visitor.page.get_by_role("combobox", name="Game", exact=True).select_option("five-hundred")
    expect(visitor.find(".slots .place")).to_have_count(10)
    expect(answer).to_be_hidden()


def test_an_answer_and_the_address_follow_the_question_and_back_returns_to_the_last(visit):
    visitor = visit(size=SMALL)
    page, changed = visitor.page, visitor.page.get_by_text("The question has changed")
    hand, answer = page.get_by_label(re.compile("^Hand")), visitor.find(".answer")
    game = page.get_by_role("combobox", name="Game", exact=True)
    page.goto(f"{visitor.url}/study?hand=jack+of+hearts,+J♦,+A♥,+king+of+hearts,+10h&turn_up=9♥")
    expect(answer.locator("h2")).to_have_text("Order alone", timeout=COMPILING)
    expect(visitor.find(".slots .card")).to_have_count(6)
    for seat, is_changed in (("Dealer", True), ("First", False)):
        page.get_by_label("Your seat").select_option(label=seat)
        expect(changed).to_be_visible(visible=is_changed)
    for key in ("Take back", "Take back", "Take back", "The rest any", "nine", "hearts"):
        visitor.think()
        visitor.button(key).click()
    expect(hand).to_have_value("JH JD AH ? ?")
    expect(changed).to_be_visible()
    visitor.button("Ask").click()
    expect(answer).to_contain_text("JH JD AH ? ? is")
    expect(changed).to_be_hidden()
    game.select_option("five-hundred")
    page.reload()
    expect(game).to_have_value("five-hundred")
    for earlier in ("JH JD AH ? ? is", "JH JD AH KH TH is"):
        page.go_back()
        expect(answer).to_contain_text(earlier)


@pytest.mark.parametrize("game", ["euchre", "five-hundred"])
def test_the_last_lesson_leads_to_a_chart_that_prints_a_seat_to_a_page(visit, game):
    course = lessons(game)
    visitor = visit(f"/learn/{game}/{len(course)}", size=SMALL)
    take_lesson(visitor, course[-1])
    visitor.page.goto(visitor.url + visitor.page.get_by_role("link", name="Print the").get_attribute("href"))
    expect(visitor.find("article")).to_have_count(4)
    assert visitor.find("img").evaluate_all("all => all.length > 3 && all.every(img => img.naturalWidth)")
    assert visitor.fits()
    assert serious_violations(visitor) == []
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", visitor.page.pdf(format=paper))) == 4
