"""Playing deals out at random."""

from __future__ import annotations

from bowers.solver import board
from bowers.solver.bits import Words, address, any_of, local_words, next_seed, scramble
from bowers.solver.jit import kernel


@kernel
def random_playouts(tables_: Words, start: Words, seed: int, taken: Words) -> None:
    """Fill `taken` with each playout's tricks, four bits a seat, every legal card being equally likely."""
    tables, position = address(tables_), local_words()
    for playout in range(len(taken)):
        for word in range(board.POSITION_SIZE):
            position[word] = start[word]
        while not board.finished(tables, position):
            seed = next_seed(seed)
            board.play(tables, position, any_of(board.legal(tables, position), scramble(seed)))
        taken[playout] = position[board.TAKEN]
