"""Three evenings of one circle, in four browsers at phone size."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import PHONE, WAITING_FOR
from tests.hosts.server.harness import wait_until

NAMES = "Ann", "Ben", "Cy", "Di"


def play_out(friends, until="over"):
    """Whoever has something to do does it."""
    while True:
        phases = [each.page.evaluate(WAITING_FOR) for each in friends]
        if all(phase == until for phase in phases):
            return
        for friend, phase in zip(friends, phases, strict=True):
            if phase and phase not in ("over", "deal-result"):
                friend.click_move(phase)


def seated(friend):
    return friend.find(".lobby-seat .who > bdi").all_inner_texts()


def await_everyone(host):
    expect(host.find(".lobby-seat.taken")).to_have_count(4)


def a_week_passes(server):
    with server.database() as database:
        database.execute(
            "UPDATE circle_games SET game = json_set(game, '$.at', json_extract(game, '$.at') - 7 * 86400)"
        )


def test_three_evenings_with_a_lost_phone_cleared_storage_and_a_stranger(server, visit):
    ann = visit(size=PHONE)
    ann.button("Start a circle").click()
    ann.find("dialog").get_by_label("Your name").fill("Ann")
    ann.button("Make the circle").click()
    expect(ann.find(".lobby h2").first).to_have_text("Ann’s circle")
    link = ann.page.url.removeprefix(server.url)
    assert re.fullmatch(r"/c/\w{6}", link)
    ann.page.wait_for_selector(".lobby-seat.mine")
    wait_until(lambda: server.call(None, "GET", f"circles/{link[3:]}")["names"] == ["Ann"])
    expect(ann.open("/").find(".my-games")).to_be_hidden()
    ann.page.get_by_role("link", name="Ann’s circle").click()
    ann.button("Change the rules").click()
    expect(ann.find("dialog .rules-line")).not_to_be_empty()
    ann.unfold()
    ann.find("dialog [name=deals]").fill("1")
    ann.find("dialog [name=deals]").blur()
    ann.button("Play by these rules").click()
    expect(ann.find(".lobby .rules-line")).to_contain_text("deal")
    friends = [ann]
    for seat, name in enumerate(NAMES[1:], 2):
        friends.append(visit(link, size=PHONE))
        friends[-1].page.get_by_label("Your name").fill(name)
        friends[-1].button(f"Sit here: seat {seat}").click()
    await_everyone(ann)
    ann.button("Deal the cards").click()
    play_out(friends)
    expect(ann.find(".aftermath")).to_contain_text("Tonight: ")

    # The second evening. Ben's browser has erased its storage, and Cy has lost his phone.
    a_week_passes(server)
    friends[1].page.evaluate(
        "localStorage.removeItem('bowers.token'); localStorage.removeItem('bowers.name')"
    )
    lost, friends[2] = friends[2], visit(size=PHONE)
    lost.open("/")
    friends[1].open("/").page.get_by_role("link", name="Ann’s circle").click()
    for friend in (ann, friends[2], friends[3]):
        friend.open(link)
    expect(ann.find(".running-tally")).to_contain_text("Last time")
    friends[2].button("This is my seat: Cy").click()
    ann.button("Admit").click()
    await_everyone(ann)
    assert seated(ann) == list(NAMES)
    expect(ann.button("Rotate partners")).to_be_in_viewport(ratio=1)
    ann.button("Rotate partners").click()
    wait_until(lambda: seated(friends[3]) == ["Ann", "Cy", "Di", "Ben"])
    ann.button("Deal the cards").click()
    expect(lost.open(link).find(".banner")).to_contain_text("gave your seat")
    assert lost.hand == []
    lost.open("/")
    play_out(friends)

    # The third. A stranger has the link, and talks under Di's name.
    a_week_passes(server)
    for friend in friends:
        friend.open(link)
    await_everyone(ann)
    assert seated(ann) == ["Ann", "Cy", "Di", "Ben"]
    stranger = visit(link, size=PHONE)
    stranger.page.evaluate("localStorage['bowers.name'] = '\"Di\"'")
    ann.button("Deal the cards").click()
    stranger.page.wait_for_selector(".stage[data-phase]")
    stranger.menu("Table talk")
    stranger.button("Good game").click()
    expect(ann.find(".chat .lines")).to_have_text("A spectator (watching) Good game")
    expect(ann.find("#toast")).to_have_text("A spectator (watching): Good game")
    ann.find(".toast-slip").click()
    ann.menu("People here")
    ann.button("Remove: A spectator").click()
    ann.button("Remove").click()
    expect(stranger.find(".banner")).to_contain_text("The host has removed you")
    ann.page.keyboard.press("Escape")
    play_out(friends)

    record = friends[2].open(f"{link}/games")
    all_time = record.find(".ledger").nth(2).locator("tbody tr")
    rows = [row.locator("th, td").all_inner_texts() for row in all_time.all()]
    assert sorted((row[0], row[2]) for row in rows) == [(name, "3") for name in NAMES]
    expect(record.find(".ledger").nth(3).locator("tbody tr")).to_have_count(4)
    expect(record.page.get_by_role("link", name="Review")).to_have_count(3)
    assert record.fits()


def test_a_game_with_real_cards_counts_in_the_circle(server, visit):
    people = server.seat_people(4, start=False, options={"target": 1})
    code = server.found_circle(people[0])
    ann = visit(f"/c/{code}/games", token=people[0].token, size=PHONE)
    ann.page.get_by_role("link", name="Score a game with real cards").click()
    expect(ann.page.get_by_label("Dealer's partner")).to_have_value("Player 2")
    ann.button("Start the game").click()
    ann.page.wait_for_selector(".outcome", state="attached")
    # A new game with other rules or partners is still the circle's.
    ann.think()
    ann.button("Change names or rules").click()
    expect(ann.page.get_by_label("Count it in the circle")).to_be_checked()
    ann.button("Start a new game").click()
    ann.page.wait_for_selector(".outcome", state="attached")
    contract = server.http.post("/api/pad", json={"game": "euchre"}).json()["contracts"][0]["name"]
    ann.page.evaluate(
        """entry => localStorage["bowers.pad"] =
            JSON.stringify({...JSON.parse(localStorage["bowers.pad"]), entries: [entry]})""",
        {"maker": 1, "contract": contract, "tricks": 3},
    )
    ann.open("/pad").button("Count this game").click()
    expect(ann.find(".toast")).to_contain_text("The game is counted")
    ann.page.get_by_role("link", name="The circle’s tally").click()
    expect(ann.find(".past-game .winners")).to_have_text("Player 1 and Player 3 1")
    ann.button("Strike").click()
    expect(ann.find(".ledger")).to_have_count(0)


def test_one_who_is_removed_from_the_lobby_no_longer_sees_himself_in_it(server, visit):
    ann, ben = server.seat_people(2, start=False)
    pest = visit(f"/c/{server.found_circle(ann)}", token=ben.token, size=PHONE)
    ann.do("remove", who=ann.table["seats"][1]["id"])
    expect(pest.find(".banner")).to_contain_text("The host has removed you")
    expect(pest.find(".lobby")).to_be_hidden()
    ann.do("readmit", name="Player 1")
    pest.button("Reconnect").click()
    expect(pest.button("Sit here: seat 2")).to_be_visible()
