"""Late arrivals, freed seats, moved seats and rematches."""

import json
import tomllib

import pytest

import bowers
from tests.hosts.server.harness import ENTROPY, UNHURRIED, Player, Server, bearer, in_turn, new_token
from tests.hosts.server.test_secrets import plain

LONG = {"target": 0, "deals": 3}


def notices(player):
    player.catch_up()
    return [message["error"] for message in player.heard if message["type"] == "notice"]


def try_to_sit(player, name, **fields):
    return player.ask("sit", name=name, entropy=ENTROPY, **fields)


def play_until(people, done):
    """Each makes his first legal move, among bots."""
    while not done():
        for person in people:
            person.catch_up()
            if person.view["legal"] and not done():
                person.move(person.view["legal"][0])
    for person in people:
        person.catch_up()


def finished(server, count=2, **settings):
    people = server.seat_people(count, options={"deals": 1}, **settings)
    play_until(people, lambda: people[0].view["over"])
    return people


def rematch(server, person):
    return server.join(person.do("rematch")["code"], person.token)


def talk(player):
    player.catch_up()
    history = [message for message in player.heard if message.get("history")]
    return [line["text"] for line in history[-1]["lines"]]


@pytest.mark.parametrize("game", ["euchre", "seven-hand", "call-ace", "five-hundred", "ecarte"])
def test_a_late_friend_plays_from_the_next_deal_and_sees_nothing_of_his_seat_before(server, game):
    (host,) = server.seat_people(1, game=game, options=LONG)
    host.await_turn()
    joins = host.view["deal"] + 1
    late = server.join(host.code)
    assert late.sit("Late", seat=1)["seat"] is None
    host.catch_up()
    assert host.table["seats"][1]["asking"] == "Late"
    assert late.ask("admit", seat=1)["error"] == "forbidden"
    host.do("admit", seat=1)
    late.catch_up()
    assert (late.you["seat"], late.table["seats"][1]["joining"]) == (None, "Late")

    play_until([host, late], lambda: late.view["deal"] == joins)
    assert (late.you["seat"], late.view["names"][1], late.table["seats"][1]["since"]) == (1, "Late", joins)
    again = server.join(host.code, late.token)
    play_until([host, late], lambda: host.view["over"])

    final = bowers.loads(server.http.get(f"/api/tables/{host.code}/record").text)
    states = dict(enumerate(final.positions(), 1))
    views = 0
    for message in (*late.heard, *again.heard):
        for view in filter(None, (message.get("view"), message.get("closing"))):
            state, seat = states[message["version"]], 1 if view["deal"] >= joins else None
            known = state.view(seat) if view is message["view"] else state.closing_view(seat, view["deal"])
            expected = plain(known)
            if state.deal >= joins:  # The sheet then names the bot for the deals that it played.
                earlier = json.dumps(expected["sheet"][: joins - 1]).replace("{1}", "Birch")
                expected["sheet"][: joins - 1] = json.loads(earlier)
            assert view | {"names": None} == expected | {"names": None}
            assert view is message["view"] or (view["names"][1] == "Late") == (seat == 1)
            views += view is message["closing"] and seat is None
    assert views >= 2, "the deal before his is sent as it ends, and again on reconnecting"
    assert (final.names[1], final.notes["joined"]) == ("Late", [{"seat": 1, "deal": joins}])
    assert server.http.get(f"/api/tables/{host.code}/verify").json()["fair"]


def test_in_eureka_which_has_one_deal_and_no_secrets_he_sits_at_once(server):
    (host,) = server.seat_people(1, game="eureka", players=2)
    late = server.join(host.code)
    late.sit("Late")
    host.do("admit", seat=1)
    late.catch_up()
    assert (late.you["seat"], late.view["seat"], late.view["names"][1]) == (1, 1, "Late")


