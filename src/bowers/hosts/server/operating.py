"""How `bowers admin` reaches the operator's service: in this process, or in the server that has the folder.

A server on SQLite hears of no change that is not its own, so it must be asked. On PostgreSQL the command is
one more peer.
"""

import asyncio
import json
import secrets
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from bowers.app.admin.protocol import AdminAnswer, AdminEntries, AdminOrder, AdminStatus, Kind
from bowers.app.protocol.limits import DEFAULT_LIMITS
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.settings import hash_secret
from bowers.core.errors import BadOptions, BowersError
from bowers.hosts.server.addresses import Site, public_origin
from bowers.hosts.server.errors import FolderInUse
from bowers.hosts.server.folder import ADDRESS, LOCK, lock_folder
from bowers.hosts.server.storage.access import SqlAccess
from bowers.hosts.server.storage.backup import give_to_owner
from bowers.hosts.server.storage.database import Database, backend_for
from bowers.hosts.server.storage.sqlite import FILE_NAME

T = TypeVar("T")

_USUAL_PORT = 1905
_PATIENCE_SECONDS = 3600


class Service(Protocol):
    async def status(self) -> AdminStatus: ...

    async def find(self, what: Kind, words: str) -> AdminEntries: ...

    async def obey(self, order: AdminOrder, origin: str) -> AdminAnswer: ...


class _RunningServer:
    """Whoever can write to the database is the operator: it stores a token's hash there for one request."""

    def __init__(self, address: str, access: SqlAccess) -> None:
        self._address, self._access = address, access

    async def status(self) -> AdminStatus:
        return cast(AdminStatus, await self._ask(""))

    async def find(self, what: Kind, words: str) -> AdminEntries:
        query = urlencode({"what": what, "words": words})
        return cast(AdminEntries, await self._ask(f"/entries?{query}"))

    async def obey(self, order: AdminOrder, origin: str) -> AdminAnswer:
        return cast(AdminAnswer, await self._ask("/orders", order.model_dump_json().encode()))

    async def _ask(self, path: str, body: bytes | None = None) -> Any:
        token = secrets.token_hex(32)
        await self._access.add_operator(hash_secret(token), None, 60)
        try:
            request = Request(f"{self._address}/api/admin{path}", body, {"Authorization": f"Bearer {token}"})
            return self._send(request)
        finally:
            await self._access.dismiss_operator(hash_secret(token))

    def _send(self, request: Request) -> Any:
        try:
            try:
                # No proxy of the environment's is to see the token.
                with build_opener(ProxyHandler({})).open(request, timeout=_PATIENCE_SECONDS) as answer:
                    return json.load(answer)
            except HTTPError as refused:
                with refused:
                    raise BowersError(json.load(refused)["message"]) from None
        except (OSError, ValueError, KeyError) as error:
            cause = getattr(error, "reason", error)
            raise BowersError(
                f"The games are in use, but no Bowers answers at {self._address}: {cause}. "
                "Run this where the server runs, or stop the server."
            ) from None


def _last_address(folder: Path) -> str:
    try:
        return (folder / ADDRESS).read_text(encoding="utf-8")
    except OSError:
        return f"http://127.0.0.1:{_USUAL_PORT}"


def operate(
    folder: Path, database_url: str | None, url: str | None, work: Callable[[Service, str], Awaitable[T]]
) -> T:
    """`work` is given the service, and the address with which links begin if no server says."""
    origin, is_served = public_origin(url) if url else _last_address(folder), False
    with ExitStack() as stack:
        if database_url is None:
            if not (folder / FILE_NAME).is_file():
                raise BadOptions(f"There is no {folder / FILE_NAME}. Name the server's folder with --data.")
            try:
                stack.enter_context(lock_folder(folder, patience=0))
                give_to_owner(folder / LOCK, folder)
            except FolderInUse:
                is_served = True
        database = stack.enter_context(closing(Database(backend_for(folder, database_url))))

        async def run() -> T:
            if is_served:
                return await work(_RunningServer(_last_address(folder), SqlAccess(database)), origin)
            from bowers.hosts.server.application import ServerApp

            site = Site.of("127.0.0.1", _USUAL_PORT, origin)
            app = ServerApp(folder, database, site, DEFAULT_LIMITS, max_tables=100)
            try:
                return await work(app.admin, origin)
            finally:
                app.stop_work()

        try:
            return asyncio.run(run())
        except Refusal as refusal:
            raise BowersError(str(refusal)) from None
