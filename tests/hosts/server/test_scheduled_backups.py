import time

import pytest

from bowers.hosts.cli.main import main
from bowers.hosts.server.storage.database import Database, backend_for
from bowers.hosts.server.storage.scheduled_backups import Schedule, ScheduledBackups
from bowers.hosts.server.storage.sqlite import FILE_NAME
from tests.hosts.server.harness import ON_POSTGRES, Server, wait_until
from tests.hosts.server.operating import Operator

POSTGRES = "postgresql://127.0.0.1/never_reached"


def dated(hours_ago: float) -> str:
    return time.strftime("bowers-%Y-%m-%dT%H%M%SZ.sqlite3", time.gmtime(time.time() - 3600 * hours_ago))


def names(folder) -> set[str]:
    return {file.name for file in folder.iterdir()}


@pytest.fixture
def daily(tmp_path):
    Database(backend_for(tmp_path)).close()
    return ScheduledBackups(tmp_path, Schedule(tmp_path / "copies", 24, 2))


def test_one_is_made_when_due_and_only_the_oldest_of_its_own_go(daily, tmp_path):
    copies, others = tmp_path / "copies", {"bowers-mine.sqlite3", "notes.txt", dated(-1000)}
    oldest, older, recent = dated(73), dated(49), dated(23)
    for name in (*others, oldest, older, recent):
        (copies / name).touch()
    daily.make_if_due()
    assert names(copies) == others | {oldest, older, recent}
    (copies / recent).unlink()
    daily.make_if_due()
    (new,) = names(copies) - others - {older}
    assert names(copies) == others | {older, new}
    assert (copies / new).stat().st_size
    assert "has 2 backups" in daily.describe()


def test_a_failure_deletes_nothing_and_is_told_until_one_succeeds(daily, tmp_path, caplog):
    earlier, sound = {dated(100), dated(75), dated(50)}, (tmp_path / FILE_NAME).read_bytes()
    for name in earlier:
        (tmp_path / "copies" / name).touch()
    (tmp_path / FILE_NAME).write_bytes(sound[:5000] + bytes(len(sound) - 5000))
    assert daily.make_if_due() == 600
    assert names(tmp_path / "copies") == earlier
    assert "backup failed" in daily.describe()
    assert "backup failed" in caplog.text
    (tmp_path / FILE_NAME).write_bytes(sound)
    daily.make_if_due()
    assert "failed" not in daily.describe()


@pytest.mark.skipif(ON_POSTGRES, reason="only SQLite is backed up")
def test_a_running_server_makes_backups_that_restore(tmp_path, capsys):
    copies = tmp_path / "copies"
    with Server(
        tmp_path, "--backup-to", str(copies), "--backup-every", "0.0001", "--backup-keep", "99"
    ) as server:
        code = server.create()

        def holding_it():
            return [file for file in copies.glob("bowers-*.sqlite3") if code.encode() in file.read_bytes()]

        backup, *_ = wait_until(holding_it)
        assert f"{copies} has" in server.call(Operator(server).token, "GET", "admin")["lines"][-1]
    assert main(["restore", str(backup), "--data", str(tmp_path / "new")]) == 0
    assert main(["admin", "find", "tables", "--data", str(tmp_path / "new")]) == 0
    assert code in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["serve", "--backup-to", "copies", "--database", POSTGRES], "pg_dump"),
        (["backup", "copy", "--database", POSTGRES], "pg_dump"),
        (["restore", "copy", "--database", POSTGRES], "pg_restore"),
        (["serve", "--backup-keep", "3"], "--backup-to FOLDER"),
        (["serve", "--backup-to", "copies", "--backup-every", "0"], "hours above 0"),
        (["serve", "--backup-to", "copies", "--backup-every", "nan"], "hours above 0"),
        (["serve", "--backup-to", "file/copies"], "Cannot keep backups in"),
    ],
)
def test_what_cannot_work_is_refused_at_once(tmp_path, monkeypatch, capsys, arguments, reason):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    assert main([*arguments, "--data", "data"]) == 2
    assert reason in capsys.readouterr().err
    assert names(tmp_path) == {"file"}
