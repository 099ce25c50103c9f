"""The next game of an evening: a new table with the same host, seats and chat."""

import time

from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Answer
from bowers.app.rooms.allowance import size_of
from bowers.app.rooms.caller import Caller
from bowers.app.rooms.registry import RoomRegistry
from bowers.app.rooms.room import Room
from bowers.app.rooms.settings import RoomSettings, Seat


async def rematch(caller: Caller, rooms: RoomRegistry, address: str) -> Answer:
    room, old = caller.room, caller.room.settings
    if old.pending_seat(caller.client.person) is None:
        caller.seat()
    if room.status != "over":
        raise Refusal("conflict", "Finish this game first.")
    return {"code": await next_table(room, rooms, address)}


async def next_table(room: Room, rooms: RoomRegistry, address: str) -> str:
    """Under the lock of a table whose game is over."""
    old, code = room.settings, room.settings.rematch
    if code is None or not await room.store.has(code):
        room.services.allowance.spend(address, size_of(room.chat))  # It is stored again.
        code = await rooms.open(_plan(old, room.limits.patience_seconds), old.host, address)
        await room.update_settings(old.replace(rematch=code))
    # Each who goes brings the latest seats and chat. No table waits for an earlier one's lock.
    async with rooms.visit(code, address) as following, following.lock:
        await _bring_seats(old, following)
        if not old.duplicate:  # Its chat is of deals that others have still to play.
            await _bring_chat(room, following)
    return code


def _kept(seat: Seat) -> Seat:
    if seat.person and seat.companion:
        return Seat(bot=seat.bot, holder=seat.person, name=seat.name, companion=True)
    return Seat(bot=seat.bot, expected=seat.name, kept_for=seat.person) if seat.person else seat.vacated()


def _plan(old: RoomSettings, patience: float) -> RoomSettings:
    return old.replace(
        seats=tuple(map(_kept, old.with_guests_seated(0).seats)),
        host_came=False,
        rematch=None,
        origin=None,
        evening=None,
        challenge=None,
        duplicate=None,
        host_awaited=time.time() + patience,
        unseated=old.shut_out,
        taken_back=(),
    )


async def _bring_seats(old: RoomSettings, following: Room) -> None:
    """A seat that has moved to another device is kept for that one."""
    new = following.settings
    holders = {seat.name: seat.person for seat in old.seats if not seat.companion}
    for number, now in enumerate(new.seats):
        holder = holders.get(now.expected or "")
        if now.kept_for and holder not in (None, now.kept_for, *new.holders):
            new = new.with_seat_changed(number, kept_for=holder)
            new = new.replace(host=holder) if new.host == now.kept_for else new
    if new is not following.settings:
        await following.update_settings(new)


async def _bring_chat(room: Room, following: Room) -> None:
    lines = [*(line for line in room.chat if line not in following.chat), *following.chat]
    latest = tuple(sorted(lines, key=lambda line: line["at"])[-room.limits.chat_lines :])
    if latest != following.chat:
        await following.update_chat(latest)
