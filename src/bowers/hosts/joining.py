"""A bot that sits at a server's table, as a client of docs/host/protocol.md."""

import hashlib
import json
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any, NamedTuple

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from bowers.app.protocol.limits import NAME_LENGTH
from bowers.app.protocol.messages import TOKEN_PATTERN
from bowers.bots.loader import BotLike, checked_move
from bowers.core.errors import BadOptions, BowersError
from bowers.core.view import View
from bowers.core.words import name_key, quoted
from bowers.system.atomic_write import replacing
from bowers.system.folders import cache_folder
from bowers.system.single_writer import InUse, Lock

_LINK = re.compile(
    r"(?i)(?:http(?P<secure>s?)://)?(?P<server>[^\s?#@]+?)/t/(?P<code>[a-z\d]{6})/?(?:\?[^#]*)?#?"
)
_UNSEATED = ("removed", "freed", "declined", "moved", "replaced")
_PASSING = ("too_fast", "storage", "full")
"""Refusals after which the same move may be sent again."""
_FINAL_CODES = (4400, 4409)
_LARGEST_MESSAGE = 2**24
_PAUSE_SECONDS, _PATIENCE_SECONDS = 0.5, 120


class Link(NamedTuple):
    server: str
    """With the scheme of its sockets."""
    code: str

    @staticmethod
    def read(text: str) -> "Link":
        if "#key=" in text:
            raise BadOptions("That link moves a person's seat. Give the table's own, without #key=.")
        if not (found := _LINK.fullmatch(text.strip())):
            raise BadOptions(f"{quoted(text, 200)} is not a table's link, such as http://HOST:1905/t/K7QM2X.")
        return Link(f"{'wss' if found['secure'] else 'ws'}://{found['server']}", found["code"].upper())


def invitation_in(link: str) -> str | None:
    found = re.search(r"[?&]invite=(\w+)", link)
    return found and found[1]


@contextmanager
def token_for(link: Link, bot: str) -> Iterator[str]:
    """The same one each time, so that a bot gets its seat back; but copies that run at once have one each."""
    folder = cache_folder() / "join"
    folder.mkdir(parents=True, exist_ok=True)
    for copy in count():
        path = folder / hashlib.sha256(ascii((link, bot, copy)).encode()).hexdigest()[:20]
        lock = Lock(path)
        with suppress(InUse):
            lock.take()
            break
    try:
        if not (path.exists() and re.fullmatch(TOKEN_PATTERN.encode(), path.read_bytes())):
            with replacing(path, private=True) as file:
                file.write(secrets.token_hex(32).encode())
        yield path.read_text("ascii")
    finally:
        lock.release()


