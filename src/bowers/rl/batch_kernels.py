"""Stepping many compiled deals, and writing version 2 of their observations."""

import numpy as np
from numpy.typing import NDArray

from bowers.kernel import deal as sim
from bowers.kernel import steps, tricks
from bowers.kernel.bits import count, highest, index
from bowers.kernel.cards import CARD, NAMED, as_lower_copies, one_of_each, twins
from bowers.kernel.jit import portable  # noqa: F401  (importing it admits the deal)
from bowers.kernel.jit.decorators import helper, kernel, subroutine
from bowers.kernel.jit.memory import Pointer, Words, address, offset, prefetch
from bowers.kernel.jit.random import any_of, next_seed, scramble
from bowers.kernel.jit.structs import Structs, size_of, struct_at
from bowers.kernel.rules import Rules, renumbered
from bowers.kernel.seats import NOBODY
from bowers.kernel.state import Deal, Pack, Standing, layout_of
from bowers.kernel.struct import assign, local
from bowers.rl.batch_state import NUMBERS, VARIANTS, Offer, Scheme, Table

_CACHE = 1 << 20
"""Bytes. Observations that come to more would not stay in it, so they are fetched ahead."""


@helper
def _round(seat: int, players: int) -> int:
    return seat - players if seat >= players else seat


@helper
def _moves_meant(scheme: Scheme, offer: Offer, action: int) -> int:
    moves = scheme.spellings[offer.spelling].moves[action] & offer.legal
    return moves & offer.naming if scheme.named_suits[action] else moves & ~offer.naming


@helper
def _column(scheme: Scheme, deal: Deal, number: int) -> int:
    return scheme.card_columns[NUMBERS * deal.denomination + number]


@helper
def _in_turn(rules: Rules, deal: Deal, card: int, earlier: int) -> int:
    """The lower copy of a card, or the upper if its copy is among `earlier`: a copy's column goes by turn."""
    layout = layout_of(rules, deal)
    return as_lower_copies(layout, card) << (twins(layout, card) & earlier != 0)


@helper
def _random_word(table: Table) -> int:
    table.seed = next_seed(table.seed)
    return scramble(table.seed)


@helper
def _mark(scheme: Scheme, table: Table, log: Pointer, place: int, number: int, play: int) -> None:
    log[scheme.marks_at + table.marks] = place | number << 16 | play << 24
    table.marks += 1


@subroutine
def _count(scheme: Scheme, table: Table, log: Pointer, place: int, amount: int) -> None:
    """Add to the number in a place."""
    before = 0
    for at in range(scheme.marks_at, scheme.marks_at + table.marks):
        before = max(before, log[at] >> 16 & 255 if log[at] & 0xFFFF == place else 0)
    _mark(scheme, table, log, place, before + amount, 0)


@subroutine
def _count_cards(scheme: Scheme, table: Table, log: Pointer, start: int, cards: int, amount: int) -> None:
    while cards:
        _count(scheme, table, log, start + _column(scheme, table.deal, index(cards)), amount)
        cards &= cards - 1


@helper
def _private(scheme: Scheme, part: int, seat: int) -> int:
    """Where a seat's own `laid_away` or `drawn` starts, among the places of marks."""
    return scheme.size + 2 * seat * scheme.cards + part - scheme.parts.laid_away


@subroutine
def _note_standing(rules: Rules, scheme: Scheme, table: Table, log: Pointer) -> None:
    """The contract and the scores."""
    deal, parts = table.deal, scheme.parts
    if deal.settled and not table.settled:
        _mark(scheme, table, log, parts.trump + scheme.trump_columns[deal.denomination], 1, 0)
        if deal.maker != NOBODY:
            _mark(scheme, table, log, parts.maker + deal.maker, 1, 0)
    for part, now, before in (
        (parts.makers, deal.makers, table.makers),
        (parts.out, ~deal.playing, ~table.playing),
    ):
        changed = now ^ before
        while changed:
            _mark(scheme, table, log, part + index(changed), now >> index(changed) & 1, 0)
            changed &= changed - 1
    table.settled, table.makers, table.playing = deal.settled, deal.makers, deal.playing
    for seat in range(rules.players):
        table.scores[seat] = deal.scores[seat] / scheme.score_unit


