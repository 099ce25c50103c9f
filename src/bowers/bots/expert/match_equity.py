"""The chance of winning the game from each score, worked out from how the network's own deals turn out."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bowers.bots.instinct import compiled, policy
from bowers.bots.instinct.compiled import Rows
from bowers.kernel import deal as sim
from bowers.kernel import layout as at
from bowers.kernel import scoring
from bowers.kernel.cards import team_of
from bowers.kernel.jit.bits import Pointer, Words, address, local_words
from bowers.kernel.jit.decorators import helper, kernel, subroutine

EquityTable: TypeAlias = NDArray[np.float64]
"""These four numbers, and then for each pair of scores the chance of the side that is about to deal."""
LOWEST, UNIT, SIZE, DEVIATION, CELLS = range(5)

_DEALS = 3000
_MOST_SCORES = 110
_SUCCESSFUL = at.SEATS


def equity_table_for(rules: Words, net: Rows) -> EquityTable:
    players, target = int(rules[at.PLAYERS]), int(rules[at.TARGET])
    ends = np.zeros((_DEALS, _SUCCESSFUL + 1), np.int64)
    _self_play(rules, net, *compiled.scratch(), ends)
    sides = players >> rules[at.PAIRED]
    pairs = [(1, 0)] if sides == 2 else [(a, b) for a in range(sides) for b in range(sides) if a != b]
    made = ends[:, _SUCCESSFUL]
    both = [np.stack([ends[:, a], ends[:, b], (made >> a & 1) + 2 * (made >> b & 1)], 1) for a, b in pairs]
    outcomes, times = np.unique(np.concatenate(both), axis=0, return_counts=True)
    shares = times / times.sum()
    deviation = max(np.sqrt(shares @ (outcomes[:, 0] - outcomes[:, 1]) ** 2), 1)
    unit = max(int(np.gcd.reduce(outcomes[:, :2], axis=None)), 1)
    top = target + 2 * rules[at.LEAD] * (rules[at.LEAD] > 1)
    depth = top + (rules[at.FLOOR] or target * (outcomes.min() < 0))
    size = min(-(-depth // unit) + 1, _MOST_SCORES) if target and rules[at.DEALS] != 1 else 0
    equity = np.concatenate([[top - (size - 1) * unit, unit, size, deviation], np.full(size * size, 0.5)])
    outcomes[:, :2] //= unit
    _iterate(rules, np.ascontiguousarray(outcomes), shares, equity, np.zeros((4, size, size)))
    return equity


@kernel
def _self_play(rules_: Words, net: Rows, work: Words, sums: Rows, ends: Words) -> None:
    rules, deal, pack, rng_state = address(rules_), local_words(), local_words(), local_words()
    rng_state[0] = 1
    for seat in range(at.SEATS):
        deal[at.BEFORE + seat] = 0
    deal[at.NUMBER] = 1
    for number in range(len(ends)):
        compiled.shuffle(rules, pack, rng_state)
        sim.begin(rules, deal, pack)
        policy.play_out(rules, deal, address(net), address(work), address(sums))
        for seat in range(at.SEATS):
            ends[number, seat] = deal[at.SCORE + seat]
        ends[number, _SUCCESSFUL] = deal[at.SIDE] if scoring.made(rules, deal) else 0


@helper
def _cell(size: int, lead: int, first: int, second: int) -> int:
    """Scores above the table are the same as lower ones with the same gap."""
    over = max(min(first, second) - (size - 1 - lead), 0) if lead > 1 else 0
    return min(max(first - over, 0), size - 1) * size + min(max(second - over, 0), size - 1)


@kernel
def _iterate(
    rules_: Words, outcomes: Words, shares: EquityTable, equity: EquityTable, verdicts_: EquityTable
) -> None:
    """Value iteration. An outcome is the dealer's side's gain, the other's, and who made a contract."""
    rules, deal, verdicts, size = address(rules_), local_words(), address(verdicts_), int(equity[SIZE])
    deal[at.NUMBER], deal[at.FIRST_OUT] = -1, 0
    for cell in range(4 * size * size):
        made, theirs, ours = cell // size // size, cell // size % size, cell % size
        for seat in range(rules[at.PLAYERS]):
            side = seat & 1 if rules[at.PAIRED] else seat
            place = theirs if side == 0 else ours if side == 1 else max(min(ours, theirs) - 1, 0)
            deal[at.SCORE + seat] = int(equity[LOWEST] + place * equity[UNIT])
        won = scoring.winners(rules, deal, team_of(rules, 1) * (made & 1) | team_of(rules, 0) * (made >> 1))
        verdicts[cell] = 0.5 + 0.5 * ((won >> 1 & 1) - (won & 1)) if won else -1
    for _ in range(60):
        change = 0.0
        for cell in range(size * size - 1, -1, -1):
            ours, theirs, total = cell // size, cell % size, 0.0
            for number in range(len(shares)):
                after = _cell(size, rules[at.LEAD], theirs + outcomes[number, 1], ours + outcomes[number, 0])
                verdict = verdicts[outcomes[number, 2] * size * size + after]
                total += shares[number] * (verdict if verdict >= 0 else 1 - equity[CELLS + after])
            change, equity[CELLS + cell] = max(change, abs(total - equity[CELLS + cell])), total
        if change < 0.002:
            break


@subroutine
def chance(rules: Pointer, equity: Pointer, deal: Pointer, seat: int, dealer: int, played: int) -> float:
    """Of winning a game that stands at the deal's SCORE, when so many deals have been played.

    With several rivals, the odds against beating each of them are added up.
    """
    sides, size, ours = rules[at.PLAYERS] >> rules[at.PAIRED], int(equity[SIZE]), deal[at.SCORE + seat]
    left, against = rules[at.DEALS] - played if rules[at.DEALS] else 1000, 0.0
    for rival in range(sides):
        if not team_of(rules, seat) >> rival & 1:
            theirs = deal[at.SCORE + rival]
            short = rules[at.TARGET] - max(ours, theirs)
            if size and max(ours, theirs) > equity[LOWEST] and 2 * short < left * equity[DEVIATION]:
                mine = round((ours - equity[LOWEST]) / equity[UNIT])
                his = round((theirs - equity[LOWEST]) / equity[UNIT])
                dealing = equity[CELLS + _cell(size, rules[at.LEAD], mine, his)]
                waiting = 1 - equity[CELLS + _cell(size, rules[at.LEAD], his, mine)]
                deals_next = 0.5 if sides > 2 else team_of(rules, seat) >> dealer & 1
                beats = waiting + deals_next * (dealing - waiting)
                against += 1 / min(max(beats, 1e-4), 1 - 1e-4) - 1
            else:
                deals = min(left, 2 * short / equity[DEVIATION] + 1) if rules[at.TARGET] else left
                against += np.exp(min(1.7 * (theirs - ours) / equity[DEVIATION] / np.sqrt(max(deals, 1)), 30))
    return 1 / (1 + against)
