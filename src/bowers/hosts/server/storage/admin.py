"""What the operator deletes and measures, in SQL."""

import json
import shutil
import time
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from pathlib import Path

from bowers.app.admin.admission import DAY
from bowers.app.admin.protocol import AdminEntry, Kind
from bowers.app.admin.repository import Disk
from bowers.app.rooms.gate import Place
from bowers.hosts.server.storage import finding
from bowers.hosts.server.storage.database import Database
from bowers.hosts.server.storage.rooms import IS_OVER
from bowers.hosts.server.storage.scanning import scan
from bowers.hosts.server.storage.sqlite import Sqlite
from bowers.hosts.server.storage.transaction import Transaction

_DELETED_AT_ONCE = 20
"""Each table has hundreds of steps."""
_EXPIRED = f"""
    code IN :codes AND {IS_OVER} AND updated < :before AND code NOT IN (SELECT code FROM presence)
    AND arrangement NOT LIKE '%"circle":"%' AND arrangement NOT LIKE '%"evening":"%'
    AND arrangement NOT LIKE '%"challenge":"%'
"""
_COUNTS = {
    "table": "count(*) FROM tables",
    "club": "count(DISTINCT club) FROM evenings",
    "circle": "count(*) FROM circles",
    "member": "count(*) FROM members",
    "ban": "count(*) FROM bans",
}


def _delete(place: Place, codes: list[str], db: Transaction) -> None:
    if place == "clubs":  # A club is no more than its evenings and its organisers.
        db.execute("DELETE FROM organisers WHERE club IN :codes", codes=codes)
    else:
        db.execute(f"DELETE FROM {place} WHERE code IN :codes", codes=codes)
    db.execute("DELETE FROM closures WHERE place = :place AND code IN :codes", place=place, codes=codes)
    for code in codes if place == "tables" else ():
        db.notify("table", code)


class SqlAdmin:
    """An `AdminRepository`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, what: Kind, words: str, most: int) -> list[AdminEntry]:
        return await finding.find(self._database, what, words, most)

    async def entry(self, what: Kind, id: str) -> AdminEntry | None:
        return await finding.one(self._database, what, id)

    async def person_with(self, handle: str) -> str:
        return await self._database.run(lambda db: finding.whole_id(db, handle)) or handle

    async def parts(self, what: Kind, code: str) -> list[tuple[Place, str]]:
        if what not in ("club", "circle"):
            return []
        field, owners = "circle", {code}
        parts: list[tuple[Place, str]] = []
        if what == "club":
            rows = await self._database.rows("SELECT code FROM evenings WHERE club = :club", club=code)
            field, owners = "evening", {each for (each,) in rows}
            parts += [("evenings", each) for each in owners]

        def owned(db: Transaction, codes: list[str]) -> list[tuple[Place, str]]:
            query = "SELECT code, arrangement FROM tables WHERE code IN :codes AND arrangement LIKE :pattern"
            rows = db.rows(query, codes=codes, pattern=f'%"{field}":"%')
            return [("tables", each) for each, text in rows if _field(text, field) in owners]

        return parts + await scan(self._database, "tables", "code", owned)

    async def circle_at(self, table: str) -> str | None:
        query = "SELECT code FROM circles WHERE circle LIKE :pattern"
        row = await self._database.row(query, pattern=f'%"table":"{table}"%')
        return row[0] if row else None

    async def delete(self, place: Place, codes: Collection[str]) -> None:
        listed = list(codes)
        for first in range(0, len(listed), _DELETED_AT_ONCE):
            await self._database.run(partial(_delete, place, listed[first : first + _DELETED_AT_ONCE]))

    async def days(self) -> int | None:
        row = await self._database.row("SELECT value FROM server_settings WHERE name = 'days'")
        return int(row[0]) if row and row[0] else None

    async def set_days(self, days: int | None) -> None:
        await self._database.run(
            lambda db: db.put("server_settings", "name", name="days", value=str(days or ""))
        )

    async def _expired(self, days: int) -> list[str]:
        before = time.time() - days * DAY
        return await scan(self._database, "tables", "code", partial(_expired, before))

    async def count_expired(self, days: int) -> int:
        return len(await self._expired(days))

    async def delete_expired(self, days: int, sparing: Collection[str]) -> list[str]:
        def work(codes: list[str], db: Transaction) -> list[str]:
            # Asked again, since one may have become a circle's meanwhile.
            if still := _expired(time.time() - days * DAY, db, codes):
                _delete("tables", still, db)
            return still

        codes, deleted = [code for code in await self._expired(days) if code not in sparing], []
        for first in range(0, len(codes), _DELETED_AT_ONCE):
            deleted += await self._database.run(partial(work, codes[first : first + _DELETED_AT_ONCE]))
        return deleted

    async def counts(self) -> dict[str, int]:
        return {noun: (await self._database.row(f"SELECT {query}"))[0] for noun, query in _COUNTS.items()}

    async def disk(self) -> Disk:
        database = self._database
        if not isinstance(database.backend, Sqlite):
            return Disk((await database.row("SELECT pg_database_size(current_database())"))[0], None, None)
        file, query = Path(database.backend.location), "SELECT * FROM pragma_freelist_count, pragma_page_size"
        pages, page_size = await database.row(query)
        used = sum(each.stat().st_size for each in (file, Path(f"{file}-wal")) if each.exists())
        return Disk(used, pages * page_size, shutil.disk_usage(file.parent).free)


def _expired(before: float, db: Transaction, codes: list[str]) -> list[str]:
    return [
        code for (code,) in db.rows(f"SELECT code FROM tables WHERE {_EXPIRED}", codes=codes, before=before)
    ]


def _field(arrangement: str, name: str) -> str | None:
    with suppress(ValueError, TypeError, KeyError):
        return str(json.loads(arrangement)[name])
    return None
