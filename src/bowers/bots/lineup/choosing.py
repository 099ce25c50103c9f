"""A compiled bot's move. Importing this compiles it, or loads it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numba import types

from bowers.bots.instinct import compiled, network, policy
from bowers.bots.instinct.deep import Trunk
from bowers.bots.instinct.network import Description, Net
from bowers.bots.lineup import Player
from bowers.bots.lineup.temperaments import lean
from bowers.kernel import deal as sim
from bowers.kernel import steps
from bowers.kernel.bits import count, highest, index
from bowers.kernel.cards import NAMED, one_of_each
from bowers.kernel.jit import portable
from bowers.kernel.jit.compile_notice import compiling
from bowers.kernel.jit.decorators import helper
from bowers.kernel.jit.memory import aligned, offset
from bowers.kernel.jit.random import Generator, any_of, draw
from bowers.kernel.jit.structs import Structs, packed, ref_to
from bowers.kernel.rules import Rules
from bowers.kernel.state import Deal, contract_of, layout_of
from bowers.kernel.struct import Struct


class Seated(Struct):
    """A Player, as a kernel reads it."""

    at_random: bool
    is_deep: bool
    leaning: int
    first_weight: int
    """Where its network begins among the lineup's."""


class Workspace(Struct):
    description: Description
    trunk: Trunk
    rng: Generator


class Lineup(NamedTuple):
    seated: Structs
    networks: compiled.Rows
    """End to end."""


def lineup_of(players: Sequence[Player]) -> Lineup:
    return _lineup(tuple(players))


@lru_cache(maxsize=8)
def _lineup(players: tuple[Player, ...]) -> Lineup:
    distinct = list(dict.fromkeys(player.network for player in players if player.network))
    firsts = np.cumsum([0, *(len(each.rows) for each in distinct)]).tolist()
    networks, seats = aligned(firsts[-1], np.int16), []
    for each, first in zip(distinct, firsts, strict=False):
        networks[first : first + len(each.rows)] = each.rows
    for player in players:
        seats.append(seat := Seated())
        seat.at_random, seat.leaning = player.network is None, player.leaning
        if player.network:
            seat.is_deep, seat.first_weight = player.network.is_deep, firsts[distinct.index(player.network)]
    return Lineup(packed(*seats), networks)


@helper
def distinct_moves(rules: Rules, deal: Deal) -> int:
    """The legal moves, with one copy of each card."""
    moves = sim.legal(rules, deal)
    return one_of_each(layout_of(rules, deal), moves) if steps.names_card(deal.step) else moves


@helper
def _at_random(rules: Rules, deal: Deal, rng: Generator) -> int:
    moves, chance = distinct_moves(rules, deal), draw(rng)
    joker = moves & sim.naming_lead(rules, deal)
    suit = (chance >> 32) % (count(moves) + 3) if joker else 4
    return index(joker) + NAMED * (1 + suit) if suit < 4 else index(any_of(moves ^ joker, chance))


@helper
def _by_network(rules: Rules, deal: Deal, seated: Seated, net: Net, space: Workspace) -> int:
    work = space.description
    move = policy.decide(rules, deal, net, seated.is_deep, work, space.trunk)
    if seated.leaning and steps.is_call(deal.step) and count(policy.candidate_moves(rules, deal)) > 1:
        lean(rules, deal, net, work, seated.leaning)
        return work.moves[network.best_part(work)]
    if deal.step != steps.PLAY or move >= NAMED:
        return move
    # As `instinct.evaluation.conventional_move` chooses among equal cards.
    equals = one_of_each(layout_of(rules, deal), policy.equal_moves(rules, deal, move))
    top = (deal.trick == 0) != contract_of(rules, deal).misere
    return index(highest(equals) if top else equals)


def choose(rules: Rules, deal: Deal, seated: Seated, networks: Net, space: Workspace) -> int:
    """The move of the seat in turn, from what it knows. Only a kernel can call this."""
    if seated.at_random:
        return _at_random(rules, deal, space.rng)
    return _by_network(rules, deal, seated, offset(networks, seated.first_weight), space)


with compiling("the bots"):
    _NETWORKS = types.CPointer(types.int16)  # type: ignore[no-untyped-call]
    _arguments = ref_to(Rules), ref_to(Deal), ref_to(Seated), _NETWORKS, ref_to(Workspace)
    portable.share(choose, types.int64(*_arguments))