def test_a_request_can_be_declined_withdrawn_or_left_behind(server):
    host, ben = server.seat_people(2, options=LONG)
    first, second = server.join(host.code), server.join(host.code)
    assert host.ask("admit", seat=2)["error"] == "conflict"
    assert try_to_sit(first, "Cy", seat=1)["message"] == "Player 1 has that seat."
    assert "already called" in try_to_sit(first, "player  1")["message"]
    assert first.sit("Cy")["pending"] == 2
    assert "Cy has already asked" in try_to_sit(second, "Di", seat=2)["message"]
    assert ben.ask("decline", seat=2)["error"] == "forbidden"
    host.do("decline", seat=2)
    assert notices(first) == ["declined"]
    assert try_to_sit(first, "Cy")["error"] == "forbidden"

    second.sit("Di", seat=2)
    second.sit("Di", seat=3)
    assert [seat["asking"] for seat in second.table["seats"]] == [None, None, None, "Di"]
    second.do("leave")
    assert not any(seat["asking"] for seat in second.table["seats"])

    second.sit("Di", seat=2)
    second.socket.close()
    deal = host.view["deal"]
    play_until([host, ben], lambda: host.view["deal"] > deal and host.table["spectators"] == 1)
    assert not host.table["seats"][2]["person"], "nobody sits unless he is admitted"
    assert first.sit("Cy", seat=2)["pending"] == 2


def test_an_admission_outlasts_the_server(tmp_path):
    with Server(tmp_path) as server:
        (host,) = server.seat_people(1, options=LONG)
        late = server.join(host.code)
        late.sit("Late")
        host.do("admit", seat=1)
        for _ in range(2):
            server.restart()
            host, late = (server.join(host.code, each.token) for each in (host, late))
            play_until([host, late], lambda late=late: late.you["seat"] == 1)
            assert late.view["names"][1] == "Late"


def test_one_whom_the_host_removes_is_told_and_stays_out_until_let_back(server):
    host, ben = server.seat_people(2, start=False)
    host.do("leave", seat=1)
    assert notices(ben) == notices(server.join(host.code, ben.token)) == ["removed"]
    assert try_to_sit(ben, "Somebody else")["error"] == "forbidden"
    assert ben.table["removed"] == ["Player 1"]
    assert ben.ask("readmit", name="Player 1")["error"] == "forbidden"
    host.do("readmit", name="Player 1")
    assert ben.sit("Ben")["seat"] == 1
    ben.do("leave")
    assert ben.sit("Ben")["seat"] == 1, "to stand up is not to be removed"


@pytest.mark.parametrize("twin", ["Mary  Jo", "mary\u00a0jo", "Mary Jo\u200b", "Ｍary Jo", "Mаry Jo"])
def test_names_that_print_alike_are_one_name(server, twin):
    code = server.create()
    server.join(code).sit("Mary Jo")
    assert (
        try_to_sit(server.join(code), twin)["message"] == "Someone at this table is already called Mary Jo."
    )


def test_a_name_that_prints_as_nothing_is_blank(server):
    assert try_to_sit(server.join(server.create()), "\u3164")["message"] == "A name cannot be blank."


def test_a_refused_hello_leaves_the_seat_and_the_key_as_they_were(server):
    old, _ = server.seat_people(2, game="ecarte")
    key = old.do("transfer")["key"]
    new = Player(server.socket(old.code), old.code, new_token())
    assert new.ask("hello", token=new.token, key=key, seat=1)["error"] == "forbidden"
    assert (notices(old), old.you) == ([], {"seat": 0, "host": True})
    assert server.join(old.code, key=key, seat=0).you["seat"] == 0
    assert notices(old) == notices(server.join(old.code, old.token)) == ["moved"]


def test_coming_back_dismisses_only_a_stand_in_that_was_not_asked_for(server):
    people = server.seat_people(4)
    player = people[(in_turn(people).you["seat"] + 2) % 4]
    seat = player.you["seat"]
    player.do("stand_in", seat=seat)
    people[seat - 1].do("stand_in", seat=seat)
    again = server.join(player.code, player.token)
    assert again.table["seats"][seat]["stand_in"]
    again.do("resume")
    again.do("leave")
    assert not server.join(player.code, player.token).table["seats"][seat]["stand_in"]


