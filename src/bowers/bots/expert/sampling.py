"""A Metropolis chain over the deals that one seat cannot tell apart.

Its state is the order of the pack and every move made, the hidden ones too. A step changes these a little and
plays the deal again. It is refused if the seat would have seen anything different, and otherwise judged by
how likely the network finds the others' moves with the cards that they would have held.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bowers.bots.instinct import network, policy
from bowers.bots.instinct.compiled import Rows, copy, draw, uniform
from bowers.bots.instinct.network import ADVANTAGE, MOVES, ONE, PARTS, PREFERENCE
from bowers.kernel import deal as sim
from bowers.kernel import layout as at
from bowers.kernel import tricks
from bowers.kernel.jit.bits import (
    Pointer,
    Words,
    address,
    any_of,
    count,
    index,
    local_words,
    offset,
    scramble,
)
from bowers.kernel.jit.decorators import helper, kernel, subroutine

KNOWN, HIDDEN_CARD, HIDDEN_THREE = range(3)
# A move that is behind the best by this much, in usual deals' points, is a sixteenth as likely. The odds
# fall as a power and not exponentially, which allows for a player who blunders.
_CARD_GAP, _CALL_GAP = 0.14, 0.15
# This share of bids is put down to a player who knows none of the conventions, and judges more roughly.
_STRANGERS, _STRANGER_GAP = 1 / 8, 0.4
_SEEN = at.SEATS


class MarkovChain(NamedTuple):
    """Row 0 of `packs`, `moves` and `log_likelihoods` is the current state, and row 1 the proposal."""

    rules: Words
    start: Words
    seat: int
    kinds: Words
    packs: Words
    moves: Words
    log_likelihoods: NDArray[np.float64]
    rng_state: Words
    read: int
    """The seats whose moves are clues."""
    net: Rows
    work: Words
    sums: Rows


@helper
def _share(work: Pointer, equals: int, gap: float) -> float:
    """The chance that one of `equals` is chosen, by the preferences in `work`."""
    best, own, total = work[PREFERENCE + network.best_part(work)], 0.0, 0.0
    for part in range(2, work[PARTS] + 1):
        if work[MOVES + part] >= 0:
            odds = (ONE * gap / (ONE * gap + best - work[PREFERENCE + part])) ** 4
            own, total = odds if equals >> work[MOVES + part] & 1 else own, total + odds
    return own / total


@subroutine
def _likelihood(
    rules: Pointer, deal: Pointer, move: int, net: Pointer, work: Pointer, sums: Pointer
) -> float:
    moves, equals, chance = policy.candidate_moves(rules, deal), 1 << move, 1.0
    if deal[at.STEP] == at.PLAY and move < at.JOKER:
        equals = tricks.equals(rules, deal, move)
    if not moves & equals:
        chance = 1e-4
    elif moves & moves - 1:
        policy.evaluate(rules, deal, moves, net, work, sums)
        chance = _share(work, equals, _CALL_GAP if deal[at.STEP] < at.KEEP else _CARD_GAP)
        if deal[at.STEP] == at.BID:
            for part in range(2, work[PARTS] + 1):
                work[PREFERENCE + part] = network.output(net, work, sums, part, ADVANTAGE)
            chance += _STRANGERS * (_share(work, equals, _STRANGER_GAP) - chance)
    return float(np.log(chance / count(equals)))


@subroutine
def _replay(chain: MarkovChain, row: int, deal: Pointer, held: Pointer, judged: int) -> int:
    """Play the deal again, and judge the moves of some seats. Returns a hash of all that the seat saw, or -1.

    `held` gets the cards that each seat has ever held, and then those that the seat has seen.
    """
    rules, moves, seen = address(chain.rules), offset(address(chain.moves), row * len(chain.kinds)), 0
    deal[at.NUMBER] = chain.start[at.NUMBER]
    for seat in range(at.SEATS):
        deal[at.BEFORE + seat], held[seat] = chain.start[at.BEFORE + seat], 0
    sim.begin(rules, deal, offset(address(chain.packs), row * rules[at.PACK_SIZE]))
    held[_SEEN] = 1 << deal[at.TURN_UP] if deal[at.TURN_UP] >= 0 else 0
    for number in range(len(chain.kinds) + 1):
        for seat in range(0 if deal[at.TRICKS] else rules[at.PLAYERS]):
            held[seat] |= deal[at.HAND + seat]
        known = deal[at.HAND + chain.seat] | deal[at.GONE] | deal[at.SHOWN]
        held[_SEEN] |= known
        public = deal[at.STEP] << 12 | deal[at.TURN] << 9 | deal[at.SHOWER] << 6 | deal[at.TURN_UP] & 63
        seen = scramble(scramble(seen ^ known) ^ deal[at.HAND + chain.seat] ^ public << 47)
        if number == len(chain.kinds):
            break
        if not sim.legal(rules, deal) >> moves[number] & 1:
            return -1
        if judged >> deal[at.TURN] & 1:
            net, work, sums = address(chain.net), address(chain.work), address(chain.sums)
            chain.log_likelihoods[row, number] = _likelihood(rules, deal, moves[number], net, work, sums)
        sim.step(rules, deal, moves[number])
    return seen


@helper
def _exchange(cards: Pointer, size: int, one: int, other: int) -> None:
    for place in range(size):
        cards[place] = other if cards[place] == one else one if cards[place] == other else cards[place]


@subroutine
def _propose(chain: MarkovChain, held: Pointer, secretive: int) -> int:
    """Change row 1 a little. Returns the cards concerned."""
    rules, rng_state, size = address(chain.rules), address(chain.rng_state), len(chain.kinds)
    pack, moves = offset(address(chain.packs), rules[at.PACK_SIZE]), offset(address(chain.moves), size)
    if secretive and uniform(rng_state) < 0.3:
        # One who has drawn or laid away cards may have drawn, or laid away, others of his own.
        cards = held[index(any_of(secretive, draw(rng_state)))]
        one, other = index(any_of(cards, draw(rng_state))), index(any_of(cards, draw(rng_state)))
        if draw(rng_state) & 1:
            _exchange(pack, rules[at.PACK_SIZE], one, other)
        for number in range(size if draw(rng_state) & 3 else 0):
            _exchange(offset(moves, number), chain.kinds[number] == HIDDEN_CARD, one, other)
        return 1 << one | 1 << other
    unseen, theirs, same = rules[at.PACK] & ~held[_SEEN], 0, 0
    for seat in range(rules[at.PLAYERS]):
        theirs |= held[seat] & unseen
    first = any_of(theirs, draw(rng_state))
    for seat in range(rules[at.PLAYERS]):
        same |= held[seat] if held[seat] & first else 0
    both = first | any_of(unseen & ~same, draw(rng_state))
    if count(both) < 2:
        return 0
    _exchange(pack, rules[at.PACK_SIZE], index(first), index(both ^ first))
    for number in range(size if secretive else 0):
        _exchange(
            offset(moves, number), chain.kinds[number] == HIDDEN_CARD, index(first), index(both ^ first)
        )
        if chain.kinds[number] == HIDDEN_THREE and count(rules[at.TRIPLES + moves[number]] & both) == 1:
            three, moves[number] = rules[at.TRIPLES + moves[number]] ^ both, 57
            for move in range(1, 57):
                moves[number] = move if rules[at.TRIPLES + move] == three else moves[number]
    return both


@helper
def _keep(chain: MarkovChain, source: int, target: int) -> None:
    for place in range(chain.packs.shape[1]):
        chain.packs[target, place] = chain.packs[source, place]
    for number in range(len(chain.kinds)):
        chain.moves[target, number] = chain.moves[source, number]
        chain.log_likelihoods[target, number] = chain.log_likelihoods[source, number]


@kernel
def run_chain(chain: MarkovChain, stride: int, deals: Words) -> None:
    """Fill each row of `deals` with the deal as it now stands, so many steps after the last."""
    deal, trial, held, would_hold = local_words(), local_words(), local_words(), local_words()
    rules, secretive = address(chain.rules), 0
    seen = _replay(chain, 0, deal, held, chain.read)
    for seat in range(rules[at.PLAYERS]):
        secretive |= (seat != chain.seat and count(held[seat]) > rules[at.HAND_SIZE]) << seat
    for row in range(len(deals)):
        for _ in range(stride):
            _keep(chain, 0, 1)
            cards = _propose(chain, held, secretive)
            if not cards & cards - 1 or _replay(chain, 1, trial, would_hold, 0) != seen:
                continue
            judged, gain = 0, 0.0
            for seat in range(rules[at.PLAYERS]):
                judged |= (held[seat] & cards != 0) << seat
            if judged & chain.read:
                _replay(chain, 1, trial, would_hold, judged & chain.read)
            for number in range(len(chain.kinds)):
                gain += chain.log_likelihoods[1, number] - chain.log_likelihoods[0, number]
            if gain >= 0 or uniform(address(chain.rng_state)) < np.exp(gain):
                _keep(chain, 1, 0)
                copy(trial, deal, at.DEAL_SIZE)
                copy(would_hold, held, _SEEN + 1)
        copy(deal, offset(address(deals), row * at.DEAL_SIZE), at.DEAL_SIZE)
