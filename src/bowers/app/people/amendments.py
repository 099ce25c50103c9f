"""What becomes of a table or a circle when one of its people is merged into another, or erased."""

import tomllib
from dataclasses import replace
from itertools import chain, count

import tomli_w

from bowers.app.people.repository import Mentions
from bowers.app.rooms import contest
from bowers.app.rooms.settings import RoomSettings, handle_of, nobody
from bowers.club.circle import Circle
from bowers.core.words import name_key

ERASED = "Someone"


def merged_table(old: str, new: str, table: Mentions) -> Mentions:
    settings = table.settings
    if new in settings.holders or settings.pending_seat(new) is not None:
        settings = settings.without_claim(old)
    if old in settings.holders:
        settings = settings.without_claim(new).forgetting(new)
    if new in settings.holders:
        # Both had seats. He keeps both, as two who share a device would, and the game is his once.
        for number in settings.seats_of(old):
            settings = settings.with_seat_changed(number, companion=True)
        settings = settings.forgetting(old)
    # An id is 64 hex digits, and no name is so long.
    settings = RoomSettings.model_validate_json(settings.model_dump_json().replace(f'"{old}"', f'"{new}"'))
    before, after = handle_of(old), handle_of(new)
    chat = tuple({**line, "by": after} if line.get("by") == before else line for line in table.chat)
    return Mentions(settings, table.opening, chat)  # type: ignore[arg-type]


def erased_table(person: str, table: Mentions) -> Mentions:
    """The game is the other players' too, so it stays, without his name or his words."""
    settings, held = table.settings.without_claim(person), table.settings.seats_of(person)
    own_names = {settings.seats[number].name for number in held}
    if table.opening is None:
        for number in held:
            settings = settings.with_seat(number, settings.seats[number].vacated())
    else:
        if settings.open and held:
            settings = contest.with_departure(settings, person)
        settings = settings.with_seats_abandoned(person)
        for number in held:
            settings = settings.with_seat_changed(number, name=_unused(settings.names), rating=None)
    contenders = (
        each.replace(holder=nobody(each.seat)) if each.holder == person else each
        for each in settings.contenders
    )
    settings = settings.forgetting(person).replace(
        host="" if settings.host == person else settings.host, contenders=tuple(contenders)
    )
    chat = tuple(
        line
        for line in table.chat
        if (line["by"] != handle_of(person) if "by" in line else line["name"] not in own_names)
    )
    return Mentions(settings, table.opening and _renamed(table.opening, settings, own_names), chat)


def _unused(names: list[str]) -> str:
    taken = set(map(name_key, names))
    candidates = chain([ERASED], (f"{ERASED} {number}" for number in count(2)))
    return next(name for name in candidates if name_key(name) not in taken)


def _renamed(opening: str, settings: RoomSettings, own_names: set[str]) -> str:
    record = tomllib.loads(opening)
    names = [
        now if then in own_names else then for then, now in zip(record["names"], settings.names, strict=True)
    ]
    return tomli_w.dumps({**record, "names": names})


def merged_circle(old: str, new: str, circle: Circle) -> Circle:
    """If both were members, both stay, as two who share a device would."""
    people = {member: new if person == old else person for member, person in circle.people.items()}
    return replace(circle, people=people)


def erased_circle(person: str, circle: Circle) -> Circle:
    while member := circle.member_of(person):
        circle = circle.renaming(member, _unused([each.name for each in circle.members]))
        circle = replace(circle, people={each: who for each, who in circle.people.items() if each != member})
    return circle
