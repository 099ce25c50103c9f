"""The page's files joined into one script and one stylesheet, for the server and the offline site alike.

A browser asks an HTTP/1.1 server for six files at a time, so a hundred modules would cost it seventeen round
trips. Joined, they cost one, and an open tab has nothing left to fetch from a later version.

Each module becomes a function that runs when it is first imported. That is the same as a native module only
for named imports, exported declarations that are never reassigned, and no cycles. Anything else is refused.
"""

import base64
import hashlib
import posixpath
import re
from collections.abc import Sequence
from graphlib import TopologicalSorter
from pathlib import Path
from typing import NamedTuple

from pydantic_core import to_json

Files = dict[str, bytes]
"""By path, with forward slashes."""

WEB = Path(__file__).parents[1] / "web"
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}

_SHEET = re.compile(r' *<link rel="stylesheet" href="/static/([^"]+)">\n')
_PICTURE = re.compile(r'url\("\.\./([^"]+)"\)')
_JSDOC = re.compile(r"/\*\*\s.*?\*/", re.DOTALL)
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[^"]+)";', re.MULTILINE)
_LAZY_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function) (\w+))", re.MULTILINE)
_UNSUPPORTED = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
_LOADER = """const $modules = {};
const $started = {};
const $import = (path) => ($started[path] ??= $modules[path]());
export { $import as load };
"""


class _Module(NamedTuple):
    text: str
    """After its first line, line for line with the source."""
    imports: list[str]
    lazy_imports: list[str]


def _module(web: Path, path: str) -> _Module:
    def resolve(relative: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))

    def binding(found: re.Match[str]) -> str:
        return f'const {found[1].replace(" as ", ": ")} = await $import("{resolve(found[2])}");'

    text = _JSDOC.sub(lambda found: "\n" * found[0].count("\n"), (web / path).read_text("utf-8"))
    imports = [resolve(relative) for _, relative in _IMPORT.findall(text)]
    lazy_imports = [resolve(relative) for relative in _LAZY_IMPORT.findall(text)]
    exports = ", ".join(name for _, name in _EXPORT.findall(text))
    text = _LAZY_IMPORT.sub(lambda found: f'$import("{resolve(found[1])}")', text)
    text = _EXPORT.sub(r"\1", _IMPORT.sub(binding, text))
    text = text.replace("import.meta.url", f'new URL("{path}", import.meta.url).href')
    function = f'$modules["{path}"] = async () => {{\n{text}\nreturn {{ {exports} }}; }};\n'
    return _Module(function, imports, lazy_imports)


def reachable(web: Path, entries: Sequence[str]) -> dict[str, _Module]:
    """These modules and all that they import, by path."""
    modules: dict[str, _Module] = {}
    waiting = list(entries)
    while waiting:
        if (path := waiting.pop()) not in modules:
            modules[path] = module = _module(web, path)
            waiting += module.imports + module.lazy_imports
    return modules


def script(web: Path, entries: Sequence[str]) -> tuple[bytes, bytes]:
    """A module that runs the entries, and its source map."""
    modules = reachable(web, entries)
    graph = {path: module.imports for path, module in modules.items()}
    TopologicalSorter(graph).prepare()  # raises at a cycle
    for path, module in modules.items():
        if statement := _UNSUPPORTED.search(module.text):
            raise ValueError(f"{path} cannot be bundled, because of: {statement[0]}")
    starts = [f'$import("{entry}");\n' for entry in entries]
    text = "".join([_LOADER, *(module.text for module in modules.values()), *starts])
    return text.encode(), _source_map(modules)


def _source_map(modules: dict[str, _Module]) -> bytes:
    sections, line = [], _LOADER.count("\n")
    for path, module in modules.items():
        length = module.text.count("\n")
        # AAAA stands for the source's first line, and each AACA for the next. Two lines are the wrapper's.
        mappings = "AAAA" + ";AACA" * (length - 3)
        source = {"version": 3, "sources": [f"../{path}"], "names": [], "mappings": mappings}
        sections.append({"offset": {"line": line + 1, "column": 0}, "map": source})
        line += length
    return to_json({"version": 3, "sections": sections})


def stylesheet(web: Path, extra: Sequence[str] = ()) -> bytes:
    """The sheets that index.html links and then `extra`, with their pictures inside."""

    def inlined(found: re.Match[str]) -> str:
        data = base64.b64encode((web / found[1]).read_bytes()).decode()
        return f'url("data:{MEDIA_TYPES[Path(found[1]).suffix]};base64,{data}")'

    sheets = [*_SHEET.findall((web / "index.html").read_text("utf-8")), *extra]
    return _PICTURE.sub(inlined, "".join((web / sheet).read_text("utf-8") for sheet in sheets)).encode()


def index(web: Path, folder: str) -> str:
    """index.html, for a folder that holds the script as main.js and the stylesheet as main.css."""
    head, *_, rest = _SHEET.split((web / "index.html").read_text("utf-8"))
    link = '    <link rel="stylesheet" href="/static/main.css">\n'
    return (head + link + rest).replace('"/static/', f'"{folder}/')


def manifest(page: str, home: str) -> str:
    """What lets the page be installed. `page` is the folder that has the icons, in `art`."""
    icons = [
        {"src": f"{page}/art/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    colours = dict.fromkeys(("background_color", "theme_color"), "#2a1013")
    named = {"name": "Bowers", "start_url": home, "scope": home, "display": "standalone"}
    return to_json({**named, **colours, "icons": icons}, indent=2).decode()


def folder_name(kind: str, files: Files) -> str:
    """Changes whenever one of the files does, so that each can be cached for ever."""
    digest = hashlib.sha256(to_json({path: integrity(data) for path, data in files.items()}))
    return f"{kind}-{digest.hexdigest()[:12]}"


def integrity(data: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"
