"""The network's choice in any deal of `sim`. Like that, it is plain Python which kernels can also call."""

from bowers.bots.instinct import bid_constraints, call_features, network, other_features, play_features
from bowers.bots.instinct.network import LIKING, MOVES, PARTS, Net
from bowers.kernel import deal as sim
from bowers.kernel import layout as at
from bowers.kernel.jit.portable_bits import index
from bowers.kernel.layout import Words


def options(rules: Words, deal: Words) -> int:
    """The moves that differ and are no revoke."""
    return play_features.choices(rules, deal) if deal[at.STEP] == at.PLAY else sim.legal(rules, deal)


def proper(rules: Words, deal: Words) -> int:
    """The `options` that break no promise about the hand, or all of them if each does."""
    moves = options(rules, deal)
    return (moves & ~bid_constraints.false_calls(rules, deal) or moves) if deal[at.STEP] <= at.BID else moves


def weigh(rules: Words, deal: Words, moves: int, net: Net, work: Words, sums: Words) -> None:
    """Describe the decision in `work`, with a liking for each of `moves`, from one seat's knowledge."""
    step = deal[at.STEP]
    if step == at.PLAY:
        play_features.describe(rules, deal, moves, work)
    elif step <= at.BID:
        call_features.describe(rules, deal, moves, work)
    else:
        other_features.describe(rules, deal, moves, work)
    network.forward(net, work, sums)
    if step <= at.BID:
        allowed = proper(rules, deal)
        for part in range(2, work[PARTS] + 1):
            call = work[MOVES + part]
            if call >= 0 and not allowed >> call & 1:
                work[LIKING + part] -= 2 * bid_constraints.BREACH
            if call >= 0 and step == at.BID:
                made = network.output(net, work, sums, part, network.MADE)
                work[LIKING + part] -= bid_constraints.reluctance(rules, deal, call, made)


def choose(rules: Words, deal: Words, net: Net, work: Words, sums: Words) -> int:
    moves = proper(rules, deal)
    if not moves & moves - 1:
        return index(moves)
    weigh(rules, deal, moves, net, work, sums)
    return work[MOVES + network.favourite(work)]


def play_out(rules: Words, deal: Words, net: Net, work: Words, sums: Words) -> None:
    while deal[at.STEP] != at.DONE:
        sim.step(rules, deal, choose(rules, deal, net, work, sums))
