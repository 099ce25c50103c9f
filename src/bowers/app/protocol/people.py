"""A person, his devices and what is his: the routes' shapes."""

from typing import Annotated, Any, Literal

from pydantic import Field

from bowers.app.protocol import limits
from bowers.app.protocol.circle import CircleSummary, Rating
from bowers.app.protocol.club import EveningSummary
from bowers.app.protocol.lobby import GameSummary
from bowers.app.protocol.messages import Handle, Name, Strict
from bowers.app.protocol.shape import OptionValue, Shape
from bowers.app.protocol.table import ChatLine

BlockKind = Literal["mute", "block"]


class NamedRules(Strict):
    name: Annotated[str, Field(min_length=1, max_length=limits.TITLE_LENGTH)]
    game: str
    preset: str
    players: int
    options: dict[str, OptionValue]


class Arrival(Strict):
    new: bool


class NameChange(Strict):
    name: Name


class RulesChange(Strict):
    revision: int
    rules: Annotated[list[NamedRules], Field(max_length=limits.NAMED_RULES)]


class Agreed(Strict):
    """The body of a request that must not be made by accident."""

    sure: Literal[True]


class LinkWish(Agreed):
    table: Annotated[str, Field(pattern="^[0-9A-Za-z]{6}$")] | None = None


class Proof(Strict):
    """One of the three."""

    link: str | None = None
    recovery: str | None = None
    passkey: dict[str, Any] | None = None


class NewPasskey(Strict):
    credential: dict[str, Any]


class PasskeyWish(Strict):
    to: Literal["create", "use"]


class NewBlock(Strict):
    id: Handle
    name: Name
    kind: BlockKind


class Block(Shape):
    id: str
    name: str
    kind: BlockKind


class Me(Shape):
    id: str
    name: str
    rules: list[NamedRules]
    revision: int
    blocks: list[Block]


class Arrived(Me):
    token: str | None


class Device(Shape):
    id: str
    label: str
    added: float | None
    seen: float | None
    this: bool


class Passkey(Shape):
    id: str
    label: str
    added: float


class Account(Me):
    devices: list[Device]
    passkeys: list[Passkey]
    recovery: bool
    ratings: list[Rating]


class RecoveryCode(Shape):
    code: str


class PasskeyOptions(Shape):
    options: dict[str, Any]


class OwnGame(GameSummary):
    toml: str | None
    said: list[ChatLine]


class Belongings(Shape, total=False):
    """The first part has everything, and the later ones only `games` and `next`."""

    account: Account
    my_play: dict[str, Any]
    circles: list[CircleSummary]
    evenings: list[EveningSummary]
    games: list[OwnGame]
    next: int | None
