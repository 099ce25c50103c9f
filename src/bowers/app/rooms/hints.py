"""Who may have a hint, and the counting of it; and the help that needs no search."""

from typing import cast

from bowers.app.protocol.coach import Call, Calls, NextMoves
from bowers.app.protocol.messages import Question
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.view import NamelessView
from bowers.app.rooms.room import Room
from bowers.bots import conventions
from bowers.coach.position import what_next
from bowers.core.view import View


def _due(room: Room, person: str, version: int) -> int:
    seat = room.settings.seat_of(person, preferred=room.state.turn if room.state else None)
    if seat is None:
        raise Refusal("forbidden", "You have no seat at this table.")
    if not room.settings.hints:
        raise Refusal("forbidden", "The host has turned hints off at this table.")
    state = room.in_play()
    if version != room.version:
        raise Refusal("stale", "The game has moved on since you asked.")
    if state.turn != seat:
        raise Refusal("conflict", "It is not your turn.")
    return seat


def view_for(room: Room, person: str, version: int) -> View:
    seat = _due(room, person, version)
    return room.in_play().view(seat)


async def count(room: Room, person: str, version: int) -> None:
    """The table plays on while the coach thinks, so the hint must still be due."""
    async with room.lock:
        number = _due(room, person, version)
        seat = room.settings.seats[number]
        if seat.hinted != version:
            counted = seat.replace(hints=seat.hints + 1, hinted=version)
            await room.update_settings(room.settings.with_seat(number, counted))
            room.broadcast({"type": "hint", "seat": number})


def _calls(view: View) -> list[Call]:
    return [
        {"n": call.n, "seat": call.seat, "move": str(call.move), "says": call.says}
        for call in conventions.meanings(view)
    ]


async def calls(room: Room, deal: int) -> Calls:
    """What a deal's calls and signals showed. That depends on nobody's cards, so any watcher may ask."""
    state = room.state
    if state and deal != state.deal:
        state = await room.whole_game()
    view = state and (state.view(None) if deal == state.deal else state.closing_view(None, deal))
    if not view:
        raise Refusal("not_found", f"This table has no deal {deal}.")
    return {"calls": _calls(view)}


def next_moves(question: Question) -> NextMoves:
    view, moves, cards, spare = what_next(**question.model_dump())
    return {
        "view": cast(NamelessView, view.to_json()),
        "calls": _calls(view),
        "moves": list(map(str, moves)),
        "cards": cards,
        "spare": spare,
    }
