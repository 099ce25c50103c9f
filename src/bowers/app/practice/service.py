"""The routes of puzzles and My play, for whatever program keeps the journals."""

import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Protocol, TypeVar

from bowers.app.practice import grades, puzzle_service
from bowers.app.practice.positions import game_called
from bowers.app.practice.profile import GAMES_KEPT, Finished, PlayedGame, Profile, empty
from bowers.app.practice.progress import progress
from bowers.app.practice.repository import ProfileRepository, change, parsed, written
from bowers.app.practice.tally import tallied
from bowers.app.protocol.practice import JudgedPuzzle, MyPlay, PosedPuzzle, PuzzleAnswer
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.services import Offload, at_once
from bowers.games import GAMES

T = TypeVar("T")

_COUNTED_AT_ONCE = 20


class FinishedGames(Protocol):
    async def finished(self, holder: str) -> list[Finished]:
        """The games that he has played to the end, the latest first."""

    async def record(self, holder: str, code: str) -> str | None:
        """None if it is not that of a whole, finished game, or cannot be had."""


Mark = Callable[[str, int, int], Awaitable[grades.Grades]]
"""From a record, a seat and the number of its decisions that are graded, to the grades of some more."""


class Practice:
    def __init__(
        self,
        shelf: ProfileRepository,
        tables: FinishedGames,
        mark: Mark,
        offload: Offload = at_once,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._shelf, self._tables, self._mark = shelf, tables, mark
        self._offload, self._now = offload, clock

    async def puzzle(
        self, holder: str, game: str, name: str, theme: str = "", own: bool = False
    ) -> PosedPuzzle:
        journal, game = await self._read(holder), game_called(game)
        if name == "next":
            name = puzzle_service.next_name(journal, game, theme, own, self._now())
        return await self._offload(puzzle_service.pose, journal, game, name, self._now())

    async def answer(self, holder: str, game: str, name: str, answer: PuzzleAnswer) -> JudgedPuzzle:
        game, now = game_called(game), self._now()
        return await self._change(
            holder, lambda journal: puzzle_service.judge(journal, game, name, answer.moves, now)
        )

    async def my_play(self, holder: str) -> MyPlay:
        journal, finished = await self._read(holder), await self._tables.finished(holder)
        if journal.since > (now := self._now()):
            await self._change(holder, lambda stored: stored.put_back(now, finished))
        waiting = len(journal.awaited(finished)) + len(journal.ungraded(now))
        games = await self._offload(lambda: [progress(journal, game, now) for game in GAMES])
        return {"games": games, "waiting": waiting}

    async def catch_up(self, holder: str) -> MyPlay:
        """Counts some of the games that are waiting; or if all are counted, grades part of the latest."""
        journal = await self._read(holder)
        if uncounted := journal.awaited(await self._tables.finished(holder)):
            await self._count(holder, uncounted[:_COUNTED_AT_ONCE])
        elif ungraded := journal.ungraded(self._now()):
            await self._grade(holder, ungraded[-1])
        return await self.my_play(holder)

    async def uncounted(self, holder: str) -> list[Finished]:
        return (await self._read(holder)).awaited(await self._tables.finished(holder))

    async def count_all(self, holder: str) -> None:
        """Before the journal goes where its holder's tables do not follow."""
        if uncounted := await self.uncounted(holder):
            await self._count(holder, uncounted[:GAMES_KEPT])

    async def download(self, holder: str) -> str:
        await self.count_all(holder)
        journal = await self._read(holder)
        return await self._offload(lambda: journal.model_dump_json(indent=1, exclude_defaults=True) + "\n")

    async def add(self, holder: str, brought: Profile) -> MyPlay:
        await self._change(holder, lambda journal: journal.merge(brought))
        return await self.my_play(holder)

    async def restore(self, holder: str, brought: Profile, uncounted: Sequence[Finished]) -> None:
        """Add a journal whose tables have come with it. What either side erased stays out.

        `uncounted` are the games that either side had yet to count, which the other's erasing must not hide.
        """
        since = min(brought.since, self._now())

        def unite(journal: Profile) -> None:
            journal.merge(brought)
            journal.since = max(journal.since, since)
            journal.erased = list(dict.fromkeys(journal.erased + brought.erased))

        unite(united := await self._read(holder))
        hidden = [each for each in united.lacking(uncounted) if united.has_erased(each)]
        latest = sorted(hidden, key=lambda each: each.at)[-GAMES_KEPT:]
        brought = brought.model_copy(update={"games": brought.games + await self._counted(holder, latest)})
        await self._change(holder, unite)

    async def erase(self, holder: str) -> MyPlay:
        now, finished = self._now(), await self._tables.finished(holder)
        while True:
            before, journal = await self._shelf.get(holder), empty()
            with suppress(Refusal):  # Erasing is the way out of a damaged one.
                journal = await self._offload(parsed, before)
            if await self._shelf.put(holder, written(journal.blank(now, finished)), before):
                return await self.my_play(holder)

    async def move(self, giver: str, holder: str) -> MyPlay:
        """It is added to the new holder's before it is erased, so a failure loses nothing.

        Moves must be made one at a time: two that crossed would each erase what the other had brought.
        """
        while giver != holder:
            # A game that ends after this moment stays with the giver, unless it is counted in time to go.
            now, finished = self._now(), await self._tables.finished(giver)
            await self.count_all(giver)
            before = await self._shelf.get(giver)
            moved = await self._offload(parsed, before)
            await self.add(holder, moved)
            if await self._shelf.put(giver, written(moved.blank(now, finished)), before):
                break
        return await self.my_play(holder)

    async def _count(self, holder: str, games: Sequence[Finished]) -> None:
        counted = await self._counted(holder, games)

        def enter(journal: Profile) -> None:
            # It may have been erased meanwhile.
            journal.merge(
                Profile(my_play=1, games=[each for each in counted if not journal.has_erased(each)])
            )

        await self._change(holder, enter)

    async def _counted(self, holder: str, games: Sequence[Finished]) -> list[PlayedGame]:
        counted = []
        for finished in games:
            record = await self._tables.record(holder, finished.code)
            played = PlayedGame(**finished._asdict(), counts=record is not None)
            counted.append(played if record is None else await self._offload(tallied, played, record))
        return counted

    async def _grade(self, holder: str, played: PlayedGame) -> None:
        record, found = await self._tables.record(holder, played.code), None
        try:
            if record is not None:
                found = await self._mark(record, played.seat, played.decisions)
        except Refusal as refusal:
            # A game that the coach cannot grade must not hold up the others.
            if refusal.code not in ("fault", "bad_request"):
                raise
        now = self._now()

        def enter(journal: Profile) -> None:
            # Another window may have graded the same part.
            if played not in journal.games:
                return
            entry = journal.games[journal.games.index(played)]
            if found is None:
                grades.put_off(entry, now, missing=record is None)
            else:
                grades.enter(journal, entry, found, now)

        await self._change(holder, enter)

    async def _read(self, holder: str) -> Profile:
        return await self._offload(parsed, await self._shelf.get(holder))

    async def _change(self, holder: str, edit: Callable[[Profile], T]) -> T:
        return await change(self._shelf, self._offload, holder, edit)
