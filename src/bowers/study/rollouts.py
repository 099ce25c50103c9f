"""The kernels of a study: drawing deals, keeping those that go as the story says, and trying plans."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from bowers.bots.expert import utility
from bowers.bots.expert.match_equity import Equity, Judge
from bowers.bots.expert.rollouts import finish
from bowers.bots.instinct import network, policy
from bowers.bots.instinct.compiled import Rows
from bowers.bots.instinct.network import ADVANTAGE, MADE, Description, Net
from bowers.kernel import deal as sim
from bowers.kernel import scoring, steps
from bowers.kernel.bits import index
from bowers.kernel.cards import CARD, NAMED
from bowers.kernel.jit import portable
from bowers.kernel.jit.decorators import helper, kernel, subroutine
from bowers.kernel.jit.memory import Words, address, offset
from bowers.kernel.jit.random import Generator, any_of, draw, uniform
from bowers.kernel.jit.structs import Structs, struct_at, structs_in
from bowers.kernel.rules import Rules
from bowers.kernel.seats import MOST_SEATS
from bowers.kernel.state import Deal, Pack, Standing
from bowers.kernel.struct import Int8, Int32, Struct, assign, local
from bowers.study import following
from bowers.study.following import Intent

portable.admit(following)

Results = NDArray[np.float64]
"""By plan and by deal, these columns."""
POINTS, GAME, MAKE, EUCHRED, EUCHRE, MARCH, CARRIED, OURS, THEIRS, WON, MISDEALT, COLUMNS = range(12)
"""OURS and THEIRS are the scores after the deal, of the player's side and the next. WON is his share of the
game, or -1 if it goes on."""
MOST_EDGES = MOST_SEATS + 2
ANY_STAGE = -1
STRIDE = 40
"""Swaps tried between one deal of a family and the next."""


class Fork(Struct):
    """A `counting.Node`."""

    card: int
    edges: int
    places: Annotated[list[int], MOST_EDGES]
    shares: Annotated[list[float], MOST_EDGES]
    nodes: Annotated[list[int], MOST_EDGES]


class Company(Struct):
    """How the table plays."""

    leaning: int
    """The seats that have a temperament."""
    sound: int
    """The least logit of making a call, for boldness to count."""
    extras: Annotated[list[Int32], MOST_SEATS * NAMED * NAMED]
    """By seat, standing bid and call: what is added to the preference for it."""


class Setting(Struct):
    """What all the deals of a question have in common."""

    before: Standing
    pack: Pack
    """With the cards whose places are known."""
    cards: int
    places: int
    """The others."""
    watched: int
    """The places that have a condition."""
    kinds: Annotated[list[Int8], 64]
    """For each card, a number that it shares with those that no condition tells from it."""
    moves: int
    """In the story."""
    seat: int
    stage: int
    read: int
    """The seats whose moves are clues."""
    shows_a_card: bool


@helper
def _deal(setting: Setting, forks: Structs, pack: Pack, rng: Generator) -> None:
    assign(pack, setting.pack)
    cards, empty, fork = setting.cards, setting.places, struct_at(Fork, forks, len(forks) - 1)
    while fork.edges:
        chance, edge = uniform(rng) - fork.shares[0], 0
        while chance >= 0 and edge < fork.edges - 1:
            edge += 1
            chance -= fork.shares[edge]
        place = any_of(empty & fork.places[edge], draw(rng))
        pack.cards[index(place)] = fork.card
        cards, empty = cards ^ 1 << fork.card, empty ^ place
        fork = struct_at(Fork, forks, fork.nodes[edge])
    while cards:
        place = any_of(empty, draw(rng))
        pack.cards[index(place)] = index(cards)
        cards, empty = cards & cards - 1, empty ^ place


@subroutine
def choose(rules: Rules, company: Company, deal: Deal, net: Net, work: Description) -> int:
    """`policy.choose`, for a seat that may be cautious or bold."""
    work.parts = 0
    move = policy.choose(rules, deal, net, work)
    if not (work.parts and company.leaning >> deal.turn & 1 and steps.is_call(deal.step)):
        return move
    for part in range(2, work.parts + 1):
        if work.moves[part] >= 0:
            extra = company.extras[(deal.turn * NAMED + deal.call) * NAMED + work.moves[part]]
            is_conventional = work.preferences[part] == network.output(net, work, part, ADVANTAGE)
            if extra < 0 or (is_conventional and network.output(net, work, part, MADE) >= company.sound):
                work.preferences[part] += extra
    return work.moves[network.best_part(work)]


@subroutine
def _best_of(rules: Rules, deal: Deal, intent: Intent, moves: int, net: Net, work: Description) -> int:
    return following.best_of(rules, deal, intent, moves, net, work)


@subroutine
def _happens(
    rules: Rules, setting: Setting, company: Company, story: Sequence[Intent], pack: Pack, deal: Deal,
    rng: Generator, net: Net, work: Description,
) -> bool:  # fmt: skip
    """Deal the pack, and see whether its players make the moves of the story."""
    sim.begin(rules, deal, pack, setting.before)
    for number in range(setting.moves):
        intent = story[number]
        is_due = deal.turn == intent.seat and following.is_due(intent, deal)
        moves = following.meant(rules, deal, intent) if is_due else 0
        if not moves:
            return False
        if setting.read >> deal.turn & 1:
            move = choose(rules, company, deal, net, work)
            if uniform(rng) >= following.agreement(rules, deal, intent, moves, move):
                return False
            move = move if moves >> (move & CARD) & 1 else index(moves)
        else:
            move = _best_of(rules, deal, intent, moves, net, work)
        sim.step(rules, deal, move)
    if setting.stage == ANY_STAGE:
        return True
    has_come = deal.turn == setting.seat and deal.step == setting.stage
    return has_come and following.shows_a_card(deal, setting.seat) == setting.shows_a_card


@helper
def _swap(setting: Setting, pack: Pack, rng: Generator) -> bool:
    """Swap two cards, if no condition can tell the difference."""
    one, other = any_of(setting.places, draw(rng)), any_of(setting.places, draw(rng))
    first, second = pack.cards[index(one)], pack.cards[index(other)]
    pack.cards[index(one)], pack.cards[index(other)] = second, first
    return not (one | other) & setting.watched or setting.kinds[first] == setting.kinds[second]


@kernel
def draw_packs(setting: Structs, forks: Structs, seed: int, packs: Structs) -> None:
    rng = local(Generator)
    rng.seed = seed
    for row in range(len(packs)):
        _deal(struct_at(Setting, setting, 0), forks, struct_at(Pack, packs, row), rng)


@kernel
def draw_deals(
    rules_: Structs, company_: Structs, net_: Rows, setting_: Structs, forks: Structs, story_: Structs,
    seed: int, tries: int, family: int, packs: Structs, deals: Structs, legal: Words,
) -> tuple[int, int]:  # fmt: skip
    """Fill the last three with deals in which the story happens. Returns how many were kept, and tried.

    Each deal that is found by trial heads a `family`, whose others are a Metropolis walk from it. The walk
    begins at a fair draw, so each of them is one too, and families are independent of each other.
    """
    rules, setting, net = struct_at(Rules, rules_, 0), struct_at(Setting, setting_, 0), address(net_)
    company, story = struct_at(Company, company_, 0), structs_in(Intent, story_)
    rng, work, pack, deal = local(Generator), local(Description), local(Pack), local(Deal)
    rng.seed, kept, tried = seed, 0, 0
    while kept < len(deals) and (tried < tries or kept % family):
        last_pack, last_deal, is_head = (
            struct_at(Pack, packs, kept),
            struct_at(Deal, deals, kept),
            kept % family == 0,
        )
        if not is_head:
            assign(last_pack, struct_at(Pack, packs, kept - 1))
            assign(last_deal, struct_at(Deal, deals, kept - 1))
        found = not is_head
        for _ in range(1 if is_head else STRIDE):
            assign(pack, last_pack)
            if is_head:
                _deal(setting, forks, pack, rng)
            elif not _swap(setting, pack, rng):
                continue
            if _happens(rules, setting, company, story, pack, deal, rng, net, work):
                assign(last_pack, pack)
                assign(last_deal, deal)
                found = True
        if found:
            legal[kept] = sim.legal(rules, last_deal)
        kept, tried = kept + found, tried + is_head
    return kept, tried


@kernel
def try_plans(
    rules_: Structs, company_: Structs, equity_: Structs, net_: Rows, seat: int, deals: Structs,
    intents_: Structs, ends: Words, results: Results,
) -> None:  # fmt: skip
    """A plan's intents lie between two neighbours in `ends`. A deal that is finished is only recorded."""
    rules, company, net = struct_at(Rules, rules_, 0), struct_at(Company, company_, 0), address(net_)
    deal, trial, work, intents = local(Deal), local(Deal), local(Description), structs_in(Intent, intents_)
    judge = Judge(struct_at(Equity, equity_, 0), net, work)
    for row in range(len(deals)):
        for plan in range(len(ends) - 1):
            assign(deal, struct_at(Deal, deals, row))
            first, end, made = ends[plan], ends[plan + 1], 0
            while deal.step != steps.DONE:
                if deal.step == steps.PLAY and not following.plays_a_card(intents, first, end):
                    finish(rules, deal, trial, net, work)
                    break
                due, moves = following.next_due(intents, first, end, deal) if deal.turn == seat else end, 0
                if due < end:
                    first, moves = due + 1, following.meant(rules, deal, intents[due])
                if moves:
                    sim.step(rules, deal, _best_of(rules, deal, intents[due], moves, net, work))
                    made += 1
                else:
                    sim.step(rules, deal, choose(rules, company, deal, net, work))
            result = offset(address(results), (plan * len(deals) + row) * COLUMNS)
            result[CARRIED] = made == end - ends[plan]
            _record(rules, judge, deal, seat, result)


@helper
def _record(rules: Rules, judge: Judge, deal: Deal, seat: int, result: Results) -> None:
    made, played, ours = scoring.made(rules, deal), deal.side != 0 and deal.tricks > 0, deal.side >> seat & 1
    result[POINTS], result[GAME] = (
        scoring.margin(rules, deal, seat),
        utility.game_chance(rules, judge, deal, seat),
    )
    result[MAKE], result[EUCHRED], result[EUCHRE] = (
        made * ours,
        (played - made) * ours,
        (played - made) * (1 - ours),
    )
    result[MARCH] = utility.own_tricks(rules, deal, seat) == rules.hand_size
    result[OURS], result[THEIRS] = deal.scores[seat], deal.scores[(seat + 1) % rules.players]
    result[WON] = utility.share_of_the_win(rules, deal, seat) if deal.winners else -1
    result[MISDEALT] = deal.misdealt
