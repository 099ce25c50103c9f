"""What must hold of an evening whatever happens at it, and in whatever order."""

from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from pydantic import TypeAdapter

from bowers.club import commands as c
from bowers.club.evening import CommandRefused, Evening, Score
from bowers.club.pad import PadEntry, Rules
from bowers.club.seating import partners
from tests.club.night import Night

SEEDED = settings(derandomize=True, database=None, deadline=None)
ANY = st.integers(0, 99)
SCORES = st.sampled_from(
    [Score((500, 200)), Score((-80, 540)), Score((90, 90)), Score((520, 500), winners=(1,))]
)
IN_RANGE = st.sampled_from([(True, False), (True, True), (False, True), (False, False)])
STORED = TypeAdapter(Evening)


class ClubNight(RuleBasedStateMachine):
    """Beside the evening runs a scorer's pencil: the scores that were settled, and who left unscored."""

    @initialize(people=st.integers(8, 11), format=st.sampled_from(["mixed", "pairs", "progressive"]))
    def begin(self, people, format):
        self.night = Night(people, format=format, rounds=3, rules=Rules("five-hundred"))
        self.night.call()
        self.scores, self.agreed_late, self.gone = {}, {}, set()

    @property
    def evening(self):
        return self.night.evening

    def pick(self, number):
        return number % len(self.evening.players) + 1

    def place(self, number):
        places = [
            (r, t + 1) for r, each in enumerate(self.evening.rounds, 1) for t in range(len(each.sheets))
        ]
        return self.night.at(*places[number % len(places)])

    def tried(self, command, by=None):
        with suppress(CommandRefused):
            self.night.do(command, by)
            return True

    @rule()
    def call(self):
        self.tried(c.CallRound(len(self.evening.rounds) + 1))

    @rule(where=ANY, score=SCORES)
    def the_organiser_enters_a_score(self, where, score):
        place = self.place(where)
        self.night.do(c.Correct(*place, score, was=self.scores.get(place[:2])))
        self.scores[place[:2]] = score
        self.agreed_late.pop(place[:2], None)

    @rule(where=ANY, score=SCORES)
    def both_sides_report(self, where, score):
        place = self.place(where)
        for player in place[2][:2]:
            self.night.do(c.ReportScore(*place, score), by=player)
        if place[:2] not in self.scores:
            (self.agreed_late if self.evening.over else self.scores)[place[:2]] = score

    @rule()
    def finish_or_open_again(self):
        self.night.do(c.Finish(not self.evening.over))
        if not self.evening.over:
            self.scores |= self.agreed_late
            self.agreed_late = {}

    @precondition(lambda self: not self.evening.over)
    @rule(who=ANY)
    def come_or_go(self, who):
        player, round = self.pick(who), len(self.evening.rounds)
        here, seating = not self.evening.player(player).here, self.evening.seatings[-1]
        tables = [table] if (table := seating.table_of(player)) else range(1, len(seating.tables) + 1)
        if player in seating.present and not all((round, table) in self.scores for table in tables):
            (self.gone.discard if here else self.gone.add)((round, player))
        couples = {pair for pair in self.evening.couples if player not in pair}
        self.night.do(c.Attend(player, here))
        assert couples <= set(self.evening.pairs)

    @rule(who=st.lists(ANY, min_size=1, max_size=2))
    def mark_as_gone_by_mistake(self, who):
        before = self.evening
        gone = before.rounds[-1].gone
        mistaken = [
            each for each in set(map(self.pick, who)) if before.player(each).here and each not in gone
        ]
        for here in (False, True):
            for player in mistaken:
                self.night.do(c.Attend(player, here))
        assert (self.evening.rounds, self.evening.plan) == (before.rounds, before.plan)
        assert self.evening.pairs == before.pairs

    @rule()
    def arrive(self):
        couples = set(self.evening.couples)
        self.night.do(c.Arrive((f"Late {len(self.evening.players)}",)))
        assert couples <= set(self.evening.pairs)

    @rule(one=ANY, other=ANY)
    def change_places(self, one, other):
        both, round = (self.pick(one), self.pick(other)), len(self.evening.rounds)
        tables = [self.evening.seatings[-1].table_of(player) for player in both]
        if self.tried(c.Exchange(round, *both)):
            self.gone -= {(round, player) for player in both if self.evening.player(player).here}
            for table in tables:
                self.agreed_late.pop((round, table), None)

    @rule(one=ANY, other=ANY)
    def set_a_pair(self, one, other):
        both = sorted((self.pick(one), self.pick(other)))
        if self.tried(c.Partner(*both)):
            assert tuple(both) in self.evening.pairs

    @invariant()
    def no_score_is_lost_and_each_goes_to_those_who_played(self):
        points, wins = defaultdict(Fraction), defaultdict(Fraction)
        for round, seating in enumerate(self.evening.seatings, 1):
            made = []
            for table, four in enumerate(seating.tables, 1):
                for seat, player in enumerate(four):
                    if (score := self.scores.get((round, table))) and (round, player) not in self.gone:
                        ours, theirs = score.points[seat % 2], score.points[1 - seat % 2]
                        made.append(ours)
                        points[player] += ours
                        by_totals = Fraction(1 + (ours > theirs) - (ours < theirs), 2)
                        wins[player] += seat % 2 in score.winners if score.winners else by_totals
            for player in seating.out:
                if made and (round, player) not in self.gone:
                    points[player] += Fraction(sum(made), len(made))
                    wins[player] += Fraction(1, 2)
        lines = self.night.lines
        assert points.keys() <= lines.keys()
        assert {p: (line.points, line.wins) for p, line in lines.items()} == {
            p: (points[p], wins[p]) for p in lines
        }

    @invariant()
    def the_rounds_to_come_seat_everyone_once_and_partners_together(self):
        for seating in self.evening.plan:
            assert sorted([*sum(seating.tables, ()), *seating.out]) == self.evening.here
            assert len(seating.out) < 4
            if self.evening.settings.format == "pairs":
                assert {pair for four in seating.tables for pair in partners(four)} <= set(self.evening.pairs)

    def teardown(self):
        if hasattr(self, "night"):
            assert STORED.validate_json(STORED.dump_json(self.evening)) == self.evening


