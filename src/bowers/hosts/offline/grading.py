"""Grades from `instinct`. Its guess at a loss is rough, so `book` and some sampled deals must bear it out.

`benchmarks/offline_grades.py` measures how often the full coach agrees.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from bowers.app.practice import grading as practice
from bowers.app.practice.grades import Grades
from bowers.bots.book import BookBot
from bowers.bots.estimate import Estimate, gap_error
from bowers.bots.instinct import Instinct, weights
from bowers.bots.instinct.certainties import ends_after
from bowers.bots.instinct.evaluation import is_covered
from bowers.coach.grading import Decision, Moment, graded_by, is_wrong_by_rule, judged
from bowers.coach.ranking import LEAST_FAULT, ranked
from bowers.core.table import Kind
from bowers.core.view import View
from bowers.hosts.offline.trial import gains
from bowers.records import loads

# Losses are in usual deals' points.
_SUSPECT, _SUSPECT_CARD = 0.1, 0.2
"""The network must put a move this far behind its own choice, and behind `book`'s. A card from a short hand
needs more, since the bidding shows much of such hands, and the sampled deals ignore it."""
_SHORT_HAND = 7
_BORNE_OUT, _SURE = 0.1, 2
"""Then in sampled deals it must lose this much, by so many standard errors."""
_FAR_BEHIND, _WHEN_FAR_BEHIND = 4, 0.5
"""The full coach cares little for points once the game is all but lost, so there it must lose more."""
_BATCH, _BATCHES = 16, 6
"""Deals are slow to play out on a phone, so the trial stops when its result is plain."""
_PLAINLY = 3
_LEAST_SPREAD = 0.1


class _Trial(NamedTuple):
    loss: float
    error: float
    is_borne_out: bool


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
    best, chosen = estimates[0], next(each for each in estimates if each.move == decision.move)
    unit, is_borne_out = view.table.usual_points, False
    if network and _is_suspect(view, chosen, estimates):
        trial = _tried(gains(view, best.move, chosen.move, network), _least_loss(view))
        is_borne_out, revised = trial.is_borne_out, _revised(view, best, chosen, trial)
        estimates = ranked(view, [revised if each is chosen else each for each in estimates])
    found = judged(view, decision, estimates)
    assert found.chosen
    if found.chosen.verdict.is_good or is_wrong_by_rule(found.chosen) or (found.flagged and is_borne_out):
        return found
    is_slight = best.value - found.chosen.value < LEAST_FAULT * unit
    return found if is_slight else found._replace(grade="unsure")


@cache
def _small_network(table: weights.TrainedFor) -> weights.Weights:
    """All that the site carries, so that the grades are the same wherever they are measured."""
    network = weights.shipped(table)
    return network.small_part() if network.is_deep else network


def _is_suspect(view: View, chosen: Estimate, estimates: Sequence[Estimate]) -> bool:
    is_short = view.kind is Kind.PLAY and view.table.hand_size <= _SHORT_HAND
    gap = _SUSPECT_CARD if is_short else _SUSPECT
    least = chosen.value + gap * view.table.usual_points
    better = {each.move for each in estimates if each.value >= least}
    return estimates[0].move in better and BookBot(0).choose(view) in better


def _least_loss(view: View) -> float:
    behind = (max(view.scores) - view.scores[view.seat or 0]) / view.table.usual_points
    return _WHEN_FAR_BEHIND if behind >= _FAR_BEHIND else _BORNE_OUT


def _tried(trial: Iterator[float], least: float) -> _Trial:
    found: list[float] = []
    for _ in range(_BATCHES):
        found += islice(trial, _BATCH)
        # So few deals may all end alike by chance.
        loss, error = fmean(found), max(stdev(found), _LEAST_SPREAD) / sqrt(len(found))
        if not -error / 2 < loss - least < _PLAINLY * error:
            break
    return _Trial(loss, error, loss - least > _SURE * error)


def _revised(view: View, best: Estimate, chosen: Estimate, trial: _Trial) -> Estimate:
    """The network's loss and the trial's, each weighted by how sure it is."""
    unit, guessed = view.table.usual_points, gap_error(best, chosen)
    weight = guessed**2 / (guessed**2 + (unit * trial.error) ** 2)
    points = chosen.value + weight * (best.value - unit * max(trial.loss, 0) - chosen.value)
    if (ends := ends_after(view, view.sample(0), chosen.move)) and ends.stands:
        points = ends.points.holding(points)
    return chosen._replace(value=points, points=points, loss_error=guessed * sqrt(1 - weight))
