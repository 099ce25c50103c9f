"""The coach on a new installation."""

import pytest
from playwright.sync_api import expect

import bowers
from bowers.bots import delays
from tests.browser.scenes import KNOWN_DEALS
from tests.browser.visitor import SMALL
from tests.hosts.offline.test_review import blunder
from tests.hosts.server.harness import UNHURRIED, Server
from tests.hosts.test_warm_up import SLOW_COMPILER

NO_GRADING = UNHURRIED._replace(reviews_at_once=0)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("compiling")
    never_done = SLOW_COMPILER.format(cache=str(folder / "cache"), done=str(folder / "done"))
    with Server(folder, prelude=never_done + KNOWN_DEALS, limits=NO_GRADING) as server:
        yield server


def test_a_hint_comes_from_instinct_and_says_so(enter):
    me, _ = enter("euchre-discard", size=SMALL)
    me.button("Hint").click()
    expect(me.find("[data-advised]")).to_have_count(1)
    expect(me.find("dialog").get_by_text(delays.advising(delays.COMPILING))).to_be_in_viewport()
    expect(me.find("dialog .recommended")).to_be_in_viewport()


def test_a_review_that_waits_for_the_coach_says_why_and_can_be_stepped_through(server, visit):
    me = visit(size=SMALL)
    me.page.clock.install()
    me.page.goto(server.http.post("/api/reviews", content=bowers.dumps(blunder())).json()["link"])
    me.button("Next move").click()
    expect(me.find(".judgement")).to_contain_text("Not graded yet")
    me.page.clock.fast_forward(5000)
    expect(me.find(".slow-start")).to_be_visible()


def test_someone_who_comes_after_a_bot_has_moved_is_told_who_stands_in(server, visit):
    (host,) = server.seat_people(1, game="euchre", bots="expert")
    if host.view["turn"] == host.view["seat"]:
        host.move("pass")
    host.await_turn()
    me = visit(f"/t/{host.code}", token=host.token, size=SMALL)
    expect(me.page.get_by_text(delays.playing(delays.COMPILING))).to_be_in_viewport()
