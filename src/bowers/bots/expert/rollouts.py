"""Making moves in sampled deals, which the network then finishes from each seat's own knowledge."""

import numpy as np
from numpy.typing import NDArray

from bowers.bots.expert import utility
from bowers.bots.expert.match_equity import EquityTable
from bowers.bots.instinct import compiled, policy
from bowers.bots.instinct.compiled import Rows
from bowers.kernel import deal as sim
from bowers.kernel import layout as at
from bowers.kernel import scoring
from bowers.kernel.cards import of_call, tricks_of
from bowers.kernel.jit.bits import Pointer, Words, address, count, index, local_words, offset
from bowers.kernel.jit.decorators import kernel, subroutine

Results = NDArray[np.float64]
"""By move and by deal, these columns."""
CHANCES = ("make", "march", "euchred", "euchre", "concede", "swept", "game")
VALUE, POINTS, MADE, TRICKS, MAKE, MARCH, EUCHRED, EUCHRE, CONCEDE, SWEPT, GAME, COLUMNS = range(12)


@subroutine
def _finish(rules: Pointer, deal: Pointer, net: Pointer, work: Pointer, sums: Pointer) -> None:
    """With a misère's hand on the table, players work out how to beat it, as the network cannot."""
    trial = local_words()
    while deal[at.STEP] != at.DONE:
        exposed = deal[at.TRICKS] and of_call(rules, deal[at.LAST_CALL], at.OPEN)
        cards = policy.candidate_moves(rules, deal) if exposed and deal[at.TURN] != deal[at.MAKER] else 0
        for _ in range(count(cards) if count(cards) > 1 else 0):
            compiled.copy(deal, trial, at.DEAL_SIZE)
            sim.step(rules, trial, index(cards))
            policy.play_out(rules, trial, net, work, sums)
            if not scoring.made(rules, trial):
                compiled.copy(trial, deal, at.DEAL_SIZE)
                return
            cards &= cards - 1
        sim.step(rules, deal, policy.choose(rules, deal, net, work, sums))


@kernel
def try_moves(
    rules_: Words,
    equity_: EquityTable,
    net: Rows,
    work: Words,
    sums: Rows,
    deals: Words,
    moves: Words,
    results: Results,
) -> None:
    rules, equity, deal, seat = address(rules_), address(equity_), local_words(), deals[0, at.TURN]
    before, sensitivity = utility.stakes(rules, equity, address(deals), seat)
    for row in range(len(deals)):
        for number in range(len(moves)):
            compiled.copy(offset(address(deals), row * at.DEAL_SIZE), deal, at.DEAL_SIZE)
            sim.step(rules, deal, moves[number])
            _finish(rules, deal, address(net), address(work), address(sums))
            made, played = scoring.made(rules, deal), deal[at.SIDE] != 0 and deal[at.TRICKS] > 0
            ours, tricks = deal[at.SIDE] >> seat & 1, utility.own_tricks(rules, deal, seat)
            rivals = deal[at.PLAYING] & ~deal[at.SIDE] if ours else deal[at.SIDE]
            result = offset(address(results), (number * len(deals) + row) * COLUMNS)
            result[VALUE] = utility.value(rules, equity, deal, seat, before, sensitivity)
            result[POINTS], result[MADE], result[TRICKS] = scoring.margin(rules, deal, seat), made, tricks
            result[MAKE], result[CONCEDE] = made * ours, made * (1 - ours)
            result[EUCHRED], result[EUCHRE] = (played - made) * ours, (played - made) * (1 - ours)
            result[MARCH] = tricks == rules[at.HAND_SIZE]
            result[SWEPT] = tricks_of(deal, rivals) == rules[at.HAND_SIZE]
            result[GAME] = utility.game_chance(rules, equity, deal, seat)
