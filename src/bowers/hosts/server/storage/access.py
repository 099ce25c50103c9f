"""Members, invitations, bans, closures and the operator's devices, in SQL."""

import time
from collections.abc import Collection

from bowers.app.admin.repository import EARLIER, OPERATOR, Standing
from bowers.app.rooms.gate import Place
from bowers.app.rooms.settings import HANDLE_LENGTH, handle_of
from bowers.hosts.server.storage.database import Database
from bowers.hosts.server.storage.transaction import Transaction

PERSON_COLUMNS = {
    "people": "id",
    "devices": "person",
    "listings": "holder",
    "phones": "holder",
    "journals": "holder",
    "circle_people": "person",
    "organisers": "secret",
    "recovery_codes": "person",
    "passkeys": "person",
    "ratings": "person",
    "blocks": "person",
}
"""Where a person's whole id may be found."""
_STANDING = """
    SELECT EXISTS (SELECT 1 FROM bans WHERE handle = :handle),
        EXISTS (SELECT 1 FROM members WHERE handle = :handle)
"""
_OPERATORS = f"""
    SELECT substr(coalesce(person, digest), 1, {HANDLE_LENGTH})
    FROM operators LEFT JOIN devices USING (digest) WHERE lapses > :now
"""


class SqlAccess:
    """An `AccessRepository`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def standing(self, handle: str) -> Standing:
        return Standing(*map(bool, await self._database.row(_STANDING, handle=handle)))

    async def invitation(self, maker: str, lasting_until: float) -> tuple[str, float] | None:
        query = (
            "SELECT code, lapses FROM invitations WHERE maker = :maker AND lapses > :until ORDER BY lapses"
        )
        row = await self._database.row(query, maker=maker, until=lasting_until)
        return (row.code, row.lapses) if row else None

    async def add_invitation(self, key: str, maker: str, lapses: float) -> None:
        def work(db: Transaction) -> None:
            db.execute("DELETE FROM invitations WHERE lapses < :now", now=time.time())
            db.add("invitations", code=key, maker=maker, lapses=lapses)

        await self._database.run(work)

    async def accept(self, handle: str, key: str) -> bool:
        def work(db: Transaction) -> bool:
            query = """
                SELECT maker FROM invitations
                WHERE code = :key AND lapses > :now AND maker NOT IN (SELECT handle FROM bans)
            """
            if row := db.row(query, key=key, now=time.time()):
                db.add("members", handle=handle, inviter=row.maker, invitation=key, added=time.time())
            return row is not None

        return await self._database.run(work)

    async def withdraw_invitations(self) -> set[str]:
        return await self._database.run(_withdraw_all)

    async def admit_earlier_people(self) -> None:
        owners = (
            f"SELECT substr({column}, 1, {HANDLE_LENGTH}) FROM {table}"
            for table, column in PERSON_COLUMNS.items()
            if table != "devices"  # A phone that was lost and removed still has its row.
        )
        insert = f"""
            INSERT INTO members (handle, inviter, added) SELECT handle, :inviter, :now
            FROM (SELECT handle FROM mentions UNION {" UNION ".join(owners)}) AS known
            WHERE handle NOT LIKE 'nobody%' ON CONFLICT DO NOTHING
        """

        def work(db: Transaction) -> None:
            if db.add("server_settings", name="invite_only_since", value=str(time.time())):
                db.execute(insert, inviter=EARLIER, now=time.time())

        await self._database.run(work)

    async def has_members(self) -> bool:
        return bool(await self._database.row("SELECT 1 FROM members LIMIT 1"))

    async def uninvite(self, handle: str | None) -> tuple[list[str], set[str]]:
        def work(db: Transaction) -> tuple[list[str], set[str]]:
            if handle:
                makers = _withdraw_those_known_to(db, handle)
                rows = db.rows("DELETE FROM members WHERE handle = :handle RETURNING handle", handle=handle)
            else:
                makers = _withdraw_all(db)
                delete = f"DELETE FROM members WHERE handle NOT IN ({_OPERATORS}) RETURNING handle"
                rows = db.rows(delete, now=time.time())
            return [each for (each,) in rows], makers

        return await self._database.run(work)

    async def set_banned(self, handle: str, is_banned: bool) -> set[str]:
        def work(db: Transaction) -> set[str]:
            if is_banned:
                db.add("bans", handle=handle, added=time.time())
                return _withdraw_those_known_to(db, handle)
            db.execute("DELETE FROM bans WHERE handle = :handle", handle=handle)
            return set()

        return await self._database.run(work)

    async def is_closed(self, place: Place, code: str) -> bool:
        query = "SELECT 1 FROM closures WHERE place = :place AND code = :code"
        return bool(await self._database.row(query, place=place, code=code))

    async def close(self, cause: str, places: Collection[tuple[Place, str]]) -> None:
        def work(db: Transaction) -> None:
            for place, code in places:
                db.add("closures", place=place, code=code, cause=cause)
                db.notify("closed", f"{place}/{code}")

        await self._database.run(work)

    async def reopen(self, cause: str) -> bool:
        return await self._database.execute("DELETE FROM closures WHERE cause = :cause", cause=cause) > 0

    async def is_operator(self, device: str) -> bool:
        query = "SELECT 1 FROM operators WHERE digest = :device AND lapses > :now"
        return bool(await self._database.row(query, device=device, now=time.time()))

    async def add_operator(self, device: str, handle: str | None, seconds: float) -> None:
        def work(db: Transaction) -> None:
            db.execute("DELETE FROM operators WHERE lapses < :now", now=time.time())
            db.put("operators", "digest", digest=device, lapses=time.time() + seconds)
            if handle:
                db.add("members", handle=handle, inviter=OPERATOR, added=time.time())

        await self._database.run(work)

    async def dismiss_operator(self, device: str) -> None:
        await self._database.run(lambda db: dismiss_operator(db, device))

    async def dismiss_operators(self) -> None:
        def work(db: Transaction) -> None:
            db.execute("DELETE FROM operators")
            db.execute("DELETE FROM one_time_keys WHERE owner = :owner", owner=OPERATOR)

        await self._database.run(work)


def _withdraw_all(db: Transaction) -> set[str]:
    return {maker for (maker,) in db.rows("DELETE FROM invitations RETURNING maker")}


def _withdraw_those_known_to(db: Transaction, handle: str) -> set[str]:
    """Or he would come back by one of them, in another browser."""
    delete = """
        DELETE FROM invitations
        WHERE maker = :handle OR code IN (SELECT invitation FROM members WHERE handle = :handle)
        RETURNING maker
    """
    return {maker for (maker,) in db.rows(delete, handle=handle)}


def dismiss_operator(db: Transaction, device: str) -> None:
    db.execute("DELETE FROM operators WHERE digest = :device", device=device)


def merge_access(db: Transaction, old: str, new: str) -> None:
    """He is a member if either was, and banned if either was."""
    handles = {"old": handle_of(old), "new": handle_of(new)}
    for table in ("members", "bans"):
        is_free = f"NOT EXISTS (SELECT 1 FROM {table} WHERE handle = :new)"
        db.execute(f"UPDATE {table} SET handle = :new WHERE handle = :old AND {is_free}", **handles)
        db.execute(f"DELETE FROM {table} WHERE handle = :old", old=handles["old"])
    db.execute("UPDATE members SET inviter = :new WHERE inviter = :old", **handles)
    db.execute("UPDATE invitations SET maker = :new WHERE maker = :old", **handles)


def erase_access(db: Transaction, person: str) -> list[str]:
    """A ban stays. Gives the devices that must go on being his for it to hold."""
    handle = handle_of(person)
    devices = [each for (each,) in db.rows("SELECT digest FROM devices WHERE person = :id", id=person)]
    db.execute("DELETE FROM operators WHERE digest IN :devices", devices=devices or [person])
    db.execute("DELETE FROM members WHERE handle = :handle", handle=handle)
    db.execute("UPDATE members SET inviter = '' WHERE inviter = :handle", handle=handle)
    db.execute("DELETE FROM invitations WHERE maker = :handle", handle=handle)
    return devices if db.row("SELECT 1 FROM bans WHERE handle = :handle", handle=handle) else []
