"""The compiled network, called from Python."""

import numpy as np

from bowers.bots.instinct import compiled, policy
from bowers.bots.instinct.network import MOVES, ONE, PARTS, PREFERENCE
from bowers.kernel.jit.bits import address
from bowers.kernel.jit.decorators import kernel


@kernel
def _weigh(rules, deal, moves, net, work, sums):
    policy.evaluate(address(rules), address(deal), moves, address(net), address(work), address(sums))


def compiled_likings(deal, weights):
    (work, sums), moves = compiled.scratch(), policy.candidate_moves(deal.rules.words, deal.deal)
    _weigh(compiled.words_of(deal.rules), np.array(deal.deal), moves, compiled.rows_of(weights), work, sums)
    parts = range(1, work[PARTS] + 1)
    return {work[MOVES + part]: work[PREFERENCE + part] / ONE for part in parts if work[MOVES + part] >= 0}
