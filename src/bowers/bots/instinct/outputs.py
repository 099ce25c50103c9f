"""The whole network's outputs for each candidate move: in Python, or compiled once that has been loaded."""

from collections.abc import Callable
from typing import Any

from bowers.bots.instinct import network, policy
from bowers.bots.instinct.deep import Trunk
from bowers.bots.instinct.network import ADVANTAGE, MADE, MOST_PARTS, POINTS, Description, Net
from bowers.bots.instinct.weights import Weights
from bowers.kernel.replay import Replay
from bowers.kernel.rules import Rules
from bowers.kernel.state import Deal
from bowers.kernel.struct import local

COLUMNS = 5
"""The move, its preference, and its three heads."""

Outputs = Callable[[Replay, Weights], list[list[int]]]


def write(rules: Rules, deal: Deal, net: Net, is_deep: bool, rows: Any) -> int:
    """Fill a row for each move. Gives how many."""
    work, count = local(Description), 0
    policy.deliberate(rules, deal, net, is_deep, work, local(Trunk))
    for part in range(2, work.parts + 1):
        if work.moves[part] >= 0:
            row = rows[count]
            row[0], row[1] = work.moves[part], work.preferences[part]
            row[2] = network.output(net, work, part, ADVANTAGE)
            row[3] = network.output(net, work, part, POINTS)
            row[4] = network.output(net, work, part, MADE)
            count += 1
    return count


def in_python(replayed: Replay, weights: Weights) -> list[list[int]]:
    rows = [[0] * COLUMNS for _ in range(MOST_PARTS)]
    return rows[: write(replayed.rules, replayed.deal, weights.rows, weights.is_deep, rows)]


quickest: Outputs = in_python
"""`compiled_outputs.take_over` replaces it. The numbers are the same."""
