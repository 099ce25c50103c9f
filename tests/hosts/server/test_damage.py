"""A damaged database is named, and spoils no more than it must."""

import sqlite3
from contextlib import closing

import pytest

from bowers.hosts.server.storage.sqlite import FILE_NAME
from tests.hosts.server.harness import Server, bearer, in_turn, new_token, run_command


def test_health_answers_head(server):
    assert server.http.head("/api/health").status_code == 200


@pytest.mark.sqlite
def test_each_kind_of_bad_row_spoils_only_its_own_table(tmp_path):
    harms = [
        "UPDATE tables SET arrangement = '{\"game\": ' WHERE code = ?",
        "UPDATE tables SET arrangement = CAST(x'ff00fe' AS TEXT) WHERE code = ?",
        "UPDATE tables SET arrangement = replace(arrangement, 'ecarte', 'poker') WHERE code = ?",
        "UPDATE tables SET opening = 'game =', standing = '[' WHERE code = ?",
    ]
    token, codes = new_token(), []
    with Server(tmp_path) as server:
        for _ in range(len(harms) + 1):
            player = server.join(server.create(token, game="ecarte"), token)
            player.sit("Ann")
            player.do("chat", text="Hello")
            player.do("start")
            codes.append(player.code)
        server.kill()
        *damaged, sound = codes
        with server.database() as database:
            for harm, code in zip(harms, damaged, strict=True):
                database.execute(harm, (code,))
            database.execute("UPDATE chats SET lines = '[{'")
        server.start()
        mine = server.http.get("/api/mine", headers=bearer(token)).json()
        assert ([game["code"] for game in mine["games"]], set(mine["damaged"])) == ([sound], set(damaged))
        for code in damaged:
            response = server.http.get(f"/api/tables/{code}")
            assert (response.status_code, response.json()["error"]) == (503, "damaged")
            assert f"Table {code} in {server.data / FILE_NAME} is damaged" in server.log
        assert server.join(sound, token).await_turn()
        assert server.health().items() >= {"ok": True, "damaged": len(damaged)}.items()
        assert "Traceback" not in server.log


@pytest.mark.sqlite
def test_a_finished_game_outlives_its_ending_but_has_no_record_without_its_moves(tmp_path):
    with Server(tmp_path) as server:
        players = [server.seat_people(1, game="ecarte", options={"deals": 2})[0] for _ in range(2)]
        for player in players:
            player.play_out()
        server.kill()
        with server.database() as database:
            database.execute("UPDATE endings SET ending = '{' WHERE code = ?", (players[0].code,))
            database.execute(
                "UPDATE steps SET moves = '[\"play XX\"]' WHERE code = ? AND version = 2", (players[1].code,)
            )
        server.start()
        for player in players:
            assert server.join(player.code, player.token).view["scores"] == player.view["scores"]
        records = [server.http.get(f"/api/tables/{player.code}/record") for player in players]
        assert (records[0].status_code, records[1].json()["error"]) == (200, "damaged")


def scribble(path, table):
    with closing(sqlite3.connect(path)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
        (size,) = database.execute("PRAGMA page_size").fetchone()
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


@pytest.mark.parametrize("running", [True, False])
@pytest.mark.sqlite
def test_a_damaged_file_fails_the_health_check_and_is_named_with_the_remedy(tmp_path, running):
    with Server(tmp_path) as server:
        player = in_turn(server.seat_people(4))
        player.move("pass")
        if not running:
            server.kill()
        scribble(server.data / FILE_NAME, "steps")
        if not running:
            server.start(healthy=False)
        answers = [server.http.get("/api/health")]
        if not running:
            answers.append(server.http.get(f"/api/tables/{player.code}"))
        for response in answers:
            assert (response.status_code, response.json()["error"]) == (503, "damaged")
            assert f"{FILE_NAME} is damaged" in response.json()["message"]
            assert "backup" in response.json()["message"]
            assert str(tmp_path) not in response.text
        assert answers[0].json()["ok"] is False
        assert f"{server.data / FILE_NAME} is damaged" in server.log


def test_a_file_too_damaged_to_open_is_named_with_the_remedy(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"\xff" * 8192)
    done = run_command("serve", "--no-open", "--port", "0", "--data", str(tmp_path))
    assert done.returncode == 2
    assert f"{tmp_path / FILE_NAME} is damaged" in done.stderr
    assert "run bowers restore on the latest backup" in done.stderr
