"""The messages by which seats are taken, asked for, given up, lent to a bot and moved to another device."""

import secrets
import time

from bowers.app.protocol.messages import Sit
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Answer
from bowers.app.rooms.caller import Caller
from bowers.app.rooms.settings import Guest, RoomSettings, Unseated, digest
from bowers.core.words import name_key


async def sit(caller: Caller, wish: Sit) -> Answer:
    room, holder = caller.room, caller.holder()
    unseated = room.settings.why_unseated(holder)
    if unseated and unseated.why == "removed":
        raise Refusal("forbidden", "The host has freed your seat, and must let you sit again.")
    if room.status == "playing" and caller.client.seat is None:
        await room.rearrange(_asking(caller, wish))
        return {"seat": None, "pending": room.settings.pending_seat(holder)}
    caller.must_be_waiting()
    await room.rearrange(room.settings.seated(holder, wish.name, wish.entropy, wish.seat))
    return {"seat": caller.client.seat}


def _asking(caller: Caller, wish: Sit) -> RoomSettings:
    room, holder = caller.room, caller.holder()
    plan = _without_request(room.settings, holder)
    if all(seat.holder for seat in plan.seats):
        raise Refusal("conflict", "The game has already started.")
    unseated = plan.why_unseated(holder)
    if unseated and unseated.why == "declined" and unseated.deal == room.in_play().deal:
        raise Refusal("forbidden", "The host has said no. You can ask again in the next deal.")

    def in_the_way(number: int) -> str | None:
        seat = plan.seat(number)
        if seat.holder:
            return f"{seat.name} has that seat."
        # Someone who asked and went away is not waited for.
        if seat.guest and (seat.guest.admitted or room.is_present(seat.guest.holder)):
            return f"{seat.guest.name} has already asked for that seat."
        return None

    asked = room.settings.pending_seat(holder)
    number = asked if wish.seat is None else wish.seat
    if number is None:
        bots = [n for n, seat in enumerate(plan.seats) if not seat.holder]
        number = next((n for n in bots if not in_the_way(n)), bots[0])
    if reason := in_the_way(number):
        raise Refusal("conflict", reason)
    plan = plan.with_seat(number, plan.seats[number].but(guest=None))
    plan.must_not_know(wish.name)
    # Asking twice does not undo an answer.
    guest = room.settings.seats[number].guest
    admitted = guest is not None and guest.admitted and guest.name == wish.name
    guest = Guest(holder=holder, name=wish.name, admitted=admitted)
    return plan.with_seat(number, plan.seats[number].but(guest=guest)).forgetting(holder)


def _without_request(plan: RoomSettings, holder: str) -> RoomSettings:
    number = plan.pending_seat(holder)
    if number is None:
        return plan
    return plan.with_seat(number, plan.seats[number].but(guest=None, kept_for=None, expected=None))


async def answer(caller: Caller, number: int, admitted: bool) -> None:
    room = caller.room
    caller.must_be_host()
    state, seat = room.in_play(), room.settings.seat(number)
    if (guest := seat.guest) is None:
        raise Refusal("conflict", "Nobody is asking for that seat.")
    plan = room.settings.with_seat(number, seat.but(guest=guest.but(admitted=True) if admitted else None))
    if not admitted:
        plan = plan.noting(Unseated(holder=guest.holder, name=guest.name, why="declined", deal=state.deal))
    elif "deals" not in state.options:
        # A game of one deal, as Eureka is, has no next; nor does it hide a hand.
        plan = plan.with_guests_seated(state.deal)
    await room.rearrange(plan)


async def readmit(caller: Caller, name: str) -> None:
    caller.must_be_host()
    plan = caller.room.settings
    removed = [
        each for each in plan.unseated if each.why == "removed" and name_key(each.name) == name_key(name)
    ]
    if not removed:
        raise Refusal("conflict", f"Nobody called {name} has been removed.")
    await caller.room.rearrange(plan.but(unseated=tuple(e for e in plan.unseated if e not in removed)))


async def leave(caller: Caller, number: int | None) -> None:
    room, plan = caller.room, caller.room.settings
    pending = plan.pending_seat(caller.client.holder)
    if pending is not None and number in (None, pending):
        await room.rearrange(_without_request(plan, caller.holder()))
        return
    number = caller.seat() if number is None else number
    if number != caller.client.seat:
        caller.must_be_host()
        caller.must_be_waiting()
        await room.rearrange(_freed(plan, number))
    elif room.status == "waiting":
        await room.rearrange(plan.with_seat(number, plan.seats[number].vacated()))
    elif room.status == "playing":
        await room.rearrange(plan.with_stand_in(number, True))


def _freed(plan: RoomSettings, number: int) -> RoomSettings:
    seat = plan.seat(number)
    plan = plan.with_seat(number, seat.vacated())
    if seat.holder and seat.holder != plan.host:
        return plan.noting(Unseated(holder=seat.holder, name=seat.name, why="removed"))
    if holder := seat.holder or seat.kept_for:
        return plan.noting(Unseated(holder=holder, name=seat.expected or seat.name, why="freed"))
    return plan


async def stand_in(caller: Caller, number: int) -> None:
    room, own = caller.room, caller.seat()
    turn = room.in_play().turn
    seat = room.settings.seat(number)
    if seat.holder is None:
        raise Refusal("conflict", "A bot already plays that seat.")
    dawdling = turn == number and time.monotonic() - room.waiting_since >= room.limits.patience_seconds
    if number != own and room.is_present(seat.holder) and not (dawdling or seat.stand_in):
        raise Refusal("conflict", f"{seat.name} is here, and has not kept the table waiting a minute.")
    await room.rearrange(room.settings.with_stand_in(number, True, resting=number == own))


async def resume(caller: Caller) -> None:
    room, seat = caller.room, caller.seat()
    await room.rearrange(room.settings.with_stand_in(seat, False))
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
    seat = room.settings.seats[number].but(
        key=digest(key), key_lapses=time.time() + room.limits.transfer_seconds
    )
    await room.rearrange(room.settings.with_seat(number, seat))
    return offer


def moved(old: RoomSettings, holder: str, key: str) -> RoomSettings:
    """With the seat that a key opens in this holder's hands."""
    held = old.seat_of(holder)
    opened = (
        n for n, seat in enumerate(old.seats) if seat.key == digest(key) and time.time() < seat.key_lapses
    )
    number = next(opened, None)
    if number is None and held is None:
        raise Refusal("forbidden", "That link has been used or has lapsed. Make another on the old device.")
    if number is None or number == held:
        return old  # the new device is only reconnecting, or the old one opened its own link
    if held is not None:
        raise Refusal("conflict", "This device already has a seat at the table.")
    seat = old.seats[number]
    assert seat.holder is not None
    new = _without_request(old, holder).with_seat(number, seat.but(holder=holder))
    new = new.forgetting(holder).noting(Unseated(holder=seat.holder, name=seat.name, why="moved"))
    return new.but(host=holder) if old.host == seat.holder else new
