"""One tab's worker: it answers the page's requests and its socket to a table."""

import asyncio
import random
from collections.abc import Callable
from typing import Protocol

from bowers import bots
from bowers.app.review.routes import routes as review_routes
from bowers.app.rooms import catalogue
from bowers.app.rooms.client import TRY_LATER, Client, Disconnected
from bowers.app.rooms.connection import Connection
from bowers.app.rooms.registry import RoomRegistry
from bowers.app.routes import routes as shared_routes
from bowers.games import GAMES, new
from bowers.hosts.offline import dispatch
from bowers.hosts.offline.application import LIMITS, OfflineApp
from bowers.hosts.offline.bots import PlainBots
from bowers.hosts.offline.routes import routes as offline_routes
from bowers.hosts.offline.storage import BrowserDatabase

ROUTES = (*shared_routes, *review_routes, *offline_routes)


class Page(Protocol):
    """The page's end of one socket."""

    def send(self, text: str) -> None: ...

    def close(self, code: int) -> None: ...


class PageSocket:
    """A room's `Channel`. The page speaks through `say` and `hang_up`."""

    def __init__(
        self, page: Page, code: str, rooms: RoomRegistry, ended: Callable[["PageSocket"], None]
    ) -> None:
        self.code = code.upper()
        self.client = Client("", local=True, limits=LIMITS)
        self._page = page
        self._inbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._task = asyncio.create_task(Connection(self, code, rooms, self.client, "").serve())
        self._task.add_done_callback(lambda _: ended(self))

    def say(self, text: str) -> None:
        self._inbox.put_nowait(text)

    def hang_up(self) -> None:
        self._inbox.put_nowait(None)

    async def receive(self) -> str:
        if (text := await self._inbox.get()) is None:
            raise Disconnected
        return text

    async def send(self, text: str) -> None:
        self._page.send(text)

    async def close(self, code: int) -> None:
        self._page.close(code)


class Worker:
    def __init__(self, database: BrowserDatabase) -> None:
        random.seed()  # every start is from the same snapshot of memory
        self._app = OfflineApp(database, self._overtaken)
        self._sockets: set[PageSocket] = set()

    async def answer(self, method: str, url: str, body: bytes) -> dispatch.Response:
        return await dispatch.answer(self._app, ROUTES, method, url, bytes(body))

    async def connect(self, code: str, page: Page) -> PageSocket:
        socket = PageSocket(page, code, self._app.rooms, self._sockets.discard)
        self._sockets.add(socket)
        return socket

    def _overtaken(self, code: str) -> None:
        """The page will connect again, and by then the table will be read afresh."""
        for socket in self._sockets:
            if socket.code == code:
                socket.client.drop(TRY_LATER)


def warm_up() -> None:
    """Load what a first move would, for the snapshot to hold. Nothing here may wait or touch JavaScript.

    Each network would add 6 MB to what every start must read, so only the first game's is loaded.
    """
    catalogue.catalogue(PlainBots(), LIMITS)
    for number, name in enumerate(GAMES):
        state = new(name, seed=0)
        bots.bot("book" if number else PlainBots.default, 0).choose(state.view(state.turn))
