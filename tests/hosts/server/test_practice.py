"""My play from real games, on a real server."""

import pytest

import bowers
from bowers.app.practice.grading import grade_decisions
from bowers.app.protocol.limits import Rate
from bowers.coach.puzzles import stock
from tests.browser.scenes import KNOWN_DEALS, SCENES
from tests.hosts.server.harness import UNHURRIED, Server, bearer, new_token


def euchre(response):
    return response.raise_for_status().json()["games"][0]


@pytest.mark.compiles
def test_careless_play_becomes_a_habit_and_a_puzzle_and_outlasts_a_crash(tmp_path):
    with Server(tmp_path, prelude=KNOWN_DEALS) as server:
        (ann,) = server.seat_people(1, options={"deals": 1})
        own = {"headers": bearer(ann.token), "timeout": 200}
        assert server.http.get("/api/my-play", **own).json()["waiting"] == 0, "the game is not over"
        while ann.await_turn():
            ann.move("order alone" if "order alone" in ann.view["legal"] else ann.view["legal"][-1])
        while server.http.post("/api/my-play", **own).raise_for_status().json()["waiting"]:
            pass
        server.restart()
        progress = euchre(server.http.get("/api/my-play", **own))
        (seat,) = progress["seats"]
        won = 0 in ann.view["winners"]
        assert (progress["played"], progress["won"], seat["calls"], seat["failed"]) == (1, won, 1, not won)
        habit = progress["habits"][0]
        posed = server.http.get("/api/puzzles/euchre/next", params={"theme": habit["theme"]}, **own).json()
        path = f"/api/puzzles/euchre/{posed['name']}"
        judged = server.http.post(path, json={"moves": []}, **own).json()
        assert (posed["source"], judged["theme"], judged["due"]) == (
            "own",
            habit["theme"],
            progress["due"] - 1,
        )
        assert server.http.post(path, json={"moves": judged["answers"][:1]}, **own).json()["right"]

        other = {"headers": bearer(new_token())}
        assert server.http.get(path, **other).status_code == 404
        assert server.http.get("/api/my-play").status_code == 401
        key = server.http.post("/api/my-play/keys", **own).json()["link"].partition("/my-play#key=")[2]
        assert euchre(server.http.post(f"/api/my-play/keys/{key}", **other))["habits"] == progress["habits"]
        assert server.http.post(f"/api/my-play/keys/{key}", **own).status_code == 404


def finished_game(server):
    (ann,) = server.seat_people(1, options={"deals": 1})
    ann.play_out()
    return ann


def test_a_move_takes_the_games_that_are_not_yet_counted(server):
    old, new = bearer(finished_game(server).token), bearer(new_token())
    key = server.http.post("/api/my-play/keys", headers=old).json()["link"].partition("#key=")[2]
    moved = server.http.post(f"/api/my-play/keys/{key}", headers=new)
    assert (euchre(moved)["played"], moved.json()["waiting"]) == (1, 1), "counted, and still to be graded"
    assert server.http.get("/api/my-play", headers=old).json()["waiting"] == 0


@pytest.mark.parametrize("message", [{"kind": "rematch"}, {"kind": "configure", "clock": 30}])
def test_a_finished_game_keeps_its_date_and_stays_out_of_an_erased_my_play(server, message):
    own = {"headers": bearer((ann := finished_game(server)).token)}
    listed = server.http.get("/api/mine", **own).json()["games"]
    server.http.delete("/api/my-play", **own).raise_for_status()
    ann.do(**message)
    assert server.http.get("/api/mine", **own).json()["games"] == listed
    assert server.http.get("/api/my-play", **own).json()["waiting"] == 0


def file_of(games, faults=0):
    game = {"game": "euchre", "seat": 0, "at": 1, "graded": True, "decisions": 1}
    game["faults"] = {f"{n:060}": {"times": 1} for n in range(faults)}
    return {"my_play": 1, "games": [game | {"code": new_token()[:8]} for _ in range(games)]}


def test_one_address_can_store_only_so_much_and_can_always_erase(tmp_path):
    limits = UNHURRIED._replace(profile_growth=Rate(200_000, 0), uploads=Rate(100, 0))
    with Server(tmp_path, limits=limits) as server:
        tokens = [bearer(new_token()) for _ in range(4)]
        answers = [server.http.post("/api/my-play/file", json=file_of(1000), headers=each) for each in tokens]
        assert [each.status_code for each in answers] == [200, 200, 429, 429]
        assert "all that it may today" in answers[2].json()["message"]
        # Nor by many small journals, each under a new token.
        puzzle = f"/api/puzzles/euchre/{stock('euchre')[0].id}"
        codes = [
            server.http.post(puzzle, json={"moves": []}, headers=bearer(new_token())) for _ in range(250)
        ]
        assert (codes[0].status_code, codes[-1].status_code) == (200, 429)
        assert euchre(server.http.delete("/api/my-play", headers=tokens[0]))["played"] == 0


@pytest.mark.sqlite
def test_my_play_does_not_grow_on_a_disk_that_is_nearly_full(tmp_path):
    full = "import shutil; full = shutil.disk_usage('.')._replace(free=1); shutil.disk_usage = lambda _: full"
    server = Server(tmp_path, prelude=full)
    server.start(healthy=False)
    try:
        answer = server.http.post("/api/my-play/file", json=file_of(1), headers=bearer(new_token()))
    finally:
        server.kill()
    assert "nearly full" in answer.json()["message"]


def test_one_journal_cannot_be_swollen_by_file_after_file_nor_read_without_end(tmp_path):
    limits = UNHURRIED._replace(profile_bytes=200_000, profile_reading=Rate(2_000_000, 0))
    with Server(tmp_path, limits=limits) as server:
        own = {"headers": bearer(new_token())}
        added = [server.http.post("/api/my-play/file", json=file_of(10, 150), **own) for _ in range(2)]
        assert [each.status_code for each in added] == [200, 413]
        read = [server.http.get("/api/my-play", **own).status_code for _ in range(20)]
        assert (read[0], read[-1]) == (200, 429)


def test_moves_made_for_a_player_or_before_he_came_are_not_his():
    state = SCENES["euchre-over"].state
    everything = list(range(1, len(state.moves) + 1))
    for notes in ({"made_by": {"stand_in": everything}}, {"joined": [{"seat": 0, "deal": state.deal + 1}]}):
        assert grade_decisions(bowers.dumps(state.replace(notes=notes)), 0, 0) == (0, [], True)
