"""One person on several devices, and strangers."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.hosts.server.harness import UNHURRIED, Server, bearer, in_turn, wait_until

GRAN = {"name": "Gran", "game": "euchre", "preset": "modern", "players": 4, "options": {"target": 11}}


def stored(visitor, key):
    return json.loads(visitor.page.evaluate(f"localStorage['bowers.{key}'] ?? 'null'"))


def keep_rules(visitor, *named):
    shelf = json.dumps({"version": 1, "kept": named})
    visitor.page.evaluate("shelf => localStorage['bowers.rules'] = shelf", shelf)


def rules_of(visitor):
    return sorted((each["name"], each["options"]["target"]) for each in stored(visitor, "rules")["kept"])


def test_a_link_makes_two_devices_one_person_with_the_games_and_rules_of_both(server, visit):
    (first,), (second,) = server.seat_people(1), server.seat_people(1)
    phone, laptop = visit(token=first.token, size=PHONE), visit(token=second.token)
    keep_rules(phone, GRAN)
    keep_rules(laptop, GRAN | {"options": {"target": 7}})
    phone.open(f"/t/{first.code}").wait()
    phone.menu("Add a device")
    laptop.page.goto(phone.find(".copyable input").input_value())
    laptop.button("Yes, both are mine").click()
    laptop.wait()
    assert laptop.hand == phone.hand != []
    both = [("Gran", 11), ("Gran (2)", 7)]
    for device in (laptop, phone):
        expect(device.open("/").find(".my-games li")).to_have_count(2)
        wait_until(lambda device=device: rules_of(device) == both)

    keep_rules(phone, GRAN)
    phone.open("/")
    wait_until(lambda: rules_of(laptop.open("/")) == [("Gran", 11)])

    laptop.open(f"/t/{first.code}").wait()
    phone.open("/me").find(".items li:not(:has-text('This one')) button").click()
    phone.button("Remove it").click()
    expect(laptop.find(".banner")).to_contain_text("watching")
    expect(laptop.find(".hand .card")).to_have_count(0)


def test_the_cookie_is_hidden_from_scripts_and_brings_back_an_organisers_club(server, visit):
    ann = visit(size=PHONE)
    token = stored(ann, "token")
    wish = {"game": "euchre", "title": "Elks", "names": ["A", "B", "C", "D"]}
    server.http.post("/api/evenings", json=wish, headers=bearer(token)).raise_for_status()
    ann.page.evaluate("localStorage.clear()")
    expect(ann.open("/").page.get_by_role("link", name="Elks")).to_be_visible()
    assert stored(ann, "token") == token
    assert [(each["httpOnly"], each["sameSite"]) for each in ann.context.cookies()] == [(True, "Strict")]


def test_a_recovery_code_brings_everything_back_and_erasing_leaves_nothing(server, visit):
    (player,) = server.seat_people(1, options={"deals": 1})
    player.play_out()
    old, new = visit("/me", token=player.token, size=PHONE), visit("/me", size=PHONE)
    old.button("Make a recovery code").click()
    new.page.get_by_label("Recovery code").fill(
        old.find(".recovery-code").inner_text().lower().replace("-", " ")
    )
    new.button("Recover").click()
    expect(new.find(".my-games li")).to_have_count(1)
    with new.open("/me").page.expect_download() as download:
        new.button("Download everything").click()
    (game,) = json.loads(download.value.path().read_text())["games"]
    assert "Player 0" in game["toml"]
    token = stored(new, "token")
    new.button("Erase everything").click()
    new.button("Erase it all").click()
    new.page.wait_for_selector(".doors")
    new.page.evaluate("localStorage.clear()")
    assert stored(new.open("/"), "token") != token
    expect(old.open("/").find(".my-games li")).to_have_count(0)


def test_a_passkey_brings_a_person_to_a_browser_that_has_nothing_else(server, visit):
    (player,) = server.seat_people(1)
    ann = visit("/me", url=server.url.replace("127.0.0.1", "localhost"), token=player.token, size=PHONE)
    session = ann.context.new_cdp_session(ann.page)
    session.send("WebAuthn.enable")
    manner = dict.fromkeys(("hasResidentKey", "hasUserVerification", "isUserVerified"), True)
    session.send(
        "WebAuthn.addVirtualAuthenticator",
        {"options": {"protocol": "ctap2", "transport": "internal", **manner}},
    )
    ann.button("Add a passkey").click()
    expect(ann.button("Remove passkey")).to_be_visible()
    ann.page.evaluate("localStorage['bowers.token'] = JSON.stringify('7'.repeat(64))")
    expect(ann.open("/").find(".my-games li")).to_have_count(0)
    ann.open("/me").button("Use a passkey").click()
    expect(ann.find(".my-games li")).to_have_count(1)


def test_a_name_and_rules_outlast_a_server_that_lost_them_but_not_erasing_on_another_device(visit, tmp_path):
    with Server(tmp_path) as server:
        phone, laptop = visit(url=server.url), visit(url=server.url)
        token = stored(phone, "token")

        def await_server():
            phone.open("/")
            wait_until(lambda: (me := server.call(token, "GET", "me"))["rules"] and me["name"] == "Ann")

        phone.page.get_by_label("Your name").fill("Ann")
        keep_rules(phone, GRAN)
        await_server()
        wait_until(lambda: stored(phone, "synced")["rules"])
        with server.database() as database:
            database.execute("DELETE FROM people")
        await_server()

        laptop.page.goto(server.call(token, "POST", "me/links", {"sure": True})["link"])
        laptop.button("Yes, both are mine").click()
        expect(laptop.page.get_by_label("Your name")).to_have_value("Ann")
        assert rules_of(laptop) == [("Gran", 11)]
        laptop.open("/me").button("Erase everything").click()
        laptop.button("Erase it all").click()
        laptop.page.wait_for_selector(".doors")
        expect(phone.open("/").page.get_by_label("Your name")).to_have_value("")
        assert rules_of(phone) == server.call(token, "GET", "me")["rules"] == []


def test_one_who_returns_finds_his_turn_first_what_was_played_and_what_was_said(server, visit):
    people = server.seat_people(2, game="ecarte")
    away = in_turn(people)
    (other,) = (each for each in people if each is not away)
    away.socket.close()
    other.until(lambda: not other.table["seats"][away.you["seat"]]["present"])
    other.do("stand_in", seat=away.you["seat"])
    other.await_turn()
    other.do("chat", text="Where are you?")
    front = visit(token=other.token, size=PHONE)
    expect(front.page).to_have_title("(1) Your turn · Bowers")
    expect(front.find("main > :first-child a")).to_contain_text("Your turn at Écarté")

    back = visit(f"/t/{away.code}", token=away.token, size=PHONE)
    expect(back.find(".banner")).to_contain_text("While you were away, a bot made")
    back.button("See what").click()
    expect(back.find("dialog")).to_contain_text("Deal 1: ")
    expect(back.open(f"/t/{away.code}").button("Table talk")).to_have_attribute("data-unread", "1")
    back.button("Table talk").click()
    expect(back.find(".first-unread")).to_contain_text("Where are you?")
    back.open(f"/t/{away.code}").menu("People here")
    assert back.find("[data-unread]").count() == 0
    other.do("chat", text="Well?")
    back.page.wait_for_selector("[data-unread]", state="attached")
    back.button(f"Mute Player {other.you['seat']}").click()
    expect(back.find("[data-unread]")).to_have_count(0)
    expect(back.find(".chat .lines")).to_be_empty()


@pytest.fixture
def public(tmp_path):
    with Server(tmp_path, "--open-tables", limits=UNHURRIED._replace(gathering_seconds=60)) as server:
        yield server


def test_strangers_meet_in_one_tap_and_the_one_who_leaves_is_told_the_cost(public, visit):
    addresses = ({"X-Forwarded-For": f"10.0.0.{n}"} for n in (1, 2))
    ann, ben = (visit(url=public.url, size=PHONE, extra_http_headers=each) for each in addresses)
    for each in (ann, ben):
        each.button("Écarté").click()
        each.button("Play with people").click()
    assert ann.code == ben.code
    ann.page.wait_for_selector(".stage[data-phase]")
    ann.menu("Table talk")
    expect(ann.page.get_by_label("Say something")).to_be_hidden()
    ann.button("Agree to free talk").click()
    expect(ben.find("#toast")).to_contain_text("would like to talk freely")
    ben.find(".toast-slip").click()
    ben.menu("Table talk")
    ben.button("Agree to free talk").click()
    expect(ann.page.get_by_label("Say something")).to_be_visible()
    expect(visit("/open", url=public.url, size=PHONE).find(".items li")).to_contain_text("Guest and Guest 2")
    ben.page.keyboard.press("Escape")
    code = ben.code
    ben.page.get_by_role("link", name="Leave").click()
    expect(ben.find("dialog")).to_contain_text("it counts as your loss")
    ben.button("Leave the game").click()
    expect(ann.find("dialog .toast")).to_contain_text(
        "has left, and a bot plays on. This game cannot now lower"
    )
    ann.page.keyboard.press("Escape")
    ann.menu("Leave this game")
    expect(ann.find("dialog")).to_contain_text("A bot takes your seat for good.")
    ben.page.wait_for_selector(".doors")
    expect(ben.open(f"/t/{code}").find(".banner")).to_contain_text("You have left this game")
