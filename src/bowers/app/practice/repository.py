"""Reading and changing a stored profile, which several windows may be doing at once."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from pydantic import ValidationError

from bowers.app.practice.profile import Profile, empty
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.services import Offload

T = TypeVar("T")


class ProfileRepository(Protocol):
    """One text for each person. A write is lasting when it returns."""

    async def get(self, person: str) -> str | None: ...

    async def put(self, person: str, text: str, before: str | None) -> bool:
        """False, with nothing written, if what it holds is no longer `before`."""


def parsed(text: str | None) -> Profile:
    try:
        return empty() if text is None else Profile.model_validate_json(text)
    except ValidationError:
        reason = "What was kept of your play is damaged. Erase it under My play, then add a download."
        raise Refusal("damaged", reason) from None


def written(profile: Profile) -> str:
    profile.trim()
    return profile.model_dump_json(exclude_defaults=True)


async def change(
    repository: ProfileRepository, offload: Offload, person: str, edit: Callable[[Profile], T]
) -> T:
    """If another window writes first, the edit is made again on what it wrote."""

    def edited(before: str | None) -> tuple[T, str]:
        profile = parsed(before)
        return edit(profile), written(profile)

    while True:
        before = await repository.get(person)
        result, text = await offload(edited, before)
        if text == before or await repository.put(person, text, before):
            return result
