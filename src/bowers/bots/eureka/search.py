"""Suggesting plans for the turn, and playing games out from them."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from bowers.bots.eureka.board import (
    KINDS,
    LENGTH,
    MISSED,
    PILE,
    TURN,
    UNSEEN,
    Board,
    complete,
    draw,
    end_turn,
    row_of,
)
from bowers.bots.eureka.rollout_policy import (
    CHANCE,
    LOOKS,
    MOST_LOOKS,
    MOST_STEPS,
    NOISE,
    STEPS,
    TAKEN,
    WEIGHT,
    any_below,
    guard,
    lengthen,
)
from bowers.kernel.jit.bits import Pointer, Words, address, offset, scramble
from bowers.kernel.jit.decorators import helper, kernel

_PAGE = STEPS + MOST_STEPS
_FEWEST_SHUFFLES = 4


def notebooks(weights: NDArray[np.integer]) -> Words:
    """A notebook for each row of weights."""
    books = np.zeros((len(weights), _PAGE), np.int64)
    books[:, WEIGHT:STEPS] = weights
    return books


@kernel
def suggest(boards: Board, books: Words) -> None:
    """Play on at each board, by its notebook, until the draw or the end of the turn."""
    for plan in range(len(boards)):
        board, notes = address(boards[plan]), address(books[plan])
        if board[MISSED] and notes[NOISE]:
            # A spare may do more good guarding a rare letter than lengthening the line.
            if any_below(notes, 2):
                lengthen(board, notes)
            guard(board, notes, any_below(notes, board[LENGTH] + 1))
        lengthen(board, notes)
        if board[MISSED] and not complete(board, row_of(board, board[TURN])):
            guard(board, notes, 0)


@kernel
def play_out(boards: Board, books: Words, seed: int, winners: NDArray[np.int8]) -> int:
    """Who wins from the end of each plan, under each of some shuffles of the pile. A notebook a seat.

    Gives the number of shuffles played, which is fewer than asked if the first notebook's looks run out.
    """
    work, pile = np.empty_like(boards[0]), np.empty(boards[0, PILE] + 1, np.int64)
    board, notes, size = address(work), address(books), 0
    for letter in range(boards[0, KINDS]):
        for _ in range(boards[0, UNSEEN + letter]):
            pile[size] = letter
            size += 1
    notes[CHANCE] = scramble(seed)
    for sample in range(winners.shape[1]):
        if sample >= _FEWEST_SHUFFLES and 0 < notes[MOST_LOOKS] <= _looks(notes, len(books)):
            return sample
        for top in range(size - 1, 0, -1):
            other = any_below(notes, top + 1)
            pile[top], pile[other] = pile[other], pile[top]
        for plan in range(len(boards)):
            for word in range(len(work)):
                work[word] = boards[plan, word]
            winners[plan, sample] = _winner(board, notes, address(pile))
    return int(winners.shape[1])


@helper
def _looks(books: Pointer, count: int) -> int:
    looks = 0
    for book in range(count):
        looks += books[book * _PAGE + LOOKS]
    return looks


@helper
def _winner(board: Pointer, books: Pointer, pile: Pointer) -> int:
    drawn = 0
    while not complete(board, row_of(board, board[TURN])):
        if board[MISSED]:
            end_turn(board)
        elif board[PILE]:  # Once it is empty, lengthening finishes the sentence.
            draw(board, pile[drawn])
            drawn += 1
        notes = offset(books, board[TURN] * _PAGE)
        notes[TAKEN] = 0
        lengthen(board, notes)
        if board[MISSED]:
            guard(board, notes, 0)
    return int(board[TURN])
