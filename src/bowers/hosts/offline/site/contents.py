"""What the site holds. Each folder is named for its contents, so no address ever changes its meaning."""

import base64
import hashlib
import io
import json
import re
import tarfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from pydantic_core import to_json

from bowers.app.rooms.catalogue import catalogue
from bowers.games import GAMES
from bowers.hosts.offline.application import LIMITS
from bowers.hosts.offline.bots import PlainBots
from bowers.hosts.offline.site.runtime import PYODIDE, WHEELS, Pin
from bowers.hosts.server import manual

Files = dict[str, bytes]
"""By path, with forward slashes."""

PACKAGE = Path(__file__).parents[3]
FOLDER = re.compile(r"(runtime|python|page)-[0-9a-f]{12}")

_LEFT_OUT = re.compile(
    r"(arena|rl|study|train|web|hosts/(cli|server|terminal|offline/site))/.*|bots/(ecarte|expert)/.*\.npz"
)
# Not every host knows what .mjs is, and a browser runs no module of an unknown type.
_OF_PYODIDE = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
    "pyodide-lock.json": "pyodide-lock.json",
}
_NOT_LOADED = re.compile(r".*\.d\.ts|index\.html")
"""Each file in the page's folder must match its hash, and hosts add their own scripts to HTML."""
_SHEET = re.compile(r' *<link rel="stylesheet" href="/static/([^"]+)">\n')
_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; object-src 'none'"
_HEAD = """<meta http-equiv="Content-Security-Policy" content="{policy}">
    <link rel="manifest" href="manifest.json">
    <link rel="apple-touch-icon" href="{page}/art/icon-180.png">
    <link rel="stylesheet" href="{page}/css/all.css">
    <script type="module" src="{page}/offline/start.js"></script>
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
    index, manifest = _index(folder), _manifest(folder)
    # The service worker carries the front page itself, which hosts are apt to redirect or rewrite.
    hashes = {path: _integrity(data) for path, data in files.items()}
    carried = {"version": folder, "index": index, "manifest": manifest, "files": hashes}
    script = f"const SITE = {json.dumps(carried, indent=1)};\n\n{_text('offline/service-worker.js')}"
    fixed = {".nojekyll": "", "manifest.json": manifest, "index.html": index, "service-worker.js": script}
    return files | {name: text.encode() for name, text in fixed.items()}


def _in_folder(kind: str, files: Files) -> Files:
    digest = hashlib.sha256(to_json({path: _integrity(data) for path, data in files.items()})).hexdigest()
    return {f"{kind}-{digest[:12]}/{path}": data for path, data in files.items()}


def _integrity(data: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"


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
    libraries: Files = {}
    with tarfile.open(fileobj=io.BytesIO(pinned[PYODIDE])) as package:
        for theirs, ours in _OF_PYODIDE.items():
            member = package.extractfile(f"package/{theirs}")
            assert member is not None
            files[ours] = member.read()
    for pin in WHEELS:
        with zipfile.ZipFile(io.BytesIO(pinned[pin])) as wheel:
            libraries |= {name: wheel.read(name) for name in wheel.namelist()}
    (compiled,) = (name for name in libraries if name.endswith(".so"))
    return files | {"pydantic_core.wasm": libraries.pop(compiled), "libraries.zip": _zipped(libraries)}


def _engine() -> bytes:
    """A plain tar, since the worker unpacks it at every start. Most of it is packed already."""
    with tarfile.open(fileobj=(out := io.BytesIO()), mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path, data in _read(PACKAGE).items():
            if not _LEFT_OUT.fullmatch(path):
                entry = tarfile.TarInfo(f"bowers/{path}")
                entry.size = len(data)
                archive.addfile(entry, io.BytesIO(data))
    return out.getvalue()


def _text(path: str) -> str:
    return (PACKAGE / "web" / path).read_text("utf-8")


def _page() -> Files:
    """With the answers that never change, so that the front page need not wait for Python."""
    files = {path: data for path, data in _read(PACKAGE / "web").items() if not _NOT_LOADED.fullmatch(path)}
    sheets = [*_SHEET.findall(_text("index.html")), "css/offline.css"]
    files["css/all.css"] = b"".join(map(files.pop, sheets))
    files["api/catalogue.json"] = to_json(catalogue(PlainBots(), LIMITS))
    return files | {f"api/rules/{game}.json": to_json(manual.rules(game)) for game in GAMES}


def _index(page: str) -> str:
    index = _SHEET.sub("", _text("index.html")).replace('"/static/', f'"{page}/')
    head = _HEAD.format(policy=_POLICY, page=page)
    return index.replace("<html ", "<html data-serverless ").replace("<script ", f"{head}<script ", 1)


def _manifest(page: str) -> str:
    icons = [
        {"src": f"{page}/art/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    colours = dict.fromkeys(("background_color", "theme_color"), "#2a1013")
    manifest = {"name": "Bowers", "start_url": "./", "scope": "./", "display": "standalone", **colours}
    return json.dumps({**manifest, "icons": icons}, indent=2)
