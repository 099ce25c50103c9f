"""Learning from one's own deals.

At a decision, each move that might be best is tried, and the deal is finished by the present network. The
network sees only one seat's knowledge, so over many deals its merits come to be what the moves are worth on
that knowledge. Only the differences between moves are fitted, which takes out the luck of the deal.
"""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bowers.bots.expert import utility
from bowers.bots.expert.match_equity import Race
from bowers.bots.instinct import compiled, network, policy
from bowers.bots.instinct.compiled import Rows, copy, uniform
from bowers.bots.instinct.network import (
    BLOCK,
    ENDS,
    HEADS,
    MADE,
    MERIT,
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
    """A network in training, with room to think."""

    net: Rows
    exact: Floats
    """The weights before rounding."""
    slope: Floats
    noise: Floats
    """For each row, the running mean square of its slope."""
    touched: NDArray[np.bool_]
    work: Words
    sums: Rows
    trial_work: Words
    trial_sums: Rows
    pulls: Floats
    """For each part of a description, the slope of the loss in its hidden units."""


# How far behind the best a move may be and still be tried one time in e, in usual deals' points.
_CARD_REACH, _CALL_REACH = 0.1, 0.3
_ANYWAY = 0.02
_STRAY_CARD = 0.04  # how often play leaves the network's line, to meet the positions that people get into
_DECAY = 0.002


@helper
def _sigmoid(logit: int) -> float:
    return float(1 / (1 + np.exp(-min(max(logit / ONE, -20), 20))))


@helper
def _pull(student: TrainState, part: int, head: int, error: float) -> None:
    row = student.work[HEADS] + head
    exact, slope = offset(address(student.exact), row * WIDTH), offset(address(student.slope), row * WIDTH)
    sums, pulls = offset(address(student.sums), part * WIDTH), offset(address(student.pulls), part * WIDTH)
    force, student.touched[row] = np.float32(error), True
    for unit in range(WIDTH):
        slope[unit] += force * np.float32(max(sums[unit], 0)) * np.float32(1 / SCALE)
        pulls[unit] += force * exact[unit] * np.float32(sums[unit] > 0)


@helper
def _spread_pulls(student: TrainState) -> None:
    """Pass each move's pull to its rows, its group's and the situation's, and clear it."""
    work, pulls, group = address(student.work), address(student.pulls), 1
    for part in range(2, work[PARTS] + 1):
        if work[MOVES + part] < 0:
            group = part
        else:
            for unit in range(WIDTH):
                pulls[WIDTH + unit] += pulls[part * WIDTH + unit]
            for unit in range(WIDTH if group > 1 else 0):
                pulls[group * WIDTH + unit] += pulls[part * WIDTH + unit]
    for part in range(1, work[PARTS] + 1):
        pull, size = offset(pulls, part * WIDTH), np.float32(0)
        for unit in range(WIDTH):
            size += abs(pull[unit])
        for place in range(work[ENDS + part - 1], work[ENDS + part] if size else 0):
            slope, student.touched[work[place]] = offset(address(student.slope), work[place] * WIDTH), True
            for unit in range(WIDTH):
                slope[unit] += pull[unit]
        for unit in range(WIDTH):
            pull[unit] = 0


@subroutine
def _study(student: TrainState, rules: Pointer, race: Pointer, deal: Pointer, luck: Pointer) -> None:
    """Try the moves of the decision that is weighed in `student.work`, and add up the slope of the loss."""
    net, work, sums = address(student.net), address(student.work), address(student.sums)
    seat, calling, best = deal[at.TURN], deal[at.STEP] <= at.BID, network.favourite(work)
    parts, errors, trial, tried = local_words(), local_floats(), local_words(), 0
    top, allowed = network.output(net, work, sums, best, MERIT), policy.proper(rules, deal)
    for part in range(2, work[PARTS] + 1):
        move = work[MOVES + part]
        if move >= 0:
            gap = (top - network.output(net, work, sums, part, MERIT)) / ONE
            odds = np.exp(-max(gap, 0) / (_CALL_REACH if calling else _CARD_REACH)) * (allowed >> move & 1)
            if calling and of_call(rules, move, at.MISERE):
                odds += _sigmoid(network.output(net, work, sums, part, MADE))
            if part == best or uniform(luck) < odds + _ANYWAY:
                parts[tried], tried = part, tried + 1
    if tried < 2:
        return
    before, slope = utility.stakes(rules, race, deal, seat)
    unit, mean, aside = utility.unit_of(rules), 0.0, 0.1 if calling else 0.03
    for number in range(tried):
        part = parts[number]
        copy(deal, trial, at.DEAL_SIZE)
        sim.step(rules, trial, work[MOVES + part])
        policy.play_out(rules, trial, net, address(student.trial_work), address(student.trial_sums))
        worth = utility.value(rules, race, trial, seat, before, slope) / unit
        errors[number] = min(max(worth, -5), 5) - network.output(net, work, sums, part, MERIT) / ONE
        mean += errors[number] / tried
        points = (
            scoring.margin(rules, trial, seat) / unit - network.output(net, work, sums, part, POINTS) / ONE
        )
        _pull(student, part, POINTS, aside * points)
        stands = trial[at.LAST_CALL] == work[MOVES + part] and trial[at.MAKER] == seat
        if trial[at.TRICKS] and (stands or not calling or work[MOVES + part] == at.PASS):
            made = scoring.made(rules, trial) - _sigmoid(network.output(net, work, sums, part, MADE))
            _pull(student, part, MADE, 2 * aside * made)
    for number in range(tried):
        _pull(student, parts[number], MERIT, errors[number] - mean)
    _spread_pulls(student)


@helper
def _stray(student: TrainState, rules: Pointer, deal: Pointer, luck: Pointer) -> int:
    """A move at random. Of calls, one that might be made, and above all a misère, which is slow to learn."""
    net, work, sums = address(student.net), address(student.work), address(student.sums)
    total, chosen, allowed = 0.0, 0, policy.proper(rules, deal)
    for part in range(2, work[PARTS] + 1):
        move, weight = work[MOVES + part], 1.0
        if move >= 0:
            if deal[at.STEP] == at.BID and move != at.PASS:
                made = _sigmoid(network.output(net, work, sums, part, MADE))
                weight = 3 * made + 0.05 if of_call(rules, move, at.MISERE) else made * made + 0.001
            weight *= 1 if allowed >> move & 1 else 0.05
            total += weight
            chosen = move if uniform(luck) * total <= weight else chosen
    return chosen


@kernel
def practise(student: TrainState, rules_: Words, race: Race, scores: Words, seed: int, stray: float) -> None:
    """Play a deal from each row of `scores`. `stray` is the share of random choices before the lead."""
    rules, deal, pack, luck = address(rules_), local_words(), local_words(), local_words()
    net, work, sums = address(student.net), address(student.work), address(student.sums)
    luck[0], deal[at.NUMBER] = seed, 1
    for number in range(len(scores)):
        copy(offset(address(scores), number * at.SEATS), offset(deal, at.BEFORE), at.SEATS)
        compiled.shuffle(rules, pack, luck)
        sim.begin(rules, deal, pack)
        while deal[at.STEP] != at.DONE:
            moves, playing = policy.options(rules, deal), deal[at.STEP] == at.PLAY
            if moves & moves - 1:
                policy.weigh(rules, deal, moves, net, work, sums)
                if deal[at.STEP] < at.KEEP or uniform(luck) * rules[at.HAND_SIZE] < (4 if playing else 6):
                    _study(student, rules, address(race), deal, luck)
                straying = uniform(luck) < (_STRAY_CARD if playing else stray)
                sim.step(
                    rules,
                    deal,
                    _stray(student, rules, deal, luck) if straying else work[MOVES + network.favourite(work)],
                )
            else:
                sim.step(rules, deal, policy.choose(rules, deal, net, work, sums))


@kernel
def update(student: TrainState, rate: float) -> None:
    """A step of RMSprop, with one scale a row, on the rows that have been used since the last."""
    for row in range(len(student.touched)):
        if student.touched[row]:
            exact, slope = (
                offset(address(student.exact), row * WIDTH),
                offset(address(student.slope), row * WIDTH),
            )
            net, square = offset(address(student.net), row * WIDTH), np.float32(0)
            for unit in range(WIDTH):
                square += slope[unit] * slope[unit]
            noise = student.noise[row] or square / WIDTH
            student.noise[row], student.touched[row] = noise + 0.02 * (square / WIDTH - noise), False
            step = np.float32(rate * (0.3 if row < BLOCK else 1) / (np.sqrt(student.noise[row]) + 0.1))
            kept = np.float32(1 - rate * _DECAY)
            for unit in range(WIDTH):
                exact[unit], slope[unit] = exact[unit] * kept + step * slope[unit], 0
                net[unit] = np.int16(np.rint(exact[unit] * np.float32(SCALE)))


@kernel
def duplicate(
    rules_: Words, ours: Rows, theirs: Rows, work: Words, sums: Rows, seed: int, margins: Floats
) -> None:
    """Play each deal at two tables, with the networks in each other's seats. Notes the margin for `ours`."""
    rules, deal, pack, luck = address(rules_), local_words(), local_words(), local_words()
    luck[0], deal[at.NUMBER], players = seed, 1, rules[at.PLAYERS]
    for seat in range(players):
        deal[at.BEFORE + seat] = 0
    for number in range(len(margins)):
        compiled.shuffle(rules, pack, luck)
        seats = 0b0101 if rules[at.PAIRED] else 1 + compiled.draw(luck) % ((1 << players) - 2)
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
