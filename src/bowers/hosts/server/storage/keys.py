"""Keys that work once, in SQL, since one may be used at another server than made it."""

import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.settings import hash_secret
from bowers.hosts.server.storage.database import Database
from bowers.hosts.server.storage.transaction import Transaction

_LAPSED = "That link is used, or has lapsed. Make another on the old device."


class SqlKeys:
    """The `OneTimeKeys` for one purpose."""

    def __init__(self, database: Database, purpose: str, seconds: int, lapsed: str = _LAPSED) -> None:
        self._database, self._purpose, self._seconds, self._lapsed = database, purpose, seconds, lapsed

    def _digest(self, key: str) -> str:
        return hash_secret(f"{self._purpose} {key}")

    async def make(self, owner: str) -> str:
        key, now = secrets.token_urlsafe(16), time.time()

        def work(db: Transaction) -> None:
            db.execute("DELETE FROM one_time_keys WHERE lapses < :now", now=now)
            db.add("one_time_keys", digest=self._digest(key), owner=owner, lapses=now + self._seconds)

        await self._database.run(work)
        return key

    @asynccontextmanager
    async def using(self, key: str) -> AsyncIterator[str]:
        digest = self._digest(key)

        def take(db: Transaction) -> tuple[str, float] | None:
            row = db.row("SELECT owner, lapses FROM one_time_keys WHERE digest = :digest", digest=digest)
            return (
                row if db.execute("DELETE FROM one_time_keys WHERE digest = :digest", digest=digest) else None
            )

        owner, lapses = await self._database.run(take) or ("", 0)
        if time.time() > lapses:
            raise Refusal("not_found", self._lapsed)
        try:
            yield owner
        except Refusal:
            await self._database.run(
                lambda db: db.add("one_time_keys", digest=digest, owner=owner, lapses=lapses)
            )
            raise
