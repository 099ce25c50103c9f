"""Stepping many compiled deals, and writing version 2 of their observations.

What a table has seen is kept as two short lists, so that an observation is a row of zeros and a few dozen
stores. Seats are counted from the eldest, as in `kernel`, until they are written out.
"""

import numpy as np
from numpy.typing import NDArray

from bowers.kernel import cards, scoring, tricks
from bowers.kernel import deal as sim
from bowers.kernel import layout as at
from bowers.kernel.jit import portable
from bowers.kernel.jit.bits import (
    Pointer,
    Words,
    address,
    any_of,
    count,
    index,
    local_words,
    next_seed,
    offset,
    scramble,
)
from bowers.kernel.jit.decorators import helper, kernel, subroutine
from bowers.kernel.jit.prefetch import prefetch
from bowers.kernel.layout import HAND, PLAYERS, SCORE, SEATS, STEP, TRICK, TURN

portable.admit(cards, scoring, tricks, sim)

# A table: its deal, and then these.
(
    CHANCE,  # the seed of its next shuffle
    ELDEST,  # that seat's own number
    DEALT,  # deals in this episode, misdeals included
    LEGAL,
    SPELLING,  # the row of the action tables for this decision
    MOVES,  # how long its three lists are
    PLAYS,
    COUNTS,
    LEADS,  # six bits a trick: the leader, and above him the suit
    STANDING,  # the last call that was not a pass
    TAKE_BACKS,  # after revokes
    LAID,  # a byte a seat: its moves that laid cards away
    FINAL_SEAT,  # whose final observation the last step wrote, or NOBODY
    PAID,  # a word a seat: the scores as they were last rewarded
) = range(at.DEAL_SIZE, at.DEAL_SIZE + 14)
TABLE_SIZE = PAID + SEATS

# A table's log: the pack as dealt from the eldest, and then the actions, the plays and the counts.
# A play is a byte each for its card's column, its seat and its trick. A count is a place in the observation,
# 16 bits up an amount to add there, and 24 bits up the seats that see it.
MOVES_AT = 64
EVERYONE = 127

# The plan, which is the same for all tables: where each of PARTS starts in an observation, and then these.
PARTS = (
    "seat", "turn", "dealer", "scores", "deal", "hand", "laid_away", "drawn", "turn_up", "shown", "said",
    "passed", "named", "discards", "trump", "maker", "makers", "out", "won", "led", "winning", "trick",
    "played", "played_to", "leaders", "leads", "taken_back",
)  # fmt: skip
(
    _SEAT, _TURN, _DEALER, _SCORES, _DEAL, _HAND, _LAID_AWAY, _DRAWN, _TURN_UP, _SHOWN, _SAID,
    _PASSED, _NAMED, _DISCARDS, _TRUMP, _MAKER, _MAKERS, _OUT, _WON, _LED, _WINNING, _TRICK,
    _PLAYED, _PLAYED_TO, _LEADERS, _LEADS, _TAKEN_BACK,
) = range(len(PARTS))  # fmt: skip
(
    SIZE, ACTIONS, CARDS, CALLS, EXCHANGES, PASS,  # counts, and the column of a pass
    PLAYS_AT, COUNTS_AT,  # in a log
    FOR_WINS, MAX_DEALS, FIRST_DEALER,
) = range(len(PARTS), len(PARTS) + 11)  # fmt: skip
FIRST_SCORES = FIRST_DEALER + 1
FIRST_PACK = FIRST_SCORES + SEATS
"""The cards given, from seat 0, with NOBODY for any card."""
COLUMN = FIRST_PACK + 64
"""Of each card."""
PHASE = COLUMN + 64
"""For each step, its place in an observation."""
SPELLINGS = at.DONE + SEATS
"""One for each step, and since a partner's action is his own number, one for each eldest."""
ACTION_OF = PHASE + at.DONE
"""For each spelling and move."""
CALL_OF = ACTION_OF + 64 * SPELLINGS
"""For each action, its column among the calls, or NOBODY. Then its set of moves in each spelling."""


@helper
def _round(seat: int, players: int) -> int:
    return seat - players if seat >= players else seat


@helper
def _moves_meant(plan: Pointer, table: Pointer, action: int) -> int:
    return int(plan[CALL_OF + (1 + table[SPELLING]) * plan[ACTIONS] + action] & table[LEGAL])


@helper
def _below(table: Pointer, bound: int) -> int:
    table[CHANCE] = next_seed(table[CHANCE])
    return (scramble(table[CHANCE]) >> 7) * bound >> 56


