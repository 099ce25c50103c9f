"""An evening to which tests give commands."""

from itertools import count

from bowers.club import commands as c
from bowers.club.changes import apply, begin
from bowers.club.evening import Score, Settings
from bowers.club.pad import PadEntry
from bowers.club.standings import standings

IDS = count()

BEHIND_AND_OUT = [
    PadEntry(0, "8 hearts", 8),
    PadEntry(1, "7 no-trumps", 7),
    PadEntry(2, "7 spades", 8),
    PadEntry(1, "6 diamonds", 8),
    PadEntry(3, "7 clubs", 7),
]
"""A game of five hundred that ends 520 to 500, won by the side on 500."""


class Night:
    def __init__(self, people, at=0, seed=0, **settings):
        names = [f"P{n}" for n in range(1, people + 1)] if isinstance(people, int) else people
        self.evening = begin(Settings(**settings), names, at=at, seed=seed)

    def do(self, command, by=None, id=None):
        self.evening = apply(self.evening, command, id=id or str(next(IDS)), at=100, by=by)

    def at(self, round, table=1):
        return round, table, self.evening.table(round, table)[0]

    def sheet(self, round=1, table=1):
        return self.evening.table(round, table)[1]

    def call(self):
        self.do(c.CallRound(len(self.evening.rounds) + 1))

    def play(self, *scores):
        """Call the next round. The last score given serves for the remaining tables."""
        self.call()
        round = len(self.evening.rounds)
        for table in range(1, len(self.evening.rounds[-1].sheets) + 1):
            self.do(c.Correct(*self.at(round, table), Score(scores[min(table, len(scores)) - 1])))

    def mark(self, *entries, table=1, by=None):
        round = len(self.evening.rounds)
        for entry in entries:
            self.do(c.Mark(*self.at(round, table), len(self.sheet(round, table).lines) + 1, entry), by=by)

    @property
    def lines(self):
        return {line.player: line for line in standings(self.evening)}

    @property
    def chart(self):
        return [*self.evening.seatings, *self.evening.plan]
