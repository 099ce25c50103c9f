"""From a View to what the network makes of each legal move."""

from math import exp, log
from random import Random
from typing import NamedTuple

from bowers.bots.instinct import outputs, policy
from bowers.bots.instinct.bid_constraints import BREACH_PENALTY, bid_penalty
from bowers.bots.instinct.leaning import bias
from bowers.bots.instinct.network import ONE
from bowers.bots.instinct.weights import Weights
from bowers.core.determinize import Determinizer
from bowers.core.moves import Move
from bowers.core.table import Kind
from bowers.core.view import View, peek
from bowers.games import GAMES
from bowers.kernel import steps
from bowers.kernel.bits import highest, index
from bowers.kernel.cards import NAMED
from bowers.kernel.replay import Replay, replay
from bowers.kernel.state import contract_of
from bowers.kernel.translation import has_whole_deals, why_not_from_the_lead
from bowers.tricks.table import TrickTable

_FAIR_CHANCE = 0.35
_NEXT_TO_CERTAIN = 1 - 1e-6


class Evaluation(NamedTuple):
    """Of one move. The first three are in usual deals' points."""

    preference: float
    """Its advantage, less something if it goes against a convention, and as a temperament leans."""
    advantage: float
    """Only the differences between moves mean anything."""
    points: float
    made: float
    """The chance that the maker makes his contract; of a call, if it stands."""

    @property
    def penalty(self) -> float:
        return self.advantage - self.preference


def is_covered(view: View) -> bool:
    """Whether the kernel can play on from this decision, as the network needs it to."""
    game, table = GAMES[view.game], peek(view)
    if not isinstance(table, TrickTable):
        return False
    if has_whole_deals(game, table.options):
        return True
    return view.kind is Kind.PLAY and not why_not_from_the_lead(game, table)


def sampled_deal(view: View, evenly: bool = False) -> Replay:
    """The deal so far, with the unseen cards anywhere that they might be."""
    table = peek(view)
    assert isinstance(table, TrickTable)
    return replay(GAMES[view.game], table, Determinizer(view).sample_holdings(Random(0), evenly))


def move_numbers(replayed: Replay) -> dict[Move, int]:
    """The number of each legal move; for cards that are as good as each other, the lowest's."""
    rules, deal = replayed.rules, replayed.deal
    candidates = policy.candidate_moves(rules, deal)

    def standing_for(number: int) -> int:
        return (
            number
            if number >= NAMED
            else index(policy.equal_moves(rules, deal, number) & candidates or 1 << number)
        )

    return {move: standing_for(number) for move, number in replayed.legal().items()}


def evaluate_moves(replayed: Replay, weights: Weights, leaning: float = 0) -> dict[int, Evaluation]:
    """For each number that `move_numbers` gives. `leaning` is a temperament's."""
    rules, deal = replayed.rules, replayed.deal
    found = {
        move: Evaluation(preference / ONE, advantage / ONE, points / ONE, _chance(made / ONE))
        for move, preference, advantage, points, made in outputs.quickest(replayed, weights)
    }
    if leaning and steps.is_call(deal.step):
        for move, extra in bias(rules, deal, found, leaning).items():
            found[move] = _leant(found[move], extra)
    worst = min(found.values())
    revoke = worst._replace(
        preference=worst.preference - 2 * BREACH_PENALTY / ONE, advantage=worst.advantage - 0.5
    )
    return {number: found.get(number, revoke) for number in move_numbers(replayed).values()}


def _chance(logit: float) -> float:
    return 1 / (1 + exp(-max(logit, -30)))


def penalty_at(replayed: Replay, bid: int, chance: float) -> float:
    """What the conventions take from a bid that has this chance of being made, in usual deals' points."""
    chance = min(max(chance, 1 - _NEXT_TO_CERTAIN), _NEXT_TO_CERTAIN)
    return bid_penalty(replayed.rules, replayed.deal, bid, round(ONE * log(chance / (1 - chance)))) / ONE


def _leant(call: Evaluation, extra: float) -> Evaluation:
    """Boldness is no excuse for going against a convention, or for a sacrifice."""
    is_sound = call.penalty <= 0 and call.made >= _FAIR_CHANCE
    return call._replace(preference=call.preference + extra) if is_sound or extra < 0 else call


def conventional_move(replayed: Replay, number: int) -> Move:
    """Of cards as good as this one: the top to lead, and otherwise the lowest. At misère, the other way."""
    rules, deal = replayed.rules, replayed.deal
    if deal.step == steps.PLAY and number < NAMED:
        equals = policy.equal_moves(rules, deal, number)
        top = (not deal.trick) != contract_of(rules, deal).misere
        number = index(highest(equals) if top else equals)
    return replayed.move(number)
