"""Each person's rating at each game, from his games at open tables."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

from bowers.app.protocol.circle import RatedResult, Rating
from bowers.app.rooms import catalogue
from bowers.app.rooms.contest import Result
from bowers.app.rooms.peers import Peers
from bowers.app.rooms.services import Offload
from bowers.app.rooms.settings import RoomSettings
from bowers.club.ratings import START, RatedGame, Skill, rated, shown_rating

SETTLED_AFTER = 10
"""Games. Until then a rating says more of luck than of him."""


class Record(NamedTuple):
    """One person's, at one game."""

    skill: Skill | None = None
    games: int = 0

    @property
    def figure(self) -> int:
        return shown_rating(self.skill) if self.skill else START

    @property
    def shown(self) -> int | None:
        return self.figure if self.games >= SETTLED_AFTER else None

    def to_json(self, game: str) -> Rating:
        needed = max(0, SETTLED_AFTER - self.games)
        return {"game": game, "games": self.games, "rating": self.shown, "needed": needed}


class Entry(NamedTuple):
    """What one table did to it."""

    result: Result
    change: int
    after: Record


class RatingRepository(Protocol):
    async def records(self, people: Collection[str], game: str) -> dict[str, Record]:
        """With a blank one for each who has none."""

    async def of_person(self, person: str) -> dict[str, Record]:
        """By game."""

    async def entries(self, table: str) -> dict[str, tuple[Result, int]]:
        """The result and the change, for each person who has been rated there."""

    async def enter(self, table: str, game: str, entries: Mapping[str, Entry]) -> None: ...


class Ratings:
    def __init__(self, store: RatingRepository, queue: Offload, peers: Peers) -> None:
        self.store, self._queue, self._peers = store, queue, peers

    async def settle(
        self, table: str, settings: RoomSettings, results: Mapping[str, Result], winners: Sequence[int] | None
    ) -> None:
        """A person is rated once at a table, however often this is called."""
        async with self._peers.lock("ratings"):
            entered = await self.store.entries(table)
            due = {person: result for person, result in results.items() if person not in entered}
            if due:
                before = await self.store.records(settings.people, settings.game)
                entries = await self._queue(_entries, settings, due, winners, before)
                await self.store.enter(table, settings.game, entries)

    async def result(self, table: str, game: str, person: str) -> RatedResult | None:
        if (entry := (await self.store.entries(table)).get(person)) is None:
            return None
        record = (await self.store.records([person], game))[person]
        return {**record.to_json(game), "result": entry[0], "change": record.shown and entry[1]}


def _entries(
    settings: RoomSettings,
    due: Mapping[str, Result],
    winners: Sequence[int] | None,
    before: Mapping[str, Record],
) -> dict[str, Entry]:
    contenders = {each.seat: each.holder for each in settings.contenders}
    teams = [team for team in catalogue.teams(settings) if not contenders.keys().isdisjoint(team)]
    sides = tuple(tuple(map(contenders.get, team)) for team in teams)
    skills = {person: record.skill for person, record in before.items() if record.skill}
    by_play = tuple(n for n, team in enumerate(teams) if team[0] in (winners or ()))
    entries = {}
    for person, result in due.items():
        own, after = next(n for n, side in enumerate(sides) if person in side), before[person]
        others = tuple(n for n in range(len(sides)) if n != own)
        if winners is not None and (own in by_play) == (result != "lost"):
            ahead = by_play
        else:  # Someone's leaving decided it.
            ahead = (own,) if result == "won" else others
        if result != "excused":
            after = Record(rated([RatedGame(sides, ahead)], skills)[person], after.games + 1)
        entries[person] = Entry(result, after.figure - before[person].figure, after)
    return entries
