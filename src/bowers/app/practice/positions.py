"""A set position as a table would send it, so that the page shows it on the same table."""

from typing import cast

from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Cause, Position
from bowers.app.protocol.view import View as SentView
from bowers.app.rooms import game
from bowers.core.errors import BadOptions
from bowers.core.view import View
from bowers.games import find_game


def game_called(name: str) -> str:
    try:
        return find_game(name).name
    except BadOptions as error:
        raise Refusal("not_found", str(error)) from None


def position(view: View, cause: Cause) -> Position:
    return {
        "type": "position",
        "version": view.public_log.length,
        "cause": cause,
        "by": None,
        "fallback": None,
        "proxies": [],
        "view": cast(SentView, view.to_json()),
        "closing": None,
        "cut": [],
        "shortcuts": game.shortcuts(view),
        "can_undo": False,
        "can_claim": False,
        "clock": None,
        "clock_held": False,
    }
