"""Finding tables, clubs, circles and people for the operator, and describing each without its cards."""

import heapq
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from bowers.app.admin.protocol import Action, AdminEntry, Kind, NamedPerson
from bowers.app.admin.repository import EARLIER, OPERATOR
from bowers.app.rooms.settings import HANDLE_LENGTH, RoomSettings, handle_of
from bowers.core.words import counted, name_key
from bowers.games import GAMES
from bowers.hosts.server.storage.access import PERSON_COLUMNS
from bowers.hosts.server.storage.database import Database
from bowers.hosts.server.storage.scanning import scan
from bowers.hosts.server.storage.transaction import Transaction

_UNREADABLE = (ValueError, TypeError, KeyError)
_AT_ONCE = 20
"""Describing one may take several queries."""
_STATES = {"waiting": "not started", "playing": "in play", "over": "finished"}
_INVITERS = {OPERATOR: "invited by the operator", EARLIER: "here before invitations", "": "invited"}


def _entry(what: Kind, id: str, title: str, about: list[Any], updated: float | None) -> AdminEntry:
    return {
        "what": what,
        "id": id,
        "title": title,
        "about": ", ".join(filter(None, about)),
        "updated": updated,
        "people": [],
        "actions": [],
    }


def _named(names: dict[str, str]) -> list[NamedPerson]:
    return [{"id": handle, "name": name} for handle, name in names.items()]


def _tables(db: Transaction, codes: list[str]) -> list[AdminEntry]:
    query = """
        SELECT code, arrangement, standing, updated, lines FROM tables LEFT JOIN chats USING (code)
        WHERE code IN :codes
    """
    entries = []
    for row in db.rows(query, codes=codes):
        entry = _entry("table", row.code, "Damaged", [], None)
        with suppress(*_UNREADABLE):
            settings = RoomSettings.model_validate_json(row.arrangement)
            owners = {"circle": settings.circle, "evening": settings.evening, "challenge": settings.challenge}
            about = [_STATES[json.loads(row.standing)["status"]], settings.open and "open to strangers"]
            about += [f"of {kind} {code}" for kind, code in owners.items() if code]
            entry = _entry("table", row.code, GAMES[settings.game].title, about, row.updated)
            seated = {handle_of(seat.person): seat.name for seat in settings.seats if seat.person}
            entry["people"] = _named(seated)
            talkers = {line["by"]: line["name"] for line in json.loads(row.lines or "[]") if "by" in line}
            entry["people"] = _named(seated | talkers | seated)
        entries.append(entry)
    return entries


def _clubs(db: Transaction, codes: list[str]) -> list[AdminEntry]:
    entries = []
    for code in codes:
        evenings = db.rows("SELECT code, added FROM evenings WHERE club = :club ORDER BY added", club=code)
        if evenings:
            latest, title, began = evenings[-1].code, "Damaged", None
            with suppress(*_UNREADABLE):
                outline = json.loads(
                    db.row("SELECT outline FROM evenings WHERE code = :code", code=latest)[0]
                )
                title, began = outline["settings"]["title"], outline["began"]
            about = [counted(len(evenings), "evening"), f"the latest {latest}"]
            entries.append(entry := _entry("club", code, title, about, began))
            organisers = "SELECT id, name FROM organisers JOIN people ON id = secret WHERE club = :club"
            entry["people"] = _named({handle_of(id): name for id, name in db.rows(organisers, club=code)})
    return entries


def _circles(db: Transaction, codes: list[str]) -> list[AdminEntry]:
    query = """
        SELECT code, circle, updated, (SELECT count(*) FROM circle_games WHERE circle_games.circle = code)
        FROM circles WHERE code IN :codes
    """
    entries = []
    for code, text, updated, games in db.rows(query, codes=codes):
        entries.append(entry := _entry("circle", code, "Damaged", [counted(games, "game")], updated))
        with suppress(*_UNREADABLE):
            circle = json.loads(text)
            names = {each["member"]: each["name"] for each in circle["members"]}
            entry["title"] = circle["title"]
            entry["people"] = _named({handle_of(id): names[each] for each, id in circle["people"].items()})
    return entries


def _with_handle(db: Transaction, table: str, column: str, handle: str, wanted: str) -> Any:
    """A range, which can use the column's index. An id is 64 hex digits."""
    query = f"SELECT {wanted} FROM {table} WHERE {column} BETWEEN :first AND :last LIMIT 1"
    row = db.row(query, first=handle.ljust(64, "0"), last=handle.ljust(64, "f"))
    return row and row[0]


