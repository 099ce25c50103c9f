"""Among friends: a seat given back, a host who is away, a game over days, and someone who is a nuisance."""

import pytest
from websockets.exceptions import ConnectionClosed

from bowers import loads
from tests.hosts.server.harness import ENTROPY, UNHURRIED, Player, Server, in_turn, new_token, wait_until


def drop(player, watcher):
    player.socket.close()
    watcher.until(lambda: not watcher.table["seats"][player.you["seat"]]["present"])


def play_out(people):
    while mover := in_turn(people):
        mover.move(mover.view["legal"][0])


@pytest.mark.parametrize("name", ["Player 1", "Cy"])
def test_an_absent_players_seat_is_handed_over_at_once_and_the_old_device_loses_it(server, name):
    ann, ben = server.seat_people(2, game="ecarte", options={"deals": 1})
    new = server.join(ann.code)
    assert new.ask("sit", name=name, seat=1, entropy=ENTROPY)["error"] == "conflict"
    drop(ben, ann)
    assert new.sit(name, seat=1)["pending"] == 1
    assert not new.view["hand"]
    assert new.ask("admit", seat=1)["error"] == "forbidden"
    ann.do("admit", seat=1)
    new.catch_up()
    assert (new.view["hand"], new.view["names"][1]) == (ben.view["hand"], name)
    old = server.join(ann.code, ben.token)
    assert (old.you["seat"], [each["error"] for each in old.heard if each["type"] == "notice"]) == (
        None,
        ["given"],
    )
    play_out([ann, new])
    assert server.call(new.token, "GET", f"tables/{ann.code}/verify")["fair"]


def test_a_seat_is_not_given_away_once_its_player_is_back(server):
    ann, ben = server.seat_people(2, game="ecarte")
    drop(ben, ann)
    server.join(ann.code).sit("Player 1", seat=1)
    server.join(ann.code, ben.token)
    assert ann.ask("admit", seat=1)["error"] == "conflict"


def test_in_a_rematchs_lobby_a_host_who_has_lost_her_phone_gets_back_her_seat_and_her_office(server):
    ann, ben = server.seat_people(2, game="ecarte", options={"deals": 1})
    play_out([ann, ben])
    code = ben.do("rematch")["code"]
    ben, new = server.join(code, ben.token), server.join(code)
    ben.sit("Player 1")
    new.sit("Player 0", seat=0)
    new.do("leave")
    assert new.table["seats"][0]["expected"] == "Player 0"
    new.sit("Player 0", seat=0)
    ben.do("admit", seat=0)
    new.do("start")
    assert new.you == {"seat": 0, "host": True}
    assert server.join(code, ann.token).you == {"seat": None, "host": False}
    assert server.join(ann.code, ann.token).do("rematch")["code"] == code
    new.catch_up()
    assert new.you["seat"] == 0


def test_a_host_who_is_away_sending_the_link_is_waited_for_but_not_for_ever(tmp_path):
    with Server(tmp_path, limits=UNHURRIED._replace(host_seconds=3)) as server:
        code = server.create(token := new_token())
        server.join(code, token)
        server.restart()
        ben = server.join(code)
        ben.sit("Ben")
        assert (ben.table["awaited"], ben.ask("start")["error"]) == (True, "forbidden")
        ben.until(lambda: ben.you["host"])
        ben.do("start")


def test_bots_move_while_nobody_is_there_until_a_persons_turn_comes(server):
    # At an auction everyone may pass, whatever the bots have called, and after seat 1 it is a bot's turn.
    people = server.seat_people(2, game="five-hundred", preset="modern", pace=0.4)
    while (mover := next((each for each in people if each.view["legal"]), None)) is not people[1]:
        mover.move("pass") if mover else people[0].receive()
        for each in people:
            each.catch_up()
    mover.move("pass")
    server.hang_up()
    wait_until(lambda: server.call(people[0].token, "GET", "mine")["games"][0]["turn"] in (0, 1))
    assert server.join(mover.code).version > mover.version


