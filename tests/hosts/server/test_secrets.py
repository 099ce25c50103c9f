"""What a browser must never learn, and who may ask."""

import json
import random
import re
import shutil
import tomllib

import pytest
import tomli_w
from websockets.exceptions import ConnectionClosed, InvalidStatus

import bowers
from bowers.app.rooms import fairness
from tests.hosts.server.harness import ON_POSTGRES, Player, Server, bearer, in_turn, new_token

CARD = re.compile(r"(?<![\w-])(?:[AKQJRWET2-9][SHDC]|JK)(?![\w-])")


def cards_in(data) -> set[str]:
    return set(CARD.findall(re.sub(r"\bbid \w+", "", json.dumps(data))))


def plain(view):
    return json.loads(json.dumps(view.to_json()))


def stored(server, query, *values):
    with server.database() as database:
        return database.execute(query.replace("?", "%s") if ON_POSTGRES else query, values).fetchall()


@pytest.mark.parametrize(
    ("game", "players"),
    [
        ("euchre", 4),
        ("seven-hand", 7),
        ("call-ace", 5),
        ("five-hundred", 3),
        ("ecarte", 2),
        ("five-hundred", 5),
        ("bid-euchre", 6),
    ],
)
def test_all_that_a_browser_is_sent_is_its_own_view_and_nothing_else(server, game, players):
    people = server.seat_people(players, game=game, players=players, options={"deals": 2, "target": 0})
    code, rng = people[0].code, random.Random(1)
    watcher = server.join(code)
    heard = {0: people[0].heard, None: watcher.heard}
    fetched, records = [], []
    while player := in_turn(people):
        if rng.random() < 0.15:
            again = server.join(code, people[0].token)
            for moves in (["nonsense"], ["bid 99"], ["j"]):
                again.ask("move", version=again.version - (moves == ["j"]), moves=moves)
            heard[0].extend(again.heard)
            again.socket.close()
            for path in (f"/api/tables/{code}", f"/api/tables/{code}/verify", "/api/mine"):
                fetched.append(server.http.get(path, headers=bearer(people[0].token)).json())
            records.append((player.view["deal"], server.http.get(f"/api/tables/{code}/record")))
        player.move(rng.choice(player.view["legal"]))
    watcher.catch_up()

    final = bowers.loads(server.http.get(f"/api/tables/{code}/record").text)
    states = dict(enumerate(final.positions(), 1))
    for seat, messages in heard.items():
        for message in messages:
            rest = dict(message)
            if message["type"] == "position":
                state = states[message["version"]]
                assert rest.pop("view") == plain(state.view(seat))
                if closing_view := rest.pop("closing"):
                    assert closing_view == plain(state.closing_view(seat))
                cut = tuple((each["seat"], each["card"]) for each in rest.pop("cut"))
                assert cut == (final.cut if message["cause"] == "start" else ())
            if message["type"] == "table" and message["table"]["status"] == "over":
                continue
            if message["type"] != "error":  # which may name the player's own cards; see the twins below
                assert not cards_in(rest)
            assert final.seed not in json.dumps(message)
            assert final.notes["secret"] not in json.dumps(message)
    assert not cards_in(fetched)
    for text in (json.dumps(fetched), *(response.text for _, response in records)):
        assert final.seed not in text
        assert final.notes["secret"] not in text
    for deal, response in records:
        assert response.status_code == (409 if deal == 1 else 200)


def test_the_record_of_a_game_in_play_stops_at_the_last_finished_deal(server):
    people = server.seat_people(4, preset="classic")
    for _ in range(9):
        in_turn(people).move("pass")
    text = server.http.get(f"/api/tables/{people[0].code}/record").text
    assert [deal["moves"] for deal in tomllib.loads(text)["deal"]] == [["pass"] * 8]
    assert {"seed", "notes"}.isdisjoint(tomllib.loads(text))
    assert list(bowers.loads(text).hands[0]) != people[0].view["hand"]


@pytest.mark.sqlite
def test_swapping_cards_that_a_seat_cannot_see_changes_nothing_it_is_sent(tmp_path):
    """Twin servers: the same table, but for the stock and the other hands."""
    with Server(tmp_path / "one") as one:
        people = one.seat_people(3, game="five-hundred", players=3)
        for _ in range(2):
            in_turn(people).move("pass")
        last = in_turn(people)
    seat, two = last.you["seat"], Server(tmp_path / "two")
    shutil.copytree(one.data, two.data)
    ((opening,),) = stored(two, "SELECT opening FROM tables")
    record = tomllib.loads(opening)
    deal = record["deal"][0]
    widow, left, right = deal["stock"].split(), deal["hands"][seat - 1].split(), deal["hands"][seat - 2]
    deal["stock"], deal["hands"][seat - 1], deal["hands"][seat - 2] = (
        " ".join(left[:3]),
        right,
        " ".join(widow + left[3:]),
    )
    with two.database() as database:
        database.execute("UPDATE tables SET opening = ?", (tomli_w.dumps(record),))

    transcripts = []
    for twin in (one, two):
        with twin:
            player = twin.join(last.code, last.token)
            for card in (*widow, *left[:3], *player.view["hand"]):
                assert player.ask("move", version=3, moves=[f"discard {card}"])["error"] == "illegal"
            for path in (f"/api/tables/{last.code}", f"/api/tables/{last.code}/record", "/api/mine"):
                player.heard.append(twin.http.get(path, headers=bearer(last.token)).json())
            transcripts.append(json.dumps(player.heard).replace(twin.url, ""))
            player.move("bid 6S")
            assert set(widow if twin is one else left[:3]) < set(player.view["hand"])
    assert transcripts[0] == transcripts[1]


