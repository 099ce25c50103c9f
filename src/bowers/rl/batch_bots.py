"""The vector's kernels for one learner among bots, and for a teacher. Importing this compiles the bots."""

import numpy as np
from numpy.typing import NDArray

from bowers.bots.lineup.choosing import Seated, Workspace, choose
from bowers.kernel import steps
from bowers.kernel.cards import NAMED
from bowers.kernel.jit.decorators import helper, kernel, subroutine
from bowers.kernel.jit.memory import Pointer, Words, address, offset
from bowers.kernel.jit.structs import Structs, struct_at
from bowers.kernel.rules import Rules
from bowers.kernel.seats import NOBODY
from bowers.kernel.struct import local
from bowers.rl.batch_kernels import find_legal, make_move, make_offer, next_deal, observe, pay
from bowers.rl.batch_state import MOST_SKIPS, Offer, Scheme, Table


@helper
def _as_action(scheme: Scheme, offer: Offer, move: int) -> int:
    if move >= NAMED:
        return scheme.joker_leads[move // NAMED - 1]
    return scheme.spellings[offer.spelling].actions[move]


@helper
def _has_ended(scheme: Scheme, table: Table) -> bool:
    return table.deal.step == steps.DONE or table.dealt > scheme.max_deals


@subroutine
def _play_round(
    rules: Rules,
    scheme: Scheme,
    table: Table,
    offer: Offer,
    log: Pointer,
    seated: Structs,
    networks: Pointer,
    space: Workspace,
    learner: int,
    action: int,
) -> None:
    """The learner's action, unless it is NOBODY's. Then the bots', until his turn or the episode's end."""
    deal = table.deal
    while not _has_ended(scheme, table):
        if action == NOBODY:
            from_learner = (deal.turn + table.eldest + rules.players - learner) % rules.players
            if not from_learner:
                return
            find_legal(rules, table, offer)
            move = choose(rules, deal, struct_at(Seated, seated, from_learner - 1), networks, space)
            action = _as_action(scheme, offer, move)
        make_move(rules, scheme, table, offer, log, action)
        action = NOBODY
        while deal.step == steps.DONE and not deal.winners:
            next_deal(rules, scheme, table, log, bool(deal.winners))


@helper
def _show(
    rules: Rules,
    scheme: Scheme,
    table: Table,
    log: Pointer,
    seat: int,
    places: NDArray[np.int16],
    out: Pointer,
) -> None:
    me = (seat + rules.players - table.eldest) % rules.players
    observe(rules, scheme, table, log, me, offset(address(places), me * places.shape[1]), out)


@kernel
def advance(
    learner: int,
    seated: Structs,
    networks: NDArray[np.int16],
    luck: Words,
    rules_: Structs,
    scheme_: Structs,
    places: NDArray[np.int16],
    tables: Structs,
    offers: Structs,
    logs: NDArray[np.int32],
    actions: Words,
    finals: NDArray[np.float32],
    observations: NDArray[np.float32],
    masks: NDArray[np.int8],
    seats: Words,
    rewards: NDArray[np.float32],
    done: NDArray[np.bool_],
    truncated: NDArray[np.bool_],
    first: int,
    end: int,
) -> bool:
    """As `batch_kernels.advance`, with bots `seated` from the learner's left.

    The result is whether it gave up at some table, for want of an episode in which he has a move.
    """
    rules, scheme, space = struct_at(Rules, rules_, 0), struct_at(Scheme, scheme_, 0), local(Workspace)
    size, players, net = scheme.size, rules.players, address(networks)
    for number in range(first, end):
        table, offer = struct_at(Table, tables, number), struct_at(Offer, offers, number)
        log = offset(address(logs), number * logs.shape[1])
        space.rng.seed, ended = luck[number], len(actions) == 0
        for seat in range(players):
            rewards[number, seat] = 0
        if not ended:
            _play_round(rules, scheme, table, offer, log, seated, net, space, learner, actions[number])
            pay(rules, scheme, table, offset(address(rewards), number * players))
            ended = _has_ended(scheme, table)
        done[number] = ended and len(actions) > 0
        truncated[number] = done[number] and table.deal.step != steps.DONE
        table.final_seat = learner if done[number] else NOBODY
        if done[number]:
            _show(rules, scheme, table, log, learner, places, offset(address(finals), number * size))
        skips = 0
        while ended:
            if skips == MOST_SKIPS:
                return True
            next_deal(rules, scheme, table, log, ended)
            _play_round(rules, scheme, table, offer, log, seated, net, space, learner, NOBODY)
            ended, skips = _has_ended(scheme, table), skips + 1
        _show(rules, scheme, table, log, learner, places, offset(address(observations), number * size))
        make_offer(rules, scheme, table, offer, offset(address(masks), number * scheme.actions))
        seats[number], luck[number] = learner, space.rng.seed
    return False


@kernel
def teach(
    teacher: Structs,
    networks: NDArray[np.int16],
    luck: Words,
    rules_: Structs,
    scheme_: Structs,
    tables: Structs,
    offers: Structs,
    actions: Words,
    first: int,
    end: int,
) -> None:
    """What a bot would do in the seat that is to move, at each of a range of tables."""
    rules, scheme, space = struct_at(Rules, rules_, 0), struct_at(Scheme, scheme_, 0), local(Workspace)
    for number in range(first, end):
        deal, space.rng.seed = struct_at(Table, tables, number).deal, luck[number]
        move = choose(rules, deal, struct_at(Seated, teacher, 0), address(networks), space)
        actions[number] = _as_action(scheme, struct_at(Offer, offers, number), move)
        luck[number] = space.rng.seed
