"""Choosing how a partner bids, and whether discards are signals."""

from playwright.sync_api import expect

import bowers
from bowers.bots.conventions.discards import would_signal
from tests.browser.scenes import Scene, opening
from tests.browser.test_front import card, play_now, returning
from tests.browser.visitor import QUICK
from tests.hosts.server.harness import new_token

SMALL = (360, 640)
MODERN = {"game": "five-hundred", "preset": "modern", "options": {}}


def test_a_partner_chosen_in_the_set_up_is_seated_marked_and_remembered(visit, server):
    visitor = visit(size=SMALL)
    visitor.pick("Five hundred").button("Set up a table: Five hundred").click()
    partner = visitor.find("select[name=partner]")
    expect(partner).to_have_count(0)  # `book` has no temperament
    visitor.find("select[name=bots]").select_option("steady")
    partner.select_option("bold")
    visitor.button("Play the bots").click()
    visitor.wait()
    expect(visitor.find('.seat[data-seat="2"] .remark')).to_have_text("Bold")
    expect(card(visitor.open(), "five-hundred")).to_contain_text("Steady bots · Bold partner")
    seats = play_now(visitor, server, "Five hundred")["seats"]
    assert [seat["bot"] for seat in seats] == ["steady", "steady", "bold-steady", "steady"]


def test_a_deal_played_again_keeps_the_partner_whatever_the_seat(visit, server):
    state = bowers.new("five-hundred", 4, "modern", seed=1)
    while state.turn != 1:
        state = state.play("pass")
    review = server.http.post("/api/reviews", content=bowers.dumps(state.play("pass"))).json()
    choices = MODERN | {"players": 4, "bots": "steady", "partner": "cautious"}
    visitor = returning(visit, {"bowers.choices.five-hundred": choices})
    visitor.page.goto(f"{review['link']}#deal=1&move={len(state.moves)}")
    visitor.button("Play it again from here").click()
    seats = server.http.get(f"/api/tables/{visitor.code}").json()["seats"]
    assert [seat["bot"] for seat in seats] == ["steady", "steady", "steady", "cautious-steady"]


def test_the_host_sets_each_bot_s_bidding_in_the_lobby(visit, server):
    code = server.create(token := new_token(), game="euchre", bots="steady")
    visitor = visit(f"/t/{code}", token=token, size=SMALL)
    level, bidding = (visitor.page.get_by_label(f"{what} in seat 2") for what in ("Bot", "Bidding"))
    guest = visit(f"/t/{code}").find(".lobby-seat").nth(1)
    bidding.select_option("cautious")
    expect(guest).to_contain_text("Cautious steady bot")
    level.select_option("instinct")
    expect(guest).to_contain_text("Cautious instinct bot")
    assert visitor.fits()
    level.select_option("book")
    expect(guest).to_contain_text("Book bot")
    expect(bidding).to_have_count(0)


def test_a_set_up_that_was_remembered_without_signals_has_none(visit, server):
    visitor = returning(visit, {"bowers.choices.five-hundred": MODERN | {"players": 4}})
    expect(card(visitor, "five-hundred")).to_contain_text("As you last played it: Usual rules")
    visitor.button("Set up a table: Five hundred").click()
    visitor.button("Play the bots").click()
    visitor.wait()
    assert not server.http.get(f"/api/tables/{visitor.code}").json()["options"]["signals"]


def test_signals_come_and_go_with_the_size_of_the_table_until_they_are_turned_off(visit, server):
    visitor = returning(visit, {"bowers.choices.five-hundred": MODERN | {"players": 5}})
    visitor.button("Set up a table: Five hundred").click()
    line, players = visitor.find("dialog .rules-line"), visitor.page.get_by_label("Players")
    expect(line).to_have_text("Usual rules · Game is 500")
    for size, said in (("6", "Discard signals"), ("3", "Usual rules"), ("4", "Discard signals")):
        players.select_option(size)
        expect(line).to_have_text(f"{said} · Game is 500")
    visitor.unfold()
    visitor.page.get_by_label("Discard signals").uncheck()
    visitor.button("Play the bots").click()
    visitor.wait()
    assert not play_now(visitor.open(), server, "Five hundred")["options"]["signals"]


def test_the_guide_tells_of_signals_and_the_menu_what_one_showed(enter):
    book, state = bowers.bot("book", 0), opening("five-hundred", preset="modern", signals=True).state
    while len(discards := would_signal(view := state.view(state.turn))) < 2:
        state = state.play(book.choose(view))
    visitor, _ = enter(Scene(state), size=SMALL, preferences=QUICK | {"guide": True})
    expect(visitor.find(".guide")).to_contain_text("is a signal")
    visitor.button("Got it").click()
    version = visitor.version
    visitor.tap_card(discards[0])
    visitor.wait_past(version)
    visitor.menu("What the bids and signals showed")
    expect(visitor.find("dialog .choices li").last).to_contain_text(
        "A first discard. It asks partner not to lead"
    )
