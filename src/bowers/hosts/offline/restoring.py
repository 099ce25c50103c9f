"""Adding a backup's games and My play to the device's own, so that nothing of either is lost."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Literal

from pydantic import ValidationError

from bowers.app.practice.profile import Finished, Profile
from bowers.app.practice.service import Practice
from bowers.app.protocol.shape import Shape
from bowers.app.rooms import game
from bowers.core.errors import BowersError
from bowers.hosts.offline import storage
from bowers.hosts.offline.backup import Backup
from bowers.hosts.offline.storage import BrowserDatabase, StoredTable

Change = Literal["added", "advanced", "copied", "none"]


class Restored(Shape):
    added: int
    """Games that the device lacked, could not read, or had taken off its list."""
    advanced: int
    """Games that had gone further in the backup."""
    copied: int
    """Games that had gone another way in the backup, and are now here twice."""


async def restore(backup: Backup, database: BrowserDatabase, practice: Practice, person: str) -> Restored:
    uncounted = await practice.uncounted(person)
    changes, codes, theirs = Counter[Change](), dict[str, str](), []
    for table in backup.tables():
        while not (placed := await _place(database, table)):
            pass  # Another tab has moved in this game.
        codes[table.code], change = placed
        changes[change] += 1
        summary = table.summary()
        if table.listed and summary["status"] == "over" and summary["seat"] is not None:
            theirs.append(Finished(table.code, summary["game"], summary["seat"], table.updated))
    uncounted += [each._replace(code=codes[each.code]) for each in backup.profile.awaited(theirs)]
    await practice.restore(person, _recoded(backup.profile, codes), uncounted)
    return {"added": changes["added"], "advanced": changes["advanced"], "copied": changes["copied"]}


def _recoded(profile: Profile, codes: dict[str, str]) -> Profile:
    games = [each.model_copy(update={"code": codes.get(each.code, each.code)}) for each in profile.games]
    erased = [codes.get(code, code) for code in profile.erased]
    return profile.model_copy(update={"games": games, "erased": erased})


def _codes(first: str) -> Iterator[str]:
    """Where a game's copies go. Every device uses the same codes, so a copy is found again."""
    yield first
    for number in count():
        digits = hashlib.sha256(f"{first} {number}".encode()).hexdigest()[:6]
        yield digits.upper().replace("0", "G").replace("1", "H")  # No table's code has a 0 or a 1.


async def _place(database: BrowserDatabase, table: StoredTable) -> tuple[str, Change] | None:
    """The table's code on this device, and what became of it. None if another tab wrote first."""
    first = table.copy_of or table.code
    copies, revision = list[StoredTable](), 0
    for free in _codes(first):
        try:
            if (here := await storage.read(database, free)) is None:
                break
        except ValidationError:
            revision = storage.ANY_REVISION
            break
        copies.append(here)

    change: Change
    if here := next((each for each in copies if _includes(each, table)), None):
        if here.listed or not table.listed:
            return here.code, "none"
        placed, change = here.model_copy(update={"listed": True}), "added"
    elif here := next((each for each in copies if _goes_on_from(table, each)), None):
        own = {"code": here.code, "copy_of": here.copy_of, "revision": here.revision}
        placed, change = table.model_copy(update={**own, "listed": here.listed or table.listed}), "advanced"
    else:
        own = {"code": free, "copy_of": first if copies else None, "revision": revision}
        placed, change = table.model_copy(update=own), "copied" if copies else "added"
    return (placed.code, change) if await storage.write(database, placed) else None


def _includes(longer: StoredTable, shorter: StoredTable) -> bool:
    """Whether they are one game, and the first has every move of the second."""
    if longer.settings.secret != shorter.settings.secret or len(longer.steps) < len(shorter.steps):
        return False
    pairs = zip(longer.steps, shorter.steps, strict=False)
    return shorter.opening in (None, longer.opening) and all(
        (one.agent, one.moves) == (other.agent, other.moves) for one, other in pairs
    )


def _goes_on_from(table: StoredTable, here: StoredTable) -> bool:
    """Not if the further moves have since been taken back here, or if they cannot be played."""
    if table.opening is None or table.version <= here.version or not _includes(table, here):
        return False
    try:
        game.replay(table.opening, table.steps)
    except BowersError:
        return False
    return True
