"""Seats, moves and company, against a real server."""

import json
import random
import re
import subprocess
import sys

import pytest

import bowers
from bowers.games import GAMES
from tests.hosts.server.harness import ENTROPY, PATIENCE, UNHURRIED, Server, bearer, in_turn, new_token
from tests.support import ROOT


def play_alone(player):
    rng = random.Random(1)
    while player.await_turn():
        player.move(rng.choice(player.view["legal"]))


def short(game):
    return {"sentence": "Euchre for ever"} if game == "eureka" else {"deals": 2}


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_played_to_a_record_that_verifies(server, game):
    (player,) = server.seat_people(1, game=game, options=short(game))
    play_alone(player)
    assert player.table["status"] == "over"
    download = server.http.get(f"/api/tables/{player.code}/record")
    assert download.headers["content-disposition"] == f'attachment; filename="{game}-{player.code}.toml"'
    state = bowers.loads(download.text)
    assert state.over
    assert json.loads(json.dumps(state.view(0).to_json())) == player.view
    assert server.http.get(f"/api/tables/{player.code}/verify").json()["fair"]
    versions = [message["version"] for message in player.heard if message["type"] == "position"]
    assert versions == list(range(1, player.version + 1))


def test_the_client_in_the_manual_plays_a_game(server):
    manual = (ROOT / "docs/host/protocol.md").read_text(encoding="utf-8")
    argv = [
        sys.executable,
        "-c",
        re.search(r"```python\n(.*?)```", manual, re.S)[1],
        f"127.0.0.1:{server.port}",
    ]
    done = subprocess.run(argv, capture_output=True, text=True, timeout=PATIENCE, check=True)
    assert max(json.loads(done.stdout.removeprefix("Final scores:"))) >= 10


def test_the_same_move_twice_from_a_player_who_moves_again_is_played_once(server):
    people = server.seat_people(4, options={"target": 100})
    while True:
        player = in_turn(people)
        version, move = player.version, player.view["legal"][-1]
        first, second = [player.send("move", version=version, moves=[move]) for _ in range(2)]
        assert player.answer(first)["version"] == version + 1
        assert player.answer(second)["error"] == "stale"
        assert player.version == version + 1
        if len(move) == 2 and player.view["legal"] and not player.position["closing"]:
            break  # he won the trick with its last card, and was to lead


def test_two_joins_at_once_from_one_browser_take_one_seat(server):
    code, token = server.create(), new_token()
    tabs = [server.join(code, token) for _ in range(2)]
    asked = [tab.send("sit", name="Ann", entropy=ENTROPY) for tab in tabs]
    assert [tab.answer(number)["seat"] for tab, number in zip(tabs, asked, strict=True)] == [0, 0]
    assert [seat["person"] for seat in tabs[1].table["seats"]] == [True, False, False, False]


def test_two_browsers_for_one_seat_and_one_gets_it(server):
    code = server.create()
    rivals = {name: server.join(code) for name in ("Ann", "Ben")}
    asked = {name: rival.send("sit", name=name, entropy=ENTROPY, seat=2) for name, rival in rivals.items()}
    answers = {name: rivals[name].answer(number) for name, number in asked.items()}
    (winner,) = [name for name in answers if answers[name]["type"] == "ok"]
    (loser,) = set(rivals) - {winner}
    assert answers[loser]["message"] == f"{winner} has that seat."
    assert (rivals[winner].you["seat"], rivals[loser].you["seat"]) == (2, None)


@pytest.fixture
def impatient(tmp_path):
    with Server(tmp_path, limits=UNHURRIED._replace(host_seconds=0.5)) as server:
        yield server


def test_the_lobby(impatient):
    server = impatient
    ann, ben = server.seat_people(2, start=False, game="ecarte")
    late = server.join(ann.code.lower())
    assert "Every seat is taken" in late.ask("sit", name="Cy", entropy=ENTROPY)["message"]
    assert ben.ask("sit", name="player 0", entropy=ENTROPY)["error"] == "conflict"
    assert ben.ask("sit", name="Ben", entropy=ENTROPY, seat=-1)["error"] == "bad_request"
    for kind, fields in {"start": {}, "configure": {"pace": 1}, "leave": {"seat": 0}}.items():
        assert ben.ask(kind, **fields)["error"] == "forbidden"
    ann.do("leave", seat=1)
    ann.do("configure", bots=["book", "random"], pace=2)
    ann.sit("Birch")
    assert [(seat["name"], seat["bot"]) for seat in ann.table["seats"]] == [
        ("Birch", "book"),
        ("Birch II", "random"),
    ]
    assert (ann.table["pace"], ann.table["spectators"]) == (2, 2)
    late.sit("Cy")
    ann.socket.close()
    late.until(lambda: late.you["host"])
    late.do("start")
    assert ben.ask("sit", name="Ben", entropy=ENTROPY)["error"] == "forbidden", "he was removed"
    later = server.join(ann.code)
    assert later.ask("sit", name="Di", entropy=ENTROPY)["message"] == "The game has already started."
    assert late.ask("start")["error"] == "conflict"


