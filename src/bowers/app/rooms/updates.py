"""The `table` and `position` messages of docs/host/protocol.md."""

from typing import Any, cast

from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Cause, Missed, Notice, Position, Seat, Table, TableUpdate, Watcher, Why
from bowers.app.rooms import catalogue, chat, contest, fairness, game, move_credit, score_sheet
from bowers.app.rooms.autoplay import Autoplay
from bowers.app.rooms.client import Client
from bowers.app.rooms.services import FALLBACK
from bowers.app.rooms.settings import RoomSettings, Unseated, handle_of
from bowers.app.rooms.state import RoomState
from bowers.core.state import State
from bowers.core.view import View
from bowers.tricks.claiming import claim

BRIEF_RESULTS = 2
"""One move can finish two deals: in écarté the next may turn a king and end the game at once."""

_MISSED_DEALS, _MISSED_MOVES = 3, 30

_UNSEATED: dict[Why, str] = {
    "given": "While you were away, the host gave your seat to someone who asked for it.",
    "banned": "The host has removed you from this table.",
    "left": "You have left this game, and a bot has your seat.",
    "removed": "The host has freed your seat. You can watch, and sit again if the host lets you.",
    "freed": "The host did not keep your seat any longer.",
    "declined": "The host said no to your taking a seat. You can watch, and ask again in the next deal.",
    "moved": "Your seat has moved to another device, so here you are only watching.",
    "replaced": "The organiser has taken this device out of its seat.",
}


def describe(room: RoomState) -> Table:
    settings = room.settings
    seats: list[Seat] = [
        {
            "name": name,
            "person": seat.holder is not None,
            "program": seat.guest.program if seat.guest else seat.program,
            "bot": seat.bot,
            "present": seat.holder is None or room.is_present(seat.holder),
            "stand_in": seat.stand_in,
            "expected": seat.expected if room.state is None else None,
            "hints": seat.hints,
            "fallbacks": seat.fallbacks,
            "hurried": seat.hurried and room.status == "playing",
            "asking": seat.guest.name if seat.guest and not seat.guest.admitted else None,
            "joining": seat.guest.name if seat.guest and seat.guest.admitted else None,
            "since": seat.since,
            "id": handle_of(seat.person) if seat.person else None,
            "companion": seat.companion,
            "talks": seat.talks,
            "rating": seat.rating,
        }
        for name, seat in zip(settings.names, settings.seats, strict=True)
    ]
    promise = fairness.published(settings.secret, settings.entropy, reveal=room.status == "over")
    return {
        "code": room.code,
        "status": room.status,
        **catalogue.describe(settings),
        "pace": settings.pace,
        "clock": settings.clock,
        "hints": settings.hints,
        "seats": seats,
        "spectators": sum(settings.seat_of(each.person) is None for each in room.everyone),
        "watchers": _watchers(room),
        "awaited": room.host_awaited_for() > 0,
        "circle": settings.circle,
        "open": settings.open,
        "rated": contest.is_rated(settings),
        "phrases_only": chat.is_phrases_only(settings),
        "removed": [each.name for each in settings.shut_out],
        "stopped": _stopped(settings, room.state),
        "rematch": settings.rematch,
        "evening": settings.evening,
        "challenge": settings.challenge,
        "duplicate": settings.duplicate is not None,
        "fairness": promise if settings.provable else None,
    }


def _watchers(room: RoomState) -> list[Watcher]:
    names: dict[str, str] = {}
    for client in room.everyone:
        if client.person and client.person not in room.settings.holders:
            names[client.person] = client.name or names.get(client.person) or chat.SPECTATOR
    return [{"id": handle_of(person), "name": name} for person, name in names.items()]


def missed(room: RoomState, seat: int) -> Missed | None:
    """What the clock and a stand-in have played for this seat since its person last moved."""
    sitter = room.settings.seats[seat]
    own = (step.version for step in reversed(room.steps) if step.seat == seat and step.agent == "player")
    last = max(next(own, 0), sitter.took_over)
    moves: dict[int, list[str]] = {}
    version = 0
    for deal, _, step in room.proxies:
        if (
            step.seat == seat
            and step.agent in ("stand_in", "clock")
            and step.version > last
            and deal >= sitter.since
        ):
            moves.setdefault(deal, []).extend(step.moves)
            version = step.version
    if not moves:
        return None
    return {
        "type": "missed",
        "version": version,
        "moves": sum(map(len, moves.values())),
        "deals": [
            {"deal": deal, "moves": moves[deal][-_MISSED_MOVES:]} for deal in list(moves)[-_MISSED_DEALS:]
        ],
    }


def _stopped(settings: RoomSettings, state: State | None) -> str | None:
    if state is None or not state.over or state.options.get("deals") == settings.options.get("deals"):
        return None
    return f"A table stops after {state.deal:,} deals, so the scores stand as they are."


def table_update(room: RoomState, described: Table, client: Client) -> TableUpdate:
    return {
        "type": "table",
        "table": described,
        "you": {"seat": client.seat, "host": room.is_host(client)},
        "held": room.settings.seats_of(client.person),
        "kept": any(client.person and seat.kept_for == client.person for seat in room.settings.seats),
        "at_stake": contest.is_at_stake(room.settings, client.person),
        "pending": room.settings.pending_seat(client.person),
        "link": _link(room, client),
        "local": client.local,
    }


def _link(room: RoomState, client: Client) -> str:
    """A circle's link outlasts the table."""
    circle = room.settings.circle
    return client.link.replace(f"/t/{room.code}", f"/c/{circle}") if circle else client.link


def notice(unseated: Unseated) -> Notice:
    return {"type": "notice", "error": unseated.why, "message": _UNSEATED[unseated.why]}


def refusal(unseated: Unseated) -> Refusal:
    return Refusal("forbidden", _UNSEATED[unseated.why])


def shut_out() -> Refusal:
    return Refusal("forbidden", f"{_UNSEATED['replaced']} Others have these deals still to play.")


class Positions:
    """One position, for each client in turn. What every seat is told is worked out once."""

    def __init__(self, room: RoomState, state: State, cause: Cause, autoplay: Autoplay) -> None:
        self._room, self._state, self._cause = room, state, cause
        self._public: dict[tuple[int, bool, int | None], dict[str, Any]] = {}
        closing = _closing(room, state, None, cause)
        # Where a deal is played again its dealer was given, and nobody cut.
        cut = state.cut if cause == "start" and not room.settings.origin else ()
        step = room.steps[-1] if cause == "move" else None
        self._shared: dict[str, Any] = {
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
        self._has_closing, self._sheet_is_new = closing is not None, _sheet_is_new(room, state, cause)

    def for_client(self, client: Client) -> Position:
        room, seat, results = self._room, client.seat, BRIEF_RESULTS if client.brief else None
        view = self._state.view(seat)
        closing = _closing(room, self._state, seat, self._cause) if self._has_closing else None
        own = {
            "view": self._sent(view, False, None if self._sheet_is_new else results),
            "closing": closing and self._sent(closing, True, results),
            "shortcuts": game.shortcuts(view),
            "can_undo": room.undo_point(seat) is not None,
            "can_claim": bool(view.legal and claim(view)),
        }
        return cast(Position, self._shared | own)

    def _sent(self, view: View, is_closing: bool, results: int | None) -> dict[str, Any]:
        if (key := (view.deal, is_closing, results)) not in self._public:
            public = self._public[key] = view.public_json(results)
            public["sheet"] = score_sheet.credited(public["sheet"], self._room.proxies, self._room.settings)
        return view.with_own_json(self._public[key])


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
