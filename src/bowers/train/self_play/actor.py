"""Playing deals, to find out what each move is worth.

At a decision, each move that might be best is tried, and the deal is finished by the small network. The
network sees only one seat's knowledge, so over many deals its advantages converge to the moves' values on
that knowledge. That is what `expert`'s search estimates, so the network learns to do without it.
"""

from typing import Annotated, NamedTuple

import numpy as np

from bowers.bots.expert import rollouts, utility
from bowers.bots.expert.match_equity import Equity, Judge
from bowers.bots.instinct import chances, context_features, network, policy
from bowers.bots.instinct.compiled import Rows
from bowers.bots.instinct.deep import Trunk
from bowers.bots.instinct.network import ADVANTAGE, MADE, MOST_PARTS, ONE, Description
from bowers.kernel import deal as sim
from bowers.kernel import scoring, steps
from bowers.kernel.cards import CARD
from bowers.kernel.jit.decorators import helper, kernel, subroutine
from bowers.kernel.jit.memory import address
from bowers.kernel.jit.random import Generator, draw, shuffle, uniform
from bowers.kernel.jit.structs import Structs, struct_at
from bowers.kernel.rules import Rules
from bowers.kernel.seats import NOBODY
from bowers.kernel.state import Deal, Pack, Standing
from bowers.kernel.struct import Struct, assign, local
from bowers.train.self_play import freaks
from bowers.train.self_play.examples import Examples, add_decision, add_move, is_full

# How far behind the best a move may be and still be tried one time in e, in usual deals' points.
_CARD_REACH, _CALL_REACH = 0.1, 0.3
_ANYWAY, _IF_FROWNED_ON = 0.015, 0.1
_CARD_EPSILON = 0.03  # how often play leaves the network's line, to meet the positions that people get into
_FREAKS = 0.07
_CARDS_LEARNT = 7  # about so many of a hand's cards are learnt from
_MOST_WORTH = 10
_USUAL_SWING = 0.125
"""What a usual deal's points do to an even game's chance. Where it is less, so is a decision's weight."""


class Players(NamedTuple):
    """Ours holds every seat, unless it is learning a best response to a rival."""

    ours: Rows
    ours_is_deep: bool
    rival: Rows
    rival_is_deep: bool


class Actor(Struct):
    work: Description
    trial_work: Description
    trunk: Trunk
    picked: Annotated[list[int], MOST_PARTS]
    deal: Deal
    trial: Deal
    spare: Deal
    pack: Pack
    rng: Generator
    rivals: int
    """The seats that the rival holds."""


@helper
def _sigmoid(logit: int) -> float:
    return float(1 / (1 + np.exp(-min(max(logit / ONE, -20), 20))))


@subroutine
def _real_move(rules: Rules, deal: Deal, players: Players, actor: Actor) -> int:
    is_rival = actor.rivals >> deal.turn & 1
    net = address(players.rival) if is_rival else address(players.ours)
    is_deep = players.rival_is_deep if is_rival else players.ours_is_deep
    return policy.decide(rules, deal, net, is_deep, actor.trial_work, actor.trunk)


@subroutine
def _play_for_real(rules: Rules, deal: Deal, players: Players, actor: Actor) -> None:
    while deal.step != steps.DONE:
        sim.step(rules, deal, _real_move(rules, deal, players, actor))


@helper
def _roll_out(rules: Rules, players: Players, actor: Actor) -> None:
    """A best response must meet the rival as he really plays."""
    if actor.rivals:
        _play_for_real(rules, actor.trial, players, actor)
    else:
        rollouts.finish(rules, actor.trial, actor.spare, address(players.ours), actor.trial_work)


@helper
def _pick_trials(rules: Rules, players: Players, actor: Actor, frowned: int) -> int:
    """The best move, and others by how near to it they are. Returns how many."""
    net, work, calling = address(players.ours), actor.work, steps.is_call(actor.deal.step)
    best, picked = network.best_part(work), 0
    top = network.output(net, work, best, ADVANTAGE)
    for part in range(2, work.parts + 1):
        move = work.moves[part]
        if move >= 0:
            gap = max(top - network.output(net, work, part, ADVANTAGE), 0) / ONE
            odds = np.exp(-gap / (_CALL_REACH if calling else _CARD_REACH))
            if calling and rules.calls[move].misere:
                odds += _sigmoid(network.output(net, work, part, MADE))
            odds *= _IF_FROWNED_ON if frowned >> (move & CARD) & 1 else 1
            if part == best or uniform(actor.rng) < odds + _ANYWAY:
                actor.picked[picked], picked = part, picked + 1
    return picked


@subroutine
def _try_moves(
    rules: Rules, judge: Judge, players: Players, actor: Actor, frowned: int, examples: Examples
) -> None:
    deal, trial, work = actor.deal, actor.trial, actor.work
    seat, picked = deal.turn, _pick_trials(rules, players, actor, frowned)
    if picked < 2 or is_full(examples):
        return
    before, sensitivity = utility.stakes(rules, judge, deal, seat)
    add_decision(
        examples, work, min(sensitivity * rules.usual_points / _USUAL_SWING, 1) if sensitivity else 1
    )
    for number in range(picked):
        move, tried = work.moves[actor.picked[number]], add_move(examples, work, actor.picked[number])
        assign(trial, deal)
        sim.step(rules, trial, move)
        _roll_out(rules, players, actor)
        worth = utility.value(rules, judge, trial, seat, before, sensitivity) / rules.usual_points
        tried.worth = min(max(worth, -_MOST_WORTH), _MOST_WORTH)
        tried.points = scoring.margin(rules, trial, seat) / rules.usual_points
        tried.slot, tried.own_row = (
            context_features.slot_of(rules, deal, move),
            context_features.row_of(rules, deal, move),
        )
        stands = trial.call == move and trial.maker == seat
        if trial.tricks and (stands or not steps.is_call(deal.step) or move == steps.PASS):
            tried.made = scoring.made(rules, trial)