def test_a_player_whom_the_host_removes_is_gone_and_the_record_credits_the_bot(server):
    ann, ben = server.seat_people(2, game="ecarte", options={"deals": 1})
    assert ben.ask("remove", who=ben.table["seats"][0]["id"])["error"] == "forbidden"
    ann.do("remove", who=ann.table["seats"][1]["id"])
    with pytest.raises(ConnectionClosed):
        ben.until(lambda: False)
    assert (
        Player(server.socket(ann.code), ann.code, ben.token).ask("hello", token=ben.token)["error"]
        == "forbidden"
    )
    ann.play_out()
    assert "stand_in" in str(loads(server.http.get(f"/api/tables/{ann.code}/record").text).notes["made_by"])
    following = server.join(ann.do("rematch")["code"], ann.token)
    assert [seat["expected"] for seat in following.table["seats"]] == ["Player 0", None]
    following.do("readmit", name="Player 1")
    server.join(following.code, ben.token).sit("Ben")


def test_nobody_speaks_under_anothers_name(server):
    (ann,) = server.seat_people(1)
    first, second = server.join(ann.code), server.join(ann.code)
    for speaker, name in ((first, "pLayer 0"), (first, "Birch"), (first, "Cy"), (second, "CY")):
        speaker.do("chat", text="Hello", name=name)
    ann.catch_up()
    said = [line["name"] for each in ann.heard if each["type"] == "chat" for line in each["lines"]]
    assert said == ["A spectator", "A spectator", "Cy", "A spectator"]
    assert [each["name"] for each in ann.table["watchers"]] == ["Cy", "A spectator"]


def test_someone_who_is_blocked_cannot_come_to_the_blockers_tables_but_one_who_is_muted_can(server):
    (ann,), ben = server.seat_people(1), new_token()
    id = server.call(ben, "GET", "me")["id"]
    for kind, answer in (("block", "error"), ("mute", "ok")):
        server.call(ann.token, "POST", "me/blocks", {"id": id, "name": "Ben", "kind": kind})
        assert Player(server.socket(ann.code), ann.code, ben).ask("hello", token=ben)["type"] == answer


def test_only_a_seats_own_device_can_look_at_it_and_two_who_share_one_cannot_undo(server):
    ann, ben = server.seat_people(2, start=False)
    assert ann.sit("Cy", beside=True)["seat"] == 2
    ann.do("start")
    assert ann.ask("look", seat=1)["error"] == ben.ask("look", seat=2)["error"] == "forbidden"
    (alone,) = server.seat_people(1, start=False, game="ecarte")
    alone.sit("Cy", beside=True)
    alone.do("start")
    alone.do("look", seat=alone.view["turn"])
    alone.move(alone.view["legal"][0])
    assert alone.ask("undo", version=alone.version)["error"] == "forbidden"


def test_the_rules_change_in_the_lobby_and_nobody_loses_his_seat(server):
    (ann,) = server.seat_people(1, start=False)
    ben = server.join(ann.code)
    ben.sit("Ben", seat=3)
    assert ben.ask("configure", rules={"game": "ecarte"})["error"] == "forbidden"
    ann.do("configure", rules={"game": "ecarte"})
    assert [seat["name"] for seat in ann.table["seats"]] == ["Player 0", "Ben"]
    ann.do("configure", rules={"game": "five-hundred", "players": 3})
    ann.sit("Cy", beside=True)
    assert ann.ask("configure", rules={"game": "ecarte"})["error"] == "conflict"
    assert ann.ask("arrange", order=[0, 0, 1])["error"] == "bad_request"
    ann.do("arrange", order=[1, 2, 0])
    ann.do("start")
    assert ann.view["names"] == ["Ben", "Cy", "Player 0"]
    assert ann.ask("arrange", order=[0, 1, 2])["error"] == "conflict"
