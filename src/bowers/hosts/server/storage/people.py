"""People, their devices and whom they have blocked, in SQL."""

import json
import secrets
import time
from collections.abc import Collection

from pydantic import TypeAdapter

from bowers.app.people.repository import Amendment
from bowers.app.protocol import people as wire
from bowers.app.rooms.services import Directory
from bowers.app.rooms.settings import handle_of
from bowers.hosts.server.storage.access import dismiss_operator, erase_access, merge_access
from bowers.hosts.server.storage.ratings import SqlRatings, merge_ratings
from bowers.hosts.server.storage.rooms import SqlRooms
from bowers.hosts.server.storage.transaction import Transaction

_RULES = TypeAdapter(list[wire.NamedRules])
_SEEN_SECONDS = 3600
_PERSON = "SELECT name, rules, revision FROM people WHERE id = :id"
_OWNED: dict[str, tuple[str, str | None]] = {
    "devices": ("person", None),
    "recovery_codes": ("person", None),
    "passkeys": ("person", None),
    "phones": ("holder", None),
    "blocks": ("person", "handle"),
    "rated_games": ("person", "code"),
    "ratings": ("person", "game"),
    "organisers": ("secret", "club"),
    "attempts": ("holder", "challenge"),
}
"""The tables whose rows belong to one person: the column that says whose, and any that he has but once."""


class SqlPeople(Directory):
    """Also a `PeopleRepository`."""

    def __init__(self, rooms: SqlRooms, ratings: SqlRatings) -> None:
        self._rooms, self._ratings, self._database = rooms, ratings, rooms.database

    async def person_of(self, device: str) -> str:
        row = await self._database.row("SELECT person FROM devices WHERE digest = :device", device=device)
        return row[0] if row else device

    async def has_blocked(self, people: Collection[str], others: Collection[str]) -> bool:
        query = "SELECT 1 FROM blocks WHERE kind = 'block' AND person IN :people AND handle IN :handles"
        handles = list(map(handle_of, others))
        return bool(people and others and await self._database.row(query, people=[*people], handles=handles))

    async def rating_of(self, person: str, game: str) -> int | None:
        return (await self._ratings.records([person], game))[person].shown

    async def me(self, person: str) -> wire.Me:
        query = "SELECT handle, name, kind FROM blocks WHERE person = :person ORDER BY name, handle"
        row, blocks = await self._database.run(
            lambda db: (db.row(_PERSON, id=person), db.rows(query, person=person))
        )
        name, rules, revision = row or ("", "[]", 0)
        return {
            "id": handle_of(person),
            "name": name,
            "rules": _RULES.validate_json(rules),
            "revision": revision,
            "blocks": [{"id": handle, "name": name, "kind": kind} for handle, name, kind in blocks],
        }

    async def set_name(self, person: str, name: str) -> None:
        await self._database.run(lambda db: db.put("people", "id", id=person, name=name))

    async def set_rules(self, person: str, rules: list[wire.NamedRules], revision: int) -> bool:
        def work(db: Transaction) -> bool:
            db.add("people", id=person)
            update = (
                "UPDATE people SET rules = :rules, revision = revision + 1 WHERE id = :id AND revision = :was"
            )
            return db.execute(update, rules=_RULES.dump_json(rules).decode(), id=person, was=revision) == 1

        return await self._database.run(work)

    async def set_block(self, person: str, block: wire.Block) -> None:
        row = {"person": person, "handle": block["id"], "name": block["name"], "kind": block["kind"]}
        await self._database.run(lambda db: db.put("blocks", "person, handle", **row))

    async def lift_block(self, person: str, handle: str) -> None:
        delete = "DELETE FROM blocks WHERE person = :person AND handle = :handle"
        await self._database.execute(delete, person=person, handle=handle)

    async def devices(self, person: str) -> dict[str, tuple[str, float, float]]:
        query = "SELECT digest, label, added, seen FROM devices WHERE person = :person ORDER BY added"
        rows = await self._database.rows(query, person=person)
        return {digest: (label, added, seen) for digest, label, added, seen in rows}

    async def enrol(self, person: str, device: str, label: str) -> None:
        now = time.time()
        await self._database.run(
            lambda db: db.add("devices", digest=device, person=person, label=label, added=now, seen=now)
        )

    async def note_seen(self, device: str) -> None:
        now, stale = time.time(), "digest = :device AND seen < :before"
        values = {"device": device, "before": now - _SEEN_SECONDS}
        # Read first, since even a write that changes nothing waits for the lock.
        if await self._database.row(f"SELECT 1 FROM devices WHERE {stale}", **values):
            await self._database.execute(f"UPDATE devices SET seen = :now WHERE {stale}", now=now, **values)

    async def disown(self, device: str) -> None:
        # The row must stay: without one, a person's first token would be that person again.
        update = "UPDATE devices SET person = :person WHERE digest = :device"

        def work(db: Transaction) -> None:
            db.execute(update, person=secrets.token_hex(32), device=device)
            dismiss_operator(db, device)

        await self._database.run(work)

    async def passkeys(self, person: str) -> list[wire.Passkey]:
        query = "SELECT id, label, added FROM passkeys WHERE person = :person ORDER BY added"
        rows = await self._database.rows(query, person=person)
        return [{"id": id, "label": label, "added": added} for id, label, added in rows]

    async def add_passkey(self, id: str, person: str, public_key: bytes, uses: int, label: str) -> None:
        row = {"id": id, "person": person, "public_key": public_key, "uses": uses, "label": label}
        await self._database.run(lambda db: db.add("passkeys", added=time.time(), **row))

    async def passkey(self, id: str) -> tuple[str, bytes, int] | None:
        """Its person, its public key, and its count of uses."""
        row = await self._database.row("SELECT person, public_key, uses FROM passkeys WHERE id = :id", id=id)
        return (row.person, row.public_key, row.uses) if row else None

    async def note_use(self, id: str, uses: int) -> None:
        await self._database.execute("UPDATE passkeys SET uses = :uses WHERE id = :id", uses=uses, id=id)

    async def remove_passkey(self, person: str, id: str) -> None:
        await self._database.execute(
            "DELETE FROM passkeys WHERE person = :person AND id = :id", person=person, id=id
        )

    async def set_recovery(self, person: str, code_hash: str) -> None:
        def work(db: Transaction) -> None:
            db.execute("DELETE FROM recovery_codes WHERE person = :person", person=person)
            db.add("recovery_codes", digest=code_hash, person=person)

        await self._database.run(work)

    async def has_recovery(self, person: str) -> bool:
        return bool(
            await self._database.row("SELECT 1 FROM recovery_codes WHERE person = :person", person=person)
        )

    async def recovered_by(self, code_hash: str) -> str | None:
        row = await self._database.row(
            "SELECT person FROM recovery_codes WHERE digest = :digest", digest=code_hash
        )
        return row[0] if row else None

    async def tables(self, person: str) -> list[str]:
        query = "SELECT code FROM mentions WHERE handle = :handle ORDER BY code"
        return [code for (code,) in await self._database.rows(query, handle=handle_of(person))]

    async def amend_table(self, code: str, person: str, amend: Amendment) -> None:
        await self._rooms.amend(code, person, amend)

    async def evenings(self, person: str) -> list[str]:
        query = "SELECT DISTINCT evening FROM phones WHERE holder = :person"
        return [code for (code,) in await self._database.rows(query, person=person)]

    async def merge(self, old: str, new: str) -> None:
        def work(db: Transaction) -> None:
            _merge_names_and_rules(db, old, new)
            merge_ratings(db, old, new)
            merge_access(db, old, new)
            for table, (column, single) in _OWNED.items():
                _hand_over(db, table, column, single, old, new)
            before, after = handle_of(old), handle_of(new)
            _hand_over(db, "blocks", "handle", "person", before, after)
            delete = "DELETE FROM blocks WHERE handle = :before OR (person = :new AND handle = :after)"
            db.execute(delete, before=before, new=new, after=after)
            _forget(db, old)

        await self._database.run(work)

    async def erase(self, person: str) -> None:
        def work(db: Transaction) -> None:
            delete = """
                DELETE FROM one_time_keys
                WHERE owner = :person OR owner IN (SELECT digest FROM devices WHERE person = :person)
            """
            db.execute(delete, person=person)
            banned_devices = erase_access(db, person)
            others = db.rows(
                "SELECT digest FROM devices WHERE person = :person AND digest != :person", person=person
            )
            _forget(db, person)
            # One of them may be the first token of someone who removed it, and must not be his again.
            owners = {device: secrets.token_hex(32) for (device,) in others} | dict.fromkeys(
                banned_devices, person
            )
            for device, owner in owners.items():
                db.add("devices", digest=device, person=owner, label="A device", added=0, seen=0)

        await self._database.run(work)


