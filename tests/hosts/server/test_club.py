"""Club nights on a real server: who may do what, and that nothing is lost or doubled."""

import csv
import io
import json

import pytest

from tests.hosts.server.harness import Server, bearer, in_turn, new_token
from tests.hosts.server.phones import NAMES, Phone, begin, phones_of, under_way
from tests.hosts.server.test_storage import OLD

MARCH = {"maker": 0, "contract": "With partner", "tricks": 5}


def first_round(server, **terms):
    """The organiser, table 1, and the phones of those who sit there."""
    organiser = under_way(server, **terms)
    table = organiser.at(1, 1)
    return organiser, table, phones_of(organiser, table["four"])


def test_the_players_link_changes_nobody_elses_score(server):
    organiser, table, (ann, ben, cy, _) = first_round(server)
    score, stranger = {"points": [10, 6]}, Phone(server, organiser.code)
    assert stranger.order("report", **table, score=score) == "forbidden"
    assert ann.order("report", **ann.at(1, 2), score=score) == "forbidden"
    assert ann.order("correct", **table, score=score) == "forbidden"
    assert ann.order("call", round=2) == "forbidden"
    assert ann.order("played", **table, score=score) == "bad_request"
    for kind, fields in [("share", {}), ("revoke", {}), ("stop", {"round": 1}), ("season", {"season": "x"})]:
        assert ann.ask(kind, **fields)["error"] == "forbidden"
    assert stranger.ask("pick", player=table["four"][1])["error"] == "conflict"
    assert stranger.ask("release", player=table["four"][1])["error"] == "forbidden"

    # Neither a partner's word nor a change of name confirms a score.
    assert [phone.order("report", **table, score=score) for phone in (ann, cy)] == ["ok", "ok"]
    assert ann.ask("release", player=table["four"][0])["error"] == "forbidden"
    assert cy.sheets[1, 1]["score"] is None
    assert ben.order("report", **table, score=score) == "ok"
    stranger.until(lambda: stranger.points[table["four"][0]] == 10)
    assert stranger.sheets == {}


def test_the_organisers_link_is_handed_on_and_withdrawn(server):
    organiser = begin(server)
    shared = organiser.do("share")
    assert shared["link"] == f"{server.url}/e/{organiser.code}#key={shared['key']}"
    deputy = Phone(server, organiser.code, key=shared["key"])
    assert deputy.order("call", round=1) == "ok"
    again = begin(server, token=deputy.token, club=organiser.evening["club"])
    assert Phone(server, again.code, organiser.token).news["you"]["organiser"]
    wish = {"game": "euchre", "names": NAMES, "club": organiser.evening["club"]}
    assert server.http.post("/api/evenings", json=wish, headers=bearer(new_token())).status_code == 403

    organiser.do("revoke")
    assert [phone.order("call", round=2) for phone in (deputy, again)] == ["forbidden"] * 2
    with pytest.raises(AssertionError, match="withdrawn"):
        Phone(server, organiser.code, key=shared["key"])
    assert organiser.order("call", round=2) == "ok"


def test_an_order_sent_again_after_a_kill_counts_once(tmp_path):
    with Server(tmp_path) as server:
        organiser, table, (ann, ben, *_) = first_round(server)
        for phone in (ann, ben):
            assert phone.order("mark", **table, deal=1, entry=MARCH) == "ok"
        assert ben.order("mark", **table, deal=1, entry=MARCH | {"tricks": 3}) == "stale"
        first = {"once": "first-word", **table, "score": {"points": [10, 6]}}
        second = {"once": "second-word", **table, "score": {"points": [6, 10]}, "was": first["score"]}
        assert [organiser.order("correct", **each) for each in (first, second)] == ["ok", "ok"]
        assert organiser.order("arrive", once="late-comer", names=["Ida"]) == "ok"
        server.restart()

        back = Phone(server, organiser.code, organiser.token)
        assert [back.order("correct", **each) for each in (first, second)] == ["ok", "ok"]
        assert back.order("arrive", once="late-comer", names=["Ida"]) == "ok"
        assert (back.evening, back.sheets) == (organiser.evening, organiser.sheets)
        assert [back.points[player] for player in table["four"]] == [6, 10, 6, 10]
        assert len(back.sheets[1, 1]["lines"]) == 1
        assert Phone(server, ann.code, ann.token).news["you"]["player"] == table["four"][0]
        log = server.http.get(f"/api/evenings/{back.code}/log").json()["lines"]
        assert sum("was corrected to 6–10" in line["says"] for line in log) == 1

        # A damaged evening is refused alone.
        other = begin(server, token=back.token, club=back.evening["club"])
        server.kill()
        with server.database() as database:
            database.execute("DELETE FROM sheets WHERE number = 2")
        server.start()
        assert server.http.get(f"/api/evenings/{back.code}").json()["error"] == "damaged"
        club = server.http.get(f"/api/clubs/{back.evening['club']}").json()
        assert ([each["code"] for each in club["evenings"]], club["damaged"]) == ([other.code], [back.code])


