"""A table, and what its socket says."""

from typing import Literal, NotRequired

from typing_extensions import TypeAliasType

from bowers.app.protocol.refusal import Code, Details, Refused
from bowers.app.protocol.shape import OptionValue, Shape
from bowers.app.protocol.view import Played, View

Status = TypeAliasType("Status", Literal["waiting", "playing", "over"])
Agent = TypeAliasType("Agent", Literal["player", "bot", "stand_in", "clock", "claim"])
Why = Literal["removed", "freed", "declined", "moved", "replaced", "given", "banned", "left"]
Cause = Literal["hello", "start", "move", "undo", "clock"]


class Labelled(Shape):
    name: str
    label: str
    value_labels: dict[str, str]
    help: str


class Rule(Labelled):
    value: OptionValue
    changed: bool
    applies: bool
    said: str


class RulesInForce(Shape):
    game: str
    title: str
    players: int
    preset: str
    options: dict[str, OptionValue]
    teams: list[list[int]]
    rules: list[Rule]
    summary: str


class Seat(Shape):
    name: str
    person: bool
    program: bool
    bot: str
    present: bool
    stand_in: bool
    expected: str | None
    hints: int
    fallbacks: int
    hurried: bool
    asking: str | None
    joining: str | None
    since: int
    id: str | None
    companion: bool
    talks: bool
    rating: int | None


class Watcher(Shape):
    id: str
    name: str


class Fairness(Shape):
    commitment: str
    entropy: list[str]
    secret: str | None
    seed: str | None


class Table(RulesInForce):
    code: str
    status: Status
    pace: float
    clock: int
    hints: bool
    seats: list[Seat]
    spectators: int
    watchers: list[Watcher]
    awaited: bool
    circle: str | None
    open: bool
    rated: bool
    phrases_only: bool
    removed: list[str]
    stopped: str | None
    rematch: str | None
    evening: str | None
    challenge: str | None
    duplicate: bool
    fairness: Fairness | None


class Check(Shape):
    ok: bool
    text: str


class Verified(Shape):
    fair: bool
    checks: list[Check]
    taken_back: list[str]


class You(Shape):
    seat: int | None
    host: bool


class TableUpdate(Shape):
    type: Literal["table"]
    table: Table
    you: You
    held: list[int]
    kept: bool
    at_stake: bool
    pending: int | None
    link: str
    local: bool


class Mover(Shape):
    seat: int
    agent: Agent


class ProxyMove(Mover):
    deal: int
    n: int


class Shortcuts(Shape):
    lay: list[str]
    guard: list[str]


class Position(Shape):
    type: Literal["position"]
    version: int
    cause: Cause
    by: Mover | None
    fallback: str | None
    proxies: list[ProxyMove]
    view: View
    closing: View | None
    cut: list[Played]
    shortcuts: Shortcuts | None
    can_undo: bool
    can_claim: bool
    clock: float | None
    clock_held: bool


class ChatLine(Shape):
    seat: int | None
    name: str
    text: str
    at: float
    by: NotRequired[str]


class ChatUpdate(Shape):
    type: Literal["chat"]
    history: bool
    lines: list[ChatLine]


class HintTaken(Shape):
    type: Literal["hint"]
    seat: int


class MissedDeal(Shape):
    deal: int
    moves: list[str]


class Missed(Shape):
    type: Literal["missed"]
    version: int
    moves: int
    deals: list[MissedDeal]


class Notice(Details):
    type: Literal["notice"]
    error: Code | Why | Literal["compiling"]
    message: str


class Answer(Shape, total=False):
    """Each kind of message is answered with only its own fields."""

    seat: int | None
    pending: int | None
    version: int
    code: str
    key: str
    link: str
    qr: str
    seconds: int


class Accepted(Answer):
    type: Literal["ok"]
    id: int | str | None


class Rejected(Refused):
    type: Literal["error"]
    id: int | str | None


Update = TypeAliasType("Update", TableUpdate | Position | ChatUpdate | HintTaken | Missed | Notice)
ServerMessage = TypeAliasType("ServerMessage", Update | Accepted | Rejected)
