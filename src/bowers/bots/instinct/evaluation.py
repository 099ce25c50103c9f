"""From a View to what the network makes of each legal move."""

from math import exp
from random import Random
from typing import NamedTuple

from bowers.bots.instinct import network, policy
from bowers.bots.instinct.bid_constraints import BREACH_PENALTY
from bowers.bots.instinct.network import ADVANTAGE, MADE, MOVES, ONE, PARTS, POINTS, PREFERENCE
from bowers.bots.instinct.play_penalties import PLAY_PENALTY, annoys_partner
from bowers.bots.instinct.weights import Weights
from bowers.core.determinize import Determinizer
from bowers.core.moves import Move
from bowers.core.table import Kind
from bowers.core.view import View, peek
from bowers.games import GAMES
from bowers.kernel import layout as at
from bowers.kernel import tricks
from bowers.kernel.cards import of_call, ranked, unranked
from bowers.kernel.jit.portable_bits import index, length
from bowers.kernel.replay import Replay, replay
from bowers.kernel.rules import plays_whole_deals
from bowers.tricks.table import TrickTable


class Evaluation(NamedTuple):
    """Of one move. The first three are in usual deals' points."""

    preference: float
    """Its advantage, less something if it goes against a convention."""
    advantage: float
    """Only the differences between moves mean anything."""
    points: float
    made: float
    """The chance that the maker makes his contract; of a call, if it stands."""

    @property
    def penalty(self) -> float:
        return self.advantage - self.preference


def is_covered(view: View) -> bool:
    """Whether this is a decision that the network can describe."""
    return view.kind is Kind.PLAY or plays_whole_deals(GAMES[view.game])


def sampled_deal(view: View, evenly: bool = False) -> Replay:
    """The deal so far, with the unseen cards anywhere that they might be."""
    table = peek(view)
    assert isinstance(table, TrickTable)
    return replay(GAMES[view.game], table, Determinizer(view).sample_holdings(Random(0), evenly))


def move_numbers(deal: Replay) -> dict[Move, int]:
    """The number of each legal move; for cards that are as good as each other, the lowest's."""
    rules, words = deal.rules.words, deal.deal
    if words[at.STEP] != at.PLAY:
        return deal.legal()
    options = policy.candidate_moves(rules, words)
    return {
        move: index(tricks.equals(rules, words, number) & options or 1 << number)
        if number < at.JOKER
        else number
        for move, number in deal.legal().items()
    }


def evaluate_moves(deal: Replay, weights: Weights) -> dict[int, Evaluation]:
    """For each number that `move_numbers` gives."""
    rules, net = deal.rules.words, weights.rows
    work, sums = [0] * network.WORK_SIZE, [0] * network.SUMS_SIZE
    policy.evaluate(rules, deal.deal, policy.candidate_moves(rules, deal.deal), net, work, sums)
    found = {}
    for part in range(2, work[PARTS] + 1):
        if work[MOVES + part] >= 0:
            advantage, points, made = (
                network.output(net, work, sums, part, h) / ONE for h in (ADVANTAGE, POINTS, MADE)
            )
            chance = 1 / (1 + exp(-max(made, -30)))
            preference = work[PREFERENCE + part] / ONE - PLAY_PENALTY * annoys_partner(
                rules, deal.deal, work[MOVES + part]
            )
            found[work[MOVES + part]] = Evaluation(preference, advantage, points, chance)
    worst = min(found.values())
    revoke = worst._replace(
        preference=worst.preference - 2 * BREACH_PENALTY / ONE, advantage=worst.advantage - 0.5
    )
    return {number: found.get(number, revoke) for number in move_numbers(deal).values()}


def conventional_move(deal: Replay, number: int) -> Move:
    """Of cards as good as this one: the top to lead, and otherwise the lowest. At misère, the other way."""
    rules, words = deal.rules.words, deal.deal
    if words[at.STEP] == at.PLAY and number < at.JOKER:
        equals = ranked(rules, words[at.TRUMP], tricks.equals(rules, words, number))
        top = (not words[at.TRICK]) != of_call(rules, words[at.LAST_CALL], at.MISERE)
        number = index(unranked(rules, words[at.TRUMP], 1 << length(equals) - 1 if top else equals & -equals))
    return deal.rules.move(words[at.STEP], number, deal.dealer)
