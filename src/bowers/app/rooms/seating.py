"""Taking a seat, giving it up or losing it, lending it to a bot, and moving it to another device."""

import secrets
import time

from bowers.app.protocol.messages import Sit
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Answer
from bowers.app.rooms import chat, contest, seat_requests, strangers
from bowers.app.rooms.caller import Caller
from bowers.app.rooms.settings import RoomSettings, Unseated, handle_of, hash_secret
from bowers.core.words import name_key


async def take_seat(caller: Caller, message: Sit) -> Answer:
    room, person = caller.room, caller.person()
    unseated = room.settings.why_unseated(person)
    if unseated and unseated.why == "removed":
        raise Refusal("forbidden", "The host has freed your seat, and must let you sit again.")
    if room.settings.open:
        await strangers.take_seat(caller, message)
    elif message.beside:
        caller.seat()
        caller.must_be_waiting()
        sitter = {"entropy": message.entropy, "companion": True}
        before, seated = (
            room.settings,
            room.settings.with_seat_taken(message.seat, person, message.name, **sitter),
        )
        await room.update_settings(seated)
        return {"seat": next(n for n in seated.seats_of(person) if n not in before.seats_of(person))}
    elif _is_request(caller, message.seat):
        await room.update_settings(seat_requests.with_request(caller, message))
        return {"seat": None, "pending": room.settings.pending_seat(person)}
    else:
        caller.must_be_waiting()
        await room.update_settings(
            room.settings.with_player_seated(person, message.name, message.entropy, message.seat, message.bot)
        )
    room.services.note_activity(room.code, room.settings)
    return {"seat": room.settings.seat_of(person)}


def _is_request(caller: Caller, number: int | None) -> bool:
    room = caller.room
    if caller.client.seat is not None or room.status == "over":
        return False
    if room.status == "playing":
        return True
    has_one_kept = any(seat.kept_for == caller.client.person for seat in room.settings.seats)
    return number is not None and not has_one_kept and seat_requests.is_absent(room, number)


def look(caller: Caller, number: int) -> None:
    """A shared device goes to another of its players."""
    if not caller.holds(number):
        raise Refusal("forbidden", "That seat is not yours.")
    caller.client.seat = number
    caller.room.send_table()
    caller.room.send_position([caller.client], "hello")


async def remove(caller: Caller, handle: str) -> None:
    """He can no longer watch or talk, and a bot has any seat of his."""
    room, settings = caller.room, caller.room.settings
    caller.must_be_host()
    known = settings.people | {client.person for client in room.everyone if client.person}
    person = next((each for each in known if handle_of(each) == handle), None)
    if person is None:
        raise Refusal("conflict", "That person is not at the table.")
    if person in (caller.client.person, settings.host):
        raise Refusal("conflict", "The host cannot be removed.")
    clients, held = [each for each in room.everyone if each.person == person], settings.seats_of(person)
    names = [*(settings.seats[n].name for n in held), *(each.name for each in clients if each.name)]
    settings = settings.without_claim(person)
    if room.state:
        settings = settings.with_seats_abandoned(person)
    for number in settings.seats_of(person):
        settings = settings.with_seat(number, settings.seats[number].vacated())
    banned = Unseated(holder=person, name=next(iter(names), chat.SPECTATOR), why="banned")
    await room.update_settings(settings.noting(banned))
    room.services.note_activity(room.code, room.settings)


async def readmit(caller: Caller, name: str) -> None:
    caller.must_be_host()
    settings = caller.room.settings
    removed = [each for each in settings.shut_out if name_key(each.name) == name_key(name)]
    if not removed:
        raise Refusal("conflict", f"Nobody called {name} has been removed.")
    others = tuple(each for each in settings.unseated if each not in removed)
    await caller.room.update_settings(settings.replace(unseated=others))


async def leave(caller: Caller, number: int | None) -> None:
    room, settings = caller.room, caller.room.settings
    pending = settings.pending_seat(caller.client.person)
    if pending is not None and number in (None, pending):
        await room.update_settings(settings.without_claim(caller.person()))
        return
    number = caller.seat() if number is None else number
    if not caller.holds(number):
        caller.must_be_host()
        caller.must_be_waiting()
        await room.update_settings(_freed(settings, number))
    elif room.status == "waiting":
        await room.update_settings(settings.with_seat(number, settings.seats[number].vacated()))
    elif room.status == "playing" and settings.open:
        await room.update_settings(contest.with_departure(settings, caller.person()))
    elif room.status == "playing":
        await room.update_settings(settings.with_stand_in(number, True))


def _freed(settings: RoomSettings, number: int) -> RoomSettings:
    seat = settings.seat(number)
    settings = settings.with_seat(number, seat.vacated())
    if seat.holder in settings.holders:  # It was a companion's.
        return settings
    if seat.holder and seat.holder != settings.host and not settings.circle:
        return settings.noting(Unseated(holder=seat.holder, name=seat.name, why="removed"))
    if person := seat.holder or seat.kept_for:
        return settings.noting(Unseated(holder=person, name=seat.expected or seat.name, why="freed"))
    return settings


async def stand_in(caller: Caller, number: int) -> None:
    caller.seat()
    room, is_own = caller.room, caller.holds(number)
    turn = room.in_play().turn
    seat = room.settings.seat(number)
    if seat.holder is None:
        raise Refusal("conflict", "A bot already plays that seat.")
    dawdling = turn == number and time.monotonic() - room.waiting_since >= room.limits.patience_seconds
    if not is_own and room.is_present(seat.holder) and not (dawdling or seat.stand_in):
        raise Refusal("conflict", f"{seat.name} is here, and has not kept the table waiting a minute.")
    await room.update_settings(room.settings.with_stand_in(number, True, resting=is_own))


async def resume(caller: Caller) -> None:
    room, seat = caller.room, caller.seat()
    await room.update_settings(room.settings.with_stand_in(seat, False))
    room.autoplay.attend(seat)


async def transfer(caller: Caller) -> Answer:
    room, number, key = caller.room, caller.seat(), secrets.token_urlsafe(16)
    link = f"{caller.client.link}#key={key}"
    offer: Answer = {
        "key": key,
        "link": link,
        "qr": await room.services.qr(link),
        "seconds": room.limits.transfer_seconds,
    }
    lapses = time.time() + room.limits.transfer_seconds
    await room.update_settings(
        room.settings.with_seat_changed(number, key=hash_secret(key), key_lapses=lapses)
    )
    return offer


def with_seat_transferred(old: RoomSettings, person: str, key: str) -> RoomSettings:
    """With the seat that a key opens in this token's hands."""
    held = old.seat_of(person)
    key_hash, now = hash_secret(key), time.time()
    opened = (n for n, seat in enumerate(old.seats) if seat.key == key_hash and now < seat.key_lapses)
    number = next(opened, None)
    if number is None and held is None:
        raise Refusal("forbidden", "That link has been used or has lapsed. Make another on the old device.")
    if number is None or number == held:
        return old  # the new device is only reconnecting, or the old one opened its own link
    if held is not None:
        raise Refusal("conflict", "This device already has a seat at the table.")
    seat = old.seats[number]
    assert seat.holder is not None
    new = old.without_claim(person).with_seat(number, seat.replace(holder=person, companion=False))
    new = new.forgetting(person).noting(Unseated(holder=seat.holder, name=seat.name, why="moved"))
    return new.replace(host=person) if old.host == seat.holder else new
