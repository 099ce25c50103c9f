"""Following a story or a plan in a deal of `kernel`. It is plain Python which kernels can also call."""

from collections.abc import Sequence
from typing import Annotated

from bowers.bots.instinct import network, policy
from bowers.bots.instinct.network import Description, Net
from bowers.kernel import deal as sim
from bowers.kernel import steps, tricks
from bowers.kernel.bits import count, index
from bowers.kernel.cards import CARD, NAMED, one_of_each, suit_with
from bowers.kernel.rules import DENOMINATIONS, Rules
from bowers.kernel.state import Deal, layout_of
from bowers.kernel.struct import Int8, Struct


class Intent(Struct):
    """A move that means the same whatever the cards: "order", "make next", "lead a low trump"."""

    seat: int
    stages: int
    """The set of the kernel's steps at which it may be made."""
    leading: bool
    singleton: bool
    named: int
    """What is added to the no-trump joker's number for the suit that it names, if that is given."""
    grades: Annotated[list[Int8], DENOMINATIONS * NAMED]
    """For each context and move: 0 if it is not meant, and otherwise the higher, the sooner it is made."""


def context_of(deal: Deal) -> int:
    """What a move's number depends on: a card's on trumps, and a call's on the suit turned up."""
    return deal.denomination if steps.names_card(deal.step) else deal.proposed & 3


def is_due(intent: Intent, deal: Deal) -> bool:
    return intent.stages >> deal.step & 1 != 0 and not (intent.leading and deal.trick != 0)


def next_due(intents: Sequence[Intent], first: int, end: int, deal: Deal) -> int:
    """Which of a plan's moves is for this decision; or `end`. The time for those before it has gone by."""
    while first < end and not is_due(intents[first], deal):
        first += 1
    return first


def plays_a_card(intents: Sequence[Intent], first: int, end: int) -> bool:
    stages = 0
    for number in range(first, end):
        stages |= intents[number].stages
    return stages >> steps.PLAY & 1 != 0


def meant(rules: Rules, deal: Deal, intent: Intent) -> int:
    """The set of legal moves that carry it out."""
    legal, first, best, moves = sim.legal(rules, deal), context_of(deal) * NAMED, 1, 0
    while legal:
        move = index(legal)
        legal &= legal - 1
        grade = intent.grades[first + move]
        if (
            intent.singleton
            and count(deal.hands[deal.turn] & suit_with(layout_of(rules, deal), 1 << move)) > 1
        ):
            grade = 0
        if grade >= best:
            moves, best = (moves if grade == best else 0) | 1 << move, grade
    return moves


def best_of(rules: Rules, deal: Deal, intent: Intent, moves: int, net: Net, work: Description) -> int:
    """The network's choice among the moves that are `meant`."""
    if deal.step == steps.PLAY:
        moves = tricks.distinct_cards(rules, deal, moves)
    elif steps.lays_away(deal.step):
        moves = one_of_each(layout_of(rules, deal), moves)
    must_name = moves & sim.naming_lead(rules, deal)
    if not moves & moves - 1 and (intent.named or not must_name):
        return index(moves) + (intent.named if must_name else 0)
    policy.evaluate(rules, deal, moves, net, work)
    policy.penalise(rules, deal, policy.frowned_on(rules, deal, moves), net, work)
    return work.moves[network.best_part(work)]


def agreement(rules: Rules, deal: Deal, intent: Intent, moves: int, chosen: int) -> float:
    """The chance that a player who has `chosen` is seen to make one of the moves that are `meant`.

    Of cards that are as good as each other, he is as likely to play one as another.
    """
    if chosen >= NAMED:
        return 1.0 if moves >> (chosen & CARD) & 1 and intent.named == chosen - (chosen & CARD) else 0.0
    equals = policy.equal_moves(rules, deal, chosen)
    return count(equals & moves) / count(equals)


def shows_a_card(deal: Deal, seat: int) -> bool:
    """Whether another player has, as by marking the king at écarté. That is no move, but it is seen."""
    return deal.shown != 0 and deal.shower != seat
