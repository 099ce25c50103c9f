"""Bots, stand-ins and the clock."""

import pytest

import bowers
from tests.hosts.server.harness import UNHURRIED, Server, in_turn, wait_until

TROUBLE = """
import threading, types
import bowers

def fail(view):
    raise ValueError("out of its wits")

faults = {"raises": fail, "cheats": lambda view: "bid 99", "hangs": lambda view: threading.Event().wait()}
for name, choose in faults.items():
    bowers.bots.BOTS[name] = lambda seed, choose=choose: types.SimpleNamespace(choose=choose)
"""


@pytest.fixture(scope="module")
def troubled(tmp_path_factory):
    limits = UNHURRIED._replace(bot_seconds=0.5, patience_seconds=0.5, clock_seconds=(1, 600))
    with Server(
        tmp_path_factory.mktemp("troubled"), "--log-secrets", limits=limits, prelude=TROUBLE
    ) as server:
        yield server


def agents(player, seat):
    moves = [message["by"] for message in player.heard if message["type"] == "position" and message["by"]]
    return [by["agent"] for by in moves if by["seat"] == seat]


@pytest.mark.parametrize(
    ("bot", "logged"),
    [("raises", "out of its wits"), ("cheats", "The cheats bot failed"), ("hangs", "The hangs bot overran")],
)
def test_a_faulty_bot_is_logged_and_the_game_goes_on(troubled, bot, logged):
    before = troubled.health()["fallbacks"]
    (player,) = troubled.seat_people(1, bots=bot, options={"deals": 2})
    player.play_out()
    assert troubled.http.get(f"/api/tables/{player.code}/verify").json()["fair"]
    assert logged in troubled.log
    shown = [message["by"]["seat"] for message in player.heard if message.get("fallback") == "instinct"]
    assert [seat["fallbacks"] for seat in player.table["seats"]] == [shown.count(seat) for seat in range(4)]
    assert troubled.health()["fallbacks"] - before == len(shown) > 0
    assert troubled.log.count("The hangs bot overran") <= 1, "a table waits for a stuck bot only once"


def test_a_stand_in_plays_for_an_absent_player_who_gets_the_seat_back(server):
    ann, ben = server.seat_people(2, options={"target": 100})
    assert server.join(ann.code).ask("stand_in", seat=1)["error"] == "forbidden"
    assert "is here" in ann.ask("stand_in", seat=1)["message"]
    assert ann.ask("stand_in", seat=2)["error"] == "conflict"
    ben.socket.close()
    ann.until(lambda: not ann.table["seats"][1]["present"])
    ann.do("stand_in", seat=1)
    while ann.await_turn() and not agents(ann, 1):
        ann.move(ann.view["legal"][0])
    assert set(agents(ann, 1)) == {"stand_in"}
    ben = server.join(ben.code, ben.token)
    assert (ben.you["seat"], ben.table["seats"][1]["stand_in"]) == (1, False)
    while ann.view["turn"] != 1:
        ann.move(ann.view["legal"][0]) if ann.view["legal"] else ann.receive()
    ben.await_turn()
    ben.move(ben.view["legal"][0])


def test_the_stand_in_is_not_the_tables_own_bot(troubled):
    player = in_turn(troubled.seat_people(4, bots="raises"))
    player.do("stand_in", seat=player.you["seat"])
    player.until(lambda: player.version > 1)
    assert (player.position["by"]["agent"], player.position["fallback"]) == ("stand_in", None)


def test_a_card_that_loses_the_race_to_the_stand_in_is_told_what_counted(server):
    people = server.seat_people(4)
    player = in_turn(people)
    player.do("stand_in", seat=player.you["seat"])
    player.until(lambda: player.version > 1)
    refusal = player.ask("move", version=1, moves=["order"])
    assert refusal["error"] == "stale"
    assert refusal["played"][0] in ("pass", "order", "order alone")
    assert f"Your stand-in moved first: {refusal['played'][0]}" in refusal["message"]


def test_a_card_that_beats_the_stand_in_counts_and_takes_the_seat_back(server):
    people = server.seat_people(4, pace=5)
    player = in_turn(people)
    seat = player.you["seat"]
    player.send("stand_in", seat=seat)
    player.move("pass")
    assert agents(player, seat) == ["player"]
    assert not player.table["seats"][seat]["stand_in"]


def test_in_a_dead_heat_with_the_stand_in_exactly_one_move_counts(server):
    people = server.seat_people(4, options={"target": 100})
    for _ in range(40):
        player = in_turn(people)
        seat, version = player.you["seat"], player.version
        player.do("stand_in", seat=seat)
        answer = player.ask("move", version=version, moves=player.view["legal"][:1] or ["pass"])
        player.do("resume")
        (counted,) = [
            m["by"] for m in player.heard if m["type"] == "position" and m["version"] == version + 1
        ]
        assert counted == {"seat": seat, "agent": "player" if answer["type"] == "ok" else "stand_in"}
        assert answer["type"] == "ok" or answer["played"]


