"""Clocks that cannot be stretched, runs of moves, claims, and what the record owns up to."""

import asyncio
import random
import time

import pytest

import bowers
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms import game
from bowers.bots import timing
from bowers.hosts.server import bot_pool
from tests.hosts.server.harness import PATIENCE, UNHURRIED, Server, in_turn, run_command, wait_until
from tests.support import dealt, random_states

SHORT = UNHURRIED._replace(clock_seconds=(1, 600), showing_seconds=1)


@pytest.fixture(scope="module")
def hurried(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("hurried"), limits=SHORT) as server:
        yield server


def record(server, player):
    return bowers.loads(server.http.get(f"/api/tables/{player.code}/record").text)


def test_nothing_that_a_player_sends_gives_back_his_time(server):
    people = server.seat_people(4, clock=600, pace=5)
    player = in_turn(people)
    seat = player.you["seat"]
    wait_until(lambda: server.join(player.code).position["clock"] < 599.8)
    player.do("stand_in", seat=seat)
    player.do("resume")
    assert player.position["clock"] < 599.8
    server.hang_up()
    wait_until(lambda: not server.health()["sockets"])
    assert server.join(player.code, player.token).position["clock"] < 599.8


@pytest.mark.parametrize("settings", [[599], [0, 600], [5], [0]])
def test_the_host_cannot_change_the_clock_of_his_own_move(server, settings):
    host, *_ = people = server.seat_people(4, clock=600)
    while (player := in_turn(people)) is not host:
        player.move("pass")
    wait_until(lambda: server.join(host.code).position["clock"] < 598.9)
    for seconds in settings:
        host.do("configure", clock=seconds)
    assert 300 < server.join(host.code).position["clock"] < 598.9
    host.move("pass")
    assert host.position["clock"] == (settings[-1] or None)


def test_nor_does_it_put_off_the_clocks_move(hurried):
    people = hurried.seat_people(4, clock=1, pace=0.3)
    player, deadline = in_turn(people), time.monotonic() + PATIENCE
    while player.version == 1:
        assert time.monotonic() < deadline
        player.do("stand_in", seat=player.you["seat"])
        player.do("resume")
        player.ask("move", version=1, moves=["nonsense"])
    assert player.position["proxies"][0]["agent"] in ("clock", "stand_in")


def paced_mover(server, clock):
    people = server.seat_people(2, game="ecarte")
    mover = in_turn(people)
    other = people[1 - mover.you["seat"]]
    page = server.join(mover.code, mover.token, paced=True)
    mover.socket.close()
    wait_until(lambda: server.health()["sockets"] == 2)
    (page if page.you["host"] else other).do("configure", clock=clock)
    page.catch_up()
    return page, other


def test_the_clock_waits_until_the_page_has_shown_the_position(server):
    page, other = paced_mover(server, 600)
    time.sleep(0.3)
    late = server.join(page.code).position
    assert (late["clock"], late["clock_held"]) == (600, True)
    page.do("shown", version=page.version)
    other.catch_up()
    assert (other.position["cause"], other.position["clock_held"]) == ("clock", False)
    assert not server.join(page.code, page.token, paced=True).position["clock_held"]


def test_but_not_for_ever_and_its_move_is_logged_as_its_own(hurried):
    hurried.hang_up()
    page, other = paced_mover(hurried, 1)
    seat = page.you["seat"]
    other.until(lambda: other.version == 2)
    (proxy, *_) = hurried.join(page.code).position["proxies"]
    assert (proxy["seat"], proxy["agent"], proxy["deal"]) == (seat, "clock", 1)
    (event,) = [event for event in other.view["log"] if event["n"] == proxy["n"]]
    assert event["move"] in ("stand", "propose")


def test_the_record_and_a_reopened_table_say_which_moves_the_clock_made(hurried):
    (player,) = hurried.seat_people(1, clock=1, options={"deals": 1})
    player.until(lambda: player.view["over"])
    moves = [m["by"]["agent"] for m in player.heard if m["type"] == "position" and m["by"]]
    made_by = record(hurried, player).notes["made_by"]
    assert made_by["clock"] == [number for number, agent in enumerate(moves, 1) if agent == "clock"]
    hurried.hang_up()
    wait_until(lambda: not hurried.health()["sockets"])
    assert hurried.join(player.code).position["proxies"] == player.position["proxies"] != []


