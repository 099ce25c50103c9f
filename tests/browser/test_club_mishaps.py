"""The pad and the organiser's desk, when things go wrong."""

from playwright.sync_api import expect

from tests.browser.test_club import tap
from tests.browser.visitor import SMALL
from tests.club.night import BEHIND_AND_OUT
from tests.hosts.server.harness import Server, bearer
from tests.hosts.server.phones import NAMES, Phone, begin, phones_of, under_way


def taps(visitor, *names):
    for name in names:
        tap(visitor, name)


def type_totals(visitor, *points):
    for side, total in enumerate(points):
        visitor.find("dialog input").nth(side).fill(str(total))
    visitor.find("dialog input").nth(1).press("Enter")


def test_five_hundred_is_won_from_behind_on_the_pad_or_by_the_organisers_word(server, visit):
    organiser = under_way(server, game="five-hundred")
    four = organiser.at(1, 1)["four"]
    phone, opponent = phones_of(organiser, four[:2])
    player = visit(f"/e/{organiser.code}", token=phone.token, size=SMALL)
    for deal, entry in enumerate(BEHIND_AND_OUT, 1):
        taps(player, NAMES[four[entry.maker] - 1], entry.contract, f"{entry.tricks} tricks")
        expect(player.find(".pad-line")).to_have_count(deal)
    expect(player.find(".outcome")).to_have_text("That is game.")
    expect(player.find("main")).to_contain_text("Both sides reached 500, and the bidders count first.")
    tap(player, "Send the score")
    opponent.until(lambda: opponent.sheets[1, 1]["claims"][0])
    assert opponent.sheets[1, 1]["claims"][0]["score"]["winners"] == [1]

    desk = visit(f"/e/{organiser.code}", token=organiser.token, size=SMALL)
    desk.find(".seated").nth(1).press("Enter")
    type_totals(desk, 52, 500)
    expect(desk.find("dialog").last).to_contain_text("Scores go in steps of 10, and 52 is not one.")
    tap(desk, "Change it")
    expect(desk.find("dialog")).to_have_count(1)
    type_totals(desk, 520, 500)
    expect(desk.find("dialog h2").last).to_have_text("Who won?")
    desk.find("dialog .menu button").last.press("Enter")
    expect(desk.find(".seated").nth(1).locator("b")).to_have_text(["520", "won, 500"])
    assert desk.fits()


def test_a_phone_back_in_range_counts_no_deal_twice_and_stops_at_game(browser, visit, tmp_path):
    with Server(tmp_path) as server:
        organiser = under_way(server, NAMES[:4])
        place = organiser.at(1, 1)
        north, east = (NAMES[player - 1] for player in place["four"][:2])
        (phone,) = phones_of(organiser, place["four"][:1])
        away = visit(f"/e/{organiser.code}", url=server.url, token=phone.token, size=SMALL)
        expect(away.find(".question")).to_contain_text("Deal 1")
        server.kill()
        taps(away, north, "3 tricks")
        for _ in range(3):
            taps(away, east, "Alone", "5 tricks")
        expect(away.find(".outcome")).to_have_text("That looks like game.")
        away.page.goto("about:blank")
        server.start()
        # The table's pad lacks the first deal, so each of the others has another number there.
        entry = {"maker": 1, "contract": "Alone", "tricks": 5}
        organiser = Phone(server, organiser.code, organiser.token)
        for deal in (1, 2):
            organiser.order("mark", **place, deal=deal, entry=entry)
        away.open(f"/e/{organiser.code}")
        expect(away.find(".troubles p")).to_have_text(
            ["Round 1, table 1: two pads. Deal 1 was entered differently on another phone.Compare"]
        )
        expect(away.find(".totals b")).to_have_text(["0", "8"])
        taps(away, "Compare", "Use this phone’s pad")
        expect(away.find(".outcome")).to_have_text("That is game.")
        expect(away.find(".totals b")).to_have_text(["1", "12"])


def test_a_score_that_has_not_arrived_does_not_look_sent(visit, tmp_path):
    with Server(tmp_path) as server:
        organiser = under_way(server, NAMES[:4])
        player = visit(f"/e/{organiser.code}", url=server.url, token=phones_of(organiser, [1])[0].token)
        tap(player, "Just enter the totals")
        server.kill()
        type_totals(player, 10, 6)
        expect(player.find(".outcome")).to_contain_text("Sending")
        server.start()
        expect(player.find(".outcome")).to_contain_text("must confirm it")


