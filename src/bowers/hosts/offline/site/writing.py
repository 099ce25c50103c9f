"""Putting a site in its folder, beside whatever the host needs there, in place of an earlier one."""

import shutil
from pathlib import Path

from bowers.hosts.bundle import Files
from bowers.hosts.offline.site.contents import FOLDER
from bowers.hosts.offline.site.runtime import CannotBuild
from bowers.system.atomic_write import replacing


def check(out: Path) -> None:
    """Refuses a folder in which someone else's file would be overwritten."""
    if out.exists() and not out.is_dir():
        raise CannotBuild(f"{out} is a file. Name a folder for the site.")
    theirs = [name for name in ("index.html", "manifest.json", "service-worker.js") if (out / name).exists()]
    if theirs and not _folders(out):
        raise CannotBuild(
            f"{out} already has its own {theirs[0]}. Name a new folder, such as {out / 'bowers'}."
        )


def write(files: Files, out: Path) -> None:
    """A server that is reading the folder meanwhile always finds one whole site."""
    check(out)
    for path, data in files.items():
        file = out / path
        file.parent.mkdir(parents=True, exist_ok=True)
        if not (file.exists() and file.read_bytes() == data):
            with replacing(file) as draft:
                draft.write(data)
    current = {path.partition("/")[0] for path in files}
    for folder in _folders(out):
        if folder.name not in current:
            shutil.rmtree(folder)


def _folders(out: Path) -> list[Path]:
    return [path for path in out.glob("*") if FOLDER.fullmatch(path.name) and path.is_dir()]
