"""Keys that work once."""

from contextlib import AbstractAsyncContextManager
from typing import Protocol


class OneTimeKeys(Protocol):
    async def make(self, owner: str) -> str: ...

    def using(self, key: str) -> AbstractAsyncContextManager[str]:
        """Whose it is. If what it was for is refused, the key is still good."""