def test_a_rematch_keeps_the_host_the_seats_and_the_talk(server):
    host, ben, cy = finished(server, 3)
    host.do("chat", text="Again?")
    second = rematch(server, ben)
    assert second.sit("Player 1")["seat"] == 1
    assert not second.you["host"]
    assert second.ask("start")["error"] == second.ask("leave", seat=0)["error"] == "forbidden"

    stranger = server.join(second.code)
    assert (try_to_sit(stranger, "Player 0", seat=0)["pending"], stranger.you["seat"]) == (0, None)
    assert try_to_sit(second, "Player 1", seat=0)["message"] == "That seat is kept for Player 0."
    assert "already called" in try_to_sit(stranger, "Player 0")["message"]
    assert stranger.sit("Di")["seat"] == 3

    second.do("chat", text="Here")
    cy.do("chat", text="Not for me")
    first = rematch(server, host)
    assert first.sit("A new name")["seat"] == 0
    assert first.you["host"]
    assert sorted(talk(first)) == sorted(talk(second)) == ["Again?", "Here", "Not for me"]
    assert first.ask("start")["message"] == "Wait for Player 2 to sit down, or free that seat."
    first.do("leave", seat=2)
    first.do("start")
    third = rematch(server, cy)
    assert notices(third) == ["freed"]
    assert third.sit("Player 2")["pending"] == 2


def test_the_others_do_not_wait_for_ever_for_a_host_who_has_gone_home(tmp_path):
    with Server(tmp_path, limits=UNHURRIED._replace(patience_seconds=0.5)) as server:
        _, ben = finished(server, game="ecarte")
        ben = rematch(server, ben)
        ben.sit("Ben")
        ben.until(lambda: ben.you["host"])
        ben.do("leave", seat=0)
        ben.do("start")


def test_a_rematch_keeps_a_seat_for_its_new_device_and_for_a_friend_admitted_too_late(server):
    host, ben = server.seat_people(2, options={"deals": 1})
    late = server.join(host.code)
    late.sit("Late")
    host.do("admit", seat=2)
    play_until([host, ben], lambda: host.view["over"])
    ben.do("rematch")
    tablet = server.join(host.code, key=host.do("transfer")["key"])
    tablet, late = rematch(server, tablet), rematch(server, late)
    assert (tablet.sit("Ann")["seat"], tablet.you["host"], late.sit("Late")["seat"]) == (0, True, 2)


def test_a_game_taken_off_the_list_can_be_put_back_by_its_player_alone(server):
    (player,) = server.seat_people(1)
    path, own = f"/api/mine/{player.code}", bearer(player.token)
    player.await_turn()
    before = server.http.get("/api/mine", headers=own).json()
    server.http.delete(path, headers=own)
    assert server.http.put(path, headers=bearer(new_token())).status_code == 403
    assert server.http.put(path, headers=own).status_code == 204
    assert server.http.get("/api/mine", headers=own).json() == before


def test_an_endless_game_ends_properly_and_brief_positions_do_not_grow(tmp_path):
    with Server(tmp_path, limits=UNHURRIED._replace(deals=40)) as server:
        people = server.seat_people(2, players=2, preset="classic")
        brief = server.join(people[0].code, brief=True)
        while player := in_turn(people):
            player.move("pass")
        assert (people[0].view["deal"], people[0].view["winners"]) == (40, [0, 1])
        assert people[0].table["status"] == "over"
        assert people[0].table["stopped"].startswith("A table stops after 40 deals")

        brief.catch_up()
        moves = [message for message in brief.heard if message.get("closing")]
        assert len(json.dumps(moves[-2])) < len(json.dumps(moves[12])) + 50  # the numbers gain a digit
        assert brief.view["sheet"] == people[0].view["sheet"][-2:]
        assert len(server.join(brief.code, brief=True).view["sheet"]) == 40

        server.restart()
        assert server.http.get(f"/api/tables/{brief.code}/verify").json()["fair"]
        assert len(tomllib.loads(server.http.get(f"/api/tables/{brief.code}/record").text)["deal"]) == 40
        assert rematch(server, server.join(brief.code, people[0].token)).table["options"]["deals"] == 0


def test_a_table_stored_past_the_limit_is_ended_when_it_is_opened(tmp_path):
    with Server(tmp_path) as server:
        people = server.seat_people(2, players=2, preset="classic")
        for _ in range(8):
            in_turn(people).move("pass")
    with Server(tmp_path, limits=UNHURRIED._replace(deals=2)) as server:
        player = server.join(people[0].code, people[0].token)
        assert (player.view["over"], player.view["deal"]) == (True, 2)
        assert (
            server.http.get("/api/mine", headers=bearer(player.token)).json()["games"][0]["status"] == "over"
        )