def test_one_table_plays_on_screen_beside_another_with_cards(server):
    organiser, table, phones = first_round(server, options={"deals": 1})
    assert phones[0].ask("enter", round=1)["error"] == "conflict"
    assert phones[0].order("screen", **table, on=True) == "ok"
    assert phones[1].order("screen", **table, on=False) == "conflict"
    assert phones[0].order("report", **table, score={"points": [10, 0]}) == "conflict"
    people = [phone.enter(1) for phone in phones]
    assert [person.you["seat"] for person in people] == [0, 1, 2, 3]
    assert people[0].view["names"] == [NAMES[player - 1] for player in table["four"]]
    assert people[0].ask("configure", hints=True)["error"] == "forbidden"
    while person := in_turn(people):
        person.move(next((move for move in person.view["legal"] if move != "pass"), "pass"))
    assert organiser.order("correct", **organiser.at(1, 2), score={"points": [7, 3]}) == "ok"
    scores = [people[0].view["scores"][:2], [7, 3]]
    organiser.until(lambda: organiser.news["standings"]["scores"] == [scores])
    assert sum(scores[0]) > 0


def test_one_left_over_plays_with_bots_and_cannot_undo(server):
    organiser = under_way(server, NAMES[:5], leftover="bots", options={"deals": 1})
    (player,) = filter(None, organiser.at(1, 2)["four"])
    (phone,) = phones_of(organiser, [player])
    person = phone.enter(1)
    person.do("configure", pace=0)
    while person.await_turn():
        assert not person.position["can_undo"]
        person.move(person.view["legal"][0])
    phone.until(lambda: phone.sheets[1, 2]["score"])
    assert phone.sheets[1, 2]["score"]["points"] == person.view["scores"][:2]


def test_a_season_adds_up_a_clubs_evenings_but_not_one_left_out(server):
    names, token, club = ["=1+1", "Ben", "Cy", "Di"], new_token(), None
    for points in (10, 7, 99):
        organiser = under_way(server, names, token, club=club, season="Winter")
        club = organiser.evening["club"]
        organiser.order("correct", **organiser.at(1, 1), score={"points": [points, points]})
    organiser.do("season", season=None)
    text = server.http.get(f"/api/clubs/{club}/season.csv?season=Winter&game=euchre").content
    rows = csv.DictReader(io.StringIO(text.decode("utf-8-sig")))
    assert {(row["Name"], row["Points"]) for row in rows} == {(name, "17") for name in ["'=1+1", *names[1:]]}
    assert len(server.http.get("/api/evenings", headers=bearer(token)).json()["organised"]) == 3


def test_the_longest_list_of_the_longest_names_makes_an_evening(server):
    names = [f"{'王' * 36} {number}" for number in range(200)]
    wish = json.dumps({"game": "euchre", "names": names, "rounds": 1})
    assert server.http.post("/api/evenings", content=wish, headers=bearer(new_token())).status_code == 201


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"game": "ecarte"}, "not played by two pairs"),
        ({"names": ["Ann", "ann"]}, "on the list already"),
        ({"rounds": 0}, "1 to 40 rounds"),
        ({"options": {"pack": 5}}, "“Pack”"),
        ({"screens": True, "options": {"target": 0}}, "has to end"),
        ({"duplicate": 13}, "1 to 12 deals"),
    ],
)
def test_an_evening_that_cannot_be_is_refused_with_the_cause(server, wish, cause):
    wish = {"game": "euchre", "names": NAMES, **wish}
    response = server.http.post("/api/evenings", json=wish, headers=bearer(new_token()))
    assert response.is_client_error
    assert cause in response.json()["message"]


def as_then(now, then):
    """Without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(now[key], then[key]) for key in then}
    if isinstance(now, list) and isinstance(then, list):
        return [as_then(*both) for both in zip(now, then, strict=True)]
    return now


def test_a_stored_database_keeps_its_evenings_and_challenges(tmp_path):
    """It was written by the version that it is named for, and must never be written again."""
    then = json.loads((OLD / "schema-2.json").read_text(encoding="utf-8"))
    with Server(tmp_path).holding(OLD / "schema-2.sqlite3") as server:
        deputy = Phone(server, then["evening"], key=then["key"])
        assert deputy.order("correct", **then["repeated"]) == "ok"
        assert len(server.http.get(f"/api/evenings/{deputy.code}/log").json()["lines"]) == then["log"]
        assert then["kept"].pop("options").items() <= deputy.evening["options"].items()
        assert {key: deputy.evening[key] for key in then["kept"]} == then["kept"]
        assert as_then(list(deputy.sheets.values()), then["sheets"]) == then["sheets"]
        assert deputy.news["standings"]["standings"] == then["standings"]
        assert Phone(server, deputy.code, then["phone"]).news["you"]["player"] == deputy.at(2, 1)["four"][0]
        assert deputy.order("call", round=3) == "ok"

        assert Phone(server, then["duplicate"]).news["standings"]["scores"] == then["percentages"]
        challenge = server.http.get(f"/api/challenges/{then['challenge']}", headers=bearer(then["token"]))
        tables = challenge.json()["comparison"]["tables"]
        assert [[each["names"][0], each["percent"], each["matchpoints"]] for each in tables] == then[
            "compared"
        ]
