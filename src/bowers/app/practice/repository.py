"""Reading and changing a stored journal, which several windows may be doing at once."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from pydantic import ValidationError

from bowers.app.practice.profile import Profile, empty
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.services import Offload

T = TypeVar("T")


class ProfileRepository(Protocol):
    """One text for each holder. A write is lasting when it returns."""

    async def get(self, holder: str) -> str | None: ...

    async def put(self, holder: str, text: str, before: str | None) -> bool:
        """False, with nothing written, if what it holds is no longer `before`."""


def parsed(text: str | None) -> Profile:
    try:
        return empty() if text is None else Profile.model_validate_json(text)
    except ValidationError:
        reason = "What was kept of your play is damaged. Erase it under My play, then add a download."
        raise Refusal("damaged", reason) from None


def written(journal: Profile) -> str:
    journal.trim()
    return journal.model_dump_json(exclude_defaults=True)


async def change(shelf: ProfileRepository, offload: Offload, holder: str, edit: Callable[[Profile], T]) -> T:
    """If another window writes first, the edit is made again on what it wrote."""

    def edited(before: str | None) -> tuple[T, str]:
        journal = parsed(before)
        return edit(journal), written(journal)

    while True:
        before = await shelf.get(holder)
        result, text = await offload(edited, before)
        if text == before or await shelf.put(holder, text, before):
            return result
