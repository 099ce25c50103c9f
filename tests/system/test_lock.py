"""A lock's file is removed when it is let go. At neither moment when that could matter has it two holders."""

import pytest

from bowers.system.single_writer import InUse, Lock

fcntl = pytest.importorskip("fcntl", reason="Windows does not remove a file that is open")


@pytest.fixture
def locks(tmp_path):
    leaving, quick, slow = three = [Lock(tmp_path / "game.toml") for _ in range(3)]
    leaving.take()
    yield three
    quick.release()
    slow.release()


def before_next(monkeypatch, owner, name, interruption):
    real = getattr(owner, name)

    def interrupted(*arguments, **keywords):
        monkeypatch.undo()
        interruption()
        return real(*arguments, **keywords)

    monkeypatch.setattr(owner, name, interrupted)


def test_one_who_has_opened_the_old_file_does_not_lock_it(locks, monkeypatch):
    leaving, quick, slow = locks
    before_next(monkeypatch, fcntl, "flock", lambda: (leaving.release(), quick.take()))
    with pytest.raises(InUse):
        slow.take()


def test_letting_go_does_not_remove_the_next_holders_file(locks, monkeypatch):
    leaving, quick, slow = locks
    before_next(monkeypatch, leaving._lock, "release", quick.take)
    leaving.release()
    with pytest.raises(InUse):
        slow.take()