def test_an_illegal_move_says_why_and_changes_nothing(server):
    people = server.seat_people(4)
    player = in_turn(people)
    other = next(person for person in people if person is not player)
    assert other.ask("move", version=1, moves=["pass"])["message"] == "It is not your turn."
    assert server.join(player.code).ask("move", version=1, moves=["pass"])["error"] == "forbidden"
    for moves in (["discard AS"], ["gibberish"], ["pass", "pass"]):
        assert player.ask("move", version=1, moves=moves)["error"] == "illegal"
    assert player.move("order it up")["version"] == 2
    while len((player := in_turn(people)).view["legal"]) >= len(player.view["hand"]):
        player.move(player.view["legal"][0])
        assert in_turn(people), "a whole game in which nobody had to follow suit"
    if len(player.view["legal"][0]) == 2:
        card = next(card for card in player.view["hand"] if card not in player.view["legal"])
        assert "must" in player.ask("move", version=player.version, moves=[card])["message"]


def test_several_discards_go_as_one_or_not_at_all(server):
    people = server.seat_people(3, game="five-hundred", players=3)
    for bid in ("bid 6S", "pass", "pass"):
        in_turn(people).move(bid)
    bidder = in_turn(people)
    version, (a, b, c) = bidder.version, bidder.view["legal"][:3]
    assert bidder.ask("move", version=version, moves=[a, b, a])["error"] == "illegal"
    assert len(server.join(bidder.code, bidder.token).view["hand"]) == 13
    assert bidder.move(a, b, c)["version"] == version + 1
    assert len(bidder.view["hand"]) == 10


def test_the_move_that_ends_a_deal_brings_its_closing_view(server):
    people = server.seat_people(4)
    in_turn(people).move("order")
    while not people[0].position["closing"]:
        assert not any(people[0].view["scores"])
        player = in_turn(people)
        player.move(player.view["legal"][0])
        in_turn(people)
    closing = people[0].position["closing"]
    assert any(closing["scores"])
    assert (len(closing["hand"]), len(people[0].view["hand"])) == (0, 5)
    in_turn(people).move("pass")
    in_turn(people)
    assert people[0].position["closing"] is None
    assert server.join(people[0].code, people[0].token).position["closing"] == closing


def test_the_last_trick_is_shown_even_if_the_next_turn_up_ends_the_game(server):
    while True:
        people = server.seat_people(2, game="ecarte", options={"target": 2})
        while player := in_turn(people):
            deal = player.view["deal"]
            player.move("stand" if "stand" in player.view["legal"] else player.view["legal"][0])
        view, closing = people[0].view, people[0].position["closing"]
        server.hang_up()
        if view["deal"] > deal:
            break
    assert (closing["deal"], len(closing["table"]["tricks"])) == (deal, 5)


def test_eureka_shortcuts_can_be_sent_as_they_come(server):
    people = server.seat_people(2, game="eureka", players=2)
    used = set()
    while used != {"lay", "guard"}:
        if (player := in_turn(people)) is None:
            people = server.seat_people(2, game="eureka", players=2)
            continue
        assert all(person.position["shortcuts"] is None for person in people if person is not player)
        shortcuts, legal = player.position["shortcuts"], player.view["legal"]
        if kind := next((kind for kind in ("lay", "guard") if shortcuts[kind]), None):
            used.add(kind)
            player.move(*shortcuts[kind])
        else:
            player.move(next((move for move in legal if move in ("draw", "done")), legal[0]))


def test_undo_alone_goes_back_to_the_last_real_choice(server):
    (player,) = server.seat_people(1, options={"target": 100})
    player.await_turn()
    assert not player.position["can_undo"]
    assert player.ask("undo", version=player.version)["error"] == "conflict"
    choices = []
    for _ in range(8):
        if len(player.view["legal"]) > 1:
            choices.append(player.view)
        player.move(player.view["legal"][0])
        player.await_turn()
    assert player.ask("undo", version=player.version - 1)["error"] == "stale"
    for view in reversed(choices):
        assert player.position["can_undo"]
        version = player.version
        assert player.do("undo", version=version)["version"] == version + 1
        assert (player.position["cause"], player.view) == ("undo", view)
    assert not player.position["can_undo"]


def test_no_undo_in_company(server):
    people = server.seat_people(2, game="ecarte")
    player = in_turn(people)
    player.move("stand")
    assert not player.position["can_undo"]
    assert player.ask("undo", version=player.version)["error"] == "forbidden"