@helper
def _explore(rules: Rules, players: Players, actor: Actor, frowned: int) -> int:
    """A move at random. Of calls, one that might be made, and above all the rare kinds, whose play is slow to
    learn."""
    work, total, chosen = actor.work, 0.0, 0
    for part in range(2, work.parts + 1):
        move, weight = work.moves[part], 1.0
        if move >= 0:
            if steps.is_call(actor.deal.step) and move != steps.PASS:
                made, call = (
                    _sigmoid(network.output(address(players.ours), work, part, MADE)),
                    rules.calls[move],
                )
                weight = 4 * made + 0.03 if call.misere or call.alone else made * made + 0.001
            weight *= _IF_FROWNED_ON if frowned >> (move & CARD) & 1 else 1
            total += weight
            chosen = move if uniform(actor.rng) * total <= weight else chosen
    return chosen


@helper
def _some_sides(rules: Rules, rng: Generator) -> int:
    """Their seats. Neither none of them, nor all."""
    sides, seats = 1 + draw(rng) % ((1 << rules.sides) - 2), 0
    for side in range(rules.sides):
        seats |= rules.teams[side] * (sides >> side & 1)
    return seats


@kernel
def learn_moves(
    rules_: Structs, equity: Structs, players: Players, has_rival: bool, standings: Structs, seed: int,
    epsilon: float, examples: Examples,
) -> None:  # fmt: skip
    """Play a deal from each of `standings`. `epsilon` is the share of random choices before the lead."""
    rules, actor, net = struct_at(Rules, rules_, 0), local(Actor), address(players.ours)
    deal, work, rng = actor.deal, actor.work, actor.rng
    judge, rng.seed = Judge(struct_at(Equity, equity, 0), net, actor.trial_work), seed
    for number in range(len(standings)):
        shuffle(actor.pack, rules.pack_size, rng)
        freak = freaks.stack(rules, actor.pack, rng) if uniform(rng) < _FREAKS else NOBODY
        sim.begin(rules, deal, actor.pack, struct_at(Standing, standings, number))
        actor.rivals = _some_sides(rules, rng) if has_rival else 0
        while deal.step != steps.DONE:
            moves, playing = policy.candidate_moves(rules, deal), deal.step == steps.PLAY
            if actor.rivals >> deal.turn & 1 or not moves & moves - 1:
                move = _real_move(rules, deal, players, actor)
            else:
                frowned = policy.deliberate(rules, deal, net, players.ours_is_deep, work, actor.trunk)
                # The others' calls are not learnt from a freak, or they would come to expect one.
                is_fair = freak == NOBODY or freak == deal.turn
                if uniform(rng) * rules.hand_size < _CARDS_LEARNT if playing else is_fair:
                    _try_moves(rules, judge, players, actor, frowned, examples)
                exploring = uniform(rng) < (_CARD_EPSILON if playing else epsilon)
                move = (
                    _explore(rules, players, actor, frowned)
                    if exploring
                    else work.moves[network.best_part(work)]
                )
            sim.step(rules, deal, move)


@kernel
def learn_chances(
    rules_: Structs, players: Players, standings: Structs, seed: int, examples: Examples
) -> None:
    """Play a deal from each of `standings` in earnest. Each side's target is its chance when that is over."""
    rules, actor, net = struct_at(Rules, rules_, 0), local(Actor), address(players.ours)
    deal, actor.rng.seed = actor.deal, seed
    for number in range(len(standings)):
        shuffle(actor.pack, rules.pack_size, actor.rng)
        sim.begin(rules, deal, actor.pack, struct_at(Standing, standings, number))
        _play_for_real(rules, deal, players, actor)
        if is_full(examples):
            return
        eldest = 0 if deal.misdealt else 1
        chances.describe(rules, deal.before.scores, 0, actor.work)
        chances.describe(rules, deal.scores, eldest, actor.trial_work)
        add_decision(examples, actor.work, 1.0)
        for side in range(rules.sides):
            tried = add_move(examples, actor.work, 2 + side)
            if deal.winners:
                tried.worth = utility.share_of_the_win(rules, deal, side)
            else:
                tried.worth = chances.chance(rules, net, actor.trial_work, side, eldest)


@kernel
def duplicate(rules_: Structs, players: Players, seed: int, margins: np.ndarray) -> None:
    """Play each deal at two tables, with the networks in each other's seats. Notes the margin for ours."""
    rules, actor, before = struct_at(Rules, rules_, 0), local(Actor), local(Standing)
    deal, actor.rng.seed, before.number = actor.deal, seed, 1
    for number in range(len(margins)):
        shuffle(actor.pack, rules.pack_size, actor.rng)
        actor.rivals = _some_sides(rules, actor.rng)
        for _ in range(2):
            sim.begin(rules, deal, actor.pack, before)
            _play_for_real(rules, deal, players, actor)
            ours = theirs = rivals = 0
            for seat in range(rules.players):
                is_rival = actor.rivals >> seat & 1
                ours, theirs = (
                    ours + deal.scores[seat] * (1 - is_rival),
                    theirs + deal.scores[seat] * is_rival,
                )
                rivals += is_rival
            margins[number] += (ours / (rules.players - rivals) - theirs / rivals) / 2
            actor.rivals ^= rules.everyone
