"""Table talk."""

import time

from bowers.app.protocol import messages
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import ChatLine
from bowers.app.rooms.catalogue import PHRASES
from bowers.app.rooms.client import Client
from bowers.app.rooms.settings import RoomSettings, handle_of
from bowers.app.rooms.state import RoomState
from bowers.core.words import name_key

SPECTATOR = "A spectator"


def is_phrases_only(settings: RoomSettings) -> bool:
    return settings.open and not all(seat.talks for seat in settings.seats if seat.person)


def line_for(room: RoomState, client: Client, person: str, chat: messages.Chat) -> ChatLine:
    seat, settings = client.seat, room.settings
    if chat.text not in PHRASES and (is_phrases_only(settings) or (settings.open and seat is None)):
        raise Refusal(
            "forbidden", "Among strangers there are only the set phrases, unless all agree to more."
        )
    if not client.chat.take():
        raise Refusal("too_fast", "You are chatting too fast. Wait a moment.")
    by = handle_of(person)
    name = _spectators_name(room, by, chat.name) if seat is None else settings.seats[seat].name
    return {"seat": seat, "name": name, "text": chat.text, "at": round(time.time(), 1), "by": by}


def _spectators_name(room: RoomState, by: str, wanted: str | None) -> str:
    """Never a player's, nor one that someone else has spoken under."""
    taken = [*room.settings.names, *(seat.expected or "" for seat in room.settings.seats)]
    taken += [line["name"] for line in room.chat if line.get("by") != by]
    is_free = wanted and not room.settings.open and name_key(wanted) not in map(name_key, taken)
    return wanted if wanted and is_free else SPECTATOR
