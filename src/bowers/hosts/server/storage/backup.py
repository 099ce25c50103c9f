"""Copying the database while a server may be using it, and putting a copy back."""

import os
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bowers.core.errors import BadOptions, BowersError
from bowers.hosts.server.folder import ADDRESS, LOCK, lock_folder
from bowers.hosts.server.storage.sqlite import APPLICATION_ID, FILE_NAME
from bowers.system.atomic_write import replacing


def must_be_sqlite(database_url: str | None) -> None:
    if database_url:
        raise BadOptions(
            "Bowers backs up and restores only SQLite, and --database or BOWERS_DATABASE names PostgreSQL. "
            "Use pg_dump and pg_restore."
        )


def back_up(folder: Path, target: Path) -> int:
    """Replace `target` with a whole, sound and private copy, or leave it be. Returns the number of tables."""
    source = folder / FILE_NAME
    if not source.is_file():
        raise BadOptions(f"There is no {source}. Name the server's folder with --data.")
    _check_target(source, target)
    try:
        with replacing(target, private=True) as draft:
            return _copy(source, Path(draft.name))
    except (OSError, sqlite3.Error) as error:
        raise _failure(source, target, error) from None


class Restored(NamedTuple):
    tables: int
    set_aside: Path | None
    """The folder that now has the database which was there, if one was."""


def restore(backup: Path, folder: Path) -> Restored:
    """Make a sound backup the folder's database, readable by whoever owns the folder."""
    if not (backup.is_file() and backup.stat().st_size and _replaceable(backup)):
        raise BadOptions(f"{backup} is not a backup made by bowers backup.")
    database = folder / FILE_NAME
    if database.is_symlink():
        raise BadOptions(f"{database} is a link. Give --data the folder that it leads to.")
    with lock_folder(folder):
        try:
            give_to_owner(folder / LOCK, folder)
            with replacing(database, private=True) as draft:
                tables = _copy(backup, Path(draft.name))
                give_to_owner(Path(draft.name), folder)
                return Restored(tables, _set_aside(folder))
        except (OSError, sqlite3.Error) as error:
            raise _failure(backup, database, error) from None


def _set_aside(folder: Path) -> Path | None:
    """All three files go together: a -wal left behind would be played into the backup."""
    files = [folder / f"{FILE_NAME}{suffix}" for suffix in ("", "-wal", "-shm")]
    if not (present := [file for file in files if file.exists()]):
        return None
    aside = next(path for n in count(1) if not (path := folder / f"replaced-{n}").exists())
    aside.mkdir(mode=0o700)
    give_to_owner(aside, folder)
    for file in present:
        file.rename(aside / file.name)
    return aside


def give_to_owner(path: Path, folder: Path) -> None:
    """A service's user cannot open root's files, and systemd looks only at who owns the folder."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = folder.stat()
        os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _copy(source: Path, draft: Path) -> int:
    """Returns the number of tables. Raises unless both files are sound."""
    with closing(_open(source)) as database:
        _check_sound(database)
        database.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(draft)])
    with closing(_open(draft)) as copy:
        _check_sound(copy)
        return int(copy.execute("SELECT count(*) FROM tables").fetchone()[0])


def _failure(source: Path, target: Path, error: Exception) -> BowersError:
    cause = getattr(error, "strerror", None) or error
    return BowersError(f"Cannot copy {source} to {target}: {cause}. Nothing was replaced.")


def _check_target(source: Path, target: Path) -> None:
    real = Path(os.path.realpath(target))
    own = real.name in (LOCK, ADDRESS) or real.name.partition("-")[0] == FILE_NAME
    # Any server's database has a -wal file while it is in use.
    if (own and real.parent == source.parent.resolve()) or os.path.lexists(f"{real}-wal"):
        raise BadOptions(f"{target} is a file that a server uses. Choose another.")
    if real.exists() and not (real.is_file() and _replaceable(real)):
        raise BadOptions(f"{target} is there already, and is not a backup. Choose another file.")


def _replaceable(path: Path) -> bool:
    """Whether it is empty, or has our application id where SQLite's header keeps it."""
    with path.open("rb") as file:
        header = file.read(100)
    return not header or int.from_bytes(header[68:72]) == APPLICATION_ID


def _open(path: Path) -> sqlite3.Connection:
    # Not read-only, which would leave -wal and -shm files behind when no server is running.
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=30, isolation_level=None)


def _check_sound(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("the database is damaged")
