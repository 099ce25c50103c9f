"""Invitations, bans and closures, as each request and socket meets them."""

import time
from contextlib import suppress

from bowers.app.admin.repository import OPERATOR, AccessRepository
from bowers.app.protocol.limits import Limits
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.allowance import Allowance
from bowers.app.rooms.gate import Gate, Place
from bowers.app.rooms.rate_limits import WrongCodes
from bowers.app.rooms.registry import new_code
from bowers.app.rooms.settings import handle_of

DAY = 24 * 3600
_INVITATION_DAYS = 7
_MEMBER_BYTES = 300


class Admission(Gate):
    def __init__(
        self, store: AccessRepository, invite_only: bool, limits: Limits, allowance: Allowance
    ) -> None:
        self.store, self.invite_only, self._allowance = store, invite_only, allowance
        self._wrong_codes = WrongCodes(limits)

    async def prepare(self) -> str | None:
        """Before an invite-only server opens. Gives an invitation if there is no member to make one."""
        await self.store.admit_earlier_people()
        return None if await self.store.has_members() else (await self.invitation(OPERATOR))[0]

    async def admit(self, person: str | None) -> str:
        is_member = await self.must_not_be_banned(person)
        if not self.invite_only:
            return ""
        if not (person and is_member):
            raise Refusal("uninvited", "This server is by invitation. Ask someone who plays here for a link.")
        with suppress(Refusal):  # A full disk must not keep him out.
            return f"?invite={(await self.invitation(handle_of(person)))[0]}"
        return ""

    async def must_not_be_banned(self, person: str | None) -> bool:
        """Gives whether he is a member."""
        if person is None:
            return False
        standing = await self.store.standing(handle_of(person))
        if standing.is_banned:
            raise Refusal("banned", "Whoever runs this server has banned you from it.")
        return standing.is_member

    async def invitation(self, maker: str) -> tuple[str, float]:
        """Its key, and when it lapses. He has a new one each day, so any that he is shown lasts a week."""
        lasting_until = time.time() + _INVITATION_DAYS * DAY
        if found := await self.store.invitation(maker, lasting_until):
            return found
        key = new_code(12)  # 59 bits, and short enough to be read out
        await self.store.add_invitation(key, maker, lasting_until + DAY)
        return key, lasting_until + DAY

    async def accept(self, person: str, invitation: str, address: str) -> None:
        if await self.must_not_be_banned(person) or not self.invite_only:
            return
        # Only wrong ones count, since a whole club comes in from one address.
        self._wrong_codes.must_allow(address)
        self._allowance.spend(address, _MEMBER_BYTES)
        if not await self.store.accept(handle_of(person), "".join(filter(str.isalnum, invitation)).upper()):
            self._wrong_codes.note(address)
            raise Refusal("not_found", "That invitation has lapsed, or is mistyped. Ask for a new one.")

    async def is_closed(self, place: Place, code: str) -> bool:
        return code.isalnum() and await self.store.is_closed(place, code.upper())

    async def must_be_open(self, place: Place, code: str) -> None:
        if await self.is_closed(place, code):
            raise Refusal("forbidden", f"Whoever runs this server has closed this {place.removesuffix('s')}.")
