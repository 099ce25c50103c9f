"""Who may come in, and where."""

from typing import Literal

Place = Literal["tables", "evenings", "clubs", "circles"]


class Gate:
    """Here anyone may go anywhere."""

    async def admit(self, person: str | None) -> str:
        """Gives what to add to the links that he is shown, so that they let his friends in too."""
        return ""

    async def accept(self, person: str, invitation: str, address: str) -> None:
        pass

    async def is_closed(self, place: Place, code: str) -> bool:
        return False

    async def must_be_open(self, place: Place, code: str) -> None:
        pass
