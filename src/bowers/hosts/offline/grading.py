"""Grades from `instinct`. It cannot say how sure it is, so a fault must be borne out in two other ways.

`benchmarks/offline_grades.py` measures how often the full coach agrees.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from math import sqrt
from statistics import fmean, stdev

from bowers.app.practice import grading as practice
from bowers.app.practice.grades import Grades
from bowers.bots.book import BookBot
from bowers.bots.estimate import Estimate
from bowers.bots.instinct import Instinct, weights
from bowers.bots.instinct.evaluation import is_covered
from bowers.coach.grading import Decision, Moment, graded_by, is_wrong_by_rule, judged
from bowers.coach.ranking import ranked
from bowers.core.moves import Move
from bowers.core.view import View
from bowers.hosts.offline.trial import gains
from bowers.records import loads

# Losses are in usual deals' points.
_SUSPECT = 0.1
"""The network must put a move this far behind its own choice, and behind `book`'s."""
_BORNE_OUT, _SURE = 0.08, 2
"""Then in sampled deals it must lose this much, by so many standard errors."""
_BATCH, _BATCHES = 16, 4
"""A deal takes a slow phone about a tenth of a second, so the trial stops when its result is plain."""
_PLAINLY = 3


def can_grade(view: View) -> bool:
    return view.table.has_tricks


def grade_decisions(record: str, seat: int, done: int) -> Grades:
    """For My play, where a game that cannot be graded must not seem faultless."""
    if not can_grade(loads(record).view(None)):
        return Grades(0, [], last=True)
    return practice.grade_decisions(record, seat, done, grade)


def grade(moment: Moment) -> Decision:
    return graded_by(moment, _judge)


def _judge(view: View, decision: Decision) -> Decision:
    network = _small_network(weights.table_of(view)) if is_covered(view) else None
    estimates = ranked(view, Instinct(0, network).assess(view))
    found = judged(view, decision, estimates)
    if network is None:
        return found._replace(grade="best" if decision.move == estimates[0].move else "unsure")
    if found.chosen and is_wrong_by_rule(found.chosen):
        return found
    if found.flagged and not _is_a_fault(view, decision.move, estimates, network):
        return found._replace(grade="unsure")
    return found


@cache
def _small_network(table: weights.TrainedFor) -> weights.Weights:
    """All that the site carries, so that the grades are the same wherever they are measured."""
    network = weights.shipped(table)
    return network.small_part() if network.is_deep else network


def _is_a_fault(view: View, move: Move, estimates: Sequence[Estimate], network: weights.Weights) -> bool:
    values, best = {each.move: each.value for each in estimates}, estimates[0].move
    loss = min(values[best], values[BookBot(0).choose(view)]) - values[move]
    return loss >= _SUSPECT * view.table.usual_points and _is_borne_out(gains(view, best, move, network))


def _is_borne_out(trial: Iterator[float]) -> bool:
    found: list[float] = []
    for _ in range(_BATCHES):
        found += islice(trial, _BATCH)
        excess, error = fmean(found) - _BORNE_OUT, stdev(found) / sqrt(len(found))
        if excess <= 0 or excess > _PLAINLY * error:
            break
    return excess > _SURE * error
