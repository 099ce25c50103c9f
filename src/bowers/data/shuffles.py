"""Many of the frozen shuffle's deals at once. It is the fast copy of `core.shuffle.shuffled`."""

from hashlib import shake_256

import numpy as np
from numpy.typing import NDArray

from bowers.core.shuffle import Seed, shuffled

_WORDS_IN_A_BLOCK = 32


def shuffles(size: int, seed: Seed, numbers: range) -> NDArray[np.int8]:
    """For each deal, the place in the unshuffled pack of each card from the top."""
    blocks = -(-(size - 1) // _WORDS_IN_A_BLOCK)
    endings = [f":{block}:{seed}".encode() for block in range(blocks)]
    digests = [
        shake_256(b"bowers:1:%d%b" % (number, ending)).digest(4 * _WORDS_IN_A_BLOCK)
        for number in numbers
        for ending in endings
    ]
    words = np.frombuffer(b"".join(digests), ">u4").reshape(len(numbers), -1)[:, : size - 1].astype(np.uint32)
    packs, rows = np.tile(np.arange(size, dtype=np.int8), (len(numbers), 1)), np.arange(len(numbers))
    for place, column in zip(range(size - 1, 0, -1), words.T, strict=True):
        other = column % (place + 1)
        packs[rows, place], packs[rows, other] = packs[rows, other], packs[rows, place]
    # About one deal in ten million has a word that the shuffle may reject.
    for row in np.flatnonzero((words >= 2**32 - size).any(axis=1)):
        packs[row] = list(map(int, shuffled(list(map(str, range(size))), seed, numbers[row])))
    return packs
