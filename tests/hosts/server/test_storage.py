"""No game is ever lost: kills, full disks, old databases and damaged ones."""

import asyncio
import json
import shutil
import signal
import sqlite3
import sys
import tomllib
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from sqlalchemy import Column, Integer, MetaData, Table, Text

from bowers.hosts.server.errors import CannotServe
from bowers.hosts.server.storage.database import Database
from bowers.hosts.server.storage.schema import SCHEMA, Schema
from bowers.hosts.server.storage.sqlite import FILE_NAME, Sqlite
from tests.hosts.server.harness import PATIENCE, UNHURRIED, Server, bearer, in_turn, run_command
from tests.hosts.server.phones import begin

OLD = Path(__file__).parent / "databases"


def test_a_kill_mid_trick_loses_nothing_and_new_deals_differ(tmp_path):
    with Server(tmp_path) as server:
        people = server.seat_people(4)
        in_turn(people).move("order")
        while (player := in_turn(people)).view["deal"] < 2 or len(player.view["table"]["trick"]) < 2:
            player.move(player.view["legal"][-1])
        people[1].do("chat", text="Back in a minute")
        (alone,) = server.seat_people(1, options={"target": 100})
        while alone.await_turn() and not alone.position["can_undo"]:
            alone.move(alone.view["legal"][0])
        alone.do("undo", version=alone.version)
        waiting = server.seat_people(2, start=False)[1]
        hands = [server.seat_people(1, game="seven-hand")[0].view["hand"] for _ in range(2)]
        server.restart()

        for old in (*people, alone):
            new = server.join(old.code, old.token)
            assert (new.you["seat"], new.version, new.view) == (old.you["seat"], old.version, old.view)
            assert new.table["fairness"] == old.table["fairness"]
        assert "Back in a minute" in json.dumps(server.join(people[0].code).heard)
        assert server.join(waiting.code, waiting.token).you["seat"] == 1
        server.join(player.code, player.token).move(player.view["legal"][0])
        hands.append(server.seat_people(1, game="seven-hand")[0].view["hand"])
        assert len({tuple(sorted(hand)) for hand in hands}) == 3


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size, as only Linux can")
@pytest.mark.sqlite
def test_a_full_disk_refuses_the_move_and_the_game_goes_on_once_there_is_room(tmp_path):
    with Server(tmp_path, limits=UNHURRIED._replace(retry_seconds=0.05)) as server:
        people = server.seat_people(4)
        player = in_turn(people)
        (waiter,) = server.seat_people(1, start=False, pace=5, options={"target": 1000})
        waiter.do("leave")
        waiter.do("start")
        waiter.do("configure", pace=0.01)
        process = psutil.Process(server.process.pid)
        _, hard = room = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1, hard))

        refusal = player.ask("move", version=1, moves=["order"])
        assert refusal["error"] == "storage"
        assert "disk may be full" in refusal["message"]
        assert server.join(player.code, player.token).view == player.view
        response = server.http.post("/api/tables", json={"game": "euchre"}, headers=bearer(player.token))
        assert response.status_code == 507
        waiter.until(lambda: waiter.heard[-1]["type"] == "notice")
        stuck = waiter.version
        assert server.http.get("/api/health").json().items() >= {"ok": False, "error": "storage"}.items()

        process.rlimit(psutil.RLIMIT_FSIZE, room)
        assert server.health()["ok"]
        assert player.move("pass")["version"] == 2
        waiter.until(lambda: waiter.version > stuck)
        server.restart()
        assert server.join(player.code, player.token).view == player.view


