"""Finding the whole numbers of a count, by coordinate ascent on the points that its calls win."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bowers.kernel import steps
from bowers.kernel.jit.memory import Words
from bowers.kernel.rules import MISERE
from bowers.study.charting.counts import NEVER, SUIT, Layout, Rule
from bowers.study.charting.lines import DESCENDING, DESCENDING_AT_AUCTION, OF_SUIT, START, Hands, is_an_asset
from bowers.study.totals import Floats

_LARGEST = (8, 10, 12)
"""The points of the best card, in each first guess."""
_LINE_COST = 1e-4
"""In usual deals' points: what a line must gain, to be worth learning."""
_HALVINGS = (2, 5)
"""Of the hands that a first guess is fitted to: for a suit, and for the calls that few hands are fit for."""
_MOST_SWEEPS = 12
_NOWHERE = -200


class Sample(NamedTuple):
    hands: Hands
    allowed: Words
    values: Floats
    """By call and hand."""
    favourites: Words
    """The network's calls."""


class _Fit:
    def __init__(self, layout: Layout, sample: Sample, line_cost: float) -> None:
        self._layout, self._line_cost = layout, line_cost
        times, handicaps = layout.times(sample.hands), layout.handicaps(sample.allowed)
        # Hands that every line treats alike are added together.
        rows = np.concatenate([times.reshape(-1, times.shape[2]), handicaps < 0]).T.copy()
        _, firsts, groups = np.unique(rows.view(f"V{rows.shape[1]}").ravel(), True, True)
        self._times, self._handicaps = np.ascontiguousarray(times[:, :, firsts]), handicaps[:, firsts]
        self._shares = np.bincount(groups) / len(groups)

        def worth(call: int) -> Floats:
            values = np.take_along_axis(sample.values, layout.as_made(call, sample.allowed)[None], 0)[0]
            return np.bincount(groups, values) / len(groups)

        passing, ladders = worth(steps.PASS), list(layout.ladders.values())
        self._gains = np.zeros((max(map(len, ladders)), len(ladders), len(firsts)))
        """Over passing: by rung, denomination and group."""
        for place, ladder in enumerate(ladders):
            self._gains[: len(ladder), place] = [worth(call) - passing for call in ladder]
        chains = (
            [layout.lines.index((kind, name)) for name in chain if (kind, name) in layout.lines]
            for chain in DESCENDING + DESCENDING_AT_AUCTION * bool(layout.translation.rules.auction)
            for kind in set(layout.kinds.tolist()) - {MISERE}
        )
        self._descending = [pair for chain in chains for pair in pairwise(chain)]
        self._assets = np.array([kind != MISERE and is_an_asset(name) for kind, name in layout.lines])
        self._rungs = {int(kind): len(ladder) for kind, ladder in zip(layout.kinds, ladders, strict=True)}

    def first_guess(self) -> Floats:
        """By least squares, on what a call gains with the better hands.

        It is the second of a ladder, since the lowest bid is a message and tells little of a hand's tricks.
        """
        guess, kinds = np.zeros(len(self._times)), self._layout.kinds
        for kind in self._rungs:
            own = [number for number, (each, _) in enumerate(self._layout.lines) if each == kind]
            rung = int(kind != MISERE and self._rungs[kind] > 1)
            times = self._times[own][:, kinds == kind].reshape(len(own), -1).T.astype(float)
            terms = np.column_stack([times, np.ones(len(times))])
            gains = (self._gains[rung, kinds == kind] / self._shares).ravel()
            weights = (self._shares * (self._handicaps[kinds == kind] == 0)).ravel()
            for _ in range(_HALVINGS[kind != SUIT]):
                normal = (terms.T * weights) @ terms + 1e-6 * weights.sum() * np.eye(terms.shape[1])
                fitted = np.linalg.lstsq(normal, (terms.T * weights) @ gains)[0]
                weights = weights * (terms @ fitted >= (terms @ fitted) @ weights / max(weights.sum(), 1e-12))
            guess[own] = fitted[:-1]
            if kind == SUIT:
                zero = fitted[-1]
            else:
                guess[self._layout.lines.index((kind, START))] += fitted[-1] - zero
        return guess

    def _judge(self, counts: NDArray[np.int16]) -> tuple[float, dict[int, list[int]]]:
        """What these counts gain with their best thresholds, and those thresholds."""
        places, best = counts.argmax(0), counts.max(0)
        lowest = int(best[best > -NEVER].min(initial=0))
        bins, size = np.maximum(best - lowest, 0), max(int(best.max()) - lowest, 0) + 1
        chosen = places * len(places) + np.arange(len(places))
        bins = bins + self._layout.kinds[places] * size
        sums = np.array([np.bincount(bins, rung.ravel()[chosen], 8 * size) for rung in self._gains], float)
        total, thresholds = 0.0, {}
        for kind, rungs in self._rungs.items():
            gain, cuts = _best_cuts(sums[:rungs, kind * size : (kind + 1) * size], self._layout.may_pass)
            total, thresholds[kind] = total + gain, [lowest + cut if cut < size else NEVER for cut in cuts]
            if not self._layout.may_pass:
                thresholds[kind] = [
                    -NEVER if cut == 0 else each for cut, each in zip(cuts, thresholds[kind], strict=True)
                ]
        return total, thresholds

    def _changes(self, points: Words, in_pairs: bool) -> Iterator[dict[int, int]]:
        for line in range(len(points)):
            yield from ({line: step} for step in dict.fromkeys((-int(points[line]), 1, -1, 2, -2)) if step)
        lines = self._layout.lines
        for line in (number for number, (_, name) in enumerate(lines) if name == START):
            yield from ({line: step} for step in (4, -4, 8, -8))
        if not in_pairs:
            return
        for one, other in combinations(np.flatnonzero(points).tolist(), 2):
            if lines[one][0] == lines[other][0]:
                yield from ({one: first, other: second} for first in (1, -1) for second in (1, -1))
        # Last, since a kind that has been dropped never comes back.
        yield from (self._dropping(points, kind) for kind in self._rungs if kind != SUIT)

    def _dropping(self, points: Words, kind: int) -> dict[int, int]:
        """The change after which a kind never has the highest count."""
        lines = enumerate(self._layout.lines)
        return {n: _NOWHERE * (name == START) - int(points[n]) for n, (each, name) in lines if each == kind}

    def tidied(self, rule: Rule) -> Rule:
        """A kind that is never called is not printed, so its count must not stand in the way of another."""
        points, names = rule.points.copy(), np.array([name for _, name in self._layout.lines])
        if (of_suit := np.isin(names, list(OF_SUIT.values()))).any():
            # What every suit is given is only more to add up.
            points[of_suit | (names == START)] -= points[of_suit].min()
        for kind, (least, *_) in rule.thresholds.items():
            if kind != SUIT and least == NEVER:
                change = self._dropping(points, kind)
                points[list(change)] += list(change.values())
        thresholds = self._judge(self._counts(points))[1]
        for (kind, name), start in zip(self._layout.lines, points, strict=True):
            if name == START and start == _NOWHERE:
                thresholds[kind] = [NEVER] * len(thresholds[kind])
        return Rule(points, thresholds)

    def _is_sensible(self, points: Words) -> bool:
        in_order = all(points[higher] >= points[lower] for higher, lower in self._descending)
        return in_order and bool((points[self._assets] >= 0).all())

    def _counts(self, points: Words) -> NDArray[np.int16]:
        return np.asarray(np.tensordot(points, self._times, 1) + self._handicaps, np.int16)

    def climb(self, start: Words, in_pairs: bool) -> tuple[float, Rule]:
        points = np.where(self._assets, np.maximum(start, 0), start)
        for higher, lower in reversed(self._descending):
            points[higher] = max(points[higher], points[lower])
        counts = self._counts(points)
        best = self._judge(counts)[0] - self._line_cost * np.count_nonzero(points)
        for _ in range(_MOST_SWEEPS):
            before = best
            for change in self._changes(points, in_pairs):
                tried = points.copy()
                tried[list(change)] += list(change.values())
                if not self._is_sensible(tried):
                    continue
                moved = counts + sum(np.int16(step) * self._times[line] for line, step in change.items())
                gain = self._judge(moved)[0] - self._line_cost * np.count_nonzero(tried)
                if gain > best + self._line_cost / 10:
                    best, points, counts = gain, tried, moved
            if best == before:
                break
        return best, Rule(points, self._judge(counts)[1])


