"""Hints, advice, and going from a finished game to its review and back to the table."""

import json
import re

import pytest
from playwright.sync_api import expect

import bowers
from bowers.bots.expert import prepare
from tests.browser.scenes import KNOWN_DEALS, NAMES, SCENES
from tests.browser.test_access import overlap, serious_violations
from tests.browser.visitor import DESKTOP, PHONE, SMALL
from tests.hosts.server.harness import Server
from tests.support import dealt, finish_deal

COMPILING = 200_000
"""On a new installation the coach's first answer waits for the compiler."""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    prepare()  # or the first hints would be instinct's
    with Server(tmp_path_factory.mktemp("coach"), prelude=KNOWN_DEALS) as server:
        yield server


def assert_usable(visitor):
    assert serious_violations(visitor) == []
    assert visitor.fits()


def cards(found):
    return found.evaluate_all("all => all.map(card => card.dataset.card)")


def ringed(visitor, selector):
    """The words on each of these that is seen to have a green ring."""
    return visitor.find(selector).evaluate_all("""all => all.filter((each) => {
        const style = getComputedStyle(each), [red, green] = style.outlineColor.match(/\\d+/g).map(Number);
        return each.offsetParent && style.outlineStyle !== "none" && green > 2 * red;
    }).map((each) => each.innerText)""")


def test_from_a_finished_game_to_its_review_to_playing_the_mistake_again(server, visit):
    scene = SCENES["euchre-rash-loner"]
    start = next(scene.state.positions())
    people = scene.stage(server)
    me = visit(f"/t/{people[0].code}", token=people[start.turn].token, size=PHONE)
    me.page.get_by_role("link", name="Review", exact=True).click()

    expect(me.find(".tally-of-grades")).to_be_visible()
    expect(me.find(".grading")).to_be_hidden(timeout=COMPILING)
    me.button("End of the deal").click()
    expect(me.find(".judgement h2")).to_have_text("The end of the deal")
    me.page.keyboard.press("ArrowLeft")
    expect(me.find(".judgement")).to_contain_text("There was no other move.")
    me.find(".fault").filter(has_text="Go alone").click()
    expect(me.find(".judgement h2")).to_have_text(re.compile("You: Go alone(Mistake|Blunder)"))
    expect(me.find(".graph .key")).to_contain_text("Skill −")
    assert_usable(me)

    hands = me.find(".holding [data-card]")
    assert sorted(cards(hands)) == sorted(card for hand in start.hands for card in hand)
    me.page.get_by_label("Hands face up").uncheck()
    assert cards(hands) == list(start.hands[start.turn])
    me.button("Share").click()
    link = me.page.get_by_label("The review's link").input_value()
    me.page.keyboard.press("Escape")

    me.button("Play it again from here").click()
    assert me.code != people[0].code
    assert (me.wait(), me.hand) == ("order", list(start.hands[start.turn]))
    me.menu("Fair deals")
    expect(me.page.get_by_role("dialog")).to_contain_text("no proof of fair dealing")
    me.page.keyboard.press("Escape")
    me.play_out()
    expect(me.button("Check the deals")).to_have_count(0)

    friend = visit()
    friend.page.goto(link)
    expect(friend.find(".judgement h2")).to_contain_text(f"{NAMES[start.turn]}: Go alone")
    assert_usable(friend)


def test_a_hint_is_seen_by_the_table_and_the_host_can_turn_hints_off(enter, visit):
    me, people = enter("euchre-order")
    other = visit(f"/t/{people[0].code}", token=next(p for p in people if not p.view["legal"]).token)
    expect(other.button("Hint")).to_be_disabled()
    version = me.version
    me.button("Hint").click()
    expect(me.find("dialog .odds")).to_have_count(3, timeout=COMPILING)
    expect(other.find(".seat.turn .remark")).to_contain_text("1 hint")
    assert_usable(me)
    me.button("Make that move").click()
    me.wait_past(version)
    people[0].do("configure", hints=False)
    expect(me.button("Hint")).to_have_count(0)


@pytest.mark.parametrize(
    ("scene", "size", "count"),
    [
        ("euchre-discard", DESKTOP, 1),
        ("euchre-must-follow", (740, 340), 1),
        ("five-hundred-discard", SMALL, 3),
    ],
)
def test_a_hint_leaves_the_table_in_sight_and_points_to_its_cards(enter, scene, size, count):
    me, _ = enter(scene, size=size)
    me.button("Hint").click()
    expect(advised := me.find("[data-advised]")).to_have_count(count, timeout=COMPILING)
    for piece in me.find(".hand, .played, .speech").all():
        assert not overlap(me.find("dialog"), piece)
    kept, version = set(me.hand) - set(cards(advised)), me.version
    me.button("Make that move").click()
    me.wait_past(version)
    expect(me.find(".hand .card")).to_have_count(len(kept))
    assert set(me.hand) == kept


