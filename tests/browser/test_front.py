"""The front page and the set-up say what they will do, in a player's words, and do it."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.hosts.server.harness import bearer


def stored(name):
    return json.loads((Path(__file__).parent / "stored" / f"{name}.json").read_text(encoding="utf-8"))


def card(visitor, game):
    return visitor.find(f'[data-game="{game}"] .help')


def play_now(visitor, server, title):
    visitor.button(f"Play now: {title}").click()
    visitor.wait()
    return server.http.get(f"/api/tables/{visitor.code}").json()


def returning(visit, storage):
    """A browser that holds what an earlier visit stored."""
    visitor = visit()
    for key, value in storage.items():
        visitor.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(value)])
    return visitor.open()


def test_todays_game_is_offered_first(visit, server):
    visitor = visit()
    expect(card(visitor, "five-hundred")).to_have_text(
        "Discard signals · Game is 500 · 4 players · Book bots"
    )
    visitor.button("Set up a table: Five hundred").click()
    expect(visitor.page.get_by_label("Australia, or not sure")).to_be_checked()
    visitor.button("Close").click()
    table = play_now(visitor, server, "Five hundred")
    assert (table["preset"], table["players"], table["options"]["signals"]) == ("modern", 4, True)

    visitor.page.goto(f"{server.url}/advice?game=five-hundred")
    expect(visitor.page.get_by_label("Players")).to_have_value("4")
    assert server.http.post("/api/check", json={"game": "five-hundred"}).json()["preset"] == "classic"


def test_play_now_deals_what_the_card_says_of_the_last_game(visit, server):
    visitor = returning(visit, stored("storage-1"))
    expect(visitor.page.get_by_label("Your name")).to_have_value("Mary Jo")
    expect(visitor.find("html")).to_have_class("four-colour instant")
    expect(card(visitor, "euchre")).to_have_text(
        "As you last played it: The dealer may pass · The loner's left leads · Partner's best · "
        "Game is 10 · 4 players · Random bots"
    )
    table = play_now(visitor, server, "Euchre")
    changed = {rule["name"]: rule["value"] for rule in table["rules"] if rule["changed"]}
    assert changed == {"stick_the_dealer": False, "loner_lead": "loner", "partners_best": True}
    assert {seat["bot"] for seat in table["seats"]} == {"random"}
    mine = server.http.get("/api/mine", headers=bearer(stored("storage-1")["bowers.token"])).json()
    assert [game["code"] for game in mine["games"]] == [table["code"]]

    expect(card(visitor.open(), "five-hundred")).to_contain_text("As you last played it: Classic")
    assert play_now(visitor, server, "Five hundred")["players"] == 3
    assert visitor.wait() == "bid"
    expect(visitor.find(".guide")).to_be_hidden()


def test_the_speed_chosen_on_the_front_page_paces_the_bots(visit, server):
    visitor = visit()
    visitor.button("Settings").click()
    visitor.page.get_by_label("Speed").select_option(label="Brisk")
    visitor.button("Close").click()
    assert play_now(visitor, server, "Écarté")["pace"] == 0.45


def test_no_limit_is_said_in_words_and_chosen_by_emptying_the_box(visit):
    visitor = visit()
    visitor.button("Set up a table: Écarté").click()
    deals = visitor.page.get_by_label("Number of deals")
    expect(deals).to_have_value("")
    expect(deals).to_have_attribute("placeholder", "No limit")
    visitor.page.get_by_label("Points to win").fill("")
    visitor.button("Invite friends").click()
    expect(visitor.find(".lobby .rules-line")).to_have_text("No limit on points")
    expect(visitor.find(".in-force .value")).to_have_text(["No limit", "No limit", "No", "No"])


def test_our_rules_are_chosen_named_kept_and_sent(visit, server):
    host = visit(size=(375, 553))
    host.button("Set up a table: Euchre").click()
    line, offered = host.find(".rules-line"), host.find(".rules-form .field:visible label")
    expect(host.find(".origins")).to_be_in_viewport(ratio=1)
    expect(offered).to_have_text(
        ["Players", "Points to win", "Stick the dealer", "Defending alone", "Going under"]
    )
    host.page.get_by_label("Ontario").check()
    host.find("summary").filter(has_text="Going alone").click()
    expect(host.find('[name="best_first"]')).to_be_hidden()
    host.find('[name="partners_best"]').check()
    expect(host.find('[name="best_first"]')).to_be_visible()

    host.find('[name="players"]').select_option("3")
    expect(offered).to_have_text(["Players", "Points to win", "Stick the dealer"])
    expect(line).to_contain_text("Left out, as not fitting the rest: Canadian loner · Partner's best")
    host.find('[name="players"]').select_option("4")
    summary = "Ontario rules · Partner's best · Canadian loner · Must hold a trump · Game is 10"
    expect(line).to_have_text(summary)

    ours = stored("rules-1")
    name = ours["bowers.rules"]["kept"][0]["name"]
    host.page.get_by_text("Keep or send these rules").click()
    host.page.get_by_label("Name for these rules").fill(name)
    host.page.keyboard.press("Enter")
    expect(host.page.get_by_role("radio", name=name)).to_be_checked()
    assert json.loads(host.page.evaluate("localStorage['bowers.rules']")) == ours["bowers.rules"]
    link = host.page.get_by_label("The link to these rules").input_value()

    friend = visit(link.removeprefix(server.url))
    expect(friend.find(".sent")).to_have_text(f"You have been sent “{name}”.")
    friend.button("Keep these rules").click()
    friend.button("Invite friends").click()
    expect(host.open(f"/t/{friend.code}").find(".lobby .rules-line")).to_have_text(summary)
    expect(card(friend.open(), "euchre")).to_contain_text(f"{name}: {summary}")

    for pasted, answer in [
        (link[:-10], "cut short"),
        (link.replace("partners_best", "renege"), 'Euchre has no option "renege"'),
        (f"Ours are at {link}.", "You have been sent"),
    ]:
        friend.page.get_by_label("Table code").fill(pasted)
        friend.page.keyboard.press("Enter")
        expect(friend.page.get_by_text(answer)).to_be_visible()
    friend.button("Forget them").click()
    expect(friend.page.get_by_role("radio")).to_have_count(4)


def test_kept_rules_are_read_and_those_of_a_later_version_are_left_alone(visit):
    visitor = returning(visit, stored("rules-1"))
    visitor.button("Set up a table: Euchre").click()
    visitor.page.get_by_role("radio", name="Gran’s").check()
    expect(visitor.find(".rules-line")).to_contain_text("Ontario rules · Partner's best")

    later = json.dumps({"version": 2, "shelves": []})
    visitor.page.evaluate("text => localStorage['bowers.rules'] = text", later)
    visitor.page.get_by_text("Keep or send these rules").click()
    visitor.page.get_by_label("Name for these rules").press("Enter")
    expect(visitor.find("dialog .toast")).to_contain_text("newer Bowers")
    assert visitor.page.evaluate("localStorage['bowers.rules']") == later


PASTED = {
    "plain": lambda link: link,
    "in a message": lambda link: f"Here it is: <{link}>. See you!",
    "escaped": lambda link: quote(link, safe=":"),
}


@pytest.mark.parametrize("paste", PASTED.values(), ids=PASTED)
def test_the_code_box_takes_the_link_that_moves_a_seat(visit, server, paste):
    host, _ = server.seat_people(2, game="ecarte")
    visitor = visit()
    visitor.page.get_by_label("Table code").fill(paste(host.do("transfer")["link"]))
    visitor.button("Join").click()
    expect(visitor.find(".hand .card")).to_have_count(5)
    assert visitor.code == host.code


@pytest.mark.parametrize("size", [(375, 553), (667, 331)])
def test_everything_is_big_enough_for_a_finger(visit, size):
    visitor = visit(size=size, has_touch=True)
    small = """found => found.filter(each => {
        const { width, height } = each.getBoundingClientRect();
        return width && Math.min(width, height) < 43.5;
    }).map(each => each.outerHTML)"""
    assert visitor.find(".front :is(a, button, input)").evaluate_all(small) == []
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == size[0]
    if size[1] > size[0]:
        for way in ("Play Euchre", "Start a circle", "Run a club night"):
            expect(visitor.find(".doors").get_by_text(way)).to_be_in_viewport(ratio=1)
        assert visitor.page.evaluate("document.documentElement.scrollHeight / innerHeight") < 2.5
    visitor.button("Set up a table: Euchre").click()
    visitor.unfold()
    # A check box or a radio button is ticked by its label too.
    targets = ".setup :is(button, select, summary, label, input:not([type=checkbox], [type=radio]))"
    assert visitor.find(targets).evaluate_all(small) == []
