"""Asking for a seat that is not free: a bot's during play, or that of a player who is away."""

from bowers.app.protocol.messages import Sit
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.caller import Caller
from bowers.app.rooms.room import Room
from bowers.app.rooms.settings import Guest, RoomSettings, Unseated
from bowers.core.words import name_key


def is_absent(room: Room, number: int) -> bool:
    """Whether the seat belongs to someone who is not at the table."""
    seat = room.settings.seat(number)
    owner = seat.holder or seat.kept_for
    return owner is not None and not room.is_present(owner)


def with_request(caller: Caller, message: Sit) -> RoomSettings:
    room, person = caller.room, caller.person()
    settings = room.settings.without_request(person)
    unseated = settings.why_unseated(person)
    if unseated and unseated.why == "declined" and room.state and unseated.deal == room.state.deal:
        raise Refusal("forbidden", "The host has said no. You can ask again in the next deal.")

    def in_the_way(number: int) -> str | None:
        seat = settings.seat(number)
        if seat.holder and not is_absent(room, number):
            return f"{seat.name} has that seat."
        # Someone who asked and went away is not waited for.
        if seat.guest and (seat.guest.admitted or room.is_present(seat.guest.holder)):
            return f"{seat.guest.name} has already asked for that seat."
        return None

    number = room.settings.pending_seat(person) if message.seat is None else message.seat
    if number is None:
        if not (bots := [n for n, seat in enumerate(settings.seats) if not seat.holder]):
            raise Refusal("conflict", "The game has already started.")
        number = next((n for n in bots if not in_the_way(n)), bots[0])
    if reason := in_the_way(number):
        raise Refusal("conflict", reason)
    settings.with_seat(number, settings.seats[number].vacated()).must_be_unused_name(message.name)
    # Asking twice does not undo an answer.
    guest = room.settings.seats[number].guest
    admitted = (
        guest is not None and guest.admitted and (guest.name, guest.program) == (message.name, message.bot)
    )
    guest = Guest(holder=person, name=message.name, admitted=admitted, program=message.bot)
    if room.state is None:
        guest = guest.replace(entropy=message.entropy)
    return settings.with_seat_changed(number, guest=guest).forgetting(person)


async def answer(caller: Caller, number: int, admitted: bool) -> None:
    room = caller.room
    if not room.may_admit(caller.client):
        raise Refusal("forbidden", "Only the host can do that.")
    state, seat = room.state and room.in_play(), room.settings.seat(number)
    if (guest := seat.guest) is None:
        raise Refusal("conflict", "Nobody is asking for that seat.")
    settings = room.settings.with_seat_changed(
        number, guest=guest.replace(admitted=True) if admitted else None
    )
    if not admitted:
        declined = Unseated(
            holder=guest.holder, name=guest.name, why="declined", deal=state.deal if state else 0
        )
        settings = settings.noting(declined)
    elif state is None or seat.holder:
        settings = _handed_over(room, number, guest)
    elif "deals" not in state.options:
        # A game of one deal, as Eureka is, has no next; nor does it hide a hand.
        settings = settings.with_guests_seated(state.deal)
    await room.update_settings(settings)
    room.services.note_activity(room.code, settings)


def _handed_over(room: Room, number: int, guest: Guest) -> RoomSettings:
    """Under the same name it is the same player on another device, and all his moves are still his."""
    settings, old = room.settings.without_claim(guest.holder), room.settings.seats[number]
    owner, name = old.holder or old.kept_for, old.expected or old.name
    if not is_absent(room, number):
        raise Refusal("conflict", f"{name} has come back, so the seat cannot be given away.")
    is_same = name_key(guest.name) == name_key(name)
    if room.state is None:
        seat = old.vacated().replace(name=guest.name, entropy=guest.entropy)
    elif is_same:
        seat = old.replace(guest=None, stand_in=False, resting=False, companion=False)
    else:
        seat = old.vacated().replace(
            name=guest.name, entropy=old.entropy, since=room.state.deal, took_over=room.version
        )
    settings = settings.with_seat(number, seat.replace(holder=guest.holder, program=guest.program))
    if owner and owner not in settings.holders and (old.person or old.kept_for):
        settings = settings.noting(Unseated(holder=owner, name=name, why="given"))
    # A lost phone must not go on being the host.
    return settings.replace(host=guest.holder) if owner == settings.host and not old.companion else settings
