"""A player's time is not spent while his choices are hidden, and the marks on a seat explain themselves."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import KNOWN_DEALS, opening
from tests.browser.visitor import PHONE, QUICK
from tests.hosts.server.harness import UNHURRIED, Server, in_turn, wait_until
from tests.hosts.server.test_bots import TROUBLE


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    limits = UNHURRIED._replace(showing_seconds=3)
    with Server(tmp_path_factory.mktemp("impatient"), limits=limits, prelude=KNOWN_DEALS) as server:
        yield server


def next_to_bid(server, visit, guide=False):
    """A phone at a table with a clock, and the client whose bid comes before its own."""
    people = opening("five-hundred", players=4).stage(server)
    people[0].do("configure", clock=600)
    before = in_turn(people)
    own = people[(before.you["seat"] + 1) % 4]
    manner = {"token": own.token, "size": PHONE, "preferences": QUICK | {"guide": guide}}
    visitor = visit(f"/t/{own.code}", url=server.url, **manner)
    own.socket.close()
    wait_until(lambda: server.health()["sockets"] == 4)
    return visitor, before


def is_held(player) -> bool:
    player.catch_up()
    return player.position["clock_held"]


def test_the_clock_waits_for_a_guide_that_hides_the_bids(server, visit):
    visitor, before = next_to_bid(server, visit, guide=True)
    before.move("pass")
    expect(visitor.find(".guide")).to_be_visible()
    expect(visitor.find(".bid-table")).to_be_hidden()
    visitor.page.wait_for_timeout(500)
    assert is_held(before)
    visitor.button("Got it").click()
    wait_until(lambda: not is_held(before))


def test_and_for_the_chat_which_says_whose_turn_it_is_and_cannot_stop_it_again(server, visit):
    visitor, before = next_to_bid(server, visit)
    visitor.button("Table talk").click()
    before.move("pass")
    expect(visitor.find("dialog .turn-reminder")).to_contain_text("Your turn10:00")
    visitor.page.wait_for_timeout(500)
    assert is_held(before)
    visitor.button("Back to the table").click()
    wait_until(lambda: not is_held(before))

    visitor.think()
    visitor.button("Table talk").click()
    expect(visitor.find("dialog .clock")).to_have_text(re.compile(r"9:5\d"))
    assert not is_held(before)


def test_but_then_they_make_way_and_nothing_is_lost(impatient, visit):
    visitor, before = next_to_bid(impatient, visit, guide=True)
    visitor.button("Table talk").click()
    visitor.page.get_by_label("Say something").fill("As I was say")
    before.move("pass")
    wait_until(lambda: not is_held(before))
    expect(visitor.find("dialog")).to_have_count(0)
    expect(visitor.find(".bid-table")).to_be_visible()
    expect(visitor.page.get_by_label("Say something")).to_have_value("As I was say")
    assert visitor.page.evaluate("localStorage['bowers.guided']") is None


def test_a_tap_explains_hurried(visit, tmp_path):
    with Server(tmp_path, prelude=KNOWN_DEALS + TROUBLE) as server:
        (host,) = server.seat_people(1, game="seven-hand", bots="raises")
        assert host.await_turn()
        visitor = visit(f"/t/{host.code}", url=server.url, token=host.token, size=PHONE, has_touch=True)
        visitor.wait()
        visitor.find('[data-seat="6"] .remark .mark').tap()
        expect(visitor.find("#toast")).to_contain_text("a simpler one made its last move")


def test_a_clock_that_is_turned_on_waits_for_a_guide_that_is_being_read(server, visit):
    people = opening("five-hundred", players=4).stage(server)
    own, other = in_turn(people), people[(in_turn(people).you["seat"] + 1) % 4]
    visitor = visit(f"/t/{own.code}", token=own.token, size=PHONE, preferences=QUICK | {"guide": True})
    expect(visitor.find(".guide")).to_be_visible()
    own.socket.close()
    host = server.join(own.code, people[0].token, paced=True)
    other.until(lambda: other.table["seats"][own.you["seat"]]["present"])
    host.do("configure", clock=600)
    expect(visitor.find(".terms")).to_contain_text("10-minute clock")
    visitor.page.wait_for_timeout(500)
    assert is_held(other)
    expect(visitor.find(".guide")).to_be_visible()


def test_a_dialog_makes_way_when_the_clock_has_moved_for_him(enter):
    visitor, people = enter("euchre-order")
    visitor.button("Menu").click()
    people[0].do("configure", clock=5)
    people[0].until(lambda: people[0].position["proxies"])
    expect(visitor.find("dialog")).to_have_count(0)