@subroutine
def next_deal(rules: Rules, scheme: Scheme, table: Table, log: Pointer, first: bool) -> None:
    """The next deal, or the `first` of an episode."""
    players, size, opening = rules.players, rules.hand_size, scheme.opening
    pack, before, left = local(Pack), local(Standing), ~(-1 << rules.pack_size)
    if first:
        dealer = (_random_word(table) >> 7) * players >> 56
        table.eldest = _round(1 + (dealer if opening.dealer == NOBODY else opening.dealer), players)
        before.number = table.dealt = 1
        for seat in range(players):
            before.scores[seat] = table.paid[seat] = opening.scores[_round(seat + table.eldest, players)]
    else:
        moved = sim.pass_deal(rules, table.deal, before)
        table.eldest = _round(table.eldest + moved, players)
        table.dealt += 1
        for seat in range(players - 1 if moved else 0):
            table.paid[seat], table.paid[seat + 1] = table.paid[seat + 1], table.paid[seat]
    for place in range(rules.pack_size):
        given = _round(place + table.eldest * size, players * size) if place < players * size else place
        pack.cards[place] = card = opening.pack.cards[given] if first else NOBODY
        left &= ~(int(card != NOBODY) << (card & CARD))
    for place in range(rules.pack_size):
        if pack.cards[place] == NOBODY:
            drawn = any_of(left, _random_word(table))
            pack.cards[place], left = index(drawn), left ^ drawn
        log[place] = pack.cards[place]
    sim.begin(rules, table.deal, pack, before)
    table.moves = table.plays = table.marks = table.take_backs = table.given = table.makers = 0
    table.settled, table.playing, table.standing = False, rules.everyone, scheme.pass_column
    table.number = before.number / 10
    for seat in range(players):
        table.laid[seat] = 0
    _count_cards(scheme, table, log, scheme.parts.turn_up, table.deal.turn_up, 1)
    _mark(scheme, table, log, scheme.parts.dealer + players - 1, 1, 0)
    _note_standing(rules, scheme, table, log)


@helper
def _play(rules: Rules, scheme: Scheme, table: Table, log: Pointer, move: int) -> None:
    deal, parts, card = table.deal, scheme.parts, 1 << (move & CARD)
    seat, trick, lying, shown = deal.turn, deal.tricks, deal.trick, deal.shown
    column = _column(scheme, deal, index(_in_turn(rules, deal, card, deal.gone)))
    tricks.play(rules, deal, move)
    if shown != deal.shown:
        _count_cards(scheme, table, log, parts.shown, deal.shown, 1)
    if deal.hands[seat] & card:
        _note_revoke(scheme, table, log)
        return
    table.plays = play = table.plays + 1
    _mark(scheme, table, log, parts.played + seat * scheme.cards + column, 1, play)
    _mark(scheme, table, log, parts.played_to + column, trick + 1, play)
    if not lying:
        _mark(scheme, table, log, parts.leaders + seat * rules.hand_size + trick, 1, play)
        _mark(scheme, table, log, parts.leads + 5 * trick + deal.led, 1, play)
    if not deal.trick:
        _mark(scheme, table, log, parts.won + deal.winner, deal.won[deal.winner], play)


@subroutine
def _note_revoke(scheme: Scheme, table: Table, log: Pointer) -> None:
    """At a table of two, all the cards played since a lead have been taken back."""
    deal, start = table.deal, scheme.parts.taken_back + table.take_backs * scheme.cards
    played, marks = table.plays + 1, table.marks
    table.take_backs, table.plays, table.marks = table.take_backs + 1, 2 * deal.tricks + 1, 0
    for at in range(scheme.marks_at, scheme.marks_at + marks):
        log[scheme.marks_at + table.marks] = mark = log[at]
        table.marks += mark >> 24 <= table.plays
    for number in range(table.plays, played):
        column = _column(scheme, deal, deal.plays[number])
        _count(scheme, table, log, start + column, number + 1)
        _count(scheme, table, log, scheme.parts.shown + column, 1)


@helper
def _note_call(scheme: Scheme, table: Table, log: Pointer, seat: int, call: int) -> None:
    _count(scheme, table, log, scheme.parts.said + seat * scheme.calls + call, 1)
    if call == scheme.pass_column:
        _count(scheme, table, log, scheme.parts.passed + seat * scheme.calls + table.standing, 1)
    else:
        table.standing = call


@subroutine
def _decide(rules: Rules, scheme: Scheme, table: Table, log: Pointer, action: int, move: int) -> None:
    """Any move before the first lead."""
    deal, parts, before = table.deal, scheme.parts, local(Deal)
    assign(before, deal)
    seat, step = deal.turn, deal.step
    sim.step(rules, deal, move)
    shown = deal.shown & ~before.shown
    if shown:
        _count_cards(scheme, table, log, parts.shown, shown, 1)
    if scheme.call_columns[action] != NOBODY:
        _note_call(scheme, table, log, seat, scheme.call_columns[action])
    elif step == steps.PARTNER:
        _count(scheme, table, log, parts.named + move, count(deal.makers) - 1)
    if step == steps.GIVE or deal.hands[seat] != before.hands[seat] or deal.settled != before.settled:
        _note_cards_moved(rules, scheme, table, log, before, shown if steps.is_call(step) else 0)