@helper
def _count(plan: Pointer, table: Pointer, log: Pointer, place: int, amount: int, seers: int) -> None:
    log[plan[COUNTS_AT] + table[COUNTS]] = place | amount << 16 | seers << 24
    table[COUNTS] += 1


@subroutine
def _count_cards(
    plan: Pointer, table: Pointer, log: Pointer, start: int, some: int, amount: int, seers: int
) -> None:
    while some:
        _count(plan, table, log, start + plan[COLUMN + index(some)], amount, seers)
        some &= some - 1


@subroutine
def _deal(rules: Pointer, plan: Pointer, table: Pointer, log: Pointer, first: bool) -> None:
    """The next deal, or the `first` of an episode."""
    players, size, pack, left = rules[PLAYERS], rules[at.HAND_SIZE], local_words(), rules[at.PACK]
    if first:
        dealer = _below(table, players)
        table[ELDEST] = _round(1 + (dealer if plan[FIRST_DEALER] < 0 else plan[FIRST_DEALER]), players)
        table[at.NUMBER], table[DEALT] = 1, 1
        for seat in range(players):
            score = plan[FIRST_SCORES + _round(seat + table[ELDEST], players)]
            table[at.BEFORE + seat] = table[PAID + seat] = score
    else:
        moved = sim.pass_deal(rules, table)
        table[ELDEST] = _round(table[ELDEST] + moved, players)
        table[DEALT] += 1
        for seat in range(players):
            pack[seat] = table[PAID + _round(seat + moved, players)]
        for seat in range(players):
            table[PAID + seat] = pack[seat]
    for place in range(rules[at.PACK_SIZE]):
        given = _round(place + table[ELDEST] * size, players * size) if place < players * size else place
        pack[place] = plan[FIRST_PACK + given] if first else at.NOBODY
        left &= ~(int(pack[place] >= 0) << (pack[place] & 63))
    for place in range(rules[at.PACK_SIZE]):
        if pack[place] < 0:
            table[CHANCE] = next_seed(table[CHANCE])
            card = any_of(left, scramble(table[CHANCE]))
            pack[place], left = index(card), left ^ card
        log[place] = pack[place]
    sim.begin(rules, table, pack)
    table[MOVES] = table[PLAYS] = table[LEADS] = table[COUNTS] = table[LAID] = table[TAKE_BACKS] = 0
    table[STANDING] = plan[PASS]
    if rules[at.TURNS_UP]:
        _count(plan, table, log, plan[_TURN_UP] + plan[COLUMN + table[at.TURN_UP]], 1, EVERYONE)


@helper
def _note_card(
    plan: Pointer, table: Pointer, log: Pointer, seat: int, card: int, trick: int, lead: bool
) -> None:
    log[plan[PLAYS_AT] + table[PLAYS]] = plan[COLUMN + card] | seat << 8 | trick << 16
    table[PLAYS] += 1
    if lead:
        table[LEADS] = table[LEADS] & (1 << 6 * trick) - 1 | (seat | table[at.LED] << 3) << 6 * trick


@helper
def _note_revoke(plan: Pointer, table: Pointer, log: Pointer, plays: int, played: int) -> None:
    """Two have `played` these cards, six bits each, and all since a lead have been taken back."""
    start = plan[_TAKEN_BACK] + table[TAKE_BACKS] * plan[CARDS]
    table[TAKE_BACKS] += 1
    for number in range(2 * table[at.TRICKS] + 1, played):
        column = plan[COLUMN + (plays >> 6 * number & 63)]
        _count(plan, table, log, start + column, number + 1, EVERYONE)
        _count(plan, table, log, plan[_SHOWN] + column, 1, EVERYONE)
    table[PLAYS] = 2 * table[at.TRICKS] + 1


@helper
def _note_call(plan: Pointer, table: Pointer, log: Pointer, seat: int, call: int) -> None:
    _count(plan, table, log, plan[_SAID] + seat * plan[CALLS] + call, 1, EVERYONE)
    if call == plan[PASS]:
        _count(plan, table, log, plan[_PASSED] + seat * plan[CALLS] + table[STANDING], 1, EVERYONE)
    else:
        table[STANDING] = call


