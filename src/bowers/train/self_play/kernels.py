"""Learning from one's own deals.

At a decision, each move that might be best is tried, and the deal is finished by the present network. The
network sees only one seat's knowledge, so over many deals its advantages converge to the moves' values on
that knowledge. Only the differences between moves are fitted, which takes out the luck of the deal.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bowers.bots.expert import utility
from bowers.bots.expert.match_equity import EquityTable
from bowers.bots.instinct import compiled, network, policy
from bowers.bots.instinct.compiled import Rows, copy, uniform
from bowers.bots.instinct.network import (
    ADVANTAGE,
    BLOCK,
    ENDS,
    HEADS,
    MADE,
    MOVES,
    ONE,
    PARTS,
    POINTS,
    SCALE,
)
from bowers.kernel import deal as sim
from bowers.kernel import layout as at
from bowers.kernel import scoring
from bowers.kernel.cards import of_call
from bowers.kernel.jit.bits import Pointer, Words, address, local_floats, local_words, offset
from bowers.kernel.jit.decorators import helper, kernel, subroutine
from bowers.kernel.jit.portable_rows import WIDTH

Floats: TypeAlias = NDArray[np.float32]


class TrainState(NamedTuple):
    """A network in training, with its scratch arrays."""

    net: Rows
    params: Floats
    """The weights before rounding."""
    gradient: Floats
    mean_square: Floats
    """For each row, the running mean square of its gradient."""
    touched: NDArray[np.bool_]
    work: Words
    sums: Rows
    trial_work: Words
    trial_sums: Rows
    deltas: Floats
    """For each part of a description, the gradient of the loss in its hidden units."""


# How far behind the best a move may be and still be tried one time in e, in usual deals' points.
_CARD_REACH, _CALL_REACH = 0.1, 0.3
_ANYWAY = 0.02
_CARD_EPSILON = 0.04  # how often play leaves the network's line, to meet the positions that people get into
_DECAY = 0.002


@helper
def _sigmoid(logit: int) -> float:
    return float(1 / (1 + np.exp(-min(max(logit / ONE, -20), 20))))


@helper
def _backward_head(state: TrainState, part: int, head: int, error: float) -> None:
    row = state.work[HEADS] + head
    params = offset(address(state.params), row * WIDTH)
    gradient = offset(address(state.gradient), row * WIDTH)
    sums = offset(address(state.sums), part * WIDTH)
    deltas = offset(address(state.deltas), part * WIDTH)
    force, state.touched[row] = np.float32(error), True
    for unit in range(WIDTH):
        gradient[unit] += force * np.float32(max(sums[unit], 0)) * np.float32(1 / SCALE)
        deltas[unit] += force * params[unit] * np.float32(sums[unit] > 0)


@helper
def _backward_features(state: TrainState) -> None:
    """Pass each move's gradient to its rows, its group's and the situation's, and clear it."""
    work, deltas, group = address(state.work), address(state.deltas), 1
    for part in range(2, work[PARTS] + 1):
        if work[MOVES + part] < 0:
            group = part
        else:
            for unit in range(WIDTH):
                deltas[WIDTH + unit] += deltas[part * WIDTH + unit]
            for unit in range(WIDTH if group > 1 else 0):
                deltas[group * WIDTH + unit] += deltas[part * WIDTH + unit]
    for part in range(1, work[PARTS] + 1):
        delta, size = offset(deltas, part * WIDTH), np.float32(0)
        for unit in range(WIDTH):
            size += abs(delta[unit])
        for place in range(work[ENDS + part - 1], work[ENDS + part] if size else 0):
            gradient, state.touched[work[place]] = offset(address(state.gradient), work[place] * WIDTH), True
            for unit in range(WIDTH):
                gradient[unit] += delta[unit]
        for unit in range(WIDTH):
            delta[unit] = 0


@subroutine
def _accumulate_gradient(
    state: TrainState, rules: Pointer, equity: Pointer, deal: Pointer, rng_state: Pointer
) -> None:
    """Try the moves of the decision evaluated in `state.work`, and add up the gradient of the loss."""
    net, work, sums = address(state.net), address(state.work), address(state.sums)
    seat, calling, best = deal[at.TURN], deal[at.STEP] <= at.BID, network.best_part(work)
    parts, errors, trial, tried = local_words(), local_floats(), local_words(), 0
    top, allowed = network.output(net, work, sums, best, ADVANTAGE), policy.allowed_moves(rules, deal)
    for part in range(2, work[PARTS] + 1):
        move = work[MOVES + part]
        if move >= 0:
            gap = (top - network.output(net, work, sums, part, ADVANTAGE)) / ONE
            odds = np.exp(-max(gap, 0) / (_CALL_REACH if calling else _CARD_REACH)) * (allowed >> move & 1)
            if calling and of_call(rules, move, at.MISERE):
                odds += _sigmoid(network.output(net, work, sums, part, MADE))
            if part == best or uniform(rng_state) < odds + _ANYWAY:
                parts[tried], tried = part, tried + 1
    if tried < 2:
        return
    before, sensitivity = utility.stakes(rules, equity, deal, seat)
    unit, mean, aside = utility.unit_of(rules), 0.0, 0.1 if calling else 0.03
    for number in range(tried):
        part = parts[number]
        copy(deal, trial, at.DEAL_SIZE)
        sim.step(rules, trial, work[MOVES + part])
        policy.play_out(rules, trial, net, address(state.trial_work), address(state.trial_sums))
        worth = utility.value(rules, equity, trial, seat, before, sensitivity) / unit
        errors[number] = min(max(worth, -5), 5) - network.output(net, work, sums, part, ADVANTAGE) / ONE
        mean += errors[number] / tried
        points = (
            scoring.margin(rules, trial, seat) / unit - network.output(net, work, sums, part, POINTS) / ONE
        )
        _backward_head(state, part, POINTS, aside * points)
        stands = trial[at.LAST_CALL] == work[MOVES + part] and trial[at.MAKER] == seat
        if trial[at.TRICKS] and (stands or not calling or work[MOVES + part] == at.PASS):
            made = scoring.made(rules, trial) - _sigmoid(network.output(net, work, sums, part, MADE))
            _backward_head(state, part, MADE, 2 * aside * made)
    for number in range(tried):
        _backward_head(state, parts[number], ADVANTAGE, errors[number] - mean)
    _backward_features(state)


