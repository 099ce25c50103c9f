"""Tables in SQL."""

import json
import logging
import time

from bowers.app.people.repository import Amendment, Mentions
from bowers.app.protocol.limits import DEFAULT_LIMITS, Limits
from bowers.app.protocol.refusal import Overtaken, Refusal
from bowers.app.protocol.table import ChatLine
from bowers.app.rooms import game
from bowers.app.rooms.services import GameChange, StoredRoom
from bowers.app.rooms.settings import MoveBatch, RoomSettings, handle_of
from bowers.hosts.server.storage.database import Database
from bowers.hosts.server.storage.transaction import Transaction

log = logging.getLogger(__name__)

IS_OVER = """standing LIKE '%"status": "over"%'"""
_ROW = """
    SELECT arrangement, opening, version, revision, lines, ending
    FROM tables LEFT JOIN chats USING (code) LEFT JOIN endings USING (code)
    WHERE code = :code
"""
_STEPS = """
    SELECT version, seat, agent, moves, chosen FROM steps WHERE code = :code AND version > :after
    ORDER BY version
"""
# A finished game is dated by its end, whatever is done at its table afterwards.
_SAVE = f"""
    UPDATE tables SET revision = revision + 1, arrangement = coalesce(:arrangement, arrangement),
        opening = coalesce(:opening, opening), version = coalesce(:version, version),
        standing = coalesce(:standing, standing), updated = CASE WHEN {IS_OVER} THEN updated ELSE :now END
    WHERE code = :code AND revision = :revision
"""
_STEP = "INSERT INTO steps VALUES (:code, :version, :seat, :agent, :moves, :chosen)"
_UNLIST = "DELETE FROM listings WHERE code = :code AND holder = :holder"


def _chat(code: str, text: str | None) -> tuple[ChatLine, ...]:
    try:
        return tuple(json.loads(text or "[]"))
    except (ValueError, TypeError):
        log.error("The talk at table %s is damaged. The game goes on without it.", code)
        return ()


def _save_seating(
    db: Transaction, code: str, old: RoomSettings | None, new: RoomSettings, listed: bool = True
) -> None:
    holders, people = (old.holders, old.people) if old else (set(), set())
    for person in holders - new.holders:
        db.execute(_UNLIST, code=code, holder=person)
    for person in new.holders - holders if listed else ():
        db.add("listings", code=code, holder=person)
    for person in new.people - people:
        db.add("mentions", code=code, handle=handle_of(person))


def _save_chat(db: Transaction, code: str, lines: tuple[ChatLine, ...]) -> None:
    # SQLite would find room for an updated row before it freed the old one's.
    db.execute("DELETE FROM chats WHERE code = :code", code=code)
    db.add("chats", code=code, lines=json.dumps(lines))
    for handle in {line["by"] for line in lines if "by" in line}:
        db.add("mentions", code=code, handle=handle)


