"""A rule for one turn: count the hand in each denomination, take the highest count, and look up the call."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bowers.kernel import steps
from bowers.kernel.bidding import making
from bowers.kernel.bits import members
from bowers.kernel.jit.memory import Words
from bowers.kernel.rules import PLAIN
from bowers.kernel.seats import MOST_SEATS
from bowers.study.charting.lines import Hands, Lines
from bowers.study.venue import HEARTS, Turn, Venue

NEVER = 1000
"""A count that no hand has."""
SUIT = 0
"""The kind of the four suits, which share a count. Any other denomination is a kind of its own."""


class Rule(NamedTuple):
    points: Words
    """For each of the Layout's `lines`."""
    thresholds: dict[int, list[int]]
    """By kind, the least count for each call of its ladders."""
    alone: "Rule | None" = None
    """A second count, for whether to go alone in the suit that the first has chosen."""


class Layout:
    """What can be called at a turn, and what can be counted."""

    def __init__(self, venue: Venue, turn: Turn, alone: bool = False) -> None:
        """Where going alone has a count of its own, `alone` gives the layout of that."""
        self.venue = venue
        self.translation, self.turn, rules = venue.translation, turn, venue.rules
        if turn.stage == steps.BID:
            calls = rules.calls[steps.PASS].answers
            self.may_pass = not (rules.dealer_must_bid and turn.seat == rules.players - 1)
        else:
            offers = rules.offers[turn.stage * MOST_SEATS + turn.seat]
            calls = offers & (making(HEARTS) if turn.stage == steps.ORDER else ~making(HEARTS))
            self.may_pass = bool(offers >> steps.PASS & 1)
        calls &= ~(1 << steps.PASS)
        # At a turn-up game each call is followed by the same call alone.
        lone = sum(
            1 << call for call in members(calls & calls << 1) if rules.calls[call].alone and rules.turns_up
        )
        self.has_lone_count = bool(lone) and not alone
        calls, self.may_pass = (lone, True) if alone else (calls ^ lone, self.may_pass)
        ladders = {number: members(calls & each.calls) for number, each in enumerate(rules.denominations)}
        self.ladders = {n: ladders[n] for n in sorted(ladders, key=ladders.__getitem__) if ladders[n]}
        """By denomination, its calls from the lowest up. Of equal counts, the earlier is taken."""
        self.kinds = np.array([SUIT if number < PLAIN else number for number in self.ladders])

    def _found(self, hands: Hands) -> list[dict[tuple[int, str], NDArray[np.int8]]]:
        return [
            {
                (int(kind), name): times
                for name, times in Lines(self.translation, self.turn, number, hands).found().items()
            }
            for number, kind in zip(self.ladders, self.kinds, strict=True)
        ]

    @cached_property
    def lines(self) -> list[tuple[int, str]]:
        """Each with its kind."""
        nothing = np.zeros(0, np.int64)
        return list(dict.fromkeys(line for found in self._found(Hands(nothing, nothing)) for line in found))

    def times(self, hands: Hands) -> NDArray[np.int8]:
        """How often each line applies, by denomination and hand."""
        times = np.zeros((len(self.lines), len(self.ladders), len(hands.held)), np.int8)
        for place, found in enumerate(self._found(hands)):
            for line, each in found.items():
                times[self.lines.index(line), place] = each
        return times

    def legal(self, hands: Hands) -> Words:
        """In the first round of a turn-up game."""
        rules = self.translation.rules
        holds = (hands.held & rules.denominations[PLAIN].layout.suits[HEARTS] != 0) | (not rules.must_hold)
        return np.asarray(holds * making(HEARTS) | 1 << steps.PASS)

    def handicaps(self, allowed: Words) -> NDArray[np.int16]:
        """By denomination and hand: what keeps one from being chosen, if none of its calls is allowed."""
        closed = [allowed & sum(1 << call for call in ladder) == 0 for ladder in self.ladders.values()]
        return np.asarray(-2 * NEVER * np.array(closed), np.int16)

    def as_made(self, calls: Words | int, allowed: Words) -> Words:
        """In place of a call that is not allowed, the lowest that is: a pass, or the signal of the joker."""
        lowest = np.bitwise_count((allowed & -allowed) - 1)
        return np.where(allowed >> calls & 1, calls, lowest)

    def counted(self, rule: Rule, hands: Hands, allowed: Words) -> tuple[Words, Words]:
        """Each hand's best denomination, by its place among the ladders, and its count there."""
        counts = np.tensordot(rule.points, self.times(hands), 1) + self.handicaps(allowed)
        return counts.argmax(0), counts.max(0)

    def going_alone(self, rule: Rule, hands: Hands) -> NDArray[np.bool_]:
        """By denomination and hand, under the rule for that."""
        least = np.array([rule.thresholds[kind][0] for kind in self.kinds])
        return np.asarray(np.tensordot(rule.points, self.times(hands), 1) >= least[:, None])

    def calls(self, rule: Rule, hands: Hands, allowed: Words) -> Words:
        places, counts = self.counted(rule, hands, allowed)
        calls = np.full(len(counts), steps.PASS)
        for place, ladder in enumerate(self.ladders.values()):
            for call, least in zip(ladder, rule.thresholds[self.kinds[place]], strict=True):
                calls[(places == place) & (counts >= least)] = call
        if rule.alone:
            calls += (calls != steps.PASS) & self.going_alone(rule.alone, hands)[
                places, np.arange(len(calls))
            ]
        return self.as_made(calls, allowed)
