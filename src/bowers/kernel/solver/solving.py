"""From a State to the kernel and back."""

import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from itertools import chain

import numpy as np
from loky import cpu_count
from numpy.typing import NDArray

from bowers.core.cards import Hand
from bowers.core.errors import BowersError
from bowers.core.moves import Move
from bowers.core.state import State, unpack
from bowers.core.table import Kind
from bowers.kernel.jit.bits import Words
from bowers.kernel.jit.compile_notice import compiling
from bowers.kernel.jit.decorators import is_loaded
from bowers.kernel.solver import board, search, transposition
from bowers.kernel.solver.card_bits import CardLayout, layout, packed
from bowers.tricks.table import TrickTable

BEST_PLAY = 63
"""The column of a result that holds the tricks with best play."""

_BATCH = 128
"""Few enough states that Ctrl-C is soon heard, and that they stay in the processor's cache."""

_thread = threading.local()


def solve(state: State) -> dict[Move, int]:
    return _solve_together([state])[0]


def solve_all(states: Iterable[State], workers: int | None = None) -> list[dict[Move, int]]:
    if workers is not None and (not isinstance(workers, int) or workers < 1):
        raise BowersError(f"workers must be a whole number from 1 up, not {workers!r}.")
    states, workers = list(states), workers or cpu_count()
    size = min(_BATCH, max(1, len(states) // (8 * workers)))
    batches = [states[start : start + size] for start in range(0, len(states), size)]
    with ThreadPoolExecutor(workers) as pool:
        return list(chain.from_iterable((pool.map if workers > 1 else map)(_solve_together, batches)))


def _solve_together(states: list[State]) -> list[dict[Move, int]]:
    """In one call of the kernel for each kind of contract and size of hand."""
    groups: dict[object, tuple[Words, list[int], list[tuple[int, dict[Move, int]]]]] = {}
    for number, state in enumerate(states):
        table, hands = _in_play(state)
        cards = layout(table.ranking)
        places = cards.place
        if table.ranking.must_win and (taken_back := _before_revoke(table, hands)):
            (table, hands), places = taken_back, dict.fromkeys(places, BEST_PLAY)
        key = cards.key, table.players - len(table.out), len(table.tricks)
        _, words, asked = groups.get(key) or groups.setdefault(key, (cards.tables, [], []))
        words += position_of(table, hands, cards)
        asked.append((number, places))
    solved: list[dict[Move, int]] = [{}] * len(states)
    for tables, words, asked in groups.values():
        results = solve_positions(tables, np.array(words, np.int64).reshape(len(asked), -1))
        for row, (number, places) in enumerate(asked):
            # A memoryview, since only a few figures of the 64 are wanted.
            tricks = results[row].data
            found = solved[number] = {move: tricks[places[move]] for move in states[number].legal}
            if -1 in found.values():
                # A revoke is always found out, and then the cards are played again from here.
                found |= {move: tricks[BEST_PLAY] for move, count in found.items() if count < 0}
    return solved


def solve_positions(tables: Words, positions: Words, every_move: bool = True) -> NDArray[np.int8]:
    """A row for each position: the side's tricks at each legal move's place and at BEST_PLAY, else -1."""
    cards = sum(positions[0, : board.MAX_SEATS].tolist()).bit_count()
    size = search.STACK_WORDS + transposition.words_for(cards)
    if len(getattr(_thread, "scratch", ())) < size:
        _thread.scratch = np.zeros(size, np.int64)
    results = np.empty((len(positions), 64), np.int8)
    results.fill(-1)  # np.full costs a twentieth of a euchre deal's whole search
    with compiling("the solver") if not is_loaded(search.solve_rows) else nullcontext():
        search.solve_rows(tables, positions, every_move, results, _thread.scratch[:size])
    return results


def position_of(table: TrickTable, hands: tuple[Hand, ...], cards: CardLayout) -> list[int]:
    position, bit = [0] * board.POSITION_SIZE, cards.bit
    # Plain loops: at euchre, reading the State can cost as much as the search.
    for seat, hand in enumerate(hands):
        if seat not in table.out:
            held = 0
            for card in hand:
                held += bit[card]
            position[seat] = held
            position[board.PLAYING] += 1 << seat
    for seat in table.true_makers(hands) or table.team_of(table.eldest):
        position[board.SIDE] += 1 << seat
    position[board.TURN] = table.turn
    if table.tricks:
        position[board.TAKEN] = packed(table.won)
    if table.trick:
        position[board.TRICK] = cards.bits(card for _, card in table.trick)
        position[board.LED] = cards.suit[table.led]
        position[board.WINNER], position[board.BEST] = table.winning[0], bit[table.winning[1]]
    return position


def _in_play(state: State) -> tuple[TrickTable, tuple[Hand, ...]]:
    if not isinstance(state, State):
        raise BowersError(f"The solver needs a State, with every card known, not a {type(state).__name__}.")
    setup, (table, cards) = unpack(state)
    if not isinstance(table, TrickTable):
        raise BowersError(f"{setup.game.title} has no tricks to solve.")
    if table.finished or table.phase.kind is not Kind.PLAY:
        why = "the game is over" if state.over else "this deal has not reached the first lead"
        raise BowersError(f"There is nothing to solve: {why}.")
    return table, cards.hands


def _before_revoke(table: TrickTable, hands: tuple[Hand, ...]) -> tuple[TrickTable, tuple[Hand, ...]] | None:
    """The position that the cards will be taken back to, if a revoke is still to be found out."""
    for number, trick in enumerate(table.tricks):
        (_, led), (second, played) = trick.plays
        since = table.plays[2 * number + 1 :]
        held = tuple((*hand, *(card for by, card in since if by == seat)) for seat, hand in enumerate(hands))
        if played not in table.ranking.playable(held[second], trick.led, led):
            back = table.copy()
            back.tricks, back.trick = table.tricks[:number], trick.plays[:1]
            back.led, back.winning, back.turn = trick.led, trick.plays[0], second
            return back, held
    return None
