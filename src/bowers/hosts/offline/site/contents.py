"""What the site holds. Each folder is named for its contents, so no address ever changes its meaning."""

import io
import json
import re
import tarfile
import zipfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pydantic_core import to_json

from bowers.app.rooms.catalogue import catalogue
from bowers.bots.instinct import weights
from bowers.games import GAMES
from bowers.hosts import bundle
from bowers.hosts.bundle import Files
from bowers.hosts.offline.application import LIMITS
from bowers.hosts.offline.bots import PlainBots
from bowers.hosts.offline.site.runtime import PYODIDE, WHEELS, Pin
from bowers.hosts.server import manual

PACKAGE = Path(__file__).parents[3]
FOLDER = re.compile(r"(runtime|python|page)-[0-9a-f]{12}")

_LEFT_OUT = re.compile(
    r"(arena|data|rl|study|train|web|app/(admin|circles|open_tables|people)|bots/lineup|hosts/(cli|server|terminal|offline/site))/.*"
    r"|hosts/(bundle|compiler|joining|warm_up)\.py|bots/(ecarte|expert)/.*\.npz"
    r"|bots/(loader|instinct/compiled|instinct/compiled_outputs|expert/(belief|sampling|rollouts))\.py"
)
_NEVER_IMPORTED = "pydantic/v1/"
_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; object-src 'none'"
_HEAD = """<meta http-equiv="Content-Security-Policy" content="{policy}">
    <link rel="manifest" href="manifest.json">
    <link rel="apple-touch-icon" href="{page}/art/icon-180.png">
    """
_CREDITS = """This folder holds other people's work, under their own terms.

Pyodide: Mozilla Public License 2.0. Its source is at https://github.com/pyodide/pyodide
Python: Python Software Foundation License.
The packages in libraries.zip: each has its licence in its .dist-info folder there.
"""


def site(pinned: Mapping[Pin, bytes]) -> Files:
    """In the order in which to write them: what refers to a file comes after it."""
    files = _in_folder("runtime", _runtime(pinned)) | _in_folder("python", {"bowers.bin": _engine()})
    parts = {Path(path).name: {"path": path, "size": len(data)} for path, data in files.items()}
    page = _in_folder("page", _page() | {"offline/parts.json": to_json(parts)})
    files |= page
    folder = next(iter(page)).partition("/")[0]
    index, manifest = _index(folder), bundle.manifest(folder, "./")
    # The service worker carries all the HTML itself, which hosts are apt to redirect or rewrite.
    pages = {path: data.decode() for path, data in files.items() if path.endswith(".html")}
    hashes = {path: bundle.integrity(data) for path, data in files.items() if path not in pages}
    carried = {"version": folder, "index": index, "manifest": manifest, "pages": pages, "files": hashes}
    script = f"const SITE = {json.dumps(carried, indent=1)};\n\n{_text('offline/service-worker.js')}"
    fixed = {".nojekyll": "", "manifest.json": manifest, "index.html": index, "service-worker.js": script}
    return files | {name: text.encode() for name, text in fixed.items()}


def _in_folder(kind: str, files: Files) -> Files:
    folder = bundle.folder_name(kind, files)
    return {f"{folder}/{path}": data for path, data in files.items()}


def _read(folder: Path) -> Files:
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: paths[name].read_bytes() for name in sorted(paths) if "__pycache__" not in name}


def _zipped(files: Files) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def _runtime(pinned: Mapping[Pin, bytes]) -> Files:
    files: Files = {"CREDITS.txt": _CREDITS.encode()}
    # Not every host knows what .mjs is, and a browser runs no module of an unknown type.
    files |= {pin.name.replace(".mjs", ".js"): pinned[pin] for pin in PYODIDE}
    libraries: Files = {}
    for pin in WHEELS:
        with zipfile.ZipFile(io.BytesIO(pinned[pin])) as wheel:
            names = (name for name in wheel.namelist() if not name.startswith(_NEVER_IMPORTED))
            libraries |= {name: wheel.read(name) for name in names}
    (compiled,) = (name for name in libraries if name.endswith(".so"))
    return files | {"pydantic_core.wasm": libraries.pop(compiled), "libraries.zip": _zipped(libraries)}


@cache
def _small_networks() -> Files:
    """A deep part would add an eighth to the download, and little to the play."""
    networks = {file.name: weights.read(file) for file in weights.SHIPPED.iterdir()}
    return {
        f"bots/instinct/networks/{name}": network.small_part().to_bytes()
        for name, network in networks.items()
        if network.is_deep
    }


def _engine() -> bytes:
    """A plain tar, since the worker unpacks it at every start. Most of it is packed already."""
    with tarfile.open(fileobj=(out := io.BytesIO()), mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path, data in (_read(PACKAGE) | _small_networks()).items():
            if not _LEFT_OUT.fullmatch(path):
                entry = tarfile.TarInfo(f"bowers/{path}")
                entry.size = len(data)
                archive.addfile(entry, io.BytesIO(data))
    return out.getvalue()


def _text(path: str) -> str:
    return (PACKAGE / "web" / path).read_text("utf-8")


def _page() -> Files:
    """With the answers that never change, so that the front page need not wait for Python."""
    web = PACKAGE / "web"
    script, _ = bundle.script(web, ["offline/start.js", "main.js"])
    files = {"main.js": script, "main.css": bundle.stylesheet(web, ["css/offline.css"])}
    icons = sorted(f"art/{icon.name}" for icon in web.glob("art/icon*") if icon.suffix != ".js")
    worker = bundle.reachable(web, ["offline/worker.js"])
    files |= {path: (web / path).read_bytes() for path in (*worker, *icons)}
    files |= {f"charts/{name}": data for name, data in _read(web / "charts").items()}
    files["api/catalogue.json"] = to_json(catalogue(PlainBots(), LIMITS))
    return files | {f"api/rules/{game}.json": to_json(manual.rules(game)) for game in GAMES}


def _index(page: str) -> str:
    index = bundle.index(PACKAGE / "web", page)
    head = _HEAD.format(policy=_POLICY, page=page)  # first, since a policy governs only what follows it
    return index.replace("<html ", "<html data-serverless ").replace("<link ", f"{head}<link ", 1)
