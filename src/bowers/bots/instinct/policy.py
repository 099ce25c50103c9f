"""The network's choice in any deal of `kernel`. Like that, it is plain Python which kernels can also call."""

from bowers.bots.instinct import bid_constraints, bid_features, network, other_features, play_features
from bowers.bots.instinct.network import MOVES, PARTS, PREFERENCE, Net
from bowers.kernel import deal as sim
from bowers.kernel import layout as at
from bowers.kernel.jit.portable_bits import index
from bowers.kernel.layout import Words


def candidate_moves(rules: Words, deal: Words) -> int:
    """The moves that differ and are no revoke."""
    return play_features.choices(rules, deal) if deal[at.STEP] == at.PLAY else sim.legal(rules, deal)


def allowed_moves(rules: Words, deal: Words) -> int:
    """The `candidate_moves` that break no promise about the hand, or all of them if each does."""
    moves = candidate_moves(rules, deal)
    return (
        (moves & ~bid_constraints.forbidden_calls(rules, deal) or moves) if deal[at.STEP] <= at.BID else moves
    )


def evaluate(rules: Words, deal: Words, moves: int, net: Net, work: Words, sums: Words) -> None:
    """Describe the decision in `work`, with a preference for each of `moves`, from one seat's knowledge."""
    step = deal[at.STEP]
    if step == at.PLAY:
        play_features.describe(rules, deal, moves, work)
    elif step <= at.BID:
        bid_features.describe(rules, deal, moves, work)
    else:
        other_features.describe(rules, deal, moves, work)
    network.forward(net, work, sums)
    if step <= at.BID:
        allowed = allowed_moves(rules, deal)
        for part in range(2, work[PARTS] + 1):
            call = work[MOVES + part]
            if call >= 0 and not allowed >> call & 1:
                work[PREFERENCE + part] -= 2 * bid_constraints.BREACH_PENALTY
            if call >= 0 and step == at.BID:
                made = network.output(net, work, sums, part, network.MADE)
                work[PREFERENCE + part] -= bid_constraints.bid_penalty(rules, deal, call, made)


def choose(rules: Words, deal: Words, net: Net, work: Words, sums: Words) -> int:
    moves = allowed_moves(rules, deal)
    if not moves & moves - 1:
        return index(moves)
    evaluate(rules, deal, moves, net, work, sums)
    return work[MOVES + network.best_part(work)]


def play_out(rules: Words, deal: Words, net: Net, work: Words, sums: Words) -> None:
    while deal[at.STEP] != at.DONE:
        sim.step(rules, deal, choose(rules, deal, net, work, sums))
