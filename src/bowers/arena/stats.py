"""What a match's outcomes add up to. The sums are exact, so their order cannot matter."""

import math
import statistics
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from operator import mul
from typing import Any, TypeAlias

from bowers.arena.entrants import members
from bowers.arena.match import Match, Pairing, Trial, TrialResult

_FEW = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}


Values: TypeAlias = Sequence[Fraction]


def report(match: Match, outcomes: Mapping[Trial, TrialResult], mixed: bool = False) -> dict[str, Any]:
    """Only a deal or a game that every pairing has played is counted."""
    names = match.names
    margins, shares = (_by_pairing(match, outcomes, kind) for kind in ("deal", "game"))
    deals, games = len(margins[0, 1]), len(shares[0, 1])
    # With an entrant's 0 against itself in the mean, the gap between two ratings is their fitted margin.
    ratings = [[total / len(names) for total in _totals(margins, number, 0)] for number in range(len(names))]
    wins = [
        [total / (len(names) - 1) for total in _totals(shares, number, 1)] for number in range(len(names))
    ]
    found = {
        "game": match.game,
        "players": match.options.players,
        "preset": match.options.preset,
        "options": match.options.chosen(),
        "seed": match.seed,
        "bots": names,
        "deals": deals,
        "games": games,
        **(_figures(margins[0, 1], shares[0, 1]) if len(names) == 2 else {}),
        "unfinished": sum(outcome.unfinished for outcome in outcomes.values()),
        "ratings": _ranked(zip(names, ratings, wins, strict=True)),
        "matches": [
            {"bots": [names[number] for number in pairing], **_figures(margins[pairing], shares[pairing])}
            for pairing in match.pairings
        ],
    }
    if mixed:
        found["partners"] = _ranked((bot, _as_partner(match, ratings, bot), ()) for bot in match.bots)
    return found


def _by_pairing(match: Match, outcomes: Mapping[Trial, TrialResult], kind: str) -> dict[Pairing, Values]:
    pairings, played = match.pairings, Counter(trial.number for trial in outcomes if trial.kind == kind)
    numbers = [number for number, count in played.items() if count == len(pairings)]
    return {pairing: [outcomes[Trial(kind, n, pairing)].value for n in numbers] for pairing in pairings}


def _totals(values: Mapping[Pairing, Values], entrant: int, stake: int) -> Values:
    """In each deal or game, its sum over every opponent. A pairing's two values add up to the `stake`."""
    own = (
        each if first == entrant else [stake - value for value in each]
        for (first, second), each in values.items()
        if entrant in (first, second)
    )
    return [sum(trial, Fraction(0)) for trial in zip(*own, strict=True)]


def _as_partner(match: Match, ratings: Sequence[Values], bot: str) -> Values:
    """By least squares, taking a partnership's rating for the mean of its two bots'.

    Every partnership is entered, and the ratings sum to 0, so the normal equations are already solved.
    """
    scale = Fraction(4, len(match.bots) + 2)
    parts = [Fraction(members(each).count(bot), len(members(each))) for each in match.entrants]
    return [scale * sum(map(mul, parts, deal)) for deal in zip(*ratings, strict=True)]


def _figures(margins: Values, shares: Values, margin_key: str = "points_per_deal") -> dict[str, Any]:
    return {
        margin_key: float(statistics.mean(margins)) if margins else None,
        "ci95": interval(margins) if len(margins) > 1 else None,
        "win_rate": float(statistics.mean(shares)) if shares else None,
        "win_rate_ci95": share_interval(shares) if shares else None,
    }


def _ranked(entrants: Iterable[tuple[str, Values, Values]]) -> list[dict[str, Any]]:
    rows = [{"bot": name, **_figures(margins, shares, "rating")} for name, margins, shares in entrants]
    return sorted(rows, key=lambda row: (row["rating"] or 0, row["win_rate"] or 0), reverse=True)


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
