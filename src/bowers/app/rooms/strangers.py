"""Sitting down at an open table, where nobody admits anyone and nobody chooses his partner."""

from itertools import count

from bowers.app.protocol.limits import NAME_LENGTH
from bowers.app.protocol.messages import Sit
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms import contest
from bowers.app.rooms.caller import Caller
from bowers.app.rooms.settings import RoomSettings, Seat
from bowers.app.rooms.state import RoomState
from bowers.core.words import name_key


def free_seats(settings: RoomSettings) -> list[int]:
    """Those that bots have played throughout come first."""
    free = [number for number, seat in enumerate(settings.seats) if not seat.person]
    return sorted(free, key=lambda number: settings.seats[number].holder is not None)


async def objection(room: RoomState, person: str, address: str) -> str | None:
    """Why this person cannot sit here."""
    settings, directory = room.settings, room.services.directory
    if room.status == "over":
        return "The game is over."
    if not free_seats(settings):
        return "Every seat is taken."
    if settings.why_unseated(person):
        return "You have left this game."
    network = contest.network_of(settings, address)
    if contest.is_rated(settings) and any(each.network == network for each in settings.contenders):
        return "This game is rated, and someone at your address is playing in it."
    others = settings.holders
    if await directory.has_blocked([person], others) or await directory.has_blocked(others, [person]):
        return "There is no seat for you at this table."
    return None


async def take_seat(caller: Caller, message: Sit) -> None:
    room, person, address = caller.room, caller.person(), caller.client.address
    if caller.client.seat is not None:
        return
    if reason := await objection(room, person, address):
        raise Refusal("conflict", reason)
    settings, number = room.settings, free_seats(room.settings)[0]
    old = settings.seats[number]
    seat = Seat(
        bot=old.bot,
        holder=person,
        name=_unused_name(settings, message.name),
        program=message.bot,
        rating=await room.services.directory.rating_of(person, settings.game),
        # Once the cards are dealt, the proof needs what the seat had then.
        entropy=old.entropy if room.state else message.entropy,
        since=room.state.deal if room.state else 0,
        took_over=room.version if old.holder else 0,
    )
    settings = settings.with_seat(number, seat)
    if room.state and room.state.deal == 1 and "deals" in room.state.options and not old.holder:
        settings = contest.with_contender(settings, number, person, address)
    await room.update_settings(settings)


def _unused_name(settings: RoomSettings, wanted: str) -> str:
    taken = set(map(name_key, settings.names))
    numbered = (wanted[: NAME_LENGTH - 2] + f" {number}" for number in count(2))
    return (
        next(name for name in numbered if name_key(name) not in taken)
        if name_key(wanted) in taken
        else wanted
    )
