"""The page for a screen reader, a small phone, and someone who has asked for less motion."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.company import among_people
from tests.browser.scenes import SCENES, Scene, opening
from tests.browser.visitor import PHONE, QUICK
from tests.support import random_states

AXE = Axe()


def overlap(one, other):
    one, other = one.bounding_box(), other.bounding_box()
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def serious_violations(visitor):
    found = AXE.run(visitor.page).response["violations"]
    return [
        (violation["id"], node["html"][:160], node["failureSummary"])
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def test_the_other_pages_and_dialogs_have_no_serious_violation(visit):
    visitor = visit(size=PHONE)

    def check(ready):
        visitor.page.wait_for_selector(ready)
        assert serious_violations(visitor) == []
        assert visitor.page.evaluate("document.documentElement.scrollWidth") == PHONE[0]

    visitor.page.get_by_label("Your name").fill("W" * 24)
    visitor.pick("Five hundred").button("Set up a table: Five hundred").click()
    check("dialog")
    visitor.button("Invite friends").click()
    check(".lobby-seat.mine")
    visitor.button("Deal the cards").click()
    for item, ready in [
        ("Rules", ".manual p"),
        ("Settings", "dialog select"),
        ("Table talk", "dialog .chat"),
    ]:
        visitor.menu(item)
        check(ready)
        visitor.button("Close").click()
    visitor.open()
    check(".my-games li")


def test_the_pages_of_people_and_circles_have_no_serious_violation(visit, tmp_path):
    for visitor, ready in among_people(visit, tmp_path, PHONE):
        visitor.page.wait_for_selector(ready)
        assert (ready, serious_violations(visitor), visitor.fits()) == (ready, [], True)


def test_a_screen_reader_hears_the_play_and_the_cards(enter):
    visitor, people = enter("euchre-play")
    seat = SCENES["euchre-play"].state.turn
    expect(visitor.find("#voice")).to_contain_text("Your turn. Play a card.")
    card = visitor.find(".hand .usable").first
    expect(card).to_be_focused()
    name = card.get_attribute("aria-label").split(",")[0]
    assert " of " in name
    visitor.page.keyboard.press("Enter")
    expect(visitor.find("#voice")).to_contain_text(f"you played the {name}.")
    expect(visitor.find("#voice")).to_contain_text("took the trick.")
    people[seat].catch_up()
    assert len(people[seat].view["hand"]) == 4


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_move_unless_less_motion_is_asked_for(enter, motion, moves):
    visitor, _ = enter("euchre-play", preferences=QUICK | {"speed": 0.5}, reduced_motion=motion)
    visitor.page.evaluate("""() => {
        window.moved = false;
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...all) { moved = true; return animate.apply(this, all); };
        ontransitionrun = onanimationstart = () => { moved = true; };
    }""")
    visitor.click_move("play")
    expect(visitor.find(".played")).to_have_count(0)
    assert visitor.page.evaluate("window.moved") is moves


def test_a_maker_is_told_at_once_that_his_call_has_found_no_partner(enter):
    for state in random_states(opening("call-ace").state, 0):
        own = [f"call {card[1]}" for card in state.view(state.turn).hand if card[0] == "A"]
        if call := next((move for move in own if move in state.legal), None):
            break
    visitor, _ = enter(Scene(state))
    visitor.find(f'[data-move="{call}"]').click()
    expect(visitor.find("#toast")).to_contain_text("No partner for you: nobody else holds the best of")
