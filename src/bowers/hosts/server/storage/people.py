"""People, their devices and whom they have blocked, in SQL."""

import json
import secrets
import sqlite3
import time
from collections.abc import Collection

from pydantic import TypeAdapter

from bowers.app.people.repository import Amendment, Mentions
from bowers.app.protocol import people as wire
from bowers.app.rooms.services import Directory
from bowers.app.rooms.settings import handle_of
from bowers.hosts.server.storage.database import execute_all
from bowers.hosts.server.storage.ratings import SqlRatings, merge_ratings
from bowers.hosts.server.storage.rooms import SqlRooms

_RULES = TypeAdapter(list[wire.NamedRules])
_SEEN_SECONDS = 3600
_ADD_PERSON = "INSERT OR IGNORE INTO people (id) VALUES (?)"
_OWNED = {
    "devices": "person",
    "recovery_codes": "person",
    "passkeys": "person",
    "blocks": "person",
    "rated_games": "person",
    "ratings": "person",
    "organisers": "secret",
    "phones": "holder",
    "attempts": "holder",
    "journals": "holder",
    "people": "id",
}
"""The tables whose rows belong to one person, with the column that says which."""


class SqlPeople(Directory):
    """Also a `PeopleRepository`."""

    def __init__(self, rooms: SqlRooms, ratings: SqlRatings) -> None:
        self._rooms, self._ratings, self._database = rooms, ratings, rooms.database

    async def person_of(self, device: str) -> str:
        rows = await self._database.rows("SELECT person FROM devices WHERE digest = ?", device)
        return rows[0][0] if rows else device

    async def has_blocked(self, people: Collection[str], others: Collection[str]) -> bool:
        query = """
            SELECT 1 FROM blocks WHERE kind = 'block'
            AND person IN (SELECT value FROM json_each(?)) AND handle IN (SELECT value FROM json_each(?))
        """
        lists = json.dumps([*people]), json.dumps([*map(handle_of, others)])
        return bool(people and others and await self._database.rows(query, *lists))

    async def rating_of(self, person: str, game: str) -> int | None:
        return (await self._ratings.records([person], game))[person].shown

    async def me(self, person: str) -> wire.Me:
        rows = await self._database.rows("SELECT name, rules, revision FROM people WHERE id = ?", person)
        name, rules, revision = rows[0] if rows else ("", "[]", 0)
        blocks = await self._database.rows("SELECT handle, name, kind FROM blocks WHERE person = ?", person)
        return {
            "id": handle_of(person),
            "name": name,
            "rules": _RULES.validate_json(rules),
            "revision": revision,
            "blocks": [{"id": handle, "name": name, "kind": kind} for handle, name, kind in blocks],
        }

    async def set_name(self, person: str, name: str) -> None:
        update = "UPDATE people SET name = ? WHERE id = ?"
        await self._database.write((_ADD_PERSON, (person,)), (update, (name, person)))

    async def set_rules(self, person: str, rules: list[wire.NamedRules], revision: int) -> bool:
        text = _RULES.dump_json(rules).decode()

        def work(db: sqlite3.Connection) -> bool:
            db.execute(_ADD_PERSON, (person,))
            update = "UPDATE people SET rules = ?, revision = revision + 1 WHERE id = ? AND revision = ?"
            return db.execute(update, (text, person, revision)).rowcount == 1

        return await self._database.run(work)

    async def set_block(self, person: str, block: wire.Block) -> None:
        row = person, block["id"], block["name"], block["kind"]
        await self._database.write(("INSERT OR REPLACE INTO blocks VALUES (?, ?, ?, ?)", row))

    async def lift_block(self, person: str, handle: str) -> None:
        await self._database.write(("DELETE FROM blocks WHERE person = ? AND handle = ?", (person, handle)))

    async def devices(self, person: str) -> dict[str, tuple[str, float, float]]:
        query = "SELECT digest, label, added, seen FROM devices WHERE person = ? ORDER BY added"
        return {
            digest: (label, added, seen)
            for digest, label, added, seen in await self._database.rows(query, person)
        }

    async def enrol(self, person: str, device: str, label: str) -> None:
        row = device, person, label, time.time(), time.time()
        await self._database.write(("INSERT OR IGNORE INTO devices VALUES (?, ?, ?, ?, ?)", row))

    async def note_seen(self, device: str) -> None:
        now, query = time.time(), "SELECT 1 FROM devices WHERE digest = ? AND seen < ?"
        if await self._database.rows(query, device, now - _SEEN_SECONDS):
            await self._database.write(("UPDATE devices SET seen = ? WHERE digest = ?", (now, device)))

    async def disown(self, device: str) -> None:
        # The row must stay: without one, a person's first token would be that person again.
        update = "UPDATE devices SET person = ? WHERE digest = ?"
        await self._database.write((update, (secrets.token_hex(32), device)))

    async def passkeys(self, person: str) -> list[wire.Passkey]:
        query = "SELECT id, label, added FROM passkeys WHERE person = ? ORDER BY added"
        return [
            {"id": id, "label": label, "added": at}
            for id, label, at in await self._database.rows(query, person)
        ]

    async def add_passkey(self, id: str, person: str, public_key: bytes, uses: int, label: str) -> None:
        row = id, person, public_key, uses, label, time.time()
        await self._database.write(("INSERT OR IGNORE INTO passkeys VALUES (?, ?, ?, ?, ?, ?)", row))

    async def passkey(self, id: str) -> tuple[str, bytes, int] | None:
        """Its person, its public key, and its count of uses."""
        rows = await self._database.rows("SELECT person, public_key, uses FROM passkeys WHERE id = ?", id)
        return rows[0] if rows else None

    async def note_use(self, id: str, uses: int) -> None:
        await self._database.write(("UPDATE passkeys SET uses = ? WHERE id = ?", (uses, id)))

    async def remove_passkey(self, person: str, id: str) -> None:
        await self._database.write(("DELETE FROM passkeys WHERE person = ? AND id = ?", (person, id)))

    async def set_recovery(self, person: str, code_hash: str) -> None:
        await self._database.write(
            ("DELETE FROM recovery_codes WHERE person = ?", (person,)),
            ("INSERT INTO recovery_codes VALUES (?, ?)", (code_hash, person)),
        )

    async def has_recovery(self, person: str) -> bool:
        return bool(await self._database.rows("SELECT 1 FROM recovery_codes WHERE person = ?", person))

    async def recovered_by(self, code_hash: str) -> str | None:
        rows = await self._database.rows("SELECT person FROM recovery_codes WHERE digest = ?", code_hash)
        return rows[0][0] if rows else None

    async def tables(self, person: str) -> list[str]:
        query = "SELECT code FROM mentions WHERE handle = ? ORDER BY code"
        return [code for (code,) in await self._database.rows(query, handle_of(person))]

    async def amend_table(self, code: str, person: str, amend: Amendment) -> Mentions | None:
        return await self._rooms.amend(code, person, amend)

    async def evenings(self, person: str) -> list[str]:
        query = "SELECT DISTINCT evening FROM phones WHERE holder = ?"
        return [code for (code,) in await self._database.rows(query, person)]

    async def merge(self, old: str, new: str) -> None:
        def work(db: sqlite3.Connection) -> None:
            _merge_names_and_rules(db, old, new)
            merge_ratings(db, old, new)
            # Where both have a row that a person has but once, such as a challenge's, `new`'s stands.
            for table, column in _OWNED.items():
                db.execute(f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ?", (new, old))
            db.execute(
                "UPDATE OR IGNORE blocks SET handle = ? WHERE handle = ?", (handle_of(new), handle_of(old))
            )
            db.execute("DELETE FROM blocks WHERE handle = ?", (handle_of(old),))
            db.execute("DELETE FROM blocks WHERE person = ? AND handle = ?", (new, handle_of(new)))
            _forget(db, old)

        await self._database.run(work)

    async def erase(self, person: str) -> None:
        await self._database.run(lambda db: _forget(db, person))


def _forget(db: sqlite3.Connection, person: str) -> None:
    # The others' places in a challenge were won against his attempt, so that stays, as nobody's.
    db.execute("UPDATE attempts SET holder = 'nobody ' || room WHERE holder = ?", (person,))
    execute_all(
        db, ((f"DELETE FROM {table} WHERE {column} = ?", (person,)) for table, column in _OWNED.items())
    )


def _merge_names_and_rules(db: sqlite3.Connection, old: str, new: str) -> None:
    query = "SELECT name, rules FROM people WHERE id = ?"
    if theirs := db.execute(query, (old,)).fetchone():
        db.execute(_ADD_PERSON, (new,))
        name, text = db.execute(query, (new,)).fetchone()
        rules = json.loads(text)
        rules += [each for each in json.loads(theirs[1]) if each not in rules]
        update = "UPDATE people SET name = ?, rules = ?, revision = revision + 1 WHERE id = ?"
        db.execute(update, (name or theirs[0], json.dumps(rules), new))
