"""A game from a file, as a table at which to play on."""

import tomllib
from typing import NotRequired

import tomli_w

from bowers.app.protocol.messages import NewTable
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.shape import Shape
from bowers.app.rooms import catalogue
from bowers.app.rooms.services import Services
from bowers.app.rooms.settings import RoomSettings
from bowers.core.errors import BadRecord
from bowers.records import dumps, loads, proxies
from bowers.records.import_gaps import remarks_of

_RULES = ("game", "players", "preset", "options")


class Imported(Shape):
    code: NotRequired[str]
    names: list[str]
    over: bool
    remarks: list[str]
    """What the file left out, and had to be guessed."""


def read_game(data: bytes, services: Services) -> tuple[RoomSettings, Imported]:
    if len(data) > (most := services.limits.file_bytes):
        raise Refusal("too_large", f"A file can have at most {most:,} bytes.")
    try:
        state = loads(data)
    except BadRecord as error:
        raise Refusal("bad_request", str(error)) from None
    record = tomllib.loads(dumps(state))
    record["notes"] = proxies.as_notes(proxies.made_by(state))
    settings = catalogue.settings_for(
        NewTable(**{key: record[key] for key in _RULES if key in record}), services.bots
    )
    names = list(state.names or settings.names)
    opened: Imported = {"names": names, "over": state.over, "remarks": remarks_of(state)}
    return settings.replace(origin=tomli_w.dumps(record)), opened