@helper
def _move(rules: Pointer, plan: Pointer, table: Pointer, log: Pointer, action: int) -> None:
    move, step, seat = index(_moves_meant(plan, table, action)), table[STEP], table[TURN]
    log[MOVES_AT + table[MOVES]] = action
    table[MOVES] += 1
    shown, exchange, hands = table[at.SHOWN], table[at.EXCHANGES], local_words()
    trick, lying, plays = table[at.TRICKS], table[TRICK], table[at.PLAYS]
    for other in range(SEATS):
        hands[other] = table[HAND + other]
    sim.step(rules, table, move)
    shown = 0 if shown == table[at.SHOWN] else table[at.SHOWN]
    if shown:
        _count_cards(plan, table, log, plan[_SHOWN], shown, 1, EVERYONE)
    if step == at.PLAY:
        if not table[HAND + seat] >> move & 1:
            _note_card(plan, table, log, seat, min(move, at.JOKER), trick, not lying)
        else:
            played = 2 * trick + count(lying)
            _note_revoke(plan, table, log, plays | move << 6 * played, played + 1)
        return
    if plan[CALL_OF + action] >= 0:
        _note_call(plan, table, log, seat, plan[CALL_OF + action])
    elif step == at.PARTNER:
        _count(plan, table, log, plan[_NAMED] + move, count(table[at.MAKERS]) - 1, EVERYONE)
    lost = hands[seat] & ~table[HAND + seat]
    if lost:
        table[LAID] += 1 << 8 * seat
        _count(plan, table, log, plan[_DISCARDS] + seat * plan[EXCHANGES] + exchange, count(lost), EVERYONE)
        _count_cards(plan, table, log, plan[_LAID_AWAY], lost, table[LAID] >> 8 * seat & 255, 1 << seat)
    for other in range(rules[PLAYERS]):
        drawn = table[HAND + other] & ~hands[other] & ~(shown if step <= at.BID else 0)
        if drawn:
            _count_cards(
                plan, table, log, plan[_DRAWN], drawn, 1 + (table[LAID] >> 8 * other & 255), 1 << other
            )


@helper
def _pay(rules: Pointer, plan: Pointer, table: Pointer, reward: Pointer) -> None:
    """As `core.table.margins`, for the points since the last reward, or for the game."""
    players, gains, total, any_ = rules[PLAYERS], local_words(), 0, 0
    sides = players >> rules[at.PAIRED]
    for seat in range(players):
        gain = table[at.WINNERS] >> seat & 1 if plan[FOR_WINS] else table[SCORE + seat] - table[PAID + seat]
        gains[seat], table[PAID + seat], reward[seat] = gain, table[SCORE + seat], 0
        total += gain * (seat < sides)
        any_ |= gain
    for seat in range(players if any_ else 0):
        reward[_round(seat + table[ELDEST], players)] = (gains[seat] * sides - total) / (sides - 1)


@subroutine
def _observe(
    rules: Pointer, plan: Pointer, table: Pointer, log: Pointer, me: int, places: Pointer, out: Pointer
) -> None:
    """As the seat in turn sees it, or any seat once the deal is done. `places` counts seats from `me`."""
    players = rules[PLAYERS]
    for place in range(plan[SIZE]):
        out[place] = 0
    plays, counts = offset(log, plan[PLAYS_AT]), offset(log, plan[COUNTS_AT])
    played, played_to, width = offset(out, plan[_PLAYED]), offset(out, plan[_PLAYED_TO]), plan[CARDS]
    for number in range(table[PLAYS]):
        column, away = plays[number] & 255, _round((plays[number] >> 8 & 255) + players - me, players)
        played[away * width + column], played_to[column] = 1, (plays[number] >> 16) + 1
    leads = table[LEADS]
    for trick in range(table[at.TRICKS] + (table[TRICK] != 0)):
        out[plan[_LEADERS] + _round((leads & 7) + players - me, players) * rules[at.HAND_SIZE] + trick] = 1
        out[plan[_LEADS] + 5 * trick + (leads >> 3 & 7)] = 1
        leads >>= 6
    for number in range(table[COUNTS]):
        mark = counts[number]
        out[places[mark & 0xFFFF]] += np.float32((mark >> 16 & 255) * (mark >> 24 + me & 1))
    # In one loop, since where a loop will end is hard for the processor to foresee.
    trick, both = table[TRICK], table[TRICK] | (0 if table[STEP] == at.BLIND else table[HAND + me])
    held, lying = plan[_HAND], plan[_TRICK]
    while both:
        out[(lying if trick & both & -both else held) + plan[COLUMN + index(both)]] = 1
        both &= both - 1
    if plan[_SEAT] != plan[_TURN]:
        out[plan[_SEAT] + _round(me + table[ELDEST], players)] = 1
    if table[STEP] != at.DONE:
        out[plan[_TURN]] = out[plan[PHASE + table[STEP]]] = 1
    out[plan[_DEALER] + players - 1 - me] = 1
    out[plan[_DEAL]] = table[at.NUMBER] / 10
    settled, open_ = int(table[at.TRUMP] >= 0), int(table[TRICK] != 0)
    out[plan[_TRUMP] + max(table[at.TRUMP], 0)], out[plan[_LED] + table[at.LED]] = settled, open_
    for away in range(players):
        seat = _round(me + away, players)
        out[plan[_SCORES] + away] = table[SCORE + seat] / rules[at.SCORE_UNIT]
        out[plan[_MAKER] + away] = settled & (seat == table[at.MAKER])
        out[plan[_MAKERS] + away] = table[at.MAKERS] >> seat & 1
        out[plan[_OUT] + away] = ~table[at.PLAYING] >> seat & 1
        out[plan[_WON] + away] = table[at.TAKEN] >> 4 * seat & 15
        out[plan[_WINNING] + away] = open_ & (seat == table[at.WINNER])