def test_advised_partners_are_ringed_until_the_move_is_made(enter):
    me, _ = enter("seven-hand-partner", size=PHONE)
    me.button("Hint").click()
    advice = me.find("dialog .recommended b").inner_text(timeout=COMPILING)
    assert (plates := ringed(me, ".plate"))
    assert sorted(plate.split()[0] for plate in plates) == [name for name in NAMES if name in advice]
    me.page.keyboard.press("Escape")
    assert ringed(me, ".plate") == plates
    me.click_move("partner")
    expect(me.find("[data-advised]")).to_have_count(0)


@pytest.mark.parametrize(
    ("scene", "move", "buttons"),
    [
        ("five-hundred-bid", "bid 8H", ["8 hearts, worth 300"]),
        ("bid-euchre-double-bid", "bid 9H", ["9 tricks", "Hearts"]),
    ],
)
def test_an_advised_bid_is_ringed(enter, scene, move, buttons):
    def advising_the_bid(route):
        hint = route.fetch(timeout=COMPILING).json()
        hint["advice"][0] |= {"move": move, "plan": [move]}
        route.fulfill(json=hint)

    me, _ = enter(scene, size=PHONE)
    me.page.route("**/hint", advising_the_bid)
    me.button("Hint").click()
    me.find("dialog .recommended").wait_for(timeout=COMPILING)
    me.page.keyboard.press("Escape")
    expect(me.find(".bid[data-advised]").first).to_be_in_viewport()
    assert ringed(me, ".actions button") == [me.button(name).inner_text() for name in buttons]


def test_a_hint_in_eureka_numbers_the_steps_of_the_turn_on_the_rows(enter):
    me, _ = enter("eureka-call-of-2", size=SMALL)
    version = me.version
    me.button("Hint").click()
    expect(me.find(".own [data-advised]")).not_to_have_count(0, timeout=COMPILING)
    steps = me.find(".steps li").all_text_contents()
    marks = me.find("[data-advised]").evaluate_all("all => all.map(tile => Number(tile.dataset.advised))")
    assert {n for n, step in enumerate(steps, 1) if step.startswith(("Call", "Lay"))} <= set(marks)
    assert not any(overlap(me.find("dialog"), me.find(rows)) for rows in (".own", ".rivals"))
    me.button("Play that turn").click()
    me.wait_past(version)
    expect(me.find("[data-advised]")).to_have_count(0)


def test_a_bid_is_tapped_to_see_what_it_showed(enter):
    me, _ = enter("five-hundred-may-bid-misere", size=SMALL)
    me.find(".speech:not(.passing)").first.click()
    expect(me.find("dialog .asked")).to_contain_text(re.compile("Four or more|Expects"))


def test_the_review_outlasts_a_loss_of_the_network_and_finds_a_fault_behind(server, visit):
    state = finish_deal(finish_deal(dealt("euchre", ["JH JD AH KH QH", "", "", ""], "9H", "pass, order")))
    review = server.http.post("/api/reviews", content=bowers.dumps(state)).json()
    me = visit(size=SMALL)
    me.page.goto(review["link"])
    expect(me.find(".judgement h2")).to_contain_text("Seat 0: Pass")
    me.context.set_offline(True)
    me.page.get_by_label("Deal", exact=True).select_option("2")
    expect(me.find("#toast")).to_contain_text("cannot be reached")
    expect(me.page.get_by_label("Deal", exact=True)).to_have_value("1")
    me.button("Next move").click()
    expect(me.find(".judgement h2")).to_contain_text("Seat 1: Order it up")
    me.context.set_offline(False)
    me.faults[:] = [fault for fault in me.faults if "ERR_INTERNET_DISCONNECTED" not in fault]

    expect(me.find(".grading")).to_be_hidden(timeout=COMPILING)
    me.page.get_by_label("Deal", exact=True).select_option("2")
    me.page.wait_for_url("**#deal=2*")
    me.button("End of the deal").click()
    me.button("Next fault").click()
    expect(me.find(".judgement h2")).to_have_text(re.compile("Seat 0: Pass(Mistake|Blunder)"))
    assert "#deal=1&move=0" in me.page.url


