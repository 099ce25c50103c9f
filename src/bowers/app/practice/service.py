"""The routes of puzzles and My play, for whichever host stores the profiles."""

import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from bowers.app.practice import grades, puzzle_service
from bowers.app.practice.finished_games import FinishedGames
from bowers.app.practice.positions import game_called
from bowers.app.practice.profile import MOST_GAMES, Finished, PlayedGame, Profile, empty
from bowers.app.practice.progress import progress
from bowers.app.practice.repository import ProfileRepository, change, parsed, written
from bowers.app.practice.tally import tallied
from bowers.app.protocol.practice import JudgedPuzzle, MyPlay, PosedPuzzle, PuzzleAnswer
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.services import Offload, run_inline
from bowers.games import GAMES

T = TypeVar("T")

_COUNTED_AT_ONCE = 20

Grader = Callable[[str, int, int], Awaitable[grades.Grades]]
"""From a record, a seat and the number of its decisions that are graded, to the grades of some more."""


class Practice:
    def __init__(
        self,
        repository: ProfileRepository,
        tables: FinishedGames,
        grader: Grader,
        offload: Offload = run_inline,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._repository, self._tables, self._grader = repository, tables, grader
        self._offload, self._now = offload, clock

    async def puzzle(
        self, person: str, game: str, name: str, theme: str = "", own: bool = False
    ) -> PosedPuzzle:
        profile, game = await self._read(person), game_called(game)
        if name == "next":
            name = puzzle_service.next_name(profile, game, theme, own, self._now())
        return await self._offload(puzzle_service.pose, profile, game, name, self._now())

    async def answer(self, person: str, game: str, name: str, answer: PuzzleAnswer) -> JudgedPuzzle:
        game, now = game_called(game), self._now()
        return await self._change(
            person, lambda profile: puzzle_service.judge(profile, game, name, answer.moves, now)
        )

    async def my_play(self, person: str) -> MyPlay:
        profile, finished = await self._read(person), await self._tables.finished(person)
        if profile.since > (now := self._now()):
            await self._change(person, lambda stored: stored.put_back(now, finished))
        waiting = len(profile.awaited(finished)) + len(profile.ungraded(now))
        games = await self._offload(lambda: [progress(profile, game, now) for game in GAMES])
        return {"games": games, "waiting": waiting}

    async def catch_up(self, person: str) -> MyPlay:
        """Counts some of the games that are waiting; or if all are counted, grades part of the latest."""
        profile = await self._read(person)
        if uncounted := profile.awaited(await self._tables.finished(person)):
            await self._count(person, uncounted[:_COUNTED_AT_ONCE])
        elif ungraded := profile.ungraded(self._now()):
            await self._grade(person, ungraded[-1])
        return await self.my_play(person)

    async def uncounted(self, person: str) -> list[Finished]:
        return (await self._read(person)).awaited(await self._tables.finished(person))

    async def count_all(self, person: str) -> None:
        """Before the profile goes where its owner's tables do not follow."""
        if uncounted := await self.uncounted(person):
            await self._count(person, uncounted[:MOST_GAMES])

    async def download(self, person: str) -> str:
        await self.count_all(person)
        profile = await self._read(person)
        return await self._offload(lambda: profile.model_dump_json(indent=1, exclude_defaults=True) + "\n")

    async def add(self, person: str, uploaded: Profile) -> MyPlay:
        await self._change(person, lambda profile: profile.merge(uploaded))
        return await self.my_play(person)

    async def restore(self, person: str, uploaded: Profile, uncounted: Sequence[Finished]) -> None:
        """Add a profile whose tables have come with it. What either side erased stays out.

        `uncounted` are the games that either side had yet to count, which the other's erasing must not hide.
        """
        since = min(uploaded.since, self._now())

        def unite(profile: Profile) -> None:
            profile.merge(uploaded)
            profile.since = max(profile.since, since)
            profile.erased = list(dict.fromkeys(profile.erased + uploaded.erased))

        unite(united := await self._read(person))
        hidden = [each for each in united.lacking(uncounted) if united.has_erased(each)]
        latest = sorted(hidden, key=lambda each: each.at)[-MOST_GAMES:]
        games = uploaded.games + await self._counted(person, latest)
        uploaded = uploaded.model_copy(update={"games": games})
        await self._change(person, unite)

    async def erase(self, person: str) -> MyPlay:
        now, finished = self._now(), await self._tables.finished(person)
        while True:
            before, profile = await self._repository.get(person), empty()
            with suppress(Refusal):  # Erasing is the way out of a damaged one.
                profile = await self._offload(parsed, before)
            if await self._repository.put(person, written(profile.blank(now, finished)), before):
                return await self.my_play(person)

    async def transfer(self, sender: str, person: str) -> MyPlay:
        """It is added to the new owner's before it is erased, so a failure loses nothing.

        Transfers must be made one at a time: two that crossed would each erase what the other had brought.
        """
        while sender != person:
            # A game that ends after this moment stays with the giver, unless it is counted in time to go.
            now, finished = self._now(), await self._tables.finished(sender)
            await self.count_all(sender)
            before = await self._repository.get(sender)
            moved = await self._offload(parsed, before)
            await self.add(person, moved)
            if await self._repository.put(sender, written(moved.blank(now, finished)), before):
                break
        return await self.my_play(person)

    async def _count(self, person: str, games: Sequence[Finished]) -> None:
        counted = await self._counted(person, games)

        def enter(profile: Profile) -> None:
            # It may have been erased meanwhile.
            profile.merge(
                Profile(my_play=1, games=[each for each in counted if not profile.has_erased(each)])
            )

        await self._change(person, enter)

    async def _counted(self, person: str, games: Sequence[Finished]) -> list[PlayedGame]:
        counted = []
        for finished in games:
            record = await self._tables.record(person, finished.code)
            played = PlayedGame(**finished._asdict(), counts=record is not None)
            counted.append(played if record is None else await self._offload(tallied, played, record))
        return counted

    async def _grade(self, person: str, played: PlayedGame) -> None:
        record, found = await self._tables.record(person, played.code), None
        try:
            if record is not None:
                found = await self._grader(record, played.seat, played.decisions)
        except Refusal as refusal:
            # A game that the coach cannot grade must not hold up the others.
            if refusal.code not in ("fault", "bad_request"):
                raise
        now = self._now()

        def enter(profile: Profile) -> None:
            # Another window may have graded the same part.
            if played not in profile.games:
                return
            entry = profile.games[profile.games.index(played)]
            if found is None:
                grades.postpone(entry, now, missing=record is None)
            else:
                grades.add_grades(profile, entry, found, now)

        await self._change(person, enter)

    async def _read(self, person: str) -> Profile:
        return await self._offload(parsed, await self._repository.get(person))

    async def _change(self, person: str, edit: Callable[[Profile], T]) -> T:
        return await change(self._repository, self._offload, person, edit)