def test_a_total_that_looks_like_a_slip_is_queried(server, visit):
    organiser = under_way(server)
    desk = visit(f"/e/{organiser.code}", token=organiser.token, size=SMALL)
    desk.find(".seated").first.press("Enter")
    for points, doubt in [
        ((100, 6), "as high as 100"),
        ((10, 11), "before both sides reach 10"),
        ((1, 6), "Neither side has reached 10"),
    ]:
        type_totals(desk, *points)
        expect(desk.find("dialog").last).to_contain_text(doubt)
        tap(desk, "Change it")
        expect(desk.find("dialog")).to_have_count(1)
    type_totals(desk, 13, 6)
    organiser.until(lambda: organiser.news["standings"]["scores"] == [[[13, 6], None]])


def test_the_pad_loses_nothing_to_a_second_tab_a_new_name_or_a_new_game(visit):
    one = visit("/pad", size=SMALL)
    tap(one, "Start the game")
    expect(one.find(".question")).to_contain_text("Deal 1")
    other = one.context.new_page()
    other.goto(one.page.url)
    other.get_by_role("button", name="East").click()
    taps(one, "North", "5 tricks")
    other.get_by_role("button", name="3 tricks").click()
    other.get_by_role("button", name="Add it").click()
    expect(one.find(".totals b")).to_have_text(["2", "1"])

    tap(one, "Change names or rules")
    one.page.get_by_label("First dealer").fill("Ann")
    tap(one, "Carry on with this game")
    expect(other.locator(".totals p").first).to_have_text("2Ann and South")
    taps(one, "Change names or rules", "Start a new game")
    expect(other.locator(".totals b")).to_have_text(["0", "0"])
    one.page.get_by_text("Games put aside (1)").click()
    one.find(".listing button").click()
    expect(one.find(".totals b")).to_have_text(["2", "1"])


def test_couples_near_names_and_a_second_tap(server, visit):
    first = begin(server, ["José Núñez", *NAMES[1:]], format="pairs")
    desk = visit(f"/club?again={first.code}", token=first.token, size=SMALL)
    desk.page.get_by_label("Who is playing?").fill("Ben\nJose Nunez & Cy\nDi & Eve\nFlo\nGus & Hal")
    expect(desk.find(".names-read")).to_contain_text("8 players")
    # The first answer is lost on the way back.
    desk.page.route("**/api/evenings", lambda route: (route.fetch(), route.fulfill(status=408)), times=1)
    tap(desk, "Start the evening")
    expect(desk.find(".foot .verdict")).to_contain_text("408")
    tap(desk, "Start the evening")
    expect(desk.find(".question")).to_have_text("Is Jose Nunez the José Núñez who has been to 1 evening?")
    assert len(server.http.get("/api/evenings", headers=bearer(first.token)).json()["organised"]) == 2
    tap(desk, "Yes: José Núñez")
    expect(desk.find(".question")).to_have_count(0)
    tap(desk, "People")
    company = ["Benwith Flo", "Cywith José Núñez", "Diwith Eve", "Evewith Di"]
    expect(desk.find(".listing li:nth-child(-n+4)")).to_have_text(company)
    desk.find(".listing button").first.press("Enter")
    tap(desk, "Choose a partner")
    desk.find("dialog .makers button").filter(has_text="with Eve").press("Enter")
    expect(desk.find(".listing li").nth(3)).to_have_text("Evewith Flo")
    wall = visit(f"{desk.page.url.removeprefix(server.url)}/wall")
    taps(desk, "More", "Delete this evening", "Delete it")
    expect(desk.find(".listing li")).to_have_count(1)
    expect(wall.find("h2")).to_have_text("The organiser has deleted this evening")


def test_the_wall_says_when_it_cannot_keep_the_screen_on(server, visit):
    wall = visit("/chart")
    wall.page.add_init_script("delete Navigator.prototype.wakeLock")
    wall.open(f"/e/{begin(server).code}/wall")
    expect(wall.find(".sleep-warning")).to_contain_text("Set this display never to sleep.")
    expect(wall.find(".sleep-warning")).to_be_visible()