def test_a_phone_wakes_to_the_present_with_its_old_socket_still_open(server):
    people = server.seat_people(4)
    sleeper = people[(in_turn(people).you["seat"] + 3) % 4]
    awake = [person for person in people if person is not sleeper]
    for _ in range(3):
        in_turn(awake).move("pass")
    woken = server.join(sleeper.code, sleeper.token)
    assert (woken.you["seat"], woken.version) == (sleeper.you["seat"], 4)
    assert "order" in woken.view["legal"]
    assert woken.view["prompt"]
    sleeper.socket.close()
    woken.move("order")
    assert all(seat["present"] for seat in server.http.get(f"/api/tables/{woken.code}").json()["seats"])


def test_a_player_leaves_one_table_and_takes_another_seat_at_the_next(server):
    (player,) = server.seat_people(1)
    player.do("leave")
    again = server.join(server.create(player.token, options={"deals": 4, "target": 0}), player.token)
    again.sit("Ann", seat=3)
    again.do("start")
    play_alone(again)
    assert any(m["by"] == {"seat": 3, "agent": "player"} for m in again.heard if m["type"] == "position")


def test_a_seat_moves_to_another_device_once(server):
    old, friend = server.seat_people(2, game="ecarte")
    offer, hand = old.do("transfer"), old.view["hand"]
    assert offer["link"] == f"{server.url}/t/{old.code}#key={offer['key']}"
    assert offer["qr"].startswith("data:image/svg+xml")
    with pytest.raises(AssertionError, match="already has a seat"):
        server.join(old.code, friend.token, key=offer["key"])
    new = server.join(old.code, key=offer["key"])
    assert (new.you, new.view["hand"]) == ({"seat": 0, "host": True}, hand)
    old.catch_up()
    assert old.you == {"seat": None, "host": False}
    assert not old.view["hand"]
    assert old.ask("move", version=old.version, moves=["stand"])["error"] == "forbidden"
    with pytest.raises(AssertionError, match="has been used"):
        server.join(old.code, key=offer["key"])
    assert server.join(old.code, new.token, key=offer["key"]).you["seat"] == 0
    assert [len(my_games(server, device.token)) for device in (old, new)] == [0, 1]


def test_a_rematch_is_one_new_table_with_the_same_rules_and_a_new_secret(server):
    people = server.seat_people(2, game="ecarte", options={"deals": 1, "ace_high": True})
    assert people[0].ask("rematch")["error"] == "conflict"
    while player := in_turn(people):
        player.move(player.view["legal"][0])
    asked = [person.send("rematch") for person in people]
    (code,) = {person.answer(number)["code"] for person, number in zip(people, asked, strict=True)}
    old = people[1].table
    assert old["rematch"] == code
    second = server.join(code, people[1].token)
    assert second.sit("Player 1")["seat"] == 1
    assert [seat["expected"] for seat in second.table["seats"]] == ["Player 0", None]
    assert second.table["options"] == old["options"]
    assert second.table["fairness"]["commitment"] != old["fairness"]["commitment"]


@pytest.mark.parametrize(
    "name", ["<b>x</b>", "[red]x", "=1+1", "'); DROP TABLE steps;--", 'Zoë "\\" 👩‍🌾 {0}']
)
def test_names_and_chat_stay_as_typed(server, name):
    (player,) = server.seat_people(1, start=False, options={"deals": 1})
    player.sit(name)
    player.do("chat", text=name)
    player.do("start")
    play_alone(player)
    (history,) = [message for message in server.join(player.code).heard if message["type"] == "chat"]
    assert [(line["seat"], line["name"], line["text"]) for line in history["lines"]] == [(0, name, name)]
    assert player.table["seats"][0]["name"] == my_games(server, player.token)[0]["names"][0] == name
    assert bowers.loads(server.http.get(f"/api/tables/{player.code}/record").text).names[0] == name


def my_games(server, token, offset=0):
    return server.http.get(f"/api/mine?offset={offset}", headers=bearer(token)).json()["games"]


def test_my_games_lists_finished_and_unfinished_ones(server):
    (done,) = server.seat_people(1, options={"deals": 1})
    play_alone(done)
    going = server.join(server.create(done.token, game="ecarte"), done.token)
    going.sit("Ann", seat=1)
    assert my_games(server, done.token)[0]["status"] == "waiting"
    going.do("start")
    going.await_turn()
    first, second = my_games(server, done.token)
    assert (first["code"], first["status"], first["seat"], first["turn"]) == (going.code, "playing", 1, 1)
    assert (second["title"], second["status"], second["scores"]) == ("Euchre", "over", done.view["scores"])
    assert my_games(server, done.token, offset=1) == [second]
    assert my_games(server, new_token()) == []
    assert server.http.get("/api/mine").status_code == 401
    server.http.delete(f"/api/mine/{going.code}", headers=bearer(done.token))
    assert my_games(server, done.token) == [second]
    server.join(going.code, done.token)
    assert len(my_games(server, done.token)) == 2