def _best_cuts(sums: Floats, may_pass: bool) -> tuple[float, list[int]]:
    """Where each rung should begin, given what it gains at each count. A higher count never calls lower."""
    steps_up = np.diff(sums, axis=0, prepend=0)
    from_here = np.pad(steps_up[:, ::-1].cumsum(1)[:, ::-1], ((0, 0), (0, 1)))
    totals = [from_here[0] if may_pass else np.where(np.arange(from_here.shape[1]), -np.inf, from_here[0])]
    for gains in from_here[1:]:
        totals.append(np.maximum.accumulate(totals[-1]) + gains)
    cuts, highest = [], from_here.shape[1] - 1
    for total in reversed(totals):
        highest -= int(total[highest::-1].argmax())
        cuts.append(highest)
    return float(totals[-1].max()), cuts[::-1]


def fit(layout: Layout, sample: Sample, reach: float) -> Rule:
    """`reach` is the share of deals that come to this turn."""
    if not layout.has_lone_count:
        return _fit(layout, sample, reach)
    lone, choice, values = (
        Layout(layout.venue, layout.turn, alone=True),
        lone_choice(sample),
        sample.values.copy(),
    )
    alone = _fit(lone, choice, reach * len(choice.allowed) / len(sample.allowed))
    for (call,), goes in zip(layout.ladders.values(), layout.going_alone(alone, sample.hands), strict=True):
        values[call, goes] = values[call + 1, goes]
    return _fit(layout, sample._replace(values=values), reach)._replace(alone=alone)


def lone_choice(sample: Sample) -> Sample:
    """The hands that are worth a call, with the call beside partner in the place of a pass."""
    chosen = np.flatnonzero(sample.favourites != steps.PASS)
    lone = sample.favourites[chosen] + sample.favourites[chosen] % 2
    values, hands = sample.values[:, chosen], Hands(*(cards[chosen] for cards in sample.hands))
    values[steps.PASS] = values[lone - 1, np.arange(len(chosen))]
    return Sample(hands, 1 << lone | 1 << steps.PASS, values, lone)


def _fit(layout: Layout, sample: Sample, reach: float) -> Rule:
    rules = layout.translation.rules
    if not len(sample.allowed):
        return Rule(np.zeros(len(layout.lines), np.int64), {kind: [NEVER] for kind in layout.kinds.tolist()})
    fitting = _Fit(layout, sample, _LINE_COST * rules.usual_points / reach**0.5)
    guess = fitting.first_guess()
    unit = (
        max(abs(points) for points, (kind, _) in zip(guess, layout.lines, strict=True) if kind == SUIT) or 1
    )
    starts = (np.rint(guess * largest / unit).clip(-100, 100).astype(np.int64) for largest in _LARGEST)
    _, rule = max((fitting.climb(start, in_pairs=False) for start in starts), key=lambda found: found[0])
    return fitting.tidied(fitting.climb(rule.points, in_pairs=True)[1])