class SqlRooms:
    """A `RoomRepository`."""

    def __init__(self, database: Database, limits: Limits = DEFAULT_LIMITS) -> None:
        self.database, self._limits = database, limits
        self.damaged_codes: set[str] = set()
        """The codes of tables that were found unreadable."""

    def mark_damaged(self, code: str, error: Exception) -> Refusal:
        """The error may name a hidden card, so visitors are not told it."""
        backend = self.database.backend
        if self.database.is_damage(error):
            return self.database.damaged(error)
        if code not in self.damaged_codes:
            self.damaged_codes.add(code)
            log.error(
                "Table %s in %s is damaged; a backup may hold it whole. %r", code, backend.location, error
            )
        reason = f"This table is damaged in the server's database, {backend.name}, and cannot be opened."
        return Refusal("damaged", f"{reason} Whoever runs the server may restore it from a backup.")

    async def add(self, code: str, settings: RoomSettings) -> bool:
        row = {"arrangement": settings.model_dump_json(), "standing": json.dumps(game.standing(None))}

        def work(db: Transaction) -> bool:
            if is_new := db.add("tables", code=code, version=0, updated=time.time(), **row):
                _save_seating(db, code, None, settings)
            return is_new

        return await self.database.run(work)

    async def has(self, code: str) -> bool:
        return await self.database.row("SELECT 1 FROM tables WHERE code = :code", code=code) is not None

    async def load(self, code: str, after: int = 0) -> StoredRoom | None:
        def work(db: Transaction) -> StoredRoom | None:
            if (row := db.row(_ROW, code=code)) is None:
                return None
            steps = tuple(
                MoveBatch(version, seat, agent, tuple(json.loads(moves)), bool(chosen))
                for version, seat, agent, moves, chosen in db.rows(_STEPS, code=code, after=after)
            )
            settings = RoomSettings.model_validate_json(row.arrangement)
            chat = _chat(code, row.lines)
            return StoredRoom(settings, row.opening, row.version, steps, chat, row.revision, row.ending)

        return await self.database.run(work)

    async def save(
        self, code: str, revision: int, old: RoomSettings, new: RoomSettings, change: GameChange | None
    ) -> None:
        values = {
            "arrangement": None if new is old else new.model_dump_json(),
            "opening": change and change.opening,
            "version": change and change.version,
            "standing": change and json.dumps(game.standing(change.state)),
        }

        def work(db: Transaction) -> bool:
            if not db.execute(_SAVE, code=code, revision=revision, now=time.time(), **values):
                return False
            if new is not old:
                _save_seating(db, code, old, new)
            if change and (step := change.step):
                row = step._asdict() | {"moves": json.dumps(step.moves), "chosen": int(step.chosen)}
                db.execute(_STEP, code=code, **row)
            if change and change.ending:
                db.add("endings", code=code, ending=change.ending)
            if change and change.undone is not None:
                db.execute(
                    "DELETE FROM steps WHERE code = :code AND version >= :first",
                    code=code,
                    first=change.undone,
                )
            db.notify("open" if new.open else "table", code)
            return True

        if not await self.database.run(work):
            raise Overtaken

    async def save_chat(self, code: str, revision: int, lines: tuple[ChatLine, ...]) -> None:
        def work(db: Transaction) -> bool:
            update = "UPDATE tables SET revision = revision + 1 WHERE code = :code AND revision = :revision"
            if is_current := db.execute(update, code=code, revision=revision) == 1:
                _save_chat(db, code, lines)
                db.notify("table", code)
            return is_current

        if not await self.database.run(work):
            raise Overtaken

    async def amend(self, code: str, person: str, amend: Amendment) -> None:
        """Its date stays, and so does its being off a list."""

        def work(db: Transaction) -> None:
            if (row := db.row(_ROW, code=code)) is None:
                return
            old = RoomSettings.model_validate_json(row.arrangement)
            settings, opening, chat = amend(Mentions(old, row.opening, _chat(code, row.lines)))
            listed = db.row(
                "SELECT 1 FROM listings WHERE code = :code AND holder = :holder", code=code, holder=person
            )
            update = """
                UPDATE tables SET revision = revision + 1, arrangement = :arrangement, opening = :opening
                WHERE code = :code
            """
            db.execute(update, code=code, arrangement=settings.model_dump_json(), opening=opening)
            _save_seating(db, code, old, settings, listed is not None)
            _save_chat(db, code, chat)
            if old.challenge:
                db.execute(
                    "UPDATE attempts SET name = :name WHERE room = :code",
                    code=code,
                    name=settings.seats[0].name,
                )
            db.execute(
                "DELETE FROM mentions WHERE code = :code AND handle = :handle",
                code=code,
                handle=handle_of(person),
            )
            db.notify("table", code)

        try:
            await self.database.run(work)
        except (ValueError, KeyError) as error:
            self.mark_damaged(code, error)

    async def list_game(self, code: str, person: str) -> None:
        await self.database.run(lambda db: db.add("listings", code=code, holder=person))

    async def unlist_game(self, code: str, person: str) -> None:
        await self.database.execute(_UNLIST, code=code, holder=person)

    async def drop_unstarted(self, sparing: list[str]) -> None:
        """Not a circle's lobby, nor one that someone is at."""
        stale = """
            opening IS NULL AND updated < :before AND arrangement NOT LIKE '%"circle":"%'
            AND code NOT IN (SELECT code FROM presence)
        """
        before = time.time() - self._limits.unstarted_seconds
        rows = await self.database.rows(f"SELECT code FROM tables WHERE {stale}", before=before)
        codes = list({code for (code,) in rows} - set(sparing))
        while some := codes[-100:]:
            await self.database.execute(
                f"DELETE FROM tables WHERE code IN :some AND {stale}", some=some, before=before
            )
            del codes[-100:]
