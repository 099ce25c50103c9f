"""Taking a seat, asking for one, giving it up, lending it to a bot and moving it to another device."""

import secrets
import time

from bowers.app.protocol.messages import Sit
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Answer
from bowers.app.rooms.caller import Caller
from bowers.app.rooms.settings import Guest, RoomSettings, Unseated, hash_secret
from bowers.core.words import name_key


async def take_seat(caller: Caller, message: Sit) -> Answer:
    room, person = caller.room, caller.person()
    unseated = room.settings.why_unseated(person)
    if unseated and unseated.why == "removed":
        raise Refusal("forbidden", "The host has freed your seat, and must let you sit again.")
    if room.status == "playing" and caller.client.seat is None:
        await room.update_settings(_with_seat_request(caller, message))
        return {"seat": None, "pending": room.settings.pending_seat(person)}
    caller.must_be_waiting()
    seated = room.settings.with_player_seated(
        person, message.name, message.entropy, message.seat, message.bot
    )
    await room.update_settings(seated)
    return {"seat": caller.client.seat}


def _with_seat_request(caller: Caller, message: Sit) -> RoomSettings:
    room, person = caller.room, caller.person()
    settings = _without_request(room.settings, person)
    if all(seat.holder for seat in settings.seats):
        raise Refusal("conflict", "The game has already started.")
    unseated = settings.why_unseated(person)
    if unseated and unseated.why == "declined" and unseated.deal == room.in_play().deal:
        raise Refusal("forbidden", "The host has said no. You can ask again in the next deal.")

    def in_the_way(number: int) -> str | None:
        seat = settings.seat(number)
        if seat.holder:
            return f"{seat.name} has that seat."
        # Someone who asked and went away is not waited for.
        if seat.guest and (seat.guest.admitted or room.is_present(seat.guest.holder)):
            return f"{seat.guest.name} has already asked for that seat."
        return None

    asked = room.settings.pending_seat(person)
    number = asked if message.seat is None else message.seat
    if number is None:
        bots = [n for n, seat in enumerate(settings.seats) if not seat.holder]
        number = next((n for n in bots if not in_the_way(n)), bots[0])
    if reason := in_the_way(number):
        raise Refusal("conflict", reason)
    settings = settings.with_seat_changed(number, guest=None)
    settings.must_be_unused_name(message.name)
    # Asking twice does not undo an answer.
    guest = room.settings.seats[number].guest
    admitted = (
        guest is not None and guest.admitted and (guest.name, guest.program) == (message.name, message.bot)
    )
    guest = Guest(holder=person, name=message.name, admitted=admitted, program=message.bot)
    return settings.with_seat_changed(number, guest=guest).forgetting(person)


def _without_request(settings: RoomSettings, person: str) -> RoomSettings:
    number = settings.pending_seat(person)
    if number is None:
        return settings
    return settings.with_seat_changed(number, guest=None, kept_for=None, expected=None)


async def answer_seat_request(caller: Caller, number: int, admitted: bool) -> None:
    room = caller.room
    caller.must_be_host()
    state, seat = room.in_play(), room.settings.seat(number)
    if (guest := seat.guest) is None:
        raise Refusal("conflict", "Nobody is asking for that seat.")
    settings = room.settings.with_seat_changed(
        number, guest=guest.replace(admitted=True) if admitted else None
    )
    if not admitted:
        declined = Unseated(holder=guest.holder, name=guest.name, why="declined", deal=state.deal)
        settings = settings.noting(declined)
    elif "deals" not in state.options:
        # A game of one deal, as Eureka is, has no next; nor does it hide a hand.
        settings = settings.with_guests_seated(state.deal)
    await room.update_settings(settings)


async def readmit(caller: Caller, name: str) -> None:
    caller.must_be_host()
    settings = caller.room.settings
    removed = [
        each for each in settings.unseated if each.why == "removed" and name_key(each.name) == name_key(name)
    ]
    if not removed:
        raise Refusal("conflict", f"Nobody called {name} has been removed.")
    others = tuple(each for each in settings.unseated if each not in removed)
    await caller.room.update_settings(settings.replace(unseated=others))


async def leave(caller: Caller, number: int | None) -> None:
    room, settings = caller.room, caller.room.settings
    pending = settings.pending_seat(caller.client.person)
    if pending is not None and number in (None, pending):
        await room.update_settings(_without_request(settings, caller.person()))
        return
    number = caller.seat() if number is None else number
    if number != caller.client.seat:
        caller.must_be_host()
        caller.must_be_waiting()
        await room.update_settings(_freed(settings, number))
    elif room.status == "waiting":
        await room.update_settings(settings.with_seat(number, settings.seats[number].vacated()))
    elif room.status == "playing":
        await room.update_settings(settings.with_stand_in(number, True))


def _freed(settings: RoomSettings, number: int) -> RoomSettings:
    seat = settings.seat(number)
    settings = settings.with_seat(number, seat.vacated())
    if seat.holder and seat.holder != settings.host:
        return settings.noting(Unseated(holder=seat.holder, name=seat.name, why="removed"))
    if person := seat.holder or seat.kept_for:
        return settings.noting(Unseated(holder=person, name=seat.expected or seat.name, why="freed"))
    return settings


async def stand_in(caller: Caller, number: int) -> None:
    room, own = caller.room, caller.seat()
    turn = room.in_play().turn
    seat = room.settings.seat(number)
    if seat.holder is None:
        raise Refusal("conflict", "A bot already plays that seat.")
    dawdling = turn == number and time.monotonic() - room.waiting_since >= room.limits.patience_seconds
    if number != own and room.is_present(seat.holder) and not (dawdling or seat.stand_in):
        raise Refusal("conflict", f"{seat.name} is here, and has not kept the table waiting a minute.")
    await room.update_settings(room.settings.with_stand_in(number, True, resting=number == own))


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
    new = _without_request(old, person).with_seat(number, seat.replace(holder=person))
    new = new.forgetting(person).noting(Unseated(holder=seat.holder, name=seat.name, why="moved"))
    return new.replace(host=person) if old.host == seat.holder else new
