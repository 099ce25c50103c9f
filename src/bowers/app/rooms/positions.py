"""The `position` message of docs/host/protocol.md. What all seats are told is worked out and encoded once."""

from collections.abc import Mapping
from typing import Any

from pydantic_core import to_json

from bowers.app.protocol.table import Cause
from bowers.app.rooms import game, move_credit, score_sheet
from bowers.app.rooms.autoplay import Autoplay
from bowers.app.rooms.client import Client
from bowers.app.rooms.services import FALLBACK
from bowers.app.rooms.state import RoomState
from bowers.core.state import State
from bowers.core.view import View
from bowers.tricks.claiming import can_claim

BRIEF_RESULTS = 2
"""One move can finish two deals: in écarté the next may turn a king and end the game at once."""


def _members(fields: Mapping[str, Any]) -> bytes:
    """A JSON object without its braces."""
    return to_json(fields)[1:-1]


class _PublicJson:
    """Of one moment, from which each seat's view is written."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields, self._log = fields, to_json(fields["log"])
        self._shared = b""

    def for_seat(self, view: View) -> bytes:
        public = self._fields
        own = view.own_json(public["log"])
        self._shared = self._shared or _members({name: public[name] for name in public if name not in own})
        log = own.pop("log")
        encoded_log = self._log if log is public["log"] else to_json(log)
        return b'{%b,%b,"log":%b}' % (self._shared, _members(own), encoded_log)


class Positions:
    """One position, for each client in turn."""

    def __init__(self, room: RoomState, state: State, cause: Cause, autoplay: Autoplay) -> None:
        self._room, self._state, self._cause = room, state, cause
        self._public: dict[tuple[int, bool, int | None], _PublicJson] = {}
        closing = _closing(room, state, None, cause)
        # Where a deal is played again its dealer was given, and nobody cut.
        cut = state.cut if cause == "start" and not room.settings.origin else ()
        step = room.steps[-1] if cause == "move" else None
        shared = {
            "type": "position",
            "version": room.version,
            "cause": cause,
            "by": {"seat": step.seat, "agent": step.agent} if step else None,
            "fallback": FALLBACK if step and room.fell_back else None,
            "proxies": move_credit.proxies_since(room.proxies, room.settings, (closing or state).deal),
            "cut": [{"seat": each, "card": card} for each, card in cut],
            "clock": autoplay.seconds_left(),
            "clock_held": autoplay.held,
        }
        self._shared = _members(shared)
        self._has_closing, self._sheet_is_new = closing is not None, _sheet_is_new(room, state, cause)

    def for_client(self, client: Client) -> str:
        room, seat, results = self._room, client.seat, BRIEF_RESULTS if client.brief else None
        view = self._state.view(seat)
        closing = _closing(room, self._state, seat, self._cause) if self._has_closing else None
        own = {
            "shortcuts": game.shortcuts(view),
            "can_undo": room.undo_point(seat) is not None,
            "can_claim": bool(view.legal) and can_claim(self._state),
        }
        parts = (
            self._shared,
            self._encoded(view, False, None if self._sheet_is_new else results),
            self._encoded(closing, True, results) if closing else b"null",
            _members(own),
        )
        return (b'{%b,"view":%b,"closing":%b,%b}' % parts).decode()

    def _encoded(self, view: View, is_closing: bool, results: int | None) -> bytes:
        if (key := (view.deal, is_closing, results)) not in self._public:
            fields = view.public_json(results)
            fields["sheet"] = score_sheet.credited(fields["sheet"], self._room.proxies, self._room.settings)
            self._public[key] = _PublicJson(fields)
        return self._public[key].for_seat(view)


def _sheet_is_new(room: RoomState, state: State, cause: Cause) -> bool:
    """A table may start from a record of many deals, and an arrival changes whose the earlier ones were."""
    return cause in ("hello", "start") or any(seat.since == state.deal for seat in room.settings.seats)


def _closing(room: RoomState, state: State, seat: int | None, cause: Cause) -> View | None:
    if cause != "hello" and not (cause == "move" and room.deal_just_ended):
        return None
    deal = None if cause == "hello" else room.deal_just_ended
    closing = state.closing_view(seat, deal)
    settings = room.settings
    if closing is None or all(each.since <= closing.deal for each in settings.seats):
        return closing
    # A bot played that deal for someone who has since joined: it has the credit, and he has not its cards.
    watched = seat is not None and closing.deal < settings.seats[seat].since
    return state.replace(names=settings.names_in(closing.deal)).closing_view(None if watched else seat, deal)
