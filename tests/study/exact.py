"""Answers found by playing every deal through the reference rules, for a study's to be compared with."""

from itertools import combinations
from statistics import fmean

import bowers
from bowers.bots.instinct import policy
from bowers.bots.instinct.evaluation import sampled_deal
from bowers.bots.instinct.network import Description
from bowers.bots.instinct.weights import shipped_for
from bowers.games import GAMES
from tests.support import dealt


class SmallNetwork:
    """Plays as a rollout does, but is shown nothing except its View."""

    def choose(self, view):
        if len(view.legal) == 1:
            return view.legal[0]
        replayed = sampled_deal(view)
        return replayed.move(
            policy.choose(replayed.rules, replayed.deal, shipped_for(view).rows, Description())
        )


def every_deal(hands, turn_up, **rules):
    """Of euchre, where the one hand that is short may hold any of the cards that are left."""
    known = {turn_up, *" ".join(hands).split()}
    rest = [
        card
        for card in GAMES["euchre"].table.pack(bowers.new("euchre").view(0).table.options)
        if card not in known
    ]
    (short,) = [seat for seat, hand in enumerate(hands) if len(hand.split()) < 5]
    for more in combinations(rest, 5 - len(hands[short].split())):
        filled = [" ".join([hand, *more * (seat == short)]) for seat, hand in enumerate(hands)]
        yield dealt("euchre", filled, turn_up, **rules)


def after_story(state, moves, seat, bots):
    """None, unless the other players would make these moves."""
    for move in moves:
        if state.turn != seat and bots[state.turn].choose(state.view(state.turn)) != move:
            return None
        state = state.play(move)
    return state


def points(state, seat, bots, own=()):
    """At the end of the deal. The seat makes its `own` moves in turn, for as long as they are legal."""
    number, before, own = state.deal, state.scores, list(own)
    while state.deal == number and not state.over:
        if state.turn == seat and own and own[0] in state.legal:
            state = state.play(own.pop(0))
        else:
            state = state.play(bots[state.turn].choose(state.view(state.turn)))
    gains = [after - earlier for after, earlier in zip(state.scores, before, strict=True)]
    return gains[seat] - gains[(seat + 1) % len(gains)]


def mean_points(states, seat, bots, own=()):
    return fmean(points(state, seat, bots, own) for state in states)
