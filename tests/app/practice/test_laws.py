"""My play loses no game and brings back none, whatever is done in whatever order."""

import asyncio
from functools import cache

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

import bowers
from bowers.app.practice.download import read_file
from bowers.app.practice.profile import Finished
from bowers.app.practice.repository import parsed
from bowers.app.practice.service import Practice
from bowers.app.protocol.practice import PuzzleAnswer
from bowers.app.protocol.refusal import Refusal
from bowers.coach.puzzles import stock
from tests.app.practice.test_practice import DAY, House
from tests.support import random_states

HOLDERS = ("ann", "ben")
holders = st.sampled_from(HOLDERS)


@cache
def record():
    *_, state = random_states(bowers.new("euchre", seed=1, deals=1), 1)
    return bowers.dumps(state)


class Devices(House):
    def __init__(self):
        super().__init__()
        self.played, self.kills = {holder: [] for holder in HOLDERS}, 0
        self.practice = Practice(self, self, self.mortal_mark, clock=lambda: self.now)

    async def finished(self, holder):
        return self.played[holder][::-1]

    async def record(self, holder, code):
        return record()

    async def mortal_mark(self, *job):
        if self.kills:
            self.kills -= 1
            raise Refusal("fault", "Its process ended.")
        return await self.mark(*job)


class MyPlay(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.house = Devices()
        self.games = {holder: set() for holder in HOLDERS}
        self.puzzles = {holder: set() for holder in HOLDERS}
        self.files = []

    def journal(self, holder):
        return parsed(self.house.texts.get(holder))

    @rule(holder=holders)
    def finish_a_game(self, holder):
        house = self.house
        house.now += 1
        code = f"G{sum(map(len, house.played.values()))}"
        house.played[holder].append(Finished(code, "euchre", 0, house.now))
        self.games[holder].add(code)

    @rule()
    def put_the_clock_back(self):
        self.house.now -= 3600
        for holder in HOLDERS:
            self.house.do("my_play", holder=holder)

    @rule()
    def kill_the_coach(self):
        self.house.kills += 1

    @rule(holder=holders, windows=st.integers(1, 2))
    def catch_up_a_little(self, holder, windows):
        async def all_at_once():
            await asyncio.gather(*(self.house.practice.catch_up(holder) for _ in range(windows)))

        asyncio.run(all_at_once())

    @rule(holder=holders, puzzle=st.sampled_from([each.id for each in stock("euchre")[:4]]))
    def try_a_puzzle(self, holder, puzzle):
        self.house.do("answer", "euchre", puzzle, PuzzleAnswer(moves=[]), holder=holder)
        self.puzzles[holder].add(puzzle)

    @rule(holder=holders)
    def erase(self, holder):
        self.house.do("erase", holder=holder)
        self.games[holder], self.puzzles[holder] = set(), set()

    @rule(giver=holders, holder=holders)
    def transfer(self, giver, holder):
        self.house.do("transfer", holder, holder=giver)
        for things in (self.games, self.puzzles):
            moved, things[giver] = things[giver], set()
            things[holder] |= moved

    @rule(holder=holders)
    def download(self, holder):
        file = self.house.do("download", holder=holder).encode()
        self.files.append((file, set(self.games[holder]), set(self.puzzles[holder])))

    @rule(holder=holders, which=st.integers(0, 3))
    def add_a_download(self, holder, which):
        for file, games, puzzles in self.files[which : which + 1]:
            self.house.do("add", read_file(file), holder=holder)
            once = self.journal(holder)
            self.house.do("add", read_file(file), holder=holder)
            assert self.journal(holder) == once
            self.games[holder] |= games
            self.puzzles[holder] |= puzzles

    @invariant()
    def each_game_and_puzzle_is_there_once(self):
        for holder in HOLDERS:
            journal = self.journal(holder)
            codes = [each.code for each in [*journal.games, *journal.awaited(self.house.played[holder])]]
            assert sorted(codes) == sorted(self.games[holder])
            skill = journal.skill("euchre")
            assert (set(skill.seen), skill.rated) == (self.puzzles[holder], len(self.puzzles[holder]))

    def teardown(self):
        """In the end every game is graded whole, and once."""
        for holder in HOLDERS:
            self.house.progress(holder=holder)
        self.house.kills, self.house.now = 0, 2e9 + 31 * DAY
        for holder in HOLDERS:
            graded = self.house.progress(holder=holder)["graded"]
            assert [(each["decisions"], each["loss"]) for each in graded] == [(2, 0.5)] * len(
                self.games[holder]
            )


TestMyPlay = MyPlay.TestCase
TestMyPlay.settings = settings(max_examples=60, stateful_step_count=20, derandomize=True, deadline=None)