@helper
def _note_cards_moved(
    rules: Rules, scheme: Scheme, table: Table, log: Pointer, before: Deal, taken_up: int
) -> None:
    deal, parts, seat = table.deal, scheme.parts, before.turn
    if deal.settled != before.settled:
        for other in range(rules.players):
            before.hands[other] = renumbered(rules.denominations[deal.denomination], before.hands[other])
    lost, giving = before.hands[seat] & ~deal.hands[seat], before.step == steps.GIVE
    if lost:
        table.laid[seat] += 1
        discards = parts.discards + seat * scheme.exchanges + before.exchanges
        _count(scheme, table, log, discards, count(lost))
        laid = _in_turn(rules, deal, lost, table.given if giving else before.buried[seat])
        _count_cards(scheme, table, log, _private(scheme, parts.laid_away, seat), laid, table.laid[seat])
    for other in range(rules.players):
        drawn = deal.hands[other] & ~before.hands[other] & ~taken_up
        if drawn:
            drawn = _in_turn(rules, deal, drawn, table.given)
            _count_cards(
                scheme, table, log, _private(scheme, parts.drawn, other), drawn, 1 + table.laid[other]
            )
    table.given |= lost if giving else 0


@helper
def make_move(rules: Rules, scheme: Scheme, table: Table, offer: Offer, log: Pointer, action: int) -> bool:
    """The result is whether it did more than put a card on the table."""
    deal, move = table.deal, index(_moves_meant(scheme, offer, action))
    log[scheme.moves_at + table.moves] = action
    table.moves += 1
    if deal.step == steps.PLAY:
        _play(rules, scheme, table, log, move + NAMED * scheme.named_suits[action])
        if deal.step == steps.PLAY and deal.makers == table.makers:
            return False
    else:
        _decide(rules, scheme, table, log, action, move)
    _note_standing(rules, scheme, table, log)
    return True


@helper
def _gain(scheme: Scheme, table: Table, seat: int) -> int:
    return table.deal.winners >> seat & 1 if scheme.for_wins else table.deal.scores[seat] - table.paid[seat]


@helper
def pay(rules: Rules, scheme: Scheme, table: Table, reward: Pointer) -> None:
    """As `core.table.margins`, for the points since the last reward, or for the game."""
    players, sides, total, anything = rules.players, rules.sides, 0, 0
    for seat in range(players):
        total += _gain(scheme, table, seat) * (seat < sides)
        anything |= _gain(scheme, table, seat)
    for seat in range(players if anything else 0):
        reward[_round(seat + table.eldest, players)] = (_gain(scheme, table, seat) * sides - total) / (
            sides - 1
        )
        table.paid[seat] = table.deal.scores[seat]


@helper
def _show_cards(cards: int, usual: int, places: Pointer, first: int, out: Pointer) -> None:
    """Where a loop will end is hard for the processor to foresee, so this always goes round `usual` times."""
    for _ in range(usual):
        out[places[first + index(cards)]] = 1
        cards &= cards - 1
    while cards:
        out[places[first + index(cards)]] = 1
        cards &= cards - 1


@subroutine
def observe(
    rules: Rules, scheme: Scheme, table: Table, log: Pointer, me: int, places: Pointer, out: Pointer
) -> None:
    """As the seat `me` sees it, whose `places` these are."""
    players, parts, deal = rules.players, scheme.parts, table.deal
    blank = scheme.blank
    for place in range(scheme.size):
        out[place] = blank
    for at in range(scheme.marks_at, scheme.marks_at + table.marks):
        mark = log[at]
        out[places[mark & 0xFFFF]] = mark >> 16 & 255
    layout, first = layout_of(rules, deal), NUMBERS * deal.denomination
    hand = as_lower_copies(layout, 0 if deal.step == steps.BLIND else deal.hands[me])
    _show_cards(hand, rules.hand_size, scheme.hand_places, first, out)
    _show_cards(as_lower_copies(layout, deal.trick), players - 1, scheme.trick_places, first, out)
    out[parts.led + deal.led] = out[places[parts.winning + deal.winner]] = deal.trick != 0
    if parts.seat != parts.turn:
        out[parts.seat + _round(me + table.eldest, players)] = 1
    if deal.step != steps.DONE:
        out[places[parts.turn + deal.turn]] = out[scheme.phases[deal.step]] = 1
    for seat in range(players):
        out[places[parts.scores + seat]] = table.scores[seat]
    out[parts.deal] = table.number


