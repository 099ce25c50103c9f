"""The compiled network, called from Python."""

from bowers.bots.instinct import compiled, context_features, network, policy
from bowers.bots.instinct.deep import Trunk
from bowers.bots.instinct.network import ADVANTAGE, ONE, Description
from bowers.kernel.jit.decorators import kernel
from bowers.kernel.jit.memory import address
from bowers.kernel.jit.portable import packed_rules
from bowers.kernel.jit.structs import packed, struct_at, zeros
from bowers.kernel.rules import Rules
from bowers.kernel.state import Deal
from bowers.kernel.struct import local
from bowers.train.self_play.examples import add_decision, add_move


@kernel
def _weigh(rules_, deal_, net_, is_deep, work_, examples):
    rules, deal, net = struct_at(Rules, rules_, 0), struct_at(Deal, deal_, 0), address(net_)
    work = struct_at(Description, work_, 0)
    policy.deliberate(rules, deal, net, is_deep, work, local(Trunk))
    add_decision(examples, work, 1.0)
    for part in range(2, work.parts + 1):
        if work.moves[part] >= 0:
            tried = add_move(examples, work, part)
            tried.slot = context_features.slot_of(rules, deal, work.moves[part])
            tried.own_row = context_features.row_of(rules, deal, work.moves[part])
            tried.worth = network.output(net, work, part, ADVANTAGE) / ONE


def add_advantages(replayed, weights, examples):
    """Add each move's advantage to `examples`, as its worth."""
    rules, net = packed_rules(replayed.translation), compiled.rows_of(weights)
    _weigh(rules, packed(replayed.deal), net, weights.is_deep, zeros(Description, 1), examples)
