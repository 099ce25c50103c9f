"""What a match's outcomes add up to. The sums are exact, so their order cannot matter."""

import math
import statistics
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from bowers.arena.match import Match, Trial, TrialResult

_FEW = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}


def report(match: Match, outcomes: Mapping[Trial, TrialResult]) -> dict[str, Any]:
    margins = [outcome.value for trial, outcome in outcomes.items() if trial.kind == "deal"]
    shares = [outcome.value for trial, outcome in outcomes.items() if trial.kind == "game"]
    return {
        "game": match.game,
        "players": match.options.players,
        "preset": match.options.preset,
        "options": match.options.chosen(),
        "seed": match.seed,
        "bots": list(match.bots),
        "deals": len(margins),
        "points_per_deal": float(statistics.mean(margins)) if margins else None,
        "ci95": interval(margins) if len(margins) > 1 else None,
        "games": len(shares),
        "win_rate": float(statistics.mean(shares)) if shares else None,
        "win_rate_ci95": share_interval(shares) if shares else None,
        "unfinished": sum(outcome.unfinished for outcome in outcomes.values()),
    }


def interval(values: Sequence[Fraction]) -> list[float]:
    """Student's 95% interval for the mean of independent values."""
    mean, error = float(statistics.mean(values)), math.sqrt(statistics.variance(values) / len(values))
    reach = students_t(len(values) - 1) * error
    return [mean - reach, mean + reach]


def share_interval(shares: Sequence[Fraction]) -> list[float]:
    """With a win and a loss added, as Agresti and Coull do, so that a short sweep does not look certain."""
    low, high = interval([*shares, Fraction(0), Fraction(1)])
    mean = float(statistics.mean(shares))
    return [max(0.0, min(low, mean)), min(1.0, max(high, mean))]


def students_t(freedom: int) -> float:
    """The 97.5th percentile, by its series in 1/freedom. It is not worth depending on scipy for."""
    series = (1.959964, 2.372271, 2.822499, 2.555850, 1.589534)
    return _FEW.get(freedom) or sum(term / freedom**power for power, term in enumerate(series))