@helper
def find_legal(rules: Rules, table: Table, offer: Offer) -> None:
    deal = table.deal
    moves = tricks.legal(rules, deal) if deal.step == steps.PLAY else sim.legal(rules, deal)
    if steps.names_card(deal.step):
        moves, variant = one_of_each(layout_of(rules, deal), moves), deal.denomination
    else:
        variant = table.eldest if deal.step == steps.PARTNER else 0
    offer.legal, offer.naming = moves, moves & sim.naming_lead(rules, deal)
    offer.spelling = deal.step * VARIANTS + variant


@helper
def make_offer(rules: Rules, scheme: Scheme, table: Table, offer: Offer, mask: Pointer) -> None:
    find_legal(rules, table, offer)
    for action in range(scheme.actions):
        mask[action] = 0
    for suit in range(4 if offer.naming else 0):
        mask[scheme.joker_leads[suit]] = 1
    moves, actions = offer.legal ^ offer.naming, scheme.spellings[offer.spelling].actions
    last = highest(moves)
    for _ in range(rules.hand_size if moves else 0):  # as in `_show_cards`
        mask[actions[index(moves | last)]] = 1
        moves &= moves - 1
    while moves:
        mask[actions[index(moves)]] = 1
        moves &= moves - 1


@kernel
def advance(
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
) -> None:
    """Make a legal action at each of a range of tables, or with no actions begin an episode at each."""
    rules, scheme = struct_at(Rules, rules_, 0), struct_at(Scheme, scheme_, 0)
    size, players, width = scheme.size, rules.players, places.shape[1]
    large = observations.nbytes > _CACHE
    for number in range(first, end):
        table, offer = struct_at(Table, tables, number), struct_at(Offer, offers, number)
        log, reward = (
            offset(address(logs), number * logs.shape[1]),
            offset(address(rewards), number * players),
        )
        deal, seen = table.deal, offset(address(observations), number * size)
        # For a large batch, waiting for memory would take most of the time.
        if large:
            prefetch(struct_at(Table, tables, number + 2), size_of(Table))
            prefetch(offset(log, 2 * logs.shape[1] + scheme.moves_at), 128)
            prefetch(offset(log, 2 * logs.shape[1] + scheme.marks_at), 256)
            prefetch(offset(seen, size), 2 * size)
        for seat in range(players):
            reward[seat] = 0
        ended, cut, mover = len(actions) == 0, False, deal.turn + table.eldest
        table.final_seat = NOBODY
        if not ended and make_move(rules, scheme, table, offer, log, actions[number]):
            while deal.step == steps.DONE and not deal.winners:
                next_deal(rules, scheme, table, log, ended)
            pay(rules, scheme, table, reward)
            cut = table.dealt > scheme.max_deals and deal.step != steps.DONE
            ended = cut or deal.step == steps.DONE
            if ended:
                last = deal.turn if cut else (mover + players - table.eldest) % players
                table.final_seat = _round(last + table.eldest, players)
                turned = offset(address(places), last * width)
                observe(rules, scheme, table, log, last, turned, offset(address(finals), number * size))
        done[number], truncated[number] = ended and len(actions) > 0, cut
        while ended:  # A turned king can win a game of écarté unplayed.
            next_deal(rules, scheme, table, log, ended)
            ended = deal.step == steps.DONE
        if large:  # in two halves, since only so many lines can be on their way at once
            prefetch(offset(seen, size + size // 2), 2 * size)
        turned = offset(address(places), deal.turn * width)
        observe(rules, scheme, table, log, deal.turn, turned, seen)
        make_offer(rules, scheme, table, offer, offset(address(masks), number * scheme.actions))
        seats[number] = _round(deal.turn + table.eldest, players)


@kernel
def first_illegal(scheme_: Structs, offers: Structs, actions: Words) -> int:
    """The first table whose action is not legal, or NOBODY."""
    scheme = struct_at(Scheme, scheme_, 0)
    for number in range(len(offers)):
        action = actions[number]
        if not 0 <= action < scheme.actions or not _moves_meant(
            scheme, struct_at(Offer, offers, number), action
        ):
            return number
    return NOBODY


@kernel
def pick(scheme_: Structs, offers: Structs, chances: Words, actions: Words) -> None:
    """A legal action for each table, at random."""
    scheme = struct_at(Scheme, scheme_, 0)
    for number in range(len(offers)):
        offer = struct_at(Offer, offers, number)
        chances[number] = next_seed(chances[number])
        chance, cards = scramble(chances[number]), offer.legal ^ offer.naming
        lead = (chance >> 32) % (count(cards) + 4) if offer.naming else 4
        if lead < 4:
            actions[number] = scheme.joker_leads[lead]
        else:
            actions[number] = scheme.spellings[offer.spelling].actions[index(any_of(cards, chance))]