@pytest.mark.sqlite
def test_a_move_is_refused_while_another_program_writes_to_the_database(tmp_path):
    with Server(tmp_path, limits=UNHURRIED._replace(lock_seconds=0.05)) as server:
        player = in_turn(server.seat_people(4))
        with closing(sqlite3.connect(server.data / FILE_NAME, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert "Another program is writing" in player.ask("move", version=1, moves=["pass"])["message"]
        assert player.move("pass")["version"] == 2


def test_work_that_reads_and_then_writes_waits_for_another_programs_lock(tmp_path):
    notes = Table("notes", MetaData(), Column("n", Integer))
    database = Database(Sqlite(tmp_path / FILE_NAME), Schema(1, notes.metadata, {}), lock_seconds=PATIENCE)

    def count(db):
        return db.row("SELECT count(*) FROM notes")[0]

    async def scene(other):
        other.execute("BEGIN IMMEDIATE")
        other.execute("INSERT INTO notes VALUES (0)")
        assert await database.run(count) == 0, "reading needs no lock"
        asyncio.get_running_loop().call_later(0.3, other.commit)
        add = "INSERT INTO notes VALUES (:n)"
        await asyncio.gather(*(database.run(lambda db: db.execute(add, n=count(db))) for _ in range(3)))
        assert other.execute("SELECT n FROM notes").fetchall() == [(0,), (1,), (2,), (3,)]

    with closing(database), closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as other:
        asyncio.run(scene(other))


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.sqlite
def test_a_polite_stop_is_quiet_and_leaves_everything_in_one_file(tmp_path, how):
    with Server(tmp_path, prelude="import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)") as server:
        in_turn(server.seat_people(4)).move("pass")
        welcome = server.log
        server.process.send_signal(getattr(signal, how))
        assert (server.process.wait(PATIENCE), server.log) == (0, welcome)
        assert [path.name for path in server.data.glob(f"{FILE_NAME}*")] == [FILE_NAME]


def test_a_damaged_table_troubles_no_other_and_an_unstarted_one_is_swept_away(tmp_path):
    with Server(tmp_path, "--log-secrets") as server:
        sound, damaged = (server.seat_people(2, game="ecarte") for _ in range(2))
        in_turn(damaged).move("stand")
        unstarted = server.create()
        server.kill()
        with server.database() as database:
            database.execute("""UPDATE steps SET moves = '["bid 7H"]'""")
            database.execute("UPDATE tables SET updated = 0")
        server.start()
        with pytest.raises(AssertionError, match="This table is damaged") as refusal:
            server.join(damaged[0].code)
        assert "7H" not in str(refusal.value)
        assert "7H" in server.log
        in_turn([server.join(person.code, person.token) for person in sound]).move("stand")
        assert server.http.get(f"/api/tables/{unstarted}").status_code == 404


@pytest.mark.parametrize("database", sorted(OLD.glob("*.sqlite3")), ids=lambda path: path.stem)
def test_a_database_from_an_earlier_version_opens_even_if_the_defaults_have_changed(tmp_path, database):
    """Each was written by the version it is named for, and must never be written again."""
    changed_defaults = """
from bowers.core.options import Option
usual = Option.default
changes = {"target": 1, "deals": 1, "pack": 28, "sentence": "Nothing like the old one"}
Option.default = lambda self, preset: changes.get(self.name, usual(self, preset))
"""
    expected = json.loads(database.with_suffix(".json").read_text(encoding="utf-8"))
    with Server(tmp_path, prelude=changed_defaults).holding(database) as server:
        listed = server.http.get("/api/mine", headers=bearer(expected["token"])).json()["games"]
        assert {game["code"] for game in listed} == set(expected["tables"])
        for code, then in expected["tables"].items():
            player = server.join(code, expected["token"])
            assert (player.you["seat"], player.version) == (then["seat"], then["version"])
            assert {key: player.view[key] for key in then["view"]} == then["view"]
            assert then["options"].items() <= player.view["options"].items()
            if player.view["legal"]:
                player.move(player.view["legal"][0])
            else:
                assert server.http.get(f"/api/tables/{code}/verify").json()["fair"]
        assert begin(server).order("call", round=1) == "ok"


def test_a_stored_database_keeps_late_seats_kept_seats_and_what_the_record_owns_up_to(tmp_path):
    then = json.loads((OLD / "late-seats.json").read_text(encoding="utf-8"))
    with Server(tmp_path).holding(OLD / "late-seats.sqlite3") as server:
        late = server.join(then["joined_late"], then["token"])
        assert [seat["since"] for seat in late.table["seats"]] == [0, 2, 0, 0]
        assert (late.position["closing"]["seat"], late.table["removed"]) == (None, ["Ben"])
        removed = server.join(then["joined_late"], then["removed_token"])
        assert [each["error"] for each in removed.heard if each["type"] == "notice"] == ["removed"]

        notes = tomllib.loads(server.http.get(f"/api/tables/{then['played_alone']}/record").text)["notes"]
        assert {key: notes[key] for key in ("made_by", "taken_back")} == then["notes"]

        assert server.join(then["played_alone"], then["token"]).do("rematch")["code"] == then["rematch"]
        stranger = server.join(then["rematch"])
        assert (stranger.sit("Cy", seat=1)["seat"], stranger.table["seats"][1]["expected"]) == (None, "Zoë")
        assert server.join(then["rematch"], then["token"]).sit("Zoë")["seat"] == 1


@pytest.mark.parametrize("database", sorted(OLD.glob("*.sqlite3")), ids=lambda path: path.stem)
@pytest.mark.quick
def test_a_migrated_database_has_the_tables_of_a_new_one(tmp_path, database):
    shutil.copy(database, tmp_path / "old")
    found = []
    for path in (tmp_path / "old", tmp_path / "new"):
        Database(Sqlite(path)).close()
        with closing(sqlite3.connect(path)) as opened:
            query = "SELECT t.name, c.name FROM sqlite_master t LEFT JOIN pragma_table_info(t.name) c"
            found.append(set(opened.execute(query)))
    assert found[0] == found[1]


def schema(path):
    with closing(sqlite3.connect(path)) as database:
        columns = [row[1] for row in database.execute("PRAGMA table_info(chats)")]
        return database.execute("PRAGMA user_version").fetchone()[0], columns


@pytest.mark.quick
def test_migrations_run_whole_or_not_at_all_and_keep_a_copy(tmp_path):
    path, now = tmp_path / FILE_NAME, SCHEMA.version
    Database(Sqlite(path)).close()
    before = schema(path)
    later = SCHEMA.metadata.tables["chats"].to_metadata(MetaData())
    SCHEMA.metadata.tables["tables"].to_metadata(later.metadata)
    later.append_column(Column("mood", Text))
    with pytest.raises(CannotServe, match="syntax error"):
        Database(Sqlite(path), Schema(now + 1, later.metadata, {now + 1: ["NONSENSE"]}))
    assert schema(path) == before
    Database(Sqlite(path), Schema(now + 1, later.metadata, {})).close()
    assert schema(path) == (now + 1, [*before[1], "mood"])
    assert schema(tmp_path / f"{FILE_NAME}.v{now}") == before
    assert (tmp_path / f"{FILE_NAME}.v{now}").stat().st_mode == path.stat().st_mode  # as private
    with pytest.raises(CannotServe, match="newer Bowers"):
        Database(Sqlite(path))


@pytest.mark.quick
def test_another_programs_file_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other")) as database:
        database.execute("CREATE TABLE recipes (name)")
    (tmp_path / "text").write_text("Dear Sir, " * 100)
    for name in ("other", "text"):
        content = (tmp_path / name).read_bytes()
        with pytest.raises(CannotServe, match=r"not a (Bowers )?database"):
            Database(Sqlite(tmp_path / name))
        assert (tmp_path / name).read_bytes() == content


@pytest.mark.sqlite
def test_a_second_server_cannot_share_the_games_or_the_port(server, tmp_path):
    for flags, reason in {
        ("--data", str(server.data), "--port", "0"): f"already running at {server.url}",
        ("--data", str(tmp_path), "--port", str(server.port)): "is in use. Choose another with --port.",
    }.items():
        done = run_command("serve", "--no-open", *flags)
        assert done.returncode == 2
        assert reason in done.stderr
        assert "Traceback" not in done.stderr