@helper
def _offer(rules: Pointer, plan: Pointer, table: Pointer, mask: Pointer) -> None:
    moves = table[LEGAL] = sim.legal(rules, table)
    table[SPELLING] = at.DONE + table[ELDEST] if table[STEP] == at.PARTNER else table[STEP]
    actions = offset(plan, ACTION_OF + 64 * table[SPELLING])
    for action in range(plan[ACTIONS]):
        mask[action] = 0
    while moves:
        mask[actions[index(moves)]] = 1
        moves &= moves - 1


@kernel
def advance(
    rules_: Words,
    plan_: Words,
    places: NDArray[np.int16],
    tables: Words,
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
    rules, plan, size = address(rules_), address(plan_), plan_[SIZE]
    for number in range(first, end):
        table, log = (
            offset(address(tables), number * TABLE_SIZE),
            offset(address(logs), number * logs.shape[1]),
        )
        # A large batch does not fit the cache, and waiting for memory would take most of the time.
        prefetch(offset(table, TABLE_SIZE), TABLE_SIZE)
        for head in (MOVES_AT, plan[PLAYS_AT], plan[COUNTS_AT]):
            prefetch(offset(log, logs.shape[1] + head), 32)
        prefetch(offset(address(observations), number * size), size)
        ended, cut = len(actions) == 0, False
        table[FINAL_SEAT] = at.NOBODY
        if not ended:
            mover = table[TURN] + table[ELDEST]
            _move(rules, plan, table, log, actions[number])
            while table[STEP] == at.DONE and not table[at.WINNERS]:
                _deal(rules, plan, table, log, ended)
            _pay(rules, plan, table, offset(address(rewards), number * rules[PLAYERS]))
            cut = table[DEALT] > plan[MAX_DEALS] and table[STEP] != at.DONE
            ended = cut or table[STEP] == at.DONE
            if ended:
                players = rules[PLAYERS]
                last = table[TURN] if cut else (mover + players - table[ELDEST]) % players
                table[FINAL_SEAT] = _round(last + table[ELDEST], players)
                turned = offset(address(places), last * size)
                _observe(rules, plan, table, log, last, turned, offset(address(finals), number * size))
        done[number], truncated[number] = ended and len(actions) > 0, cut
        while ended:  # A turned king can win a game of écarté unplayed.
            _deal(rules, plan, table, log, ended)
            ended = table[STEP] == at.DONE
        turned = offset(address(places), table[TURN] * size)
        seen = offset(address(observations), number * size)
        _observe(rules, plan, table, log, table[TURN], turned, seen)
        _offer(rules, plan, table, offset(address(masks), number * plan[ACTIONS]))
        seats[number] = _round(table[TURN] + table[ELDEST], rules[PLAYERS])


@kernel
def first_illegal(plan: Words, tables: Words, actions: Words) -> int:
    """The first table whose action is not legal, or NOBODY."""
    for number in range(len(tables)):
        table, action = offset(address(tables), number * TABLE_SIZE), actions[number]
        if not 0 <= action < plan[ACTIONS] or not _moves_meant(address(plan), table, action):
            return number
    return at.NOBODY


@kernel
def pick(plan: Words, tables: Words, chances: Words, actions: Words) -> None:
    """A legal action for each table, at random."""
    for number in range(len(tables)):
        table = offset(address(tables), number * TABLE_SIZE)
        chances[number] = next_seed(chances[number])
        move = index(any_of(table[LEGAL], scramble(chances[number])))
        actions[number] = plan[ACTION_OF + 64 * table[SPELLING] + move]
