"""What rooms need from the program that runs them."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeVar

from bowers.app.protocol.limits import DEFAULT_LIMITS, Limits
from bowers.app.protocol.refusal import Refusal
from bowers.app.protocol.table import Agent, ChatLine
from bowers.app.rooms.allowance import Allowance
from bowers.app.rooms.gate import Gate
from bowers.app.rooms.peers import Peers
from bowers.app.rooms.rate_limits import Quotas
from bowers.app.rooms.settings import MoveBatch, RoomSettings
from bowers.app.rooms.throttle import Throttle
from bowers.bots.delays import STAND_IN
from bowers.core.state import State
from bowers.core.view import View

T = TypeVar("T")

FALLBACK = STAND_IN
"""The bot that moves for a person who is away or out of time, and for a bot that cannot in time."""


class StoredRoom(NamedTuple):
    settings: RoomSettings
    opening: str | None = None
    version: int = 0
    steps: tuple[MoveBatch, ...] = ()
    chat: tuple[ChatLine, ...] = ()
    revision: int = 0
    """Each write adds one. One that names another than the last raises Overtaken."""
    ending: str | None = None
    """Of a finished game, if the store has kept it."""


class GameChange(NamedTuple):
    """A change to a game: its start, one more step, or the taking back of the steps from `undone` on."""

    version: int
    state: State
    opening: str | None = None
    step: MoveBatch | None = None
    undone: int | None = None
    ending: str | None = None


class RoomRepository(Protocol):
    """A write is lasting when it returns. One that cannot be made raises a Refusal, and changes nothing."""

    async def add(self, code: str, settings: RoomSettings) -> bool:
        """False if the code is in use."""

    async def has(self, code: str) -> bool: ...

    async def load(self, code: str, after: int = 0) -> StoredRoom | None:
        """With only the steps after that version."""

    async def save(
        self, code: str, revision: int, old: RoomSettings, new: RoomSettings, change: GameChange | None
    ) -> None:
        """Write a change of settings and a change to the game as one."""

    async def save_chat(self, code: str, revision: int, lines: tuple[ChatLine, ...]) -> None: ...

    async def list_game(self, code: str, person: str) -> None:
        """Put the game back among the person's own, if it was taken off the list."""

    def mark_damaged(self, code: str, error: Exception) -> Refusal:
        """What to tell the visitors of a table that could not be restored."""


class BotMove(NamedTuple):
    move: str
    fallback: bool = False
    """The bot asked for was too slow or failed, and another moved."""


class Bots(Protocol):
    levels: Collection[str]
    default: str

    async def decide(
        self, code: str, level: str, view: View, public: View, seed: int, exact: bool
    ) -> BotMove:
        """A legal move at table `code`, come what may. `public` is a spectator's view.

        An `exact` one is the same whatever the load, however long that takes.
        """


class Compiler(Protocol):
    """What makes the machine code that some bots need."""

    async def delay(self, level: str, view: View) -> str:
        """Why a bot of this level cannot move yet, as in `bots.delays`; or nothing, if it can."""

    async def finish(self, view: View) -> None:
        """Wait until the code for this view's game has been made, or has failed."""


class Directory:
    """What a table knows of people. Here every device is a person, with no rating and no enemies."""

    async def person_of(self, device: str) -> str:
        return device

    async def has_blocked(self, people: Collection[str], others: Collection[str]) -> bool:
        """Whether one of the first has blocked one of the others."""
        return False

    async def rating_of(self, person: str, game: str) -> int | None:
        """Only once it is settled."""
        return None


class Meter:
    """Is told how long things take. This one keeps no account."""

    def note_move(self, agent: Agent, seconds: float) -> None: ...

    def note_bot_lateness(self, seconds: float) -> None: ...


class Offload(Protocol):
    async def __call__(self, work: Callable[..., T], /, *args: Any) -> T: ...


async def run_inline(work: Callable[..., T], /, *args: Any) -> T:
    return work(*args)


async def _no_qr(link: str) -> str:
    raise Refusal("conflict", "Seats here cannot move to another device.")


async def _never(code: str, settings: RoomSettings, person: str | None) -> bool:
    return False


@dataclass(frozen=True)
class Services:
    store: RoomRepository
    bots: Bots
    limits: Limits = DEFAULT_LIMITS
    allowance: Allowance = field(default_factory=Allowance)
    throttle: Throttle = field(default_factory=Throttle)
    offload: Offload = run_inline
    """Runs long work, such as writing a record, where it holds up no other table."""
    offload_quick: Offload = run_inline
    """Runs what a table needs before it can play, where no long work is ahead of it."""
    qr: Callable[[str], Awaitable[str]] = _no_qr
    """A link's QR code, as the `data:` address of an image."""
    note_departure: Callable[[int], None] = lambda still_here: None
    """Called when a visitor or a room has gone, with the number of clients and rooms that remain."""
    note_result: Callable[[str], None] = lambda evening: None
    """Called with the code of a club night when one of its games has ended."""
    note_activity: Callable[[str, RoomSettings], None] = lambda code, settings: None
    """Called when someone has come to a table or sat down at it, or its game has begun or ended."""
    directory: Directory = field(default_factory=Directory)
    gate: Gate = field(default_factory=Gate)
    peers: Peers = field(default_factory=Peers)
    may_see: Callable[[str, RoomSettings, str | None], Awaitable[bool]] = _never
    """Whether a person with no seat at the duplicate table with this code may see its deals."""
    compiler: Compiler | None = None
    meter: Meter = field(default_factory=Meter)

    @cached_property
    def quotas(self) -> Quotas:
        return Quotas(self.limits)
