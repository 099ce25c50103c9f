"""Making moves in sampled deals, which the network then finishes from each seat's own knowledge."""

import numpy as np
from numpy.typing import NDArray

from bowers.bots.expert import utility
from bowers.bots.expert.match_equity import Equity, Judge
from bowers.bots.instinct import policy
from bowers.bots.instinct.compiled import Rows
from bowers.bots.instinct.network import Description, Net
from bowers.kernel import deal as sim
from bowers.kernel import scoring, steps
from bowers.kernel.bits import count
from bowers.kernel.jit.decorators import kernel, subroutine
from bowers.kernel.jit.memory import Words, address, offset
from bowers.kernel.jit.structs import Structs, struct_at
from bowers.kernel.rules import Rules
from bowers.kernel.state import Deal, contract_of, tricks_of
from bowers.kernel.struct import assign, local

Results = NDArray[np.float64]
"""By move and by deal, these columns."""
CHANCES = ("make", "march", "euchred", "euchre", "concede", "swept", "game")
VALUE, WORTH, POINTS, MADE, TRICKS, MAKE, MARCH, EUCHRED, EUCHRE, CONCEDE, SWEPT, GAME, COLUMNS = range(13)
"""WORTH is VALUE without the little that is added for tricks, which score nothing."""


@subroutine
def finish(rules: Rules, deal: Deal, trial: Deal, net: Net, work: Description) -> None:
    """With a misère's hand on the table, players work out how to beat it, as the network cannot."""
    while deal.step != steps.DONE:
        exposed = deal.tricks > 0 and contract_of(rules, deal).open
        cards = policy.candidate_moves(rules, deal) if exposed and deal.turn != deal.maker else 0
        for _ in range(count(cards) if count(cards) > 1 else 0):
            assign(trial, deal)
            sim.step(rules, trial, sim.first_move(rules, deal, cards))
            policy.play_out(rules, trial, net, work)
            if not scoring.made(rules, trial):
                assign(deal, trial)
                return
            cards &= cards - 1
        sim.step(rules, deal, policy.choose(rules, deal, net, work))


@kernel
def try_moves(
    rules_: Structs, equity_: Structs, net: Rows, deals: Structs, moves: Words, results: Results
) -> None:
    """Each row of `moves` is a choice: one move, or several that are made together."""
    rules, equity = struct_at(Rules, rules_, 0), struct_at(Equity, equity_, 0)
    deal, trial, work, seat = local(Deal), local(Deal), local(Description), struct_at(Deal, deals, 0).turn
    judge = Judge(equity, address(net), work)
    before, sensitivity = utility.stakes(rules, judge, struct_at(Deal, deals, 0), seat)
    for row in range(len(deals)):
        for number in range(len(moves)):
            assign(deal, struct_at(Deal, deals, row))
            for part in range(moves.shape[1]):
                sim.step(rules, deal, moves[number, part])
            finish(rules, deal, trial, address(net), work)
            made, played = scoring.made(rules, deal), deal.side != 0 and deal.tricks > 0
            ours, tricks = deal.side >> seat & 1, utility.own_tricks(rules, deal, seat)
            rivals = deal.playing & ~deal.side if ours else deal.side
            result = offset(address(results), (number * len(deals) + row) * COLUMNS)
            result[VALUE] = utility.value(rules, judge, deal, seat, before, sensitivity)
            result[WORTH] = result[VALUE] - utility.tie_break(rules, deal, seat)
            result[POINTS], result[MADE], result[TRICKS] = scoring.margin(rules, deal, seat), made, tricks
            result[MAKE], result[CONCEDE] = made * ours, made * (1 - ours)
            result[EUCHRED], result[EUCHRE] = (played - made) * ours, (played - made) * (1 - ours)
            result[MARCH] = tricks == rules.hand_size
            result[SWEPT] = tricks_of(deal, rivals) == rules.hand_size
            result[GAME] = utility.game_chance(rules, judge, deal, seat)
