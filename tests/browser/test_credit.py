"""The page says what was played for a person, and by whom."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP


@pytest.mark.compiles
def test_the_sheet_and_the_review_say_what_a_stand_in_played(server, visit):
    (ann,) = server.seat_people(1, options={"deals": 1})
    ann.do("stand_in", seat=0)
    ann.until(lambda: ann.view["over"])
    visitor = visit(f"/t/{ann.code}", size=DESKTOP)
    said = re.compile(r"A stand-in made \d+ moves? for Player 0")
    expect(visitor.find(".sheet")).to_contain_text(said)

    visitor.page.goto(f"{server.url}/review/{ann.code}")
    expect(visitor.find(".remarks")).to_contain_text(said, timeout=200_000)
    visitor.find(".moves .chip").filter(has_text="Player 0").first.click()
    expect(visitor.find(".judgement h2")).to_contain_text("(by the stand-in)")
    expect(visitor.find(".grading")).to_be_hidden(timeout=200_000)
    expect(visitor.find(".tally-of-grades b")).to_have_text(["0"] * 5)
