"""The folder of games, which one server at a time may use."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bowers.hosts.server.errors import CannotServe, FolderInUse

LOCK, ADDRESS = "lock", "address"


@contextmanager
def lock_folder(folder: Path, patience: float = 1) -> Iterator[None]:
    """Two servers would each play their own copy of a table."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(folder / LOCK).acquire(timeout=patience)
    except Timeout:
        where = ""
        with suppress(OSError):
            where = f" at {(folder / ADDRESS).read_text(encoding='utf-8')}"
        reason = f"Bowers is already running{where} with the games in {folder}. Use it, or stop it first."
        raise FolderInUse(reason) from None
    except OSError as error:
        raise CannotServe(f"Cannot keep games in {folder}: {error}.") from None
    with lock:
        yield


def has_space(folder: Path, least: int) -> bool:
    """Where the system cannot say, the next write will."""
    with suppress(OSError):
        usage = shutil.disk_usage(folder)
        # A small disk, such as one in memory, keeps a tenth.
        return usage.free >= min(least, usage.total // 10)
    return True


def write_address(folder: Path, address: str) -> None:
    """For a second server to tell its user."""
    with suppress(OSError):
        (folder / ADDRESS).write_text(address, encoding="utf-8")
