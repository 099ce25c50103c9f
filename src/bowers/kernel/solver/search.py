"""Exact search with all cards face up.

The search answers yes or no: can the side take so many more tricks? With each answer comes the set of cards
whose rank it rested on. Smaller cards are interchangeable, which both widens an entry in the transposition
table and spares trying a second small card where a first has failed.
"""

import numpy as np
from numpy.typing import NDArray

from bowers.kernel.jit.bits import Pointer, Words, address, count, highest, index, local_words, lowest, offset
from bowers.kernel.jit.decorators import helper, kernel, subroutine
from bowers.kernel.solver import board
from bowers.kernel.solver.board import MAX_SEATS, MISERE, MUST_WIN, PLAYING, SIDE, SUIT_OF, TRUMPS
from bowers.kernel.solver.bounds import UNPROVED, cashed, held_by, in_danger, sure_trumps
from bowers.kernel.solver.ordering import next_at_misere, next_follow, next_lead, weigh_leads
from bowers.kernel.solver.transposition import NODES, OWNERS, UNKNOWN, clear, prefetch_bucket, probe, store

# A frame of the stack: the position before one card is played, and how far its moves have been tried.
_SEAT, _WAITING, _TRICK, _LED, _BEST, _WINNER, _NEED, _LIVE, _SHAPE, _MOVES, _MOVE, _RANKED = range(12)
_MERITS = 12  # of leading each suit
_FRAME = _MERITS + TRUMPS + 1
STACK_WORDS = _FRAME * 56

# A shape is the sum of one random word for each card's seat and suit, and one for the leader.
_KEYS = np.random.RandomState(0).randint(0, 2**57, 8 * MAX_SEATS, dtype=np.int64)
_ON_LEAD = 7


@helper
def _last_trick(tables: Pointer, hands: Pointer, leader: int, live: int, ours: int) -> tuple[int, int]:
    trumps = live & tables[TRUMPS]
    rivals = trumps if trumps else live & board.suit_of(tables, hands[leader])
    return int(rivals & ours > rivals & ~ours), highest(rivals) if rivals & (rivals - 1) else 0


@helper
def _foregone(
    tables: Pointer, hands: Pointer, side: int, playing: int, leader: int, live: int, ours: int, need: int
) -> tuple[int, int]:
    """The answer at the start of a trick if it needs no search, and the cards it rests on."""
    left = count(hands[leader])
    if need <= 0 or need > left:
        return int(need <= 0), 0
    if left == 1:
        return _last_trick(tables, hands, leader, live, ours)
    if (
        tables[MISERE]
        and not side >> leader & 1
        and not in_danger(tables, hands, index(side), playing ^ side)
    ):
        return 0, live
    if tables[MISERE] | tables[MUST_WIN]:
        return UNKNOWN, 0
    rest, to_beat = playing ^ side, left - need + 1
    proof = sure_trumps(tables[TRUMPS], hands, side, live ^ ours, need)
    if proof != UNPROVED:
        return 1, proof
    proof = sure_trumps(tables[TRUMPS], hands, rest, ours, to_beat)
    if proof != UNPROVED:
        return 0, proof
    on_lead = side >> leader & 1
    friends = side if on_lead else rest
    proof = cashed(tables, hands, leader, friends, playing ^ friends, live, need if on_lead else to_beat)
    return UNKNOWN if proof == UNPROVED else on_lead, proof


