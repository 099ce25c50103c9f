"""The network's own opinion of every call, which says which are worth playing out."""

import numpy as np
from numpy.typing import NDArray

from bowers.bots.instinct import network, policy
from bowers.bots.instinct.compiled import Rows
from bowers.bots.instinct.network import ADVANTAGE, ONE, Description
from bowers.kernel import deal as sim
from bowers.kernel import steps
from bowers.kernel.jit.decorators import kernel
from bowers.kernel.jit.memory import Words, address
from bowers.kernel.jit.structs import Structs, struct_at
from bowers.kernel.rules import Rules
from bowers.kernel.state import Deal
from bowers.kernel.struct import local


@kernel
def judge_calls(
    rules_: Structs, net: Rows, deals: Structs, points: NDArray[np.float64], allowed: Words
) -> None:
    """By deal: each legal call's advantage, and the set of those that keep an auction's conventions."""
    rules, work = struct_at(Rules, rules_, 0), local(Description)
    for row in range(len(deals)):
        deal = struct_at(Deal, deals, row)
        legal = sim.legal(rules, deal)
        allowed[row] = legal & ~policy.frowned_on(rules, deal, legal) if deal.step == steps.BID else legal
        policy.evaluate(rules, deal, legal, address(net), work)
        for part in range(2, work.parts + 1):
            if work.moves[part] >= 0:
                advantage = network.output(address(net), work, part, ADVANTAGE)
                points[row, work.moves[part]] = rules.usual_points * advantage / ONE
