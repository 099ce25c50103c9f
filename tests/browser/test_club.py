"""Club nights, the score pad and challenges, on phones."""

import csv
import json
from collections import defaultdict
from fractions import Fraction
from pathlib import Path
from random import Random

from playwright.sync_api import expect

from tests.browser.test_access import serious_violations
from tests.browser.visitor import SMALL
from tests.hosts.server.harness import Server, bearer, new_token
from tests.hosts.server.phones import phones_of, under_way
from tests.hosts.server.test_duplicate import take_up

STORED = json.loads((Path(__file__).parent / "stored" / "club-1.json").read_text(encoding="utf-8"))
GUESTS = ["Ann", "Bob", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo", "Zoë", "=1+1", "<b>x</b>", "Bob"]


def tap(visitor, name):
    """By the keyboard, which costs a fraction of a click."""
    visitor.button(name).last.press("Enter")


def texts(visitor, rows, cells):
    script = (
        "(rows, cells) => rows.map(row => [...row.querySelectorAll(cells)].map(each => each.textContent))"
    )
    return visitor.find(rows).evaluate_all(script, cells)


def by_pencil(rounds, lones):
    """Place, name, points, wins, margin and lone hands, worked from the stated rules alone."""
    sums = defaultdict(lambda: [Fraction(), Fraction(), 0, 0])
    for tables, out in rounds:
        for names, (first, second) in tables:
            for name, (ours, theirs) in zip(
                names, [(first, second)] * 2 + [(second, first)] * 2, strict=True
            ):
                sums[name][0] += ours
                sums[name][1] += Fraction(1 + (ours > theirs) - (ours < theirs), 2)
                sums[name][2] += ours - theirs
        for name in out:
            sums[name][0] += Fraction(sum(sum(points) for _, points in tables), 2 * len(tables))
            sums[name][1] += Fraction(1, 2)
    for name in lones:
        sums[name][3] += 1
    return {
        (1 + sum(other > own for other in sums.values()), name, *(round(float(each), 2) for each in own))
        for name, own in sums.items()
    }


class Hall:
    """The organiser's phone, and what he has read out and written down."""

    def __init__(self, organiser):
        self.organiser, self.rounds, self.rng = organiser, [], Random(1905)

    def call(self):
        number = len(self.rounds) + 1
        tap(self.organiser, f"Call round {number}")
        expect(self.organiser.find("header")).to_contain_text(f"Round {number} of 5")
        out = [name for names in texts(self.organiser, ".sitting-out", "bdi") for name in names]
        self.rounds.append(([[names, None] for names in texts(self.organiser, ".seated", "bdi")], out))
        return self.rounds[-1][0]

    def write(self, round, table, points):
        self.organiser.find(".seated").nth(table).press("Enter")
        first, second = (self.organiser.find("dialog input").nth(side) for side in (0, 1))
        first.fill(str(points[0]))
        second.fill(str(points[1]))
        second.press("Enter")
        self.rounds[round - 1][0][table][1] = points

    def write_the_rest(self):
        for table, (_, points) in enumerate(self.rounds[-1][0]):
            if not points:
                self.write(len(self.rounds), table, self.rng.sample([10, self.rng.randrange(10)], 2))


def test_fourteen_people_play_five_rounds_through_every_mishap(browser, visit, tmp_path):
    with Server(tmp_path) as server:
        organiser = visit("/club", url=server.url, size=SMALL)
        saved = "\r\n".join(["Name;Paid", *(f"{name};yes" for name in GUESTS)]).encode("utf-16")
        organiser.find(".names input[type=file]").set_input_files(
            {"name": "members.csv", "mimeType": "text/csv", "buffer": saved}
        )
        organiser.page.get_by_role("button", name="Different people").click()
        expect(organiser.find(".names-read")).to_contain_text("14 players: 3 tables, with 2 left over")
        organiser.page.get_by_label("Rounds", exact=True).select_option("5")
        tap(organiser, "Start the evening")
        path = organiser.page.get_by_label("The evening's link").input_value().removeprefix(server.url)
        hall = Hall(organiser)

        # Two opponents keep the pad together. Everyone else leaves it to the organiser.
        first = hall.call()[0]
        north, south, east, west = first[0]
        one, other = (visit(path, url=server.url, size=SMALL) for _ in range(2))
        for phone, name in ((one, north), (other, east)):
            tap(phone, name)
            expect(phone.find("h2").first).to_have_text("Round 1: table 1")
        expect(one.find(".company")).to_have_text(f"with {south} against {east} and {west}")
        for step in (west, "Alone", "5 tricks"):
            tap(one, step)
            tap(other, step)
        expect(other.find(".pad-line")).to_have_count(1)

        # The server dies. Both go on, and they disagree about deal 3.
        server.kill()
        for phone, tricks in ((one, "5 tricks"), (other, "4 tricks")):
            for step in (north, "1 trick", south, tricks):
                tap(phone, step)
            expect(phone.find(".troubles")).to_contain_text("2 scores will be sent")
        other.page.goto("about:blank")
        server.start()
        expect(one.find(".troubles")).to_be_empty()
        other.open(path)
        expect(other.find(".troubles")).to_contain_text("Deal 3 was entered differently")
        tap(other, "Compare")
        tap(other, "Keep the table’s pad")
        expect(other.find(".totals b")).to_have_text(["6", "2"])
        tap(one, "Finish, and enter the totals")
        tap(one, "Send the score")
        tap(other, "That is right")
        first[1] = [2, 6]
        other.context.close()
        expect(organiser.find(".seated").first.locator("b")).to_have_text(["2", "6"])
        hall.write_the_rest()

        hall.call()
        hall.write_the_rest()
        tap(organiser, "People")
        tap(organiser, "Someone has arrived")
        organiser.page.get_by_label("Names").fill("Kim")
        tap(organiser, "Add to the evening")
        expect(organiser.find(".listing li")).to_have_count(15)
        expect(organiser.find("dialog")).to_have_count(0)
        tap(organiser, "Tables")

        hall.call()
        hall.write_the_rest()
        for _ in range(2):
            tap(organiser, "The round before")
        hall.write(1, 1, hall.rounds[0][0][1][1][::-1])
        tap(organiser, "People")
        organiser.think()
        organiser.find(".listing button").filter(has=organiser.page.get_by_text(east, exact=True)).click()
        tap(organiser, "Has left")
        expect(organiser.find(".listing")).to_contain_text("left")
        tap(organiser, "Tables")

        for _ in range(2):
            hall.call()
            hall.write_the_rest()
        tap(organiser, "Finish the evening")
        expect(one.find("h2").first).to_have_text("The evening is over")

        present = [{*out, *(name for names, _ in tables for name in names)} for tables, out in hall.rounds]
        assert [("Kim" in each, east in each) for each in present] == [(0, 1), (0, 1), (1, 1), (1, 0), (1, 0)]
        expected = by_pencil(hall.rounds, lones=[west])
        tap(one, "Standings")
        shown = {
            (int(place), name.removesuffix(" (left)"), *(float(each.replace("−", "-")) for each in figures))
            for place, name, *figures in texts(one, "tbody tr", "th, td")
        }
        assert (shown, len(shown), one.fits()) == (expected, 15, True)
        tap(one, "More")
        download = one.download("Standings as CSV")
        _, *rows = csv.reader(download.path().read_text(encoding="utf-8-sig").splitlines())
        assert {(int(row[0]), row[1].removeprefix("'"), *map(float, row[2:6])) for row in rows} == expected
        tap(one, "The log of scores and changes")
        expect(one.find(".diary li").filter(has_text="was corrected to")).to_have_count(1)
        one.open(f"{path}/wall")
        expect(one.find(".ranks li")).to_have_count(15)
        assert {(int(place), name) for place, name, _ in texts(one, ".ranks li", ":scope > *")} == {
            each[:2] for each in expected
        }
        one.open(f"{path}/print")
        one.page.get_by_label("What to print").select_option(label="Tally cards")
        expect(one.find(".tally-card")).to_have_count(14)


def test_a_table_on_phones_is_called_back_and_its_deals_compared(server, visit):
    organiser = under_way(server, ["Ann", "Ben", "Cy", "Di", "Eve"], duplicate=1, leftover="bots")
    (alone,) = phones_of(organiser, list(filter(None, organiser.at(1, 2)["four"])))
    seat = alone.enter(1)
    seat.do("configure", pace=0)
    seat.play_out()
    (phone,) = phones_of(organiser, organiser.at(1, 1)["four"][1:2])
    visitor = visit(f"/e/{organiser.code}", token=phone.token, size=SMALL)
    tap(visitor, "Go to your table")
    expect(visitor.find(".hand .card")).to_have_count(5)
    expect(visitor.button("Hint")).to_have_count(0)
    organiser.do("stop", round=1)
    visitor.page.get_by_role("link", name="To the evening").click()
    visitor.think()
    visitor.page.get_by_role("link", name="What every table did").click()
    expect(visitor.find("a.pad-line")).to_have_attribute("href", f"/review/{seat.code}#deal=1&seat=1")
    net = seat.view["scores"][1] - seat.view["scores"][0]
    expect(visitor.find("tr:has(.pad-line) td").first).to_have_text(f"{net:+}".replace("-", "−"))


def test_a_challenge_is_played_and_then_compared(server, visit):
    wish = {"game": "euchre", "name": "Ann", "deals": 1}
    code = server.http.post("/api/challenges", json=wish, headers=bearer(new_token())).json()["code"]
    take_up(server, code, new_token(), "<b>x</b>").play_out()
    visitor = visit(f"/d/{code}", token=(token := new_token()), size=SMALL)
    expect(visitor.find("main")).to_contain_text("1 other has finished")
    expect(visitor.find("main")).not_to_contain_text("<b>x</b>")
    tap(visitor, "Play")
    server.join(visitor.code, token).play_out()
    visitor.page.get_by_role("link", name="Compare with the others").click()
    expect(visitor.find("a.pad-line")).to_have_count(2)
    assert {names[0] for names in texts(visitor, "a.pad-line", "bdi")} == {"<b>x</b>", "Guest"}


def test_a_pad_that_was_kept_goes_on_to_the_end_of_the_game(server, visit):
    """The stored file is what the first version kept, and must never be written again."""
    visitor = visit("/chart", size=SMALL)
    tap(visitor, "Draw the chart")
    expect(visitor.find(".block li")).to_have_count(21)
    visitor.page.evaluate("pad => { localStorage['bowers.pad'] = JSON.stringify(pad) }", STORED["pad"])
    visitor.open("/pad")
    expect(visitor.find(".totals b")).to_have_text(["−240", "300"])
    for step in ("Ben", "7 hearts", "7 tricks"):
        tap(visitor, step)
    expect(visitor.find(".outcome")).to_have_text("Ben and Di win.")
    assert (serious_violations(visitor), visitor.fits()) == ([], True)
    tap(visitor, "Next game")
    expect(visitor.find("main")).to_contain_text("Games won: 0–1")
    expect(visitor.find(".question")).to_contain_text("Deal 1. Di deals.")

    # So with a score that never reached its evening.
    organiser = under_way(server, ["Ann", "Ben", "Cy", "Di"])
    (letter,) = STORED["outbox"]
    letters = [letter | {"command": letter["command"] | organiser.at(1, 1)}]
    stored = {f"bowers.outbox.{organiser.code}": json.dumps(letters), "bowers.token": f'"{organiser.token}"'}
    visitor.page.evaluate("stored => { Object.assign(localStorage, stored) }", stored)
    visitor.open(f"/e/{organiser.code}")
    organiser.until(lambda: organiser.news["standings"]["scores"] == [[[10, 6]]])