@helper
def _explore(state: TrainState, rules: Pointer, deal: Pointer, rng_state: Pointer) -> int:
    """A move at random. Of calls, one that might be made, and above all a misère, which is slow to learn."""
    net, work, sums = address(state.net), address(state.work), address(state.sums)
    total, chosen, allowed = 0.0, 0, policy.allowed_moves(rules, deal)
    for part in range(2, work[PARTS] + 1):
        move, weight = work[MOVES + part], 1.0
        if move >= 0:
            if deal[at.STEP] == at.BID and move != at.PASS:
                made = _sigmoid(network.output(net, work, sums, part, MADE))
                weight = 3 * made + 0.05 if of_call(rules, move, at.MISERE) else made * made + 0.001
            weight *= 1 if allowed >> move & 1 else 0.05
            total += weight
            chosen = move if uniform(rng_state) * total <= weight else chosen
    return chosen


@kernel
def self_play(
    state: TrainState, rules_: Words, equity: EquityTable, scores: Words, seed: int, epsilon: float
) -> None:
    """Play a deal from each row of `scores`. `epsilon` is the share of random choices before the lead."""
    rules, deal, pack, rng_state = address(rules_), local_words(), local_words(), local_words()
    net, work, sums = address(state.net), address(state.work), address(state.sums)
    rng_state[0], deal[at.NUMBER] = seed, 1
    for number in range(len(scores)):
        copy(offset(address(scores), number * at.SEATS), offset(deal, at.BEFORE), at.SEATS)
        compiled.shuffle(rules, pack, rng_state)
        sim.begin(rules, deal, pack)
        while deal[at.STEP] != at.DONE:
            moves, playing = policy.candidate_moves(rules, deal), deal[at.STEP] == at.PLAY
            if moves & moves - 1:
                policy.evaluate(rules, deal, moves, net, work, sums)
                per_hand = 4 if playing else 6  # about so many of a hand's card decisions are learnt from
                if deal[at.STEP] < at.KEEP or uniform(rng_state) * rules[at.HAND_SIZE] < per_hand:
                    _accumulate_gradient(state, rules, address(equity), deal, rng_state)
                exploring = uniform(rng_state) < (_CARD_EPSILON if playing else epsilon)
                sim.step(
                    rules,
                    deal,
                    _explore(state, rules, deal, rng_state)
                    if exploring
                    else work[MOVES + network.best_part(work)],
                )
            else:
                sim.step(rules, deal, policy.choose(rules, deal, net, work, sums))


@kernel
def update(state: TrainState, rate: float) -> None:
    """A step of RMSprop, with one scale a row, on the rows that have been used since the last."""
    for row in range(len(state.touched)):
        if state.touched[row]:
            params = offset(address(state.params), row * WIDTH)
            gradient = offset(address(state.gradient), row * WIDTH)
            net, square = offset(address(state.net), row * WIDTH), np.float32(0)
            for unit in range(WIDTH):
                square += gradient[unit] * gradient[unit]
            mean_square = state.mean_square[row] or square / WIDTH
            state.mean_square[row], state.touched[row] = (
                mean_square + 0.02 * (square / WIDTH - mean_square),
                False,
            )
            step = np.float32(rate * (0.3 if row < BLOCK else 1) / (np.sqrt(state.mean_square[row]) + 0.1))
            kept = np.float32(1 - rate * _DECAY)
            for unit in range(WIDTH):
                params[unit], gradient[unit] = params[unit] * kept + step * gradient[unit], 0
                net[unit] = np.int16(np.rint(params[unit] * np.float32(SCALE)))


@kernel
def duplicate(
    rules_: Words, ours: Rows, theirs: Rows, work: Words, sums: Rows, seed: int, margins: Floats
) -> None:
    """Play each deal at two tables, with the networks in each other's seats. Notes the margin for `ours`."""
    rules, deal, pack, rng_state = address(rules_), local_words(), local_words(), local_words()
    rng_state[0], deal[at.NUMBER], players = seed, 1, rules[at.PLAYERS]
    for seat in range(players):
        deal[at.BEFORE + seat] = 0
    for number in range(len(margins)):
        compiled.shuffle(rules, pack, rng_state)
        seats = 0b0101 if rules[at.PAIRED] else 1 + compiled.draw(rng_state) % ((1 << players) - 2)
        for _ in range(2):
            sim.begin(rules, deal, pack)
            while deal[at.STEP] != at.DONE:
                net = address(ours) if seats >> deal[at.TURN] & 1 else address(theirs)
                sim.step(rules, deal, policy.choose(rules, deal, net, address(work), address(sums)))
            own = held = total = 0
            for seat in range(players):
                total += deal[at.SCORE + seat]
                own, held = own + deal[at.SCORE + seat] * (seats >> seat & 1), held + (seats >> seat & 1)
            margins[number] += (own / held - (total - own) / (players - held)) / 2
            seats = ~seats
