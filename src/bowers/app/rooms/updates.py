"""The `table` message, and the notices, of docs/host/protocol.md."""

from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Missed, Notice, Seat, Table, TableUpdate, Watcher, Why
from bowers.app.rooms import catalogue, chat, contest, fairness
from bowers.app.rooms.client import Client
from bowers.app.rooms.settings import RoomSettings, Unseated, handle_of
from bowers.app.rooms.state import RoomState
from bowers.core.state import State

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
