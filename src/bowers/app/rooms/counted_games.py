"""What cannot be done at a table whose game counts, for a club night, a challenge or a rating."""

from bowers.app.protocol import messages
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.caller import Caller


def must_allow(caller: Caller, message: messages.Message) -> None:
    if caller.room.settings.counts and (reason := _objection(caller, message)):
        raise Refusal("forbidden", reason)
    if caller.room.settings.open and (reason := _objection_among_strangers(caller, message)):
        raise Refusal("forbidden", reason)


def _objection_among_strangers(caller: Caller, message: messages.Message) -> str | None:
    """Nor has such a table a host, for whom much else is reserved."""
    match message:
        case messages.Undo():
            return "At an open table no move can be taken back."
        case messages.Sit(beside=True):
            return "At an open table each player needs a device of his own."
        case messages.Bare(type="transfer"):
            return "At an open table a seat stays with its person. Add the other device to yours."
        case messages.Bare(type="rematch"):
            return "An open table has no rematch. Ask for another table."
        case messages.StandIn() if not caller.holds(message.seat):
            return "At an open table the clock deals with anyone who is slow."
    return None


def _objection(caller: Caller, message: messages.Message) -> str | None:
    settings, status = caller.room.settings, caller.room.status
    match message:
        case messages.Undo():
            return "This game counts, so no move can be taken back."
        case messages.Configure(hints=True):
            return "This game counts, so it has no hints."
        case messages.Sit():
            return "This game counts, so its seats cannot change hands."
        case messages.Remove() | messages.Arrange() | messages.Configure(rules=messages.TableRules()):
            return "This game counts, so its seats and rules stay as they are."
        case messages.Leave() | messages.Configure(bots=str() | list()) if status == "waiting":
            return "This game counts, so its seats cannot change hands."
        case messages.Chat() if settings.duplicate and status != "over" and caller.client.seat is None:
            return "You know these deals, so you cannot talk to the table until it has played them."
        case messages.Bare(type="transfer") if settings.duplicate:
            return "These deals are played elsewhere too, so the seat stays on this device."
        case messages.StandIn() | messages.Leave() if settings.challenge:
            return "In a challenge no bot plays for you."
        case messages.Configure() if settings.challenge and message.clock:
            return "A challenge has no clock, since no bot plays for you."
    return None
