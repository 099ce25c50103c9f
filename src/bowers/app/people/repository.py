"""What is stored of people, and what a host must do to store it."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from bowers.app.protocol import people as wire
from bowers.app.protocol.table import ChatLine
from bowers.app.rooms.settings import RoomSettings


class Mentions(NamedTuple):
    """The parts of a table that say who was there."""

    settings: RoomSettings
    opening: str | None
    chat: tuple[ChatLine, ...]


Amendment = Callable[[Mentions], Mentions]


class PeopleRepository(Protocol):
    """A write is lasting when it returns. One that cannot be made raises a Refusal, and changes nothing."""

    async def me(self, person: str) -> wire.Me: ...

    async def set_name(self, person: str, name: str) -> None: ...

    async def set_rules(self, person: str, rules: list[wire.NamedRules], revision: int) -> bool:
        """False, with nothing written, unless they follow that revision."""

    async def set_block(self, person: str, block: wire.Block) -> None: ...

    async def lift_block(self, person: str, handle: str) -> None: ...

    async def devices(self, person: str) -> dict[str, tuple[str, float, float]]:
        """By its token's hash: the label, and when it was added and last seen. A lone one may be missing."""

    async def enrol(self, person: str, device: str, label: str) -> None: ...

    async def note_seen(self, device: str) -> None: ...

    async def disown(self, device: str) -> None:
        """It becomes a new person, who has nothing."""

    async def passkeys(self, person: str) -> list[wire.Passkey]: ...

    async def remove_passkey(self, person: str, id: str) -> None: ...

    async def set_recovery(self, person: str, code_hash: str) -> None:
        """In place of any that he had."""

    async def has_recovery(self, person: str) -> bool: ...

    async def recovered_by(self, code_hash: str) -> str | None: ...

    async def tables(self, person: str) -> list[str]:
        """The codes of all that mention him."""

    async def amend_table(self, code: str, person: str, amend: Amendment) -> None:
        """After which it no longer mentions him, unless it is damaged."""

    async def evenings(self, person: str) -> list[str]:
        """The codes of those at which he has picked a name."""

    async def merge(self, old: str, new: str) -> None:
        """All the rest that is the one's becomes the other's, his devices included."""

    async def erase(self, person: str) -> None:
        """All the rest that is his."""
