"""What a host must store of members, bans and closures, and find for the operator."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from bowers.app.admin.protocol import AdminEntry, Kind
from bowers.app.rooms.gate import Place

OPERATOR, EARLIER = "operator", "earlier"
"""In place of the member who invited someone: the operator did, or he was here before invitations."""


class Standing(NamedTuple):
    is_banned: bool
    is_member: bool


class Disk(NamedTuple):
    used: int
    reusable: int | None
    free: int | None


class AccessRepository(Protocol):
    """People are named by their handles, which is all that chat says of a spectator."""

    async def standing(self, handle: str) -> Standing: ...

    async def invitation(self, maker: str, lasting_until: float) -> tuple[str, float] | None:
        """Its key, and when it lapses."""

    async def add_invitation(self, key: str, maker: str, lapses: float) -> None: ...

    async def accept(self, handle: str, key: str) -> bool:
        """False if it is no invitation, or has lapsed."""

    async def withdraw_invitations(self) -> set[str]:
        """Gives their makers."""

    async def admit_earlier_people(self) -> None:
        """All who have something stored become members. It does nothing a second time."""

    async def has_members(self) -> bool: ...

    async def uninvite(self, handle: str | None) -> tuple[list[str], set[str]]:
        """With None, all but the operators. Gives who were members, and whose invitations it ended."""

    async def set_banned(self, handle: str, is_banned: bool) -> set[str]:
        """Gives those whose invitations it ended."""

    async def is_closed(self, place: Place, code: str) -> bool: ...

    async def close(self, cause: str, places: Collection[tuple[Place, str]]) -> None: ...

    async def reopen(self, cause: str) -> bool:
        """False if it had closed nothing."""

    async def is_operator(self, device: str) -> bool: ...

    async def add_operator(self, device: str, handle: str, seconds: float) -> None:
        """Its person becomes a member."""

    async def dismiss_operators(self) -> None: ...


class AdminRepository(Protocol):
    async def find(self, what: Kind, words: str, most: int) -> list[AdminEntry]: ...

    async def entry(self, what: Kind, id: str) -> AdminEntry | None: ...

    async def person_with(self, handle: str) -> str:
        """His whole id, or the handle if no more of it is stored."""

    async def parts(self, what: Kind, code: str) -> list[tuple[Place, str]]:
        """A club's evenings and their tables, or a circle's tables."""

    async def circle_at(self, table: str) -> str | None:
        """The circle whose rules and seats are in this table."""

    async def delete(self, place: Place, codes: Collection[str]) -> None: ...

    async def days(self) -> int | None: ...

    async def set_days(self, days: int | None) -> None: ...

    async def count_expired(self, days: int) -> int: ...

    async def delete_expired(self, days: int, sparing: Collection[str]) -> list[str]: ...

    async def counts(self) -> dict[str, int]: ...

    async def disk(self) -> Disk: ...