class Guest:
    """One bot, through a game and its rematches. `make` is given each table, before the bot sits at it."""

    def __init__(
        self,
        make: Callable[[dict[str, Any]], BotLike],
        bot: str,
        name: str,
        token: str,
        seat: int | None,
        say: Callable[[str], None],
        invitation: str | None = None,
    ) -> None:
        self._make, self._bot, self._name, self._wanted = make, bot, name, seat
        self._say = say
        self._hello = {"type": "hello", "token": token} | ({"invitation": invitation} if invitation else {})

    def play(self, link: Link, rematch: bool) -> tuple[View, Link | None]:
        """The last view of a game, and the next table if `rematch` says to wait for one."""
        self._player: BotLike | None = None
        self._view: View | None = None
        self._seat: int | None = None
        reached: float | None = None
        while True:
            try:
                with self._connect(link) as socket:
                    try:
                        return self._attend(socket, link, rematch)
                    finally:
                        reached = time.monotonic()
            except (OSError, WebSocketException) as error:
                closed = error.rcvd if isinstance(error, ConnectionClosed) else None
                if closed and closed.code in _FINAL_CODES:
                    raise BowersError("The server closed the table to this bot.") from None
                if reached is None or time.monotonic() - reached > _PATIENCE_SECONDS:
                    cause = getattr(error, "strerror", None) or error
                    raise BowersError(
                        f"No table answers at {link.server.partition('//')[2]}: {cause}."
                    ) from None
                time.sleep(_PAUSE_SECONDS)

    def _connect(self, link: Link) -> ClientConnection:
        # The queue has no limit, so that pings are answered however long the bot thinks.
        address = f"{link.server}/api/tables/{link.code}/socket"
        return connect(address, max_size=_LARGEST_MESSAGE, max_queue=None, close_timeout=2)

    def _attend(self, socket: ClientConnection, link: Link, rematch: bool) -> tuple[View, Link | None]:
        self._socket, self._asked = socket, False
        self._move: dict[str, Any] = {}
        self._table: dict[str, Any] = {}
        self._send(self._hello)
        try:
            while True:
                self._hear(json.loads(socket.recv()))
                if self._view and self._view.over and (self._table["rematch"] or not rematch):
                    return self._view, link._replace(code=self._table["rematch"]) if rematch else None
        except (BowersError, KeyboardInterrupt):
            # So that the others need not wait: the seat is freed, or a stand-in plays it.
            with suppress(OSError, WebSocketException):
                self._send({"type": "leave"})
                while json.loads(socket.recv(2)).get("id") != "leave":
                    pass
            raise

    def _send(self, message: dict[str, Any]) -> None:
        self._socket.send(json.dumps({**message, "id": message["type"]}))

    def _hear(self, message: dict[str, Any]) -> None:
        match message:
            case {"type": "table"}:
                self._table = message["table"]
                self._find_seat(message["you"]["seat"], message["pending"])
            case {"type": "position"}:
                self._view = View.from_json(message["view"], self._view)
                self._answer(self._view, message["version"])
            case {"type": "error", "id": "move", "error": error} if error in _PASSING:
                time.sleep(_PAUSE_SECONDS)
                self._send(self._move)
            case {"type": "error", "id": "move", "error": "stale"}:
                pass  # The clock or a stand-in moved first, and a new position is on its way.
            case {"type": "error", "id": "sit"} if self._name_is_taken():
                self._sit()
            case {"type": "error"}:
                raise BowersError(message["message"])
            case {"type": "notice", "error": error} if error in _UNSEATED and self._seat is None:
                raise BowersError(message["message"])

    def _find_seat(self, seat: int | None, pending: int | None) -> None:
        if seat is not None and seat != self._seat:
            self._say(f"{self._table['seats'][seat]['name']} has seat {seat} at table {self._table['code']}.")
        self._seat = seat
        if not self._asked:
            self._asked = True
            self._player = self._player or self._make(self._table)
            if seat is None and self._table["status"] == "over":
                raise BowersError("That game is over.")
            if seat is None:
                self._sit(pending)

    def _sit(self, kept: int | None = None) -> None:
        endings = (f" {number}" if number > 1 else "" for number in count(1))
        names = (self._name[: NAME_LENGTH - len(ending)] + ending for ending in endings)
        self._sitting_as = next(name for name in names if name_key(name) not in self._names(but=kept))
        seat = self._wanted if kept is None else kept
        entropy = secrets.token_hex(16)
        self._send({"type": "sit", "name": self._sitting_as, "entropy": entropy, "seat": seat, "bot": True})
        if self._table["status"] == "playing":
            self._say("The game has begun, so the host is being asked for a seat.")

    def _names(self, but: int | None = None) -> set[str]:
        seats = (seat for number, seat in enumerate(self._table["seats"]) if number != but)
        known = ((s["person"] and s["name"], s["expected"], s["asking"], s["joining"]) for s in seats)
        return {name_key(name) for names in known for name in names if name}

    def _name_is_taken(self) -> bool:
        """By another copy, say, that sat down in the same moment."""
        return name_key(self._sitting_as) in self._names()

    def _answer(self, view: View, version: int) -> None:
        if not view.legal or self._move.get("version") == version:
            return
        assert self._player
        move = checked_move(self._player, view, lambda: f"{self._bot}, in deal {view.deal},")
        self._move = {"type": "move", "version": version, "moves": [move]}
        self._send(self._move)
