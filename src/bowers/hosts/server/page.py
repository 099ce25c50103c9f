"""Serving the browser page: index.html at each of its addresses, its bundle, and its source files."""

import gzip
import mimetypes
import os
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from bowers.hosts import bundle

PATHS = (
    *("/", "/t/{code}", "/advice", "/ecarte", "/study", "/review", "/review/{code}"),
    *("/club", "/club/{code}", "/e/{code}", "/e/{code}/{part}", "/pad", "/chart", "/d", "/d/{code}"),
    *("/learn/{game}", "/learn/{game}/{number}", "/my-play"),
    *("/me", "/c/{code}", "/c/{code}/{part}", "/open"),
    *("/puzzles", "/puzzles/{game}", "/puzzles/{game}/{name}"),
)
_MAY_BE_EDITED = "site-packages" not in Path(__file__).parts
_REVALIDATE = {"Cache-Control": "no-cache"}
_IMMUTABLE = {"Cache-Control": "max-age=31536000, immutable"}


class _Version(NamedTuple):
    html: str
    files: bundle.Files
    """By address."""
    gzipped: bundle.Files


@lru_cache(maxsize=1)
def _build(web: Path, stamps: frozenset[tuple[str, int]]) -> _Version:
    script, source_map = bundle.script(web, ["main.js"])
    files = {"main.js": script, "main.js.map": source_map, "main.css": bundle.stylesheet(web)}
    files["art/icon.svg"] = (web / "art/icon.svg").read_bytes()
    files["manifest.json"] = bundle.manifest("/static", "/").encode()
    folder = f"/static/{bundle.folder_name('page', files)}"
    files = {f"{folder}/{path}": data for path, data in files.items()}
    gzipped = {address: gzip.compress(data, 6) for address, data in files.items()}
    installable = f'<link rel="manifest" href="{folder}/manifest.json">\n    <link '
    return _Version(bundle.index(web, folder).replace("<link ", installable, 1), files, gzipped)


def _stamps(folder: str | Path) -> Iterator[tuple[str, int]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir():
                yield from _stamps(entry.path)
            elif not entry.name.startswith("."):  # An editor's hidden files come and go.
                yield entry.path, entry.stat().st_mtime_ns


@cache
def _current() -> _Version:
    return _build(bundle.WEB, frozenset(_stamps(bundle.WEB)))


async def _index(request: Request) -> Response:
    if _MAY_BE_EDITED:
        _current.cache_clear()  # so that a reload shows an edit
    return HTMLResponse(_current().html, headers=_REVALIDATE)


async def _page_apart(request: Request) -> Response:
    """The operator's, and that of invitations. Their scripts are in no bundle, which few would need."""
    html = _current().html
    script = f'src="/static/admin{request.scope["path"]}-page.js"'
    return HTMLResponse(re.sub(r'src="[^"]*/main\.js"', script, html), headers=_REVALIDATE)


async def _bundled(request: Request) -> Response:
    version, address = _current(), request.scope["path"]
    if address not in version.files:
        raise HTTPException(404)
    body, headers = version.files[address], _IMMUTABLE | {"Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = version.gzipped[address], "gzip"
    if f"{address}.map" in version.files:
        headers["SourceMap"] = f"{address}.map"
    return Response(
        body, headers=headers, media_type=bundle.MEDIA_TYPES.get(Path(address).suffix, "application/json")
    )


class _Sources(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_REVALIDATE)
        return response


def add_page(app: FastAPI) -> None:
    # The Windows registry may have other ideas, and a browser then refuses the file.
    for suffix, media_type in (bundle.MEDIA_TYPES | {".html": "text/html"}).items():
        mimetypes.add_type(media_type, suffix)
    for path in PATHS:
        app.add_route(path, _index, include_in_schema=False)
    for path in ("/admin", "/invite"):
        app.add_route(path, _page_apart, include_in_schema=False)
    app.add_route("/static/page-{rest:path}", _bundled, include_in_schema=False)
    app.mount("/static", _Sources(directory=bundle.WEB, check_dir=False))
