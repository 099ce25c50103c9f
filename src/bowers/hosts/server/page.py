"""Serving the browser page: index.html at each of its addresses, and its files."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

PATHS = (
    *("/", "/t/{code}", "/advice", "/ecarte", "/review", "/review/{code}"),
    *("/club", "/club/{code}", "/e/{code}", "/e/{code}/{part}", "/pad", "/chart", "/d", "/d/{code}"),
    *("/learn/{game}", "/learn/{game}/{number}", "/my-play"),
    *("/puzzles", "/puzzles/{game}", "/puzzles/{game}/{name}"),
)
_WEB = Path(__file__).parents[2] / "web"
# The Windows registry may have other ideas, and a browser then refuses the file.
_KINDS = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# The files are checked on each visit, so an upgrade never mixes old with new.
_REVALIDATE = {"Cache-Control": "no-cache"}


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_REVALIDATE)
        return response


async def _index() -> Response:
    return FileResponse(_WEB / "index.html", headers=_REVALIDATE)


def add_page(app: FastAPI) -> None:
    for suffix, kind in _KINDS.items():
        mimetypes.add_type(kind, suffix)
    for path in PATHS:
        app.add_api_route(path, _index, methods=["GET", "HEAD"], include_in_schema=False)
    app.mount("/static", _Files(directory=_WEB, check_dir=False))
