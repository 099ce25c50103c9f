"""What a game is played to, and so what its totals can and cannot say."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd

from bowers.core.words import in_words
from bowers.tricks.table import TrickTable


@dataclass(frozen=True)
class Goal:
    target: int
    """The points that win, or 0. So with the next two."""
    floor: int
    """A side that falls so far below zero has lost."""
    deals: int
    bidder_first: bool
    """Whether the bidders win when both sides have reached the target, whoever has more."""
    both_reach: bool
    """Whether both sides can reach the target."""
    proviso: str
    """Why a side may reach the target and not have won. Empty if it always has."""
    least: int | None
    most: int | None
    """A total outside these two is more likely a slip than true."""
    step: int
    """Every total is a multiple of this."""

    def may_end(self, totals: Sequence[int], deals: int) -> bool:
        return 0 < self.target <= max(totals) or 0 < self.floor <= -min(totals) or 0 < self.deals <= deals

    def hides_winner(self, totals: Sequence[int]) -> bool:
        return self.bidder_first and 0 < self.target <= min(totals)


def goal_of(table: TrickTable, points: Sequence[int]) -> Goal:
    """From any table of the game, and all that a side can score in one deal."""
    win_rule, target, deals = table.win_rule, table.options.target, table.options.deals
    gain, loss = max(points), min(points)
    highs = [target - 1 + gain] * bool(target) + [deals * gain] * bool(deals)
    lows = [1 - win_rule.floor + loss] * bool(win_rule.floor) + [deals * loss] * bool(deals or not loss)
    if win_rule.by_contract:
        proviso = "A side wins only by making its own bid."
    else:
        proviso = f"A side must win by {in_words(win_rule.lead)}." if win_rule.lead else ""
    return Goal(
        target,
        win_rule.floor,
        deals,
        win_rule.bidder_first,
        both_reach=win_rule.bidder_first or win_rule.lead > 0,
        proviso=proviso,
        least=max(lows, default=None),
        most=min(highs, default=None),
        step=gcd(*points),
    )
