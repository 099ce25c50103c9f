"""A club's evenings, seasons and members, cached, and worked out again only where they have changed."""

import asyncio
import secrets
from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from bowers.app.club import updates
from bowers.app.club.repository import EveningRepository, Revision, StoredEvening
from bowers.app.protocol.club import EveningSummary, Members
from bowers.app.rooms.services import Offload
from bowers.club.evening import Player
from bowers.club.ratings import Skill, rated
from bowers.club.roster import Roster
from bowers.club.season import Member, SeasonEntry, digest, season_table

_CACHED_CLUBS = 50
MOST_DOUBTS = 100


def new_member() -> str:
    return secrets.token_hex(8)


class SeasonKey(NamedTuple):
    """One game's points are not another's, nor are percentages."""

    season: str
    game: str
    duplicate: bool


@dataclass(eq=False)
class PastEvening:
    revision: Revision
    summary: EveningSummary
    players: Sequence[Player]
    key: SeasonKey
    digest: SeasonEntry
    skills: dict[str, Skill] = field(default_factory=dict)
    """Of those who played, as it left them."""
    rated_after: object = field(default_factory=object)
    """The `skills` of the evening before, from which these were worked out."""


def _past(stored: StoredEvening, revision: Revision) -> PastEvening:
    evening, terms = stored.evening, stored.evening.settings
    key = SeasonKey(stored.season, terms.rules.game, bool(terms.duplicate))
    return PastEvening(revision, updates.summary(stored), evening.players, key, digest(evening))


class History:
    """A club at one moment. `seasons` and `members` are slow the first time, and run on one thread."""

    def __init__(self, evenings: Sequence[PastEvening] = (), damaged: Sequence[str] = ()) -> None:
        self.evenings = sorted(evenings, key=lambda each: -each.digest.began)
        self.damaged = list(damaged)
        self.roster = Roster({each.summary["code"]: each.players for each in self.evenings})
        self._seasons: dict[SeasonKey, list[Member]] | None = None
        self._members: Members | None = None

    def members_named(self, names: Sequence[str], taken: set[str]) -> tuple[str, ...]:
        """The member whom each name has meant before, or else a new one."""
        members, taken = [], set(taken)
        for name in names:
            members.append(self.roster.known_as(name, taken) or new_member())
            taken.add(members[-1])
        return tuple(members)

    def seasons(self) -> dict[SeasonKey, list[Member]]:
        """The latest first. In all of them a member has the name that he last came under."""
        if self._seasons is None:
            self._seasons = self._add_up()
        return self._seasons

    def members(self) -> Members:
        if self._members is None:
            entries, doubts = self.roster.members.values(), islice(self.roster.doubts(), MOST_DOUBTS)
            self._members = {
                "members": [
                    {
                        "id": each.id,
                        "name": each.name,
                        "evenings": [visit.evening for visit in each.visits],
                        "names": [visit.player.name for visit in each.visits],
                    }
                    for each in entries
                ],
                "doubts": [(later.id, earlier.id) for later, earlier in doubts],
            }
        return self._members

    def _add_up(self) -> dict[SeasonKey, list[Member]]:
        seasons: dict[SeasonKey, list[PastEvening]] = defaultdict(list)
        for each in self.evenings:
            if each.key.season:
                seasons[each.key].append(each)
        skills: dict[str, dict[str, Skill]] = defaultdict(dict)
        previous: dict[str, object] = {}
        tables = {}
        for each in reversed(self.evenings):
            if not each.key.season:
                continue
            game = each.key.game
            if each.rated_after is not previous.get(game):
                each.skills, each.rated_after = rated(each.digest.games, skills[game]), previous.get(game)
            skills[game] |= each.skills
            previous[game] = each.skills
            if each is seasons[each.key][0]:
                tables[each.key] = season_table([night.digest for night in seasons[each.key]], skills[game])
        known = self.roster.members
        return {key: [replace(row, name=known[row.id].name) for row in tables[key]] for key in seasons}


@dataclass
class _Club:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    revisions: dict[str, Revision] = field(default_factory=dict)
    history: History = field(default_factory=History)


class Histories:
    def __init__(self, store: EveningRepository, queue: Offload) -> None:
        self._store, self._queue = store, queue
        self._clubs: OrderedDict[str, _Club] = OrderedDict()

    async def of(self, code: str) -> History:
        if code not in self._clubs and not await self._store.revisions(code):
            return History()
        club = self._clubs.setdefault(code, _Club())
        self._clubs.move_to_end(code)
        if len(self._clubs) > _CACHED_CLUBS:
            self._clubs.popitem(last=False)
        async with club.lock:
            if (revisions := await self._store.revisions(code)) != club.revisions:
                club.history, club.revisions = await self._refreshed(club.history, revisions), revisions
            return club.history

    async def _refreshed(self, old: History, revisions: dict[str, Revision]) -> History:
        known = {each.summary["code"]: each for each in old.evenings}
        evenings, damaged = [], []
        for code, revision in revisions.items():
            if code in known and known[code].revision == revision:
                evenings.append(known[code])
                continue
            try:
                if stored := await self._store.load(code, log=False):
                    evenings.append(await self._queue(_past, stored, revision))
            except ValueError:
                damaged.append(code)
        return await self._queue(History, evenings, damaged)
