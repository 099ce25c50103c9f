"""A person and his devices."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from bowers.app.people.labels import label_of
from bowers.app.rooms.settings import hash_secret
from tests.hosts.server.harness import Player, Server, bearer, in_turn, new_token, wait_until
from tests.hosts.server.test_duplicate import take_up

OLD = Path(__file__).parent / "databases"
SURE = {"sure": True}
GRAN = {"name": "Gran", "game": "euchre", "preset": "modern", "players": 4, "options": {"target": 11}}


def link_of(server, token) -> dict:
    return {"link": server.call(token, "POST", "me/links", SURE)["link"].partition("#link=")[2]}


def add_device(server, token, device=None) -> str:
    device = device or new_token()
    server.call(device, "POST", "me/join", link_of(server, token))
    return device


def codes_of(server, token) -> list[str]:
    return sorted(game["code"] for game in server.call(token, "GET", "mine")["games"])


def finished_game(server) -> Player:
    (player,) = server.seat_people(1, options={"deals": 1})
    player.play_out()
    return player


def test_two_devices_that_each_have_games_become_one_person_with_both_sets(server):
    phone, laptop = finished_game(server), finished_game(server)
    unfinished, hidden = server.create(laptop.token), server.create(laptop.token)
    for code in (unfinished, hidden):
        server.join(code, laptop.token).sit("Ann")
    server.call(laptop.token, "DELETE", f"mine/{hidden}")
    club = server.call(laptop.token, "POST", "evenings", {"game": "euchre", "names": list("ABCD")})["club"]
    server.call(laptop.token, "PUT", "me/rules", {"revision": 0, "rules": [GRAN]})
    server.call(laptop.token, "POST", "my-play", {})
    circle = server.found_circle(laptop)
    add_device(server, phone.token, laptop.token)
    for token in (phone.token, laptop.token):
        assert codes_of(server, token) == sorted([phone.code, laptop.code, unfinished])
        assert server.call(token, "GET", f"clubs/{club}")["organiser"]
        assert server.call(token, "GET", "me")["rules"] == [GRAN]
        assert [each["code"] for each in server.call(token, "GET", "circles")["circles"]] == [circle]
        played = server.call(token, "GET", "my-play/file")["games"]
        assert sorted(game["code"] for game in played) == sorted([phone.code, laptop.code])
    assert server.join(hidden, phone.token).you == {"seat": 0, "host": True}


def test_two_devices_at_one_table_keep_both_seats_and_the_game_counts_once(server):
    people = server.seat_people(2, game="ecarte", options={"deals": 1})
    add_device(server, people[0].token, people[1].token)
    both = server.join(people[0].code, people[1].token)
    while (turn := both.view["turn"]) is not None:
        both.do("look", seat=turn)
        both.move(both.view["legal"][0])
    assert codes_of(server, both.token) == [both.code]
    assert len(server.call(both.token, "GET", "my-play/file")["games"]) == 1


def test_two_attempts_at_one_challenge_both_stay_in_its_comparison(server):
    challenge = server.call(new_token(), "POST", "challenges", {"game": "euchre", "name": "Ann", "deals": 1})[
        "code"
    ]
    one, other = (take_up(server, challenge, new_token()) for _ in range(2))
    for each in (one, other):
        each.play_out()
    add_device(server, one.token, other.token)
    seen = server.call(other.token, "GET", f"challenges/{challenge}")
    assert (seen["table"], seen["finished"]) == (one.code, 2)
    assert codes_of(server, one.token) == sorted([one.code, other.code])


def test_links_that_cross_lose_nothing(server):
    one, other = finished_game(server), finished_game(server)
    wishes = [(one.token, link_of(server, other.token)), (other.token, link_of(server, one.token))]
    with ThreadPoolExecutor() as pool:
        ids = list(pool.map(lambda wish: server.call(wish[0], "POST", "me/join", wish[1])["id"], wishes))
    assert ids[0] == ids[1]
    assert codes_of(server, one.token) == codes_of(server, other.token) == sorted([one.code, other.code])


def test_a_link_works_once(server):
    link = link_of(server, new_token())
    server.call(new_token(), "POST", "me/join", link)
    assert server.refusal(new_token(), "POST", "me/join", link) == "not_found"


def test_a_removed_device_has_nothing_even_if_it_was_the_first(server):
    (lost,) = server.seat_people(1)
    evening = server.call(lost.token, "POST", "evenings", {"game": "euchre", "names": list("ABCD")})
    kept, spare_link = add_device(server, lost.token), link_of(server, lost.token)
    (listed,) = (each for each in server.call(kept, "GET", "me")["devices"] if not each["this"])
    server.call(kept, "DELETE", f"me/devices/{listed['id']}")
    with pytest.raises(ConnectionClosed):
        lost.until(lambda: False)
    assert server.join(lost.code, lost.token).you["seat"] is None
    server.call(thief := new_token(), "POST", "me/join", spare_link)
    assert codes_of(server, lost.token) == codes_of(server, thief) == []
    server.call(thief, "POST", "me/erase", SURE)
    assert codes_of(server, lost.token) == []
    phone = Player(server.socket(evening["code"], "evenings"), evening["code"], thief)
    assert phone.ask("hello", token=thief, key=lost.token)["error"] == "forbidden"
    assert server.join(lost.code, kept).you == {"seat": 0, "host": True}


def test_the_only_way_in_cannot_be_removed_nor_anothers_device(server):
    ann, ben = new_token(), new_token()
    for token in (ann, ben):
        link_of(server, token)
    (device,) = server.call(ann, "GET", "me")["devices"]
    assert server.refusal(ann, "DELETE", f"me/devices/{device['id']}") == "conflict"
    assert server.refusal(ben, "DELETE", f"me/devices/{device['id']}") == "not_found"


def test_a_recovery_code_lasts_until_it_is_replaced_and_is_not_stored(server):
    ann = finished_game(server)
    old, new = (server.call(ann.token, "POST", "me/recovery", SURE)["code"] for _ in range(2))
    assert server.refusal(new_token(), "POST", "me/join", {"recovery": old}) == "not_found"
    for typed in (new, f" {new.lower().replace('-', ' ')}\n"):
        server.call(device := new_token(), "POST", "me/join", {"recovery": typed})
        assert codes_of(server, device) == [ann.code]
    assert new.replace("-", "") not in server.dump()


def test_the_cookie_gives_the_token_back_to_its_own_page_and_opens_nothing(server):
    token, path = new_token(), "/api/me/visits"
    answer = server.http.post(path, json={"new": True}, headers=bearer(token) | {"Cookie": ""})
    cookie, *terms = answer.headers["set-cookie"].split("; ")
    assert {"HttpOnly", "SameSite=Strict"} < set(terms)
    assert answer.json()["token"] is None
    sent = {"Cookie": cookie}
    assert (
        server.http.post(path, json={"new": True}, headers=bearer(new_token()) | sent).json()["token"]
        == token
    )
    assert server.http.get("/api/mine", headers=sent).status_code == 401
    foreign = bearer(new_token()) | sent | {"Origin": "https://elsewhere.example"}
    assert server.http.post(path, json={"new": True}, headers=foreign).status_code == 403
    secure = bearer(token) | {"Origin": server.url.replace("http", "https")}
    assert re.match(
        "__Host-.*; Secure", server.http.post(path, json={"new": False}, headers=secure).headers["set-cookie"]
    )


def test_rules_from_a_device_that_has_fallen_behind_overwrite_nothing(server):
    server.call(token := new_token(), "PUT", "me/rules", {"revision": 0, "rules": [GRAN]})
    assert server.refusal(token, "PUT", "me/rules", {"revision": 0, "rules": []}) == "stale"


@pytest.mark.parametrize("in_memory", [True, False])
def test_erasing_leaves_no_trace_of_him_and_the_others_their_games(tmp_path, in_memory):
    with Server(tmp_path) as server:
        ann, ben = server.seat_people(2, start=False, game="ecarte", options={"deals": 1})
        ann.sit("Zenobia")
        circle = server.found_circle(ann)
        ann.do("start")
        ben.catch_up()
        ann.do("chat", text="My secret")
        while mover := in_turn([ann, ben]):
            mover.move(mover.view["legal"][0])
        following = ben.do("rematch")["code"]
        server.join(server.create(), ann.token).do("chat", text="My secret", name="Zenobia")
        challenge = server.call(
            ben.token, "POST", "challenges", {"game": "euchre", "name": "Ben", "deals": 1}
        )["code"]
        server.call(ann.token, "POST", f"challenges/{challenge}/tables", {"name": "Zenobia"})
        server.call(ann.token, "PUT", "me/name", {"name": "Zenobia"})
        server.call(ann.token, "POST", "me/recovery", SURE)
        server.call(ann.token, "GET", "my-play/file")
        second = add_device(server, ann.token)
        everything = server.call(second, "GET", "me/file")
        assert [line["text"] for game in everything["games"] for line in game["said"]] == ["My secret"] * 3
        if not in_memory:
            server.restart()
        server.call(second, "POST", "me/erase", SURE)
        # Among servers that share PostgreSQL, who was at a table is forgotten within the second.
        traces = "Zenobia", "My secret", hash_secret(ann.token)[:20]
        wait_until(lambda: not any(each in server.dump() for each in traces), seconds=10)
        assert server.join(ann.code, ben.token).view["names"] == ["Someone", "Player 1"]
        assert server.call(ben.token, "GET", f"tables/{ann.code}/verify")["fair"]
        assert server.call(ben.token, "GET", f"circles/{circle}")["games"][0]["names"] == [
            "Someone",
            "Player 1",
        ]
        lobby = server.join(following, ben.token)
        lobby.sit("Ben")
        lobby.do("start")


@pytest.mark.parametrize("name", ["schema-1", "schema-2"])
def test_each_token_of_an_old_database_is_a_person_with_all_that_it_had(tmp_path, name):
    tokens = set(re.findall(r'"([0-9a-f]{64})"', json.dumps(json.loads((OLD / f"{name}.json").read_bytes()))))
    with Server(tmp_path).holding(OLD / f"{name}.sqlite3") as server:
        games = {token: codes_of(server, token) for token in tokens}
        assert any(games.values())
        for token, codes in games.items():
            # The old token joins a new person, so all that it had must be found and moved.
            add_device(server, new := new_token(), token)
            assert codes_of(server, new) == codes
            assert None not in [game["seat"] for game in server.call(new, "GET", "mine")["games"]]


@pytest.mark.parametrize(
    ("agent", "label"),
    [
        (
            "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1",
            "Safari on iPhone",
        ),
        ("Mozilla/5.0 (Linux; Android 15; wv) Chrome/130.0 Mobile Safari/537.36", "An app on Android"),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/130.0 Safari/537.36 Edg/130.0", "Edge on Windows"),
        ("<script>", "A program"),
    ],
)
def test_a_device_is_named_as_its_owner_would_know_it(agent, label):
    assert label_of(agent) == label


def test_a_stored_database_keeps_devices_rules_ratings_and_circles(tmp_path):
    then = json.loads((OLD / "schema-3.json").read_bytes())
    with Server(tmp_path).holding(OLD / "schema-3.sqlite3") as server:
        server.call(token := new_token(), "POST", "me/join", {"recovery": then["recovery"]})
        me, circle = (server.call(token, "GET", path) for path in ("me", f"circles/{then['circle']}"))
        assert then["me"].items() <= me.items()
        assert (len(me["devices"]), circle["member"]) == (3, True)
        assert (circle["games"], circle["tallies"][0]["all_time"]) == (then["games"], then["all_time"])