def test_no_trumps_can_be_read_in_the_reviews_bar_on_a_phone(server, visit):
    state = bowers.new("five-hundred", 4, "modern", seed=1).play("bid 6NT")
    me = visit(size=PHONE)
    me.page.goto(server.http.post("/api/reviews", content=bowers.dumps(state)).json()["link"])
    words = me.find(".stepper .caption").evaluate("caption => getComputedStyle(caption).color")
    expect(sign := me.find(".stepper .caption .sign")).to_have_css("color", words)
    expect(sign).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_advice_on_a_hand_picked_by_tapping(visit):
    visitor = visit(size=PHONE)
    visitor.page.get_by_role("link", name="Ask about a hand").click()
    answer = visitor.find(".answer")
    for card in ("JH", "JD", "AH", "9S", "TC"):
        visitor.find(f'.spread [data-card="{card}"]').click()
    expect(answer).to_have_text("Pick the card turned up for trumps.")
    visitor.button("nine of hearts").click()
    expect(answer.get_by_text("Where did you sit")).to_be_in_viewport(ratio=1)
    visitor.button("First").click()
    expect(answer.get_by_text("What was the score?")).to_be_in_viewport(ratio=1)
    visitor.page.get_by_label("Score, yours").fill("7-3")
    visitor.page.keyboard.press("Enter")
    expect(answer).to_contain_text("Makes three tricks", timeout=COMPILING)
    expect(answer).to_be_in_viewport(ratio=1)
    assert visitor.page.evaluate("scrollY") == 0
    assert ringed(visitor, "[data-move]") == [answer.locator("h2").inner_text()]

    for move, then in (("pass", "Second"), ("order", "you"), ("JH", "Second")):
        visitor.find(f'.tapping [data-move="{move}"]').click()
        expect(visitor.find(".tapping h3")).to_have_text(f"What did {then} do?")
    expect(visitor.find('.tapping [data-move="AH"]')).to_have_count(0)
    expect(moves := visitor.page.get_by_label("Moves so far")).to_have_value("pass, order, JH")
    visitor.button("Take back").click()
    expect(answer).to_contain_text("Euchres them")
    moves.fill("pass")
    moves.press("Enter")
    visitor.page.get_by_label("Your seat").select_option(label="Second")
    expect(so_far := visitor.find(".so-far")).to_contain_text("First passed.")
    visitor.page.reload()
    expect(so_far).to_contain_text("First passed.")
    expect(visitor.page.get_by_label("Score, yours")).to_have_value("7-3")
    expect(answer).to_have_css("opacity", "1")
    assert_usable(visitor)


def test_a_dropped_file_is_reviewed_with_its_guesses_unknown_or_refused_with_the_reason(visit):
    state = finish_deal(dealt("euchre", ["JH JD AH KH QH", "", "", ""], "9H", "order alone"))
    egn = json.loads(bowers.dumps(state.replace(names=["<b>x</b>", "B", "C", "D"]), "egn"))
    del egn["deals"][0]["initialState"]["playerCards"]
    egn["metadata"]["finalScore"] = [9, 9]

    visitor = visit()
    railroad = json.dumps(egn | {"metadata": egn["metadata"] | {"ruleset": {"railroad": True}}})
    with visitor.page.expect_file_chooser() as chooser:
        visitor.button("Choose a file").press("Enter")
    chooser.value.set_files({"name": "club.egn", "mimeType": "text/plain", "buffer": railroad.encode()})
    expect(visitor.find(".drop-zone .verdict")).to_contain_text("railroad")

    dragged = visitor.page.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], 'a.egn')); return data }",
        json.dumps(egn),
    )
    visitor.find(".drop-zone").dispatch_event("drop", {"dataTransfer": dragged})
    expect(visitor.find('.place-at-table[data-seat="2"] .card.unknown')).to_have_count(5)
    expect(visitor.find(".remarks")).to_contain_text("9")
    expect(visitor.find(".judgement h2")).to_contain_text("<b>x</b>: Go alone")
    assert_usable(visitor)
    download = visitor.download("Download as EGN")
    assert bowers.load(download.path()).scores == state.scores


def test_a_late_arrivals_review_opens_at_his_own_deal_and_gives_the_bot_its_moves(server, visit):
    host, other = server.seat_people(2, options={"target": 0, "deals": 2})
    late = server.join(host.code)
    late.sit("Cy", seat=2)
    host.do("admit", seat=2)
    while not host.view["over"]:
        for person in (host, other, late):
            person.catch_up()
            if person.view["legal"]:
                person.move(person.view["legal"][0])
    visitor = visit(token=late.token)
    visitor.page.goto(f"{server.url}/review/{host.code}")
    expect(visitor.page.get_by_label("Deal", exact=True)).to_have_value("2", timeout=COMPILING)
    expect(visitor.find(".moves")).to_contain_text("You")
    visitor.page.get_by_label("Deal", exact=True).select_option("1")
    expect(visitor.find(".moves")).to_contain_text("The bot")
    expect(visitor.find(".moves")).not_to_contain_text("You")