@subroutine
def _can_take(
    tables: Pointer, position: Pointer, moves: int, need: int, stack: Pointer, memory: Pointer
) -> int:
    """Whether the side takes `need` more tricks when the player in turn must choose among `moves`."""
    keys, hands = address(_KEYS), local_words()
    playing, side, trumps = position[PLAYING], position[SIDE] & position[PLAYING], tables[TRUMPS]
    hoping = playing ^ side if tables[MISERE] else side  # the seats that want the answer to be yes
    # The duty to win makes every rank matter.
    always_ranked = tables[board.PACK] if tables[MUST_WIN] else 0

    seat, trick, led, best = (
        position[board.TURN],
        position[board.TRICK],
        position[board.LED],
        position[board.BEST],
    )
    winner, live, shape, waiting = position[board.WINNER], 0, 0, 0
    for other in range(MAX_SEATS):
        hands[other] = cards = position[other] if playing >> other & 1 else 0
        live |= cards
        waiting |= (other != seat and count(cards) == count(position[seat])) << other
        for suit in range(TRUMPS + 1 if cards else 0):
            shape += count(cards & tables[suit]) * keys[8 * other + suit]
    hands[MAX_SEATS] = 0  # nobody's
    best, ours = best if trick else 0, held_by(hands, side)
    moves = board.distinct(tables, moves, live | best)
    frame, depth, ranked, fresh = stack, 0, 0, True

    while True:
        # Try the most promising move that is left.
        memory[NODES] += 1
        friends = side if side >> seat & 1 else playing ^ side
        if tables[MISERE]:
            move = next_at_misere(tables, hands, moves, seat, index(side), playing ^ side, led, best)
        elif trick and not (fresh and moves & (moves - 1)):
            move = lowest(moves)  # once the likeliest card has failed, the order matters little
        elif trick:
            against = live & (ours ^ -(side >> seat & 1))
            move = next_follow(tables, hands, moves, seat, friends, waiting, led, best, winner, against)
        else:
            if fresh:
                weigh_leads(tables, hands, seat, friends, playing ^ friends, offset(frame, _MERITS))
            move = next_lead(tables, moves, offset(frame, _MERITS))
        frame[_SEAT], frame[_WAITING], frame[_TRICK], frame[_LED] = seat, waiting, trick, led
        frame[_BEST], frame[_WINNER], frame[_NEED], frame[_LIVE] = best, winner, need, live
        frame[_SHAPE], frame[_MOVES], frame[_MOVE], frame[_RANKED] = shape, moves ^ move, move, ranked
        card = board.card_of(tables, move)
        if not trick:
            led = board.suit_led(tables, move)
        if card & (led | trumps) > best:
            best, winner = card, seat
        hands[seat] ^= card
        live ^= card
        trick |= card
        shape -= keys[8 * seat + tables[SUIT_OF + index(card)]]

        answer, proof, ranked = UNKNOWN, 0, 0
        if waiting:
            seat = board.left_of(seat, playing)
            waiting ^= 1 << seat
            moves = board.follows(tables, hands[seat], led, best)
        else:
            need -= side >> winner & 1
            seat, waiting = winner, playing ^ (1 << winner)
            prefetch_bucket(memory, shape + keys[8 * seat + _ON_LEAD])
            answer, proof = _foregone(tables, hands, side, playing, seat, live, live & ours, need)
            if answer == UNKNOWN:
                answer, proof = probe(memory, shape + keys[8 * seat + _ON_LEAD], live, need)
            moves, trick, best = board.leads(tables, hands[seat]), 0, 0
        if answer == UNKNOWN:
            moves = board.distinct(tables, moves, live | best)
            frame, depth, fresh = offset(frame, _FRAME), depth + 1, True
            continue

        # Carry the answer back until a player is found who dislikes it and has another move.
        while True:
            seat, move, live, trick = frame[_SEAT], frame[_MOVE], frame[_LIVE], frame[_TRICK]
            card = board.card_of(tables, move)
            hands[seat] ^= card
            if not frame[_WAITING]:
                top = max(frame[_BEST], card & (frame[_LED] | trumps))
                if (trick | card) & board.suit_of(tables, top) != top:
                    proof |= top
                proof = board.and_better(tables, proof) | always_ranked
            if answer != hoping >> seat & 1:
                moves = frame[_MOVES]
                if card == move:
                    spared = 0 if card & proof else moves & ~proof & board.suit_of(tables, card)
                    moves ^= spared
                    # A card stood for its equals too. If their rank mattered, so does their being equal.
                    top = highest(spared | card)
                    if board.equals(tables, top, hands[seat], live | frame[_BEST]) & proof:
                        proof = board.and_better(tables, proof | top)
                proof |= frame[_RANKED]
                if moves:
                    break
            if not depth:
                return answer
            if not trick:
                store(memory, frame[_SHAPE] + keys[8 * seat + _ON_LEAD], live, frame[_NEED], answer, proof)
            frame, depth = offset(frame, -_FRAME), depth - 1
        waiting, led, best, winner = frame[_WAITING], frame[_LED], frame[_BEST], frame[_WINNER]
        need, shape, ranked, fresh = frame[_NEED], frame[_SHAPE], proof, False


@helper
def _tricks(
    tables: Pointer,
    position: Pointer,
    moves: int,
    low: int,
    high: int,
    guess: int,
    stack: Pointer,
    memory: Pointer,
) -> int:
    """The side's further tricks, known to lie from `low` to `high`, by stepping from a guess."""
    while low < high:
        need = min(max(guess, low + 1), high)
        if _can_take(tables, position, moves, need, stack, memory):
            low = need
        else:
            high = need - 1
    return low


@kernel
def solve_rows(
    tables_: Words, positions: Words, every_move: bool, results: NDArray[np.int8], scratch: Words
) -> None:
    """Fill a row of `results` for each position with the tricks that its side ends the deal with.

    The last column is for best play. With `every_move`, the column at each legal move's place is for that
    move.
    """
    tables, stack = address(tables_), address(scratch)
    memory = offset(stack, STACK_WORDS)
    for row in range(len(positions)):
        position = offset(address(positions), row * positions.shape[1])
        taken = board.tricks_of(position[board.TAKEN], position[SIDE])
        results[row, 63] = taken
        if board.finished(tables, position):
            continue
        clear(memory, len(scratch) - STACK_WORDS)
        for plane in range(3):
            memory[OWNERS + plane] = 0
            for seat in range(MAX_SEATS):
                memory[OWNERS + plane] |= position[seat] if seat >> plane & 1 else 0
        seat = position[board.TURN]
        moves, left = board.legal(tables, position), 1 if tables[MISERE] else count(position[seat])
        different = board.distinct(
            tables, moves, held_by(position, position[PLAYING]) | position[board.TRICK]
        )
        # All the moves together, and then each. In one loop, so that the search is compiled in only once.
        asked, column, low, high, value, tricks = moves, 63, 0, left, (left + 1) // 2, 0
        while True:
            if column == 63 or (asked & different and asked != different):
                tricks = _tricks(tables, position, asked, low, high, value, stack, memory)
            results[row, column] = taken + tricks
            if column == 63:
                value = tricks
                low, high = (0, value) if position[SIDE] >> seat & 1 != tables[MISERE] else (value, left)
            if not (moves and every_move):
                break
            asked, column = lowest(moves), index(moves)
            moves ^= asked
