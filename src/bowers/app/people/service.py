"""Making two people one, taking a device away, and erasing a person."""

from contextlib import AbstractAsyncContextManager, suppress
from functools import partial

from bowers.app.circles.registry import Circles
from bowers.app.club.registry import EveningRegistry
from bowers.app.people import amendments
from bowers.app.people.keys import OneTimeKeys
from bowers.app.people.repository import Amendment, PeopleRepository
from bowers.app.practice.service import Practice
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.peers import Topic
from bowers.app.rooms.registry import RoomRegistry, new_code
from bowers.app.rooms.settings import hash_secret


def _recovery_hash(typed: str) -> str:
    return hash_secret("".join(filter(str.isalnum, typed)).upper())


class People:
    """Each step of a merge or an erasure is whole by itself, so one that stops halfway can be asked again."""

    def __init__(
        self,
        store: PeopleRepository,
        rooms: RoomRegistry,
        evenings: EveningRegistry,
        circles: Circles,
        links: OneTimeKeys,
    ) -> None:
        self.store, self._rooms, self._evenings, self._circles = store, rooms, evenings, circles
        self._directory, self._limits = rooms.services.directory, rooms.services.limits
        self.links = links
        """Each stands for the device that made it, so it opens nothing of his once that is removed."""

    def changing(self) -> AbstractAsyncContextManager[None]:
        """A lock. Two merges that crossed would each take what the other had brought."""
        return self._rooms.services.peers.lock("people")

    def hang_up(self, topic: str, subject: str) -> None:
        """On this server's clients of that person or device, who must say hello again. A handle will do."""
        self._rooms.hang_up(
            lambda client: ((client.device if topic == "device" else client.person) or "").startswith(subject)
        )

    async def hang_up_everywhere(self, topic: Topic, subject: str) -> None:
        self.hang_up(topic, subject)
        await self._rooms.services.peers.tell(topic, subject)

    async def new_recovery_code(self, person: str) -> str:
        code = "-".join(new_code(4) for _ in range(5))  # 99 bits
        await self.store.set_recovery(person, _recovery_hash(code))
        return code

    async def recovered_by(self, typed: str) -> str:
        if person := await self.store.recovered_by(_recovery_hash(typed)):
            return person
        raise Refusal("not_found", "That is nobody's recovery code. Check it: it has 20 letters and figures.")

    async def join(self, device: str, label: str, new: str, practice: Practice) -> None:
        """Under `changing`. The device, and all that its person had, becomes `new`'s."""
        old = await self._directory.person_of(device)
        if old == new:
            return
        devices = {device, *await self.store.devices(old), *await self.store.devices(new)}
        if len(devices) > self._limits.devices:
            raise Refusal("conflict", f"A person can have {self._limits.devices} devices. Remove one first.")
        await self.store.enrol(old, device, label)
        await practice.transfer(old, new)
        # The devices go last, so that a failure leaves him able to ask again.
        await self._move(old, new)
        await self.store.merge(old, new)
        await self.hang_up_everywhere("person", old)
        await self._move(old, new)  # Whatever another window began meanwhile.

    async def _move(self, old: str, new: str) -> None:
        await self._amend_tables(old, partial(amendments.merged_table, old, new))
        await self._circles.change_all(old, partial(amendments.merged_circle, old, new))
        await self._amend_evenings(old, new)

    async def remove_device(self, device: str) -> None:
        await self.store.disown(device)
        await self.hang_up_everywhere("device", device)

    async def erase(self, person: str) -> None:
        await self._amend_tables(person, partial(amendments.erased_table, person))
        await self._circles.change_all(person, partial(amendments.erased_circle, person))
        await self._amend_evenings(person, None)
        await self.store.erase(person)
        await self.hang_up_everywhere("person", person)

    async def _amend_tables(self, person: str, amend: Amendment) -> None:
        await self.hang_up_everywhere("person", person)
        for code in await self.store.tables(person):
            await self.store.amend_table(code, person, amend)
            await self._rooms.refresh(code)

    async def _amend_evenings(self, old: str, new: str | None) -> None:
        for code in await self.store.evenings(old):
            session = None
            with suppress(Refusal):  # A damaged one has no phones to tell.
                session = await self._evenings.open(code)
            if session:
                async with session.lock, session.exclusive():
                    devices = {
                        player: new if each == old else each for player, each in session.devices.items()
                    }
                    await session.set_devices({player: each for player, each in devices.items() if each})