def test_a_run_of_moves_is_played_whole_or_not_at_all_in_every_game():
    rng, outcomes = random.Random(1), set()
    for name in bowers.games.GAMES:
        for state in list(random_states(bowers.new(name, seed=3), 3, 150))[:-1]:
            # The second move is picked with a look at the real cards, or at imagined ones.
            first = rng.choice(state.legal)
            then = rng.choice([state, state.view(state.turn).sample(rng)]).play(first)
            if then.turn != state.turn:
                continue
            moves = [first, rng.choice(then.legal)]
            try:
                after, played = game.play(state, moves)
            except Refusal:
                outcomes.add("refused")
            else:
                outcomes.add("played")
                assert (after, played) == (game.after(state, moves), tuple(moves))
    assert outcomes == {"played", "refused"}


def test_a_run_that_needs_an_unseen_card_is_refused_wherever_that_card_lies():
    state = dealt("five-hundred", ["AS KS QS", "AH", "AD"], "AC KC QC", "pass, pass", dealer=0)
    for card in ("AC", "AH") * 50:
        with pytest.raises(Refusal):
            game.play(state, ["bid 6S", f"discard {card}"])
    assert game.play(state, ["bid 6S", "discard AS"])[1] == ("bid 6S", "discard AS")


def test_nothing_follows_a_draw_at_eureka_in_the_same_message():
    tried = 0
    for state in random_states(bowers.new("eureka", seed=2), 2, 200):
        if "draw" in state.legal and (drawn := state.play("draw")).turn == state.turn:
            tried += 1
            with pytest.raises(Refusal):
                game.play(state, ["draw", drawn.legal[-1]])
    assert tried


def test_a_claim_takes_the_rest_and_a_false_one_changes_nothing(server):
    people = server.seat_people(2, game="ecarte", options={"target": 0})
    while not (player := in_turn(people)).position["can_claim"]:
        version = player.version
        assert player.ask("claim", version=version)["error"] == "illegal"
        assert player.move("stand" if "stand" in player.view["legal"] else player.view["legal"][0])
        assert player.version == version + 1
    seat, view = player.you["seat"], player.view
    assert not people[1 - seat].position["can_claim"]
    player.do("claim", version=player.version)
    assert player.position["by"] == {"seat": seat, "agent": "claim"}
    assert player.position["closing"]["table"]["won"][seat] == view["table"]["won"][seat] + len(view["hand"])


def test_a_game_with_moves_taken_back_says_which(server, tmp_path):
    (player,) = server.seat_people(1, game="ecarte", options={"deals": 2, "target": 0})
    while player.await_turn() and player.view["deal"] == 1:
        if len(player.view["legal"]) > 1:
            last = player.view["legal"][0]
        player.move(player.view["legal"][0])
    player.do("undo", version=player.version)
    player.play_out()
    report = server.http.get(f"/api/tables/{player.code}/verify").json()
    (remark,) = report["taken_back"]
    assert remark.startswith(f'In deal 1 a move was taken back: "{last}". The deal had been played out')
    (tmp_path / "game.toml").write_text(bowers.dumps(record(server, player)), encoding="utf-8")
    told = run_command("verify", str(tmp_path / "game.toml"))
    assert remark in told.stdout
    assert told.stdout.endswith("The deals were fair, but moves were taken back.\n")


def test_a_bot_thinks_as_hard_about_a_forced_move_as_about_any_other(monkeypatch):
    thought = []

    class Noting(bowers.bots.RandomBot):
        def decide(self, view):
            thought.append(view)
            return super().decide(view)

    monkeypatch.setitem(bowers.bots.BOTS, "noting", Noting)

    async def watch():
        pool, forced = bot_pool.BotPool(UNHURRIED), set()
        for state in random_states(bowers.new("euchre", seed=5, going_under=True), 5, 150):
            thought.clear()
            view, public = state.view(state.turn), state.view(None)
            if len(view.legal) == 1 and len(view.hand) > 1:
                assert (await pool.decide("K7QM2X", "noting", view, public, 1)).move == view.legal[0]
                if thought:
                    assert list(thought[0].public_log) == list(public.public_log)
                    forced.add(view.phase)
                else:
                    assert timing.decoy(public, random.Random(1)) is None or view.phase == "under"
        return forced

    assert asyncio.run(watch()) == {"under", "play"}


def test_a_thinking_bots_moves_come_on_the_beat_unless_there_is_nothing_to_hide():
    public = bowers.new("euchre", seed=1).view(None)
    assert [timing.on_the_beat("expert", public, taken) for taken in (0, 0.24, 0.26)] == [0.25, 0.25, 0.5]
    assert timing.on_the_beat("expert", bowers.new("eureka", seed=1).view(None), 0.01) == 0.01
