"""Python for the browser: Pyodide and a few wheels, each from its makers and pinned by its hash."""

import hashlib
import http.client
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bowers.core.errors import BowersError
from bowers.system.atomic_write import replacing


class CannotBuild(BowersError):
    """The site cannot be written."""


class Pin(NamedTuple):
    name: str
    sha256: str

    @property
    def platform(self) -> str:
        """Empty if it is not a wheel."""
        return self.name.removesuffix(".whl").rpartition("-")[2] if self.name.endswith(".whl") else ""


_VERSION = "314.0.8"
PYODIDE = (
    Pin("pyodide.mjs", "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70"),
    Pin("pyodide.asm.mjs", "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972"),
    Pin("pyodide.asm.wasm", "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329"),
    Pin("python_stdlib.zip", "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28"),
    Pin("pyodide-lock.json", "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010"),
)
# Pyodide's manual offers these files on a CDN, and together as an npm package.
CDN = f"https://cdn.jsdelivr.net/pyodide/v{_VERSION}/full"
NPM_PACKAGE = f"pyodide-{_VERSION}.tgz"
_PYTHON = "3.14"
"""That Pyodide's version of it."""
WHEELS = (
    Pin(
        "annotated_types-0.8.0-py3-none-any.whl",
        "f072f4d804ea359e4eaf198b1af7a8b0943881a87f31bb764f8bf219bb9419e0",
    ),
    Pin(
        "charset_normalizer-3.5.3-py3-none-any.whl",
        "96e268b0cbda016ac519513294fcd17032264085b600abaac58b93049477e132",
    ),
    Pin(
        "fsrs-6.3.4-py3-none-any.whl",
        "53c9f3fa971cbb7cc8e16e920b7cb83720e82e9139d0b622a3954cd2444e36b1",
    ),
    Pin(
        "pydantic-2.14.4-py3-none-any.whl",
        "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc",
    ),
    Pin(
        "pydantic_core-2.50.5-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1",
    ),
    Pin(
        "tomli_w-1.2.0-py3-none-any.whl",
        "188306098d013b691fcadc011abd66727d3c414c571bb01b1a174ba8c983cf90",
    ),
    Pin(
        "typing_extensions-4.16.0-py3-none-any.whl",
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
    ),
    Pin(
        "typing_inspection-0.4.5-py3-none-any.whl",
        "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39",
    ),
    Pin(
        "wcwidth-0.9.6-py3-none-any.whl",
        "a1e564ff7fc57c735e8d798048c2be7ccad6f6e8caa5e2e44979ec56b98aa85c",
    ),
)
PINS = (*PYODIDE, *WHEELS)


def read(folder: Path) -> dict[Pin, bytes]:
    """Every pinned file, checked."""
    files = _intact(folder)
    missing = [pin for pin in PINS if pin not in files]
    for pin in missing:
        if (folder / pin.name).is_file():
            raise _altered(pin, str(folder / pin.name))
    if missing:
        raise CannotBuild(f"{folder} lacks {', '.join(pin.name for pin in missing)}.")
    return files


def fetch(folder: Path, say: Callable[[str], None] = lambda line: None) -> None:
    """Download those that the folder lacks, or holds damaged."""
    folder.mkdir(parents=True, exist_ok=True)
    wanted = set(PINS) - _intact(folder).keys()
    if wanted:
        say(f"Fetching Python for the browser into {folder}. This is done once.")
    if wanted.intersection(PYODIDE) and (npm := shutil.which("npm")):
        # npm knows the user's mirror, proxy and certificates. If it fails, there is still the CDN.
        subprocess.run([npm, "pack", f"pyodide@{_VERSION}"], cwd=folder, capture_output=True)
        wanted -= _intact(folder).keys()
    for platform in sorted({pin.platform for pin in wanted}):
        pins = sorted(pin for pin in wanted if pin.platform == platform)
        for pin, data in zip(pins, _from_pip(pins) if platform else map(_from_cdn, pins), strict=True):
            if _sha256(data) != pin.sha256:
                raise _altered(pin, f"The download of {pin.name}")
            with replacing(folder / pin.name) as file:
                file.write(data)


def _intact(folder: Path) -> dict[Pin, bytes]:
    """The pinned files that the folder holds, loose or in Pyodide's npm package."""
    found = [(folder / pin.name).read_bytes() for pin in PINS if (folder / pin.name).is_file()]
    with (
        suppress(OSError, EOFError, tarfile.TarError, zlib.error),
        tarfile.open(folder / NPM_PACKAGE) as package,
    ):
        found += [file.read() for member in package if (file := package.extractfile(member))]
    by_hash = {_sha256(data): data for data in found}
    return {pin: by_hash[pin.sha256] for pin in PINS if pin.sha256 in by_hash}


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _from_cdn(pin: Pin) -> bytes:
    try:
        with urllib.request.urlopen(f"{CDN}/{pin.name}", timeout=120) as response:
            return bytes(response.read())
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise _unfetched(pin.name, str(error)) from None


def _from_pip(pins: list[Pin]) -> list[bytes]:
    """Wheels of one platform. pip knows the user's index, proxy and certificates."""
    wheels = ["==".join(pin.name.split("-")[:2]) for pin in pins]
    target = [f"--python-version={_PYTHON}", f"--platform={pins[0].platform}", "--only-binary=:all:"]
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "pip", "download", "--no-deps", *target, "--dest", scratch, *wheels]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise _unfetched("the wheels", done.stderr.strip().rpartition("\n")[2])
        return [(Path(scratch) / pin.name).read_bytes() for pin in pins]


def _unfetched(what: str, cause: str) -> CannotBuild:
    return CannotBuild(f"Cannot fetch {what}: {cause.rstrip('.')}. With no network, use --runtime FOLDER.")


def _altered(pin: Pin, what: str) -> CannotBuild:
    return CannotBuild(f"{what} is damaged or has been altered: its SHA-256 should be {pin.sha256}.")