def _hand_over(db: Transaction, table: str, column: str, single: str | None, old: str, new: str) -> None:
    """Where both have a row that a person has but once, such as a challenge's, `new`'s stands."""
    unless = f"AND {single} NOT IN (SELECT {single} FROM {table} WHERE {column} = :new)" if single else ""
    db.execute(f"UPDATE {table} SET {column} = :new WHERE {column} = :old {unless}", old=old, new=new)


def _forget(db: Transaction, person: str) -> None:
    # The others' places in a challenge were won against his attempt, so that stays, as nobody's.
    db.execute("UPDATE attempts SET holder = 'nobody ' || room WHERE holder = :person", person=person)
    owned = {table: column for table, (column, _) in _OWNED.items()}
    for table, column in (owned | {"journals": "holder", "people": "id"}).items():
        db.execute(f"DELETE FROM {table} WHERE {column} = :person", person=person)


def _merge_names_and_rules(db: Transaction, old: str, new: str) -> None:
    if theirs := db.row(_PERSON, id=old):
        name, text, revision = db.row(_PERSON, id=new) or ("", "[]", 0)
        rules = json.loads(text)
        rules += [each for each in json.loads(theirs.rules) if each not in rules]
        db.put(
            "people", "id", id=new, name=name or theirs.name, rules=json.dumps(rules), revision=revision + 1
        )