def test_several_moves_at_once_cannot_spy_on_the_widow(server):
    people = server.seat_people(3, game="five-hundred", players=3)
    for _ in range(2):
        in_turn(people).move("pass")
    last = in_turn(people)
    ((opening,),) = stored(server, "SELECT opening FROM tables WHERE code = ?", last.code)
    for card in tomllib.loads(opening)["deal"][0]["stock"].split():
        # The last move fails whatever the widow holds. Only the reason could differ.
        spying = ["bid 6S", f"discard {card}", "nonsense"]
        reasons = [last.ask("move", version=3, moves=spying)["message"] for _ in range(30)]
        assert sum(card in reason for reason in reasons) > 10, "refused as if the card might be anywhere"


def test_open_misere_shows_only_the_bidders_hand(server):
    people = server.seat_people(4, game="five-hundred", preset="modern")
    watcher, rng = server.join(people[0].code), random.Random(1)
    while True:
        bidder = in_turn(people)
        bidder.move("bid open misere")
        while (player := in_turn(people)) and player.view["deal"] == 1 and not player.view["table"]["tricks"]:
            player.move("pass" if "pass" in player.view["legal"] else rng.choice(player.view["legal"]))
        if player and player.view["deal"] == 1:
            break
        people = server.seat_people(4, game="five-hundred", preset="modern")  # he took the first trick
        watcher = server.join(people[0].code)
    watcher.catch_up()
    played = {play["card"] for play in watcher.view["table"]["tricks"][0]["plays"]}
    for person in (watcher, *(person for person in people if person is not bidder)):
        del person.view["table"]["trumps"]  # the order of the suit, whoever holds it
        assert cards_in(person.position) - played - set(person.view["hand"]) == set(bidder.view["hand"])


@pytest.mark.parametrize("whose", ["another's", "a stranger's", "none"])
def test_a_seat_is_refused_without_its_token_and_the_socket_hears_no_more(server, whose):
    people = server.seat_people(2, game="ecarte")
    token = {"another's": people[1].token, "a stranger's": new_token(), "none": None}[whose]
    spy = Player(server.socket(people[0].code), people[0].code, token)
    assert spy.ask("hello", token=token, seat=0)["error"] == "forbidden"
    in_turn(people).move("stand")
    with pytest.raises(ConnectionClosed) as closed:
        spy.receive()
    assert (closed.value.rcvd.code, len(spy.heard)) == (4400, 1)


def test_the_database_holds_no_token_and_its_hash_opens_no_seat(server):
    (player,) = server.seat_people(1)
    key = player.do("transfer")["key"]
    ((text,),) = stored(server, "SELECT arrangement FROM tables WHERE code = ?", player.code)
    assert player.token not in text
    assert key not in text
    assert server.join(player.code, json.loads(text)["seats"][0]["holder"]).you["seat"] is None


def test_the_commitment_comes_before_anyone_sits_and_the_players_entropy_goes_into_the_seed(server):
    token = new_token()
    code = server.create(token, options={"deals": 1})
    before = server.http.get(f"/api/tables/{code}").json()["fairness"]
    assert before == {"commitment": before["commitment"], "entropy": [""] * 4, "secret": None, "seed": None}
    player = server.join(code, token)
    player.do("sit", name="Ann", entropy="c0ffee00" * 4, seat=1)
    player.do("start")
    player.play_out()
    after = player.table["fairness"]
    assert fairness.commitment(after["secret"]) == before["commitment"]
    assert after["seed"] == fairness.commitment(f"{after['secret']}::{'c0ffee00' * 4}::")
    first = next(message for message in player.heard if message["type"] == "position")
    assert first["view"]["hand"] == list(bowers.new("euchre", seed=after["seed"]).view(1).hand)


def test_a_foreign_origin_or_host_is_refused(server):
    code = server.create()
    for headers in ({"Origin": "http://evil.example"}, {"Origin": "null"}, {"Host": "evil.example"}):
        response = server.http.post(
            "/api/tables", json={"game": "euchre"}, headers=bearer(new_token()) | headers
        )
        assert (response.status_code, response.json()["error"]) == (403, "forbidden")
    for origin in ("http://evil.example", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            server.socket(code, origin=origin)
    assert Player(server.socket(code, origin=server.url), code, None).do("hello")
    assert server.http.get("/api/health", headers={"Host": f"localhost:{server.port}"}).is_success


@pytest.mark.parametrize("path", ["/", "/api/catalogue", "/nowhere", "/static/%2e%2e/store.py"])
def test_every_response_has_the_security_policy(server, path):
    response = server.http.get(path)
    assert response.status_code == (200 if path in ("/", "/api/catalogue") else 404)
    assert "default-src 'none'; script-src 'self';" in response.headers["content-security-policy"]
    assert "unsafe" not in response.headers["content-security-policy"]
    assert response.headers["x-content-type-options"] == "nosniff"
