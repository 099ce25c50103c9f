"""The écarté adviser."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import serious_violations
from tests.browser.visitor import DESKTOP, PHONE


def test_picking_six_cards_gives_the_verdict_and_the_address_keeps_it(visit):
    visitor = visit()
    visitor.page.get_by_role("link", name="Stand or propose?").click()
    answer = visitor.find(".answer")
    for card in ("KH", "8H", "7H", "7S", "7D"):
        visitor.find(f'.spread [data-card="{card}"]').click()
    expect(answer).to_have_text("Pick the card turned up for trumps.")
    visitor.button("queen of hearts").click()
    expect(answer.locator("h2")).to_have_text("Propose")
    expect(answer).to_contain_text("They say stand: you hold three trumps or more. Here they are wrong.")
    assert answer.locator(".card").evaluate_all("all => all.map(card => card.dataset.card).sort()") == [
        "7D",
        "7S",
    ]

    visitor.page.get_by_label("You are").select_option(label="The dealer")
    visitor.page.get_by_label("Play to the score").check()
    visitor.page.get_by_label("Your points").select_option("4")
    expect(answer).to_contain_text("That point wins the game before a trick is played")
    visitor.page.reload()
    expect(answer.locator("h2")).to_have_text("Mark the king")

    visitor.button("Put back the king of hearts").click()
    expect(answer).to_have_text("Pick 1 more card for your hand.")
    visitor.button("king of spades").press("Enter")
    visitor.button("king of hearts").press("Enter")
    expect(answer).to_have_text("The dealer had 4, so turning up KH has won him the game.")


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_it_fits_the_screen_and_can_be_read_aloud(visit, size):
    visitor = visit(size=size)
    visitor.page.goto(visitor.url + "/ecarte?hand=<b>+7H+7H&score=9-9")
    expect(visitor.find(".answer")).to_have_text("Pick 4 more cards for your hand.")
    visitor.button("Deal me a hand").click()
    expect(visitor.find(".answer table")).to_be_visible()
    expect(visitor.find(".answer")).to_have_css("opacity", "1")
    assert visitor.fits()
    assert serious_violations(visitor) == []


def test_a_bad_question_is_refused_with_the_reason(server):
    asked = {"hand": "7H 8H", "turn_up": "QH"}
    answer = server.http.get("/api/ecarte/advice", params=asked)
    assert (answer.status_code, answer.json()["message"]) == (400, "The hand must be 5 cards, not 2.")
