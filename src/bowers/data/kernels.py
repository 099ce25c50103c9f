"""Playing deals in a kernel, and noting each decision. Moves and cards are noted as a learner's actions."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bowers.bots.lineup.choosing import Seated, Workspace, choose, distinct_moves
from bowers.kernel import deal as sim
from bowers.kernel import steps
from bowers.kernel.bits import index
from bowers.kernel.cards import NAMED
from bowers.kernel.jit.decorators import helper, kernel, subroutine
from bowers.kernel.jit.memory import Pointer, Words, address, offset
from bowers.kernel.jit.random import scramble
from bowers.kernel.jit.structs import Structs, struct_at
from bowers.kernel.rules import DENOMINATIONS, Rules
from bowers.kernel.seats import MOST_SEATS
from bowers.kernel.state import Deal, Pack, Standing
from bowers.kernel.struct import Int8, Int16, Int32, Struct, local

VARIANTS = max(DENOMINATIONS, MOST_SEATS)
"""A step's moves are spelt by the denomination if they are cards, and by the eldest if they are seats."""
NUMBERS = 5 * NAMED
MOST_IN_A_LIST = 68
MOST_MOVES = 512
"""Of one deal."""


class Turn(Struct):
    """Seats have their own numbers here."""

    action: Int16
    seat: Int8
    step: Int8
    settled: bool
    ends: Annotated[list[Int32], 3]
    """Where its hand, its trick and its legal moves end among the lists."""


class Notes(NamedTuple):
    deals: Structs
    """As they finish."""
    ends: Words
    """Where each deal's turns end."""
    turns: Structs
    lists: NDArray[np.int16]
    """Empty if none are wanted."""


@helper
def _spelling(actions: Pointer, step: int, variant: int) -> Pointer:
    return offset(actions, (step * VARIANTS + variant) * NUMBERS)


@subroutine
def _add_sorted(lists: Pointer, first: int, end: int, moves: int, spelling: Pointer) -> int:
    """Add a set to the list that begins at `first`. Returns its new end."""
    while moves:
        action, place = spelling[index(moves)], end
        while place > first and lists[place - 1] > action:
            lists[place] = lists[place - 1]
            place -= 1
        lists[place], end, moves = action, end + 1, moves & moves - 1
    return end


@subroutine
def _note_lists(
    rules: Rules, deal: Deal, turn: Turn, cards: Pointer, spelling: Pointer, lists: Pointer, end: int
) -> int:
    hand = 0 if deal.step == steps.BLIND else deal.hands[deal.turn]
    turn.ends[0] = end = _add_sorted(lists, end, end, hand, cards)
    for place in range(rules.players if deal.trick else 0):
        played = deal.played[(deal.leader + place) % rules.players]
        end = _add_sorted(lists, end, end, played & deal.trick, cards)
    turn.ends[1] = first = end
    moves = distinct_moves(rules, deal)
    joker = moves & sim.naming_lead(rules, deal)
    end = _add_sorted(lists, first, end, moves ^ joker, spelling)
    for suit in range(1, 5 if joker else 0):
        end = _add_sorted(lists, first, end, joker, offset(spelling, NAMED * suit))
    turn.ends[2] = end
    return end


@kernel
def play_deals(
    rules_: Structs,
    seated: Structs,
    networks: NDArray[np.int16],
    actions: NDArray[np.int16],
    packs: Structs,
    eldests: Words,
    seeds: Words,
    notes: Notes,
    first: int,
) -> int:
    """Play on from deal `first` for as long as there is sure to be room. Returns the next deal."""
    rules, space, before = struct_at(Rules, rules_, 0), local(Workspace), local(Standing)
    spellings, lists, before.number = address(actions), address(notes.lists), 1
    turns = notes.ends[first - 1] if first else 0
    listed = struct_at(Turn, notes.turns, turns - 1).ends[2] if turns else 0
    for number in range(first, len(packs)):
        lists_are_full = 0 < len(notes.lists) < listed + 2 * MOST_IN_A_LIST * MOST_MOVES
        if len(notes.turns) < turns + MOST_MOVES or lists_are_full:
            return number
        deal, eldest = struct_at(Deal, notes.deals, number), eldests[number]
        space.rng.seed = scramble(seeds[number])
        sim.begin(rules, deal, struct_at(Pack, packs, number), before)
        while deal.step != steps.DONE:
            turn = struct_at(Turn, notes.turns, turns)
            turn.seat, turn.step, turn.settled = (deal.turn + eldest) % rules.players, deal.step, deal.settled
            spelling = _spelling(
                spellings, deal.step, eldest if deal.step == steps.PARTNER else deal.denomination
            )
            if len(notes.lists):
                cards = _spelling(spellings, steps.PLAY, deal.denomination)
                listed = _note_lists(rules, deal, turn, cards, spelling, lists, listed)
            move = choose(rules, deal, struct_at(Seated, seated, turn.seat), address(networks), space)
            turn.action, turns = spelling[move], turns + 1
            sim.step(rules, deal, move)
        notes.ends[number] = turns
    return len(packs)