def test_a_player_who_keeps_the_table_waiting_can_be_replaced(troubled):
    people = troubled.seat_people(2, game="ecarte")
    seat = in_turn(people).you["seat"]
    other = people[1 - seat]
    wait_until(lambda: other.ask("stand_in", seat=seat)["type"] == "ok")
    other.until(lambda: agents(other, seat))
    assert agents(other, seat) == ["stand_in"]


def test_the_clock_finishes_one_turn_and_then_calls_a_stand_in(troubled):
    (player,) = troubled.seat_people(1, clock=1, options={"target": 100})
    player.until(lambda: "stand_in" in agents(player, 0))
    player.socket.close()
    assert agents(player, 0)[0] == "clock"
    assert player.table["seats"][0]["stand_in"]
    clocks = [m["clock"] for m in player.heard if m["type"] == "position" and m["clock"] is not None]
    assert len(clocks) == 2
    assert all(0 <= clock <= 1 for clock in clocks)


def test_the_clock_is_not_reset_by_reconnecting_and_can_be_stopped(server):
    people = server.seat_people(4, clock=600)
    if in_turn(people) is people[0]:  # The host's own clock is another matter.
        people[0].move("pass")
    player = in_turn(people)
    version = player.version
    wait_until(lambda: server.join(player.code, player.token).position["clock"] < 599.8)
    host = server.join(player.code, people[0].token)
    host.do("configure", clock=0)
    assert (host.position["cause"], host.position["clock"], host.version) == ("clock", None, version)


def test_bots_wait_while_nobody_is_at_the_table(server):
    token = "7" * 64
    code = server.create(token, pace=0.02, options={"target": 1000})
    watcher = server.join(code, token)
    watcher.do("start")
    watcher.until(lambda: watcher.version > 3)
    watcher.socket.close()
    wait_until(lambda: server.http.get(f"/api/tables/{code}").json()["spectators"] == 0)
    record = server.http.get(f"/api/tables/{code}/record").text
    other = server.join(server.create(token, pace=0.02, options={"deals": 2}), token)
    other.do("start")
    other.until(lambda: other.view["turn"] is None)
    assert server.http.get(f"/api/tables/{code}/record").text == record


ONCE_AT_FAULT = """
import types, bowers
from bowers.bots.book import BookBot
faults = [ValueError("out of its wits")]
def choose(view):
    if faults:
        raise faults.pop()
    return BookBot(0).choose(view)
bowers.bots.BOTS["stumbles"] = lambda seed: types.SimpleNamespace(choose=choose)
"""


def test_a_bot_is_hurried_only_until_it_makes_a_move_of_its_own(tmp_path):
    with Server(tmp_path, prelude=ONCE_AT_FAULT) as server:
        (player,) = server.seat_people(1, game="ecarte", bots="stumbles")
        while player.await_turn() and len(agents(player, 1)) < 2:
            player.move(player.view["legal"][0])
        seats = [message["table"]["seats"][1] for message in player.heard if message["type"] == "table"]
        assert [(seat["hurried"], seat["fallbacks"]) for seat in seats[-2:]] == [(True, 1), (False, 1)]


@pytest.mark.parametrize(
    ("settings", "leaning"),
    [
        ({"game": "five-hundred", "preset": "modern"}, [2]),
        ({"game": "five-hundred", "preset": "modern", "players": 6}, [2, 4]),
        ({"game": "call-ace", "players": 4}, [1, 2, 3]),
    ],
)
def test_a_temperament_goes_to_the_first_seat_s_partners(server, settings, leaning):
    code = server.create(bots="steady", partner="bold", **settings)
    seats = server.http.get(f"/api/tables/{code}").json()["seats"]
    assert [n for n, seat in enumerate(seats) if seat["bot"] == "bold-steady"] == leaning


@pytest.mark.parametrize(
    "settings",
    [{"bots": "bold-book"}, {"bots": "book", "partner": "bold"}, {"bots": "steady", "partner": "rash"}],
)
def test_a_temperament_that_cannot_be_had_is_refused(server, settings):
    assert (
        server.http.post("/api/check", json={"game": "euchre", **settings}).json()["error"] == "bad_options"
    )


def test_the_record_names_the_bots_that_had_a_temperament(server):
    bots = ["bold-steady", "book", "cautious-instinct", "steady"]
    (player,) = server.seat_people(1, bots=bots, options={"deals": 1})
    player.play_out()
    record = bowers.loads(server.http.get(f"/api/tables/{player.code}/record").text)
    assert record.notes["temperaments"] == [{"seat": 2, "bot": "cautious-instinct"}]
    assert not any(seat["fallbacks"] for seat in player.table["seats"])
