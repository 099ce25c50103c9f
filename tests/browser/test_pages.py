"""Every page and dialog but the table itself, with large text and by the keyboard."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import bowers
from bowers.hosts.server.page import PATHS
from tests.browser.company import among_people
from tests.browser.scenes import SCENES
from tests.browser.test_coach import COMPILING
from tests.browser.visitor import DESKTOP
from tests.club.test_names import REPORTS
from tests.hosts.server.harness import bearer, new_token
from tests.hosts.server.phones import Phone

REFLOW = Path(__file__).with_name("reflow.js").read_text()
LARGE_TEXT = [((375, 553), 1.5), ((375, 553), 2), ((553, 375), 2), ((188, 277), 1), (DESKTOP, 2)]
"""The last but one is the first phone again, zoomed to 200%."""
UNRINGED = """() => {
    const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    const look = (each) => [getComputedStyle(each).outline, getComputedStyle(each).outlineStyle];
    const stops = root.querySelectorAll("a[href], button, input, select, textarea, summary, [tabindex='0']");
    return [...stops].filter((each) => {
        document.activeElement.blur();
        const [before] = look(each);
        each.focus({ preventScroll: true });
        const [after, style] = look(each);
        return each === document.activeElement && (after === before || style === "none");
    }).map((each) => `${each.outerHTML.slice(0, 80)} shows no focus`);
}"""


def check(visitor, ready):
    visitor.page.wait_for_selector(ready)
    found = []
    for size, text in LARGE_TEXT:
        visitor.resize(size, text)
        found += [f"{size[0]}x{size[1]} at {text}: {fault}" for fault in visitor.page.evaluate(REFLOW)]
    visitor.resize(DESKTOP)
    visitor.page.keyboard.press("Tab")
    found += visitor.page.evaluate(UNRINGED)
    assert not found, "\n".join([visitor.page.url, *found])


PLAIN = {
    "/": ".playbill",
    "/advice": ".spread",
    "/ecarte": ".spread",
    "/study": ".key-row",
    "/review": ".drop-zone",
    "/club": ".setup",
    "/pad": ".paper",
    "/chart": ".setup",
    "/d": ".paper",
    "/puzzles": ".practice .paper",
    "/my-play": ".practice .paper",
    "/me": ".items li",
    "/open": ".notice h1",  # This server has none. The list is among the pages of people.
}


@pytest.mark.parametrize("path", PLAIN)
def test_a_page_as_it_opens(visit, path):
    visitor = visit()
    visitor.page.goto(visitor.url + path)
    check(visitor, PLAIN[path])


def test_no_page_is_missing_from_those():
    assert {path for path in PATHS if "{" not in path} == set(PLAIN)


def test_setting_up_and_the_table_s_dialogs(visit):
    visitor = visit()
    visitor.page.get_by_label("Your name").fill("Alder")
    visitor.button("Set up a table: Five hundred").click()
    visitor.page.wait_for_selector("dialog select")
    visitor.unfold()
    check(visitor, "dialog")
    visitor.button("Invite friends").click()
    check(visitor, ".lobby-seat.mine")
    visitor.button("Deal the cards").click()
    visitor.wait()
    visitor.button("Menu").click()
    check(visitor, "dialog")
    for item, ready in [
        ("Rules", ".manual p"),
        ("Settings", "dialog select"),
        ("Table talk", "dialog .chat"),
        ("Score sheet", "dialog .sheet"),
        ("Fair deals", ".figures"),
    ]:
        visitor.page.keyboard.press("Escape")
        visitor.menu(item)
        check(visitor, ready)
    check(visitor.open(), ".my-games li")


def test_the_pages_of_people_and_circles(visit, tmp_path):
    for visitor, ready in among_people(visit, tmp_path, DESKTOP):
        check(visitor, ready)


def test_a_review(server, visit):
    record = bowers.dumps(SCENES["euchre-rash-loner"].state)
    visitor = visit()
    visitor.page.goto(f"{server.url}/review/{server.http.post('/api/reviews', content=record).json()['id']}")
    expect(visitor.find(".tally-of-grades")).to_be_visible()
    expect(visitor.find(".grading")).to_be_hidden(timeout=COMPILING)
    visitor.find(".fault").first.click()
    check(visitor, ".choices")


def test_a_list_of_names_and_its_chart(visit):
    visitor = visit("/chart")
    visitor.find("input[type=file]").set_input_files(REPORTS / "no-partner.csv")
    visitor.page.get_by_label("Fixed pairs").check()
    visitor.page.wait_for_selector(".roll-couples")
    visitor.button("Draw the chart").click()
    check(visitor, ".block")


def test_a_club_night_and_its_pad(server, visit):
    names = ["Alder", "Birch", "Cedar", "Hazel", "Laurel", "Maple", "Willow", "Rowan", "Holly"]
    names = [f"{name} Featherstone" for name in names]
    wish, token = {"game": "five-hundred", "names": names}, new_token()
    evening = server.http.post("/api/evenings", json=wish, headers=bearer(token)).json()
    organiser = visit(f"/e/{evening['code']}", token=token)
    organiser.button("Call round 1").click()
    organiser.page.wait_for_selector(".seated")
    desk = Phone(server, evening["code"], token)
    desk.order("correct", **desk.at(1, 2), score={"points": [520, -280]})
    seated = organiser.find(".seated bdi").first.inner_text()
    for tab in organiser.find("nav button").all_inner_texts():
        organiser.find("nav").get_by_role("button", name=tab).click()
        check(organiser, "main .paper")
    player = visit(f"/e/{evening['code']}")
    check(player, ".makers")
    player.button(seated).click()
    check(player, ".company")
    player.button(seated).last.click()
    check(player, ".contracts")
    player.find(".contracts .button").first.click()
    check(player, ".tricks")
    check(organiser.open(f"/club/{evening['club']}"), "main .paper")
