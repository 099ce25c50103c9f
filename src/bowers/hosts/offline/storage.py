"""Tables in the browser's database, which every tab shares."""

import logging
import time
from collections.abc import Callable, Collection
from typing import Annotated, Literal, Protocol

from pydantic import BaseModel, FailFast, Field
from pydantic_core import to_json

from bowers.app.protocol.lobby import GameSummary
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import ChatLine, Status
from bowers.app.rooms import game
from bowers.app.rooms.services import GameChange, StoredRoom
from bowers.app.rooms.settings import MoveBatch, RoomSettings
from bowers.games import GAMES

log = logging.getLogger(__name__)

ANY_REVISION = -1
"""Its successor, 0, replaces whatever is there."""


class BrowserDatabase(Protocol):
    """`web/offline/database.js`."""

    async def get(self, code: str) -> str:
        """Empty if there is no such table."""

    async def put(self, code: str, revision: int, table: str, summary: str) -> str:
        """Gives "saved"; or "overtaken" unless it held the revision before; or the name of an error."""

    async def summaries(self) -> str:
        """Those of the listed games, the latest first, as JSON."""

    async def journal(self) -> str: ...

    async def put_journal(self, text: str, before: str) -> str:
        """As `put` does, with "overtaken" unless it held `before`."""

    async def file(self, name: str) -> str:
        """One that was given for review, in Base64. Empty if it is not kept."""

    async def put_file(self, name: str, text: str) -> str:
        """Gives "saved", or the name of an error. The files given longest ago make room."""


def was_saved(outcome: str) -> bool:
    """False if another tab wrote first. Any other failure is refused."""
    if outcome in ("saved", "overtaken"):
        return outcome == "saved"
    if outcome == "QuotaExceededError":
        raise Refusal("storage", "This device has no room to save that. Free some space, and try again.")
    raise Refusal(
        "storage", f"The browser would not save that ({outcome}). Reload the page: nothing is lost."
    )


class GameStatus(BaseModel):
    """What `game.standing` gives."""

    status: Status = "waiting"
    scores: list[int] = []
    turn: int | None = None
    winners: list[int] = []
    record: bool = False


class StoredTable(BaseModel):
    """As the database and a backup hold it. A new field needs a default."""

    format: Literal[1] = 1
    code: str = Field(pattern="^[0-9A-Z]{6}$")
    copy_of: str | None = Field(default=None, pattern="^[0-9A-Z]{6}$")
    """The game's first code, where it went two ways on two devices and both are kept."""
    revision: int = 0
    updated: float = Field(default=0, ge=0, le=10**10)
    listed: bool = True
    settings: RoomSettings
    standing: GameStatus = GameStatus()
    opening: str | None = None
    version: int = 0
    steps: Annotated[tuple[MoveBatch, ...], FailFast()] = ()
    chat: tuple[ChatLine, ...] = ()

    def summary(self) -> GameSummary:
        settings, standing = self.settings, self.standing
        return {
            "code": self.code,
            "game": settings.game,
            "title": GAMES[settings.game].title,
            "status": standing.status,
            "seat": settings.seat_of(settings.host),
            "names": settings.names,
            "scores": standing.scores,
            "turn": standing.turn,
            "winners": standing.winners,
            "record": standing.record,
            "duplicate": False,
            "updated": self.updated,
            "held": settings.seats_of(settings.host),
        }


async def read(database: BrowserDatabase, code: str) -> StoredTable | None:
    text = await database.get(code)
    return StoredTable.model_validate_json(text) if text else None


async def write(database: BrowserDatabase, table: StoredTable) -> StoredTable | None:
    """The table at its next revision, or None if another tab has written that."""
    table = table.model_copy(update={"revision": table.revision + 1})
    summary = to_json(table.summary()).decode() if table.listed and table.settings.holders else ""
    outcome = await database.put(table.code, table.revision, table.model_dump_json(), summary)
    return table if was_saved(outcome) else None


class OfflineRooms:
    """A `RoomRepository`. A write succeeds only if no other tab has written since this one read."""

    def __init__(self, database: BrowserDatabase, overtaken: Callable[[str], None]) -> None:
        self._database = database
        self._overtaken = overtaken
        self._read: dict[str, StoredTable] = {}

    async def add(self, code: str, settings: RoomSettings) -> bool:
        return await self._put(StoredTable(code=code, settings=settings, updated=time.time()))

    async def has(self, code: str) -> bool:
        return bool(await self._database.get(code))

    async def load(self, code: str, after: int = 0) -> StoredRoom | None:
        if (table := await read(self._database, code)) is None:
            return None
        self._read[code] = table
        steps = tuple(step for step in table.steps if step.version > after)
        return StoredRoom(table.settings, table.opening, table.version, steps, table.chat)

    async def save(
        self, code: str, revision: int, old: RoomSettings, new: RoomSettings, change: GameChange | None
    ) -> None:
        table = self._read[code]
        changes: dict[str, object] = {"settings": new}
        # A finished game is dated by its end, whatever is done at its table afterwards.
        if table.standing.status != "over":
            changes["updated"] = time.time()
        if change:
            steps = (*table.steps, change.step) if change.step else table.steps
            changes |= {
                "version": change.version,
                "standing": GameStatus(**game.standing(change.state)),
                "opening": change.opening or table.opening,
                "steps": tuple(s for s in steps if change.undone is None or s.version < change.undone),
            }
        await self._change(code, **changes)

    async def save_chat(self, code: str, revision: int, lines: tuple[ChatLine, ...]) -> None:
        await self._change(code, chat=lines)

    async def list_game(self, code: str, person: str) -> None:
        await self.set_listed(code, True)

    async def set_listed(self, code: str, listed: bool) -> None:
        if self._read[code].listed != listed:
            await self._change(code, listed=listed)

    def release(self, in_use: Collection[str]) -> None:
        """Or counting a thousand games for My play would leave them all in memory."""
        self._read = {code: table for code, table in self._read.items() if code in in_use}

    def mark_damaged(self, code: str, error: Exception) -> Refusal:
        log.error("Table %s cannot be restored. %r", code, error)
        return Refusal("damaged", "This game cannot be read from this device. A backup may hold it whole.")

    async def _change(self, code: str, **changes: object) -> None:
        if not await self._put(self._read[code].model_copy(update=changes)):
            self._overtaken(code)
            raise Refusal("stale", "The game has moved on in another window.")

    async def _put(self, table: StoredTable) -> bool:
        if written := await write(self._database, table):
            self._read[table.code] = written
        return written is not None
