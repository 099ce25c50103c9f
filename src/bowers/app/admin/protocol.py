"""The shapes of invitations and of the operator's routes. They are here since the offline site has none."""

from typing import Annotated, Literal

from pydantic import Field

from bowers.app.protocol.messages import Strict
from bowers.app.protocol.shape import Shape

Kind = Literal["table", "club", "circle", "person"]
Action = Literal[
    "close", "reopen", "delete", "ban", "unban", "uninvite",
    "uninvite_all", "invite", "withdraw", "retain", "link", "sign_out",
]  # fmt: skip
Words = Annotated[str, Field(max_length=100)]
MOST_DAYS = 36_500


class TypedKey(Strict):
    key: Words


class Invitation(Shape):
    link: str
    qr: str
    key: str
    lapses: float


class AdminOrder(Strict):
    action: Action
    what: Kind = "person"
    id: Words = ""
    days: Annotated[int, Field(ge=1, le=MOST_DAYS)] | None = None
    """For `retain`. None is for ever."""
    sure: bool = False


class AdminAnswer(Shape):
    done: bool
    """If not, `message` says what would be lost, and the order must be given again with `sure`."""
    message: str
    link: str | None


class NamedPerson(Shape):
    id: str
    name: str


class AdminEntry(Shape):
    what: Kind
    id: str
    title: str
    about: str
    updated: float | None
    people: list[NamedPerson]
    actions: list[Action]


class AdminEntries(Shape):
    entries: list[AdminEntry]
    more: bool


class AdminStatus(Shape):
    counts: dict[str, int]
    database_bytes: int
    reusable_bytes: int | None
    """Those of `database_bytes` that deleting has freed. This and the next are unknown in PostgreSQL."""
    free_bytes: int | None
    days: int | None
    lines: list[str]
    """All of that, and the state of the backups, in sentences."""