def whole_id(db: Transaction, handle: str) -> str | None:
    for table, column in PERSON_COLUMNS.items():
        if person := _with_handle(db, table, column, handle, column):
            return str(person)
    query = "SELECT arrangement FROM mentions JOIN tables USING (code) WHERE handle = :handle"
    for (arrangement,) in db.rows(query, handle=handle):
        with suppress(*_UNREADABLE, StopIteration):
            people = RoomSettings.model_validate_json(arrangement).people
            return next(each for each in people if handle_of(each) == handle)
    return None


def _name(db: Transaction, handle: str) -> str:
    """His own, or else what he was called at a table."""
    if name := _with_handle(db, "people", "id", handle, "name"):
        return str(name)
    codes = [each for (each,) in db.rows("SELECT code FROM mentions WHERE handle = :id LIMIT 5", id=handle)]
    people = (person for table in (_tables(db, codes) if codes else []) for person in table["people"])
    return next((person["name"] for person in people if person["id"] == handle), "No name")


def _person(db: Transaction, handle: str) -> AdminEntry | None:
    member = db.row("SELECT inviter, added FROM members WHERE handle = :handle", handle=handle)
    is_banned = db.row("SELECT 1 FROM bans WHERE handle = :handle", handle=handle)
    query = "SELECT count(*), max(updated) FROM mentions JOIN tables USING (code) WHERE handle = :handle"
    tables, played = db.row(query, handle=handle)
    if not (member or is_banned or tables or whole_id(db, handle)):
        return None
    invited = member and (_INVITERS.get(member.inviter) or f"invited by {_name(db, member.inviter)}")
    about = [is_banned and "banned", invited, f"at {counted(tables, 'table')}"]
    entry = _entry("person", handle, _name(db, handle), about, played or (member and member.added))
    uninvite: list[Action] = ["uninvite"] if member else []
    entry["actions"] = ["unban" if is_banned else "ban", *uninvite, "delete"]
    return entry


def _people(db: Transaction, ids: list[str]) -> list[AdminEntry]:
    return list(filter(None, (_person(db, handle_of(id)) for id in ids if not id.startswith("nobody"))))


class _Source(NamedTuple):
    entries: Callable[[Transaction, list[str]], list[AdminEntry]]
    keys: dict[str, str]
    """The tables that list them, each with its column."""


_SOURCES: dict[Kind, _Source] = {
    "table": _Source(_tables, {"tables": "code"}),
    "club": _Source(_clubs, {"evenings": "club"}),
    "circle": _Source(_circles, {"circles": "code"}),
    "person": _Source(_people, {"people": "id", "members": "handle", "bans": "handle", "mentions": "handle"}),
}


def _with_actions(db: Transaction, entries: list[AdminEntry]) -> list[AdminEntry]:
    for entry in entries:
        if entry["what"] != "person":
            query = "SELECT 1 FROM closures WHERE place = :place AND code = :code"
            is_closed = db.row(query, place=f"{entry['what']}s", code=entry["id"])
            entry["actions"] = ["reopen" if is_closed else "close", "delete"]
            entry["about"] = f"closed, {entry['about']}" if is_closed else entry["about"]
    return entries


async def one(database: Database, what: Kind, id: str) -> AdminEntry | None:
    if what == "person" and len(id) != HANDLE_LENGTH:
        return None
    found = await database.run(lambda db: _with_actions(db, _SOURCES[what].entries(db, [id])))
    return found[0] if found else None


async def find(database: Database, what: Kind, words: str, most: int) -> list[AdminEntry]:
    """The one with that code or id, and else the latest whose description has the words."""
    if words.isalnum() and (
        exact := await one(database, what, words.lower() if what == "person" else words.upper())
    ):
        return [exact]
    source, wanted = _SOURCES[what], name_key(words)
    best: dict[str, AdminEntry] = {}

    def matches(entry: AdminEntry) -> bool:
        people = (text for person in entry["people"] for text in (person["id"], person["name"]))
        return any(wanted in name_key(text) for text in (entry["title"], entry["about"], *people))

    def consider(db: Transaction, keys: list[str]) -> list[None]:
        nonlocal best
        found = {each["id"]: each for each in _with_actions(db, source.entries(db, keys)) if matches(each)}
        latest = heapq.nlargest(most, (best | found).values(), key=lambda each: each["updated"] or 0)
        best = {each["id"]: each for each in latest}
        return []

    for table, key in source.keys.items():
        await scan(database, table, key, consider, _AT_ONCE)
    return list(best.values())