class SharedPad(RuleBasedStateMachine):
    """Two phones keep one pad. Either may miss a deal, rub one out, or be out of range."""

    def __init__(self):
        super().__init__()
        self.night = Night(4, rules=Rules("five-hundred", options={"target": 0}))
        self.night.call()
        # No two are alike, so that a deal counted twice can be seen.
        self.to_play = [PadEntry(maker, "6 spades", tricks) for maker in range(4) for tricks in range(11)]
        self.pads, self.outboxes, self.in_range = [(), ()], [[], []], [True, True]

    @property
    def entries(self):
        return tuple(line.entry for line in self.night.sheet().lines)

    def deliver(self):
        for phone in (0, 1):
            while self.in_range[phone] and self.outboxes[phone]:
                with suppress(CommandRefused):
                    self.night.do(self.outboxes[phone].pop(0), by=self.night.at(1)[2][phone])
        self.pads = [
            self.entries if near else pad for near, pad in zip(self.in_range, self.pads, strict=True)
        ]

    @rule(phones=st.sampled_from([(0,), (1,), (0, 1), (1, 0)]), in_range=IN_RANGE)
    def play_a_deal(self, phones, in_range):
        self.walk(in_range)
        entry = self.to_play.pop()
        for phone in phones:
            if entry not in (pad := self.pads[phone]):
                self.outboxes[phone].append(c.Mark(*self.night.at(1), len(pad) + 1, entry, after=pad))
                self.pads[phone] = (*pad, entry)
            self.deliver()
            assert not self.in_range[phone] or entry in self.entries

    @rule(phone=st.sampled_from([0, 1]))
    def rub_out(self, phone):
        if pad := self.pads[phone]:
            self.outboxes[phone].append(c.Mark(*self.night.at(1), len(pad), None, pad[-1], after=pad[:-1]))
            self.pads[phone] = pad[:-1]
            self.deliver()

    @rule(in_range=IN_RANGE)
    def walk(self, in_range):
        self.in_range = in_range
        self.deliver()

    @invariant()
    def no_deal_counts_twice(self):
        assert max(Counter(self.entries).values(), default=1) == 1


TestClubNight = ClubNight.TestCase
TestClubNight.settings = settings(SEEDED, max_examples=40, stateful_step_count=25)
TestClubNight.pytestmark = [pytest.mark.long]
TestSharedPad = SharedPad.TestCase
TestSharedPad.settings = settings(SEEDED, max_examples=100, stateful_step_count=25)
