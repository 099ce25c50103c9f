"""Python for the browser: Pyodide and a few wheels, each from its makers and pinned by its hash."""

import hashlib
import http.client
import os
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Callable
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


PYODIDE = Pin("pyodide-314.0.8.tgz", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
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
PINS = (PYODIDE, *WHEELS)

_NPM = "https://registry.npmjs.org"


def read(folder: Path) -> dict[Pin, bytes]:
    """Every pinned file, checked."""
    if missing := [pin.name for pin in PINS if not (folder / pin.name).is_file()]:
        raise CannotBuild(f"{folder} lacks {', '.join(missing)}.")
    files = {pin: (folder / pin.name).read_bytes() for pin in PINS}
    for pin, data in files.items():
        _check(pin, data, str(folder / pin.name))
    return files


def fetch(folder: Path, say: Callable[[str], None] = lambda line: None) -> None:
    """Download those that the folder lacks, or holds damaged."""
    folder.mkdir(parents=True, exist_ok=True)
    wanted = [pin for pin in PINS if not _holds(folder, pin)]
    if wanted:
        say(f"Fetching Python for the browser into {folder}. This is done once.")
    for platform in dict.fromkeys(pin.platform for pin in wanted):
        pins = [pin for pin in wanted if pin.platform == platform]
        for pin, data in zip(pins, _from_pip(pins) if platform else [_from_npm()], strict=True):
            _check(pin, data, f"The download of {pin.name}")
            with replacing(folder / pin.name) as file:
                file.write(data)


def _holds(folder: Path, pin: Pin) -> bool:
    file = folder / pin.name
    return file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == pin.sha256


def _check(pin: Pin, data: bytes, what: str) -> None:
    if hashlib.sha256(data).hexdigest() != pin.sha256:
        raise CannotBuild(f"{what} is damaged or has been altered: its SHA-256 should be {pin.sha256}.")


def _from_npm() -> bytes:
    url = f"{os.environ.get('NPM_CONFIG_REGISTRY', _NPM).rstrip('/')}/pyodide/-/{PYODIDE.name}"
    try:
        with urllib.request.urlopen(url, timeout=120) as response:
            return bytes(response.read())
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise _unfetched(PYODIDE.name, str(error)) from None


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
