"""Behind ./play and ./check: keep a virtual environment in .venv up to date, and run in it."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def give_up(reason: str) -> NoReturn:
    print(reason, file=sys.stderr)
    sys.exit(2)


def succeeds(*command: str | Path, quiet: bool = False) -> bool:
    # Set-up chatter must stay out of standard output, which may be a --json report.
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=output, stderr=output) == 0
    except OSError:
        return False


def installer() -> list[str | Path]:
    """A command that installs into .venv, which is made first if it is missing or broken."""
    working = succeeds(PYTHON, "-c", "", quiet=True)
    if not working and not succeeds(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV):
        give_up(f"Could not make a virtual environment in {VENV}.")
    if succeeds(PYTHON, "-m", "pip", "--version", quiet=True) or succeeds(
        PYTHON, "-m", "ensurepip", quiet=True
    ):
        return [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Debian and Ubuntu ship Python without ensurepip.
    if uv := shutil.which("uv"):
        return [uv, "pip", "install", "--quiet", "--python", PYTHON]
    if succeeds(sys.executable, "-m", "pip", "--python", PYTHON, "--version", quiet=True):
        return [sys.executable, "-m", "pip", "--python", PYTHON, "install", "--quiet"]
    give_up("This Python has no pip. On Debian or Ubuntu, run: sudo apt install python3-venv")


@contextmanager
def sole_use() -> Iterator[None]:
    """Two first runs at once would install over each other. No library is installed yet to do this."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    with Path(__file__).open("rb") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


@sole_use()
def prepare(purpose: str, *requirements: str) -> None:
    """Install, unless that was done already from the same files in the same place."""
    lists = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", *requirements))
    wanted, stamp = hashlib.sha256(os.fsencode(ROOT) + lists).hexdigest(), VENV / f"ready-to-{purpose}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up in .venv. This takes a minute or two, once.", file=sys.stderr)
    wanted_too = [f"--requirement={name}" for name in requirements]
    # Most modules are never imported, and compiling them all takes a minute.
    if not succeeds(*installer(), "--no-compile", "--editable", ".", *wanted_too):
        give_up(
            "Could not install the dependencies. The messages above say why; mend that and run this again."
        )
    stamp.write_text(wanted)


def main(purpose: str, *arguments: str) -> None:
    # Container images often set this, and then every process would compile its modules afresh.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if purpose == "play":
        prepare("play")
        os.execv(PYTHON, [str(PYTHON), "-P", "-m", "bowers", *arguments])
    prepare("check", "requirements-dev.txt")
    os.chdir(ROOT)
    # Neighbouring tests share fixtures and kernels, and `worksteal` keeps them in one process.
    shared = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
    os.execv(PYTHON, [str(PYTHON), "-m", "pytest", *shared, *arguments])


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
