"""The real runtime, fetched once into the user's cache."""

from functools import cache

from filelock import FileLock

from bowers.hosts.offline.site import contents, runtime
from bowers.system.folders import cache_folder
from tests.support import unavailable

FOLDER = cache_folder() / "site"


@cache
def pinned():
    FOLDER.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(FOLDER.with_suffix(".lock")):
            runtime.fetch(FOLDER)
    except runtime.CannotBuild as error:
        unavailable(str(error))
    return runtime.read(FOLDER)


@cache
def site():
    return contents.site(pinned())
