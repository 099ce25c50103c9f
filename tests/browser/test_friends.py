"""Several browsers at one table, and what happens when one of them, or the server, goes away."""

from playwright.sync_api import expect

import bowers
from tests.browser.scenes import SCENES, SEED
from tests.browser.test_whole_games import set_up
from tests.browser.visitor import PHONE
from tests.hosts.server.harness import Server

HOSTILE = ["<img src=x onerror=f()>", "<b>x</b> {1} JD"]


def meet(visit, names, **where):
    """A host sets up one deal of écarté, and a friend joins by its code."""
    host = visit(**where)
    host.page.get_by_label("Your name").fill(names[0])
    set_up(host, "Écarté", deals=1)
    host.button("Invite friends").click()
    expect(host.find(".lobby-seat.mine")).to_contain_text(names[0])

    friend = visit(size=PHONE, **where)
    friend.page.get_by_label("Table code").fill(f" {host.find('.invitation .code').inner_text().lower()} ")
    friend.button("Join").click()
    friend.page.wait_for_selector(".lobby")
    friend.page.get_by_label("Your name").fill(names[1])
    friend.button("Sit here: seat 2").click()
    expect(host.find(".lobby-seat.taken")).to_contain_text(names)
    host.button("Deal the cards").click()
    return host, friend


def move_once(visitors):
    """Whoever is in turn moves. False once the game is over."""
    first = visitors[0]
    first.page.wait_for_selector(".deal-result.final, .stage[data-live=true], .seats .turn")
    if first.find(".deal-result.final").count():
        return False
    mover = visitors[first.find(".seats .turn").count()]
    mover.click_move(mover.wait())
    for visitor in visitors:
        visitor.wait_past(mover.version - 1)
    return True


def test_two_browsers_share_a_table_and_hostile_names_stay_text(visit):
    host, friend = meet(visit, HOSTILE)
    watcher = visit(f"/t/{host.code}")
    expect(watcher.find(".seat .name")).to_have_text(HOSTILE[::-1])
    assert watcher.hand == []
    expect(friend.find(".hand .card")).to_have_count(5)
    expect(host.find(".hand .card")).to_have_count(5)
    # The players were shown the cut, which has a shuffle of its own.
    cut = {card for _, card in bowers.new("ecarte", seed=SEED).cut}
    for card in friend.hand:
        assert f'card-{card}"' not in watcher.page.content()
        assert (f'card-{card}"' in host.page.content()) == (card in cut)

    host.page.get_by_label("Say something").fill("<script>f()</script>")
    host.page.keyboard.press("Enter")
    expect(friend.find("#toast")).to_have_text(f"{HOSTILE[0]}: <script>f()</script>")
    friend.button("Table talk").click()
    friend.button("Well played").click()
    friend.button("Close").click()
    expect(host.find(".chat .lines")).to_contain_text(f"{HOSTILE[1]} Well played")

    while move_once([host, friend]):
        pass
    expect(host.find(".log")).to_contain_text(f"{HOSTILE[1]} played")
    for visitor in (host, friend, watcher):
        assert visitor.wait() == "over"
        expect(visitor.find("#page img, #page script, bdi *")).to_have_count(0)

    finished = host.code
    host.button("Play again").click()
    friend.button("Join the rematch").click()
    expect(host.find(".lobby-seat.taken")).to_contain_text(HOSTILE)
    assert friend.code == host.code != finished
    expect(host.open().find(".my-games li").last).to_contain_text(HOSTILE[1])


def test_a_game_outlives_a_refresh_and_a_killed_server_and_is_proved_fair(visit, tmp_path):
    with Server(tmp_path) as server:
        host, friend = meet(visit, ["Alder", "Birch"], url=server.url)
        move_once([host, friend])
        hands = host.hand, friend.hand
        friend.open(f"/t/{host.code}")
        server.kill()
        for visitor in (host, friend):
            expect(visitor.find(".banner")).to_contain_text("connection is lost")
        server.start()
        for visitor in (host, friend):
            expect(visitor.find(".banner")).to_be_empty()
        assert (host.hand, friend.hand) == hands
        for visitor in (host, friend):  # A name may have been on its way to the server as it died.
            visitor.faults[:] = [fault for fault in visitor.faults if "net::ERR_CONNECTION" not in fault]

        while move_once([host, friend]):
            pass
        friend.button("Check the deals").click()
        expect(friend.find("dialog h3")).to_have_text("The deals were fair")
        expect(friend.find(".checks")).to_contain_text("This browser's own randomness")

        # A server that had swapped its commitment would still pass its own checks, but not the browser's.
        host.page.evaluate("""() => {
            const [receipt] = JSON.parse(localStorage["bowers.receipts"]);
            localStorage["bowers.receipts"] = JSON.stringify([{ ...receipt, commitment: "0" }]);
        }""")
        host.button("Check the deals").click()
        expect(host.find("dialog h3")).to_have_text("The proof fails")


def test_the_protocols_link_moves_a_seat_to_another_device(enter, visit):
    old, people = enter("euchre-order")
    hand, link = old.hand, people[SCENES["euchre-order"].state.turn].do("transfer")["link"]
    new = visit(link[link.index("/t/") :], size=PHONE)
    assert (new.wait(), new.hand) == ("order", hand)
    assert "key" not in new.page.url
    expect(old.find(".hand .card")).to_have_count(0)
    expect(old.find(".banner")).to_have_text(
        "Your seat has moved to another device, so here you are only watching."
    )


def test_a_bot_stands_in_until_the_player_takes_his_seat_back(enter):
    visitor, people = enter("euchre-order")
    seat = SCENES["euchre-order"].state.turn
    version = visitor.version
    visitor.menu("Let a bot play for me")
    visitor.wait_past(version)
    visitor.open(f"/t/{visitor.code}")
    visitor.button("Take my seat back").click()
    expect(visitor.find(".banner")).to_contain_text("a bot made 1 move for you")
    visitor.think()
    visitor.button("See what").click()
    expect(visitor.find(".banner")).to_be_empty()
    people[0].catch_up()
    assert not people[0].table["seats"][seat]["stand_in"]


def test_the_clock_runs_down_and_a_bot_moves(enter):
    visitor, people = enter("euchre-order")
    people[0].do("configure", clock=5)
    expect(visitor.find(".terms")).to_contain_text("5-second clock")
    expect(visitor.find("#toast")).to_contain_text("Your time ran out")
    expect(visitor.open(f"/t/{visitor.code}").find(".log")).to_contain_text("(by the clock)")


def test_a_table_that_does_not_exist_is_said_not_to(visit):
    visitor = visit("/t/ZZZZZZ")
    expect(visitor.find(".notice")).to_contain_text("table")
    visitor.page.get_by_role("link", name="To the front page").click()
    visitor.page.get_by_label("Table code").fill("ZZZZZZ")
    visitor.button("Join").click()
    expect(visitor.find("#toast")).to_contain_text("table")
