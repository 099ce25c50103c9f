"""Matchpoints: where every table plays one deal, each score is ranked against the others."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction


def top(tables: int) -> int:
    """The matchpoints for beating every other table. The two sides at a table share so many."""
    return 2 * (tables - 1)


def matchpoints(scores: Sequence[int | None]) -> list[Fraction | None]:
    """For one side's score at each table, 2 for each score that it beats and 1 for each that it equals.

    A table that missed the deal gives None and gets None. The others are scaled to the full top by Neuberg's
    formula, which takes the missing scores to be spread like those that were made. A score with no other
    to compare gets None too: calling it average would pull that table's other deals towards the middle.
    """
    made = sorted(score for score in scores if score is not None)
    if len(made) < 2:
        return [None] * len(scores)

    def earned(score: int) -> Fraction:
        among_those_made = bisect_left(made, score) + bisect_right(made, score) - 1
        return Fraction((among_those_made + 1) * len(scores), len(made)) - 1

    return [None if score is None else earned(score) for score in scores]


def percentages(deals: Sequence[Sequence[int | None]]) -> list[Fraction | None]:
    """Each table's share of the matchpoints in its deals that were compared, from each deal's scores."""
    shares = []
    for earned in zip(*map(matchpoints, deals), strict=True):
        played = [points for points in earned if points is not None]
        most = top(len(deals[0])) * len(played)
        shares.append(100 * sum(played, Fraction()) / most if most else None)
    return shares


def margins(deals: Sequence[Sequence[int | None]]) -> list[Fraction]:
    """By how much each table beat the average of the others on each deal, summed over its deals."""
    sums = [Fraction()] * max(map(len, deals), default=0)
    for scores in deals:
        made = {table: score for table, score in enumerate(scores) if score is not None}
        total, others = sum(made.values()), len(made) - 1
        for table, score in made.items() if others > 0 else ():
            sums[table] += score - Fraction(total - score, others)
    return sums
