"""The network: one hidden layer, in integers, so that every machine makes the same move.

A decision is described in parts: the situation, a group for each suit, and each move. A part is a list of
categorical features, each with an embedding in its own block of rows. A move's hidden units are the sum of
its own embeddings, its group's and the situation's, and then a ReLU. Three linear heads read them.
"""

from itertools import accumulate
from typing import Any, TypeAlias

from bowers.kernel.jit.portable_rows import WIDTH, add_rows, rectified_dot
from bowers.kernel.layout import Words

Net: TypeAlias = Any
"""Rows of 16-bit integers: a sequence, or in a kernel its address."""

SCALE = 256
"""A weight of 1."""
ONE = SCALE * SCALE
"""An output of 1: a usual deal's points, or for MADE a logit."""
ADVANTAGE, POINTS, MADE = range(3)
TRUMP_PLAY, NO_TRUMP_PLAY, MISERE_PLAY, CALLING, PREPARING = range(0, 15, 3)
"""The first head for each kind of decision."""

BLOCK = 257
"""A feature is below this. A power of two would crowd the common rows into a corner of the cache."""
PLAY_BLOCKS, HOLDING_BLOCKS, DENOMINATION_BLOCKS = 32, 8, 28
_BLOCKS = (1, 2 * PLAY_BLOCKS, 11, 2 * DENOMINATION_BLOCKS, 6, 7, 3 * HOLDING_BLOCKS, 5)
_, PLAY, CALL_SITUATION, DENOMINATION, CALL, PREPARATION, KEPT, PREPARING_MOVE, BLOCKS = accumulate(
    _BLOCKS, initial=0
)
ROWS = BLOCKS * BLOCK

# The words of a description. The three lists have a place for each part, counting from 1.
MOST_PARTS = 76
PARTS, HEADS = range(2)
ENDS, MOVES, PREFERENCE, FIRST_ROW = range(2, 2 + 4 * MOST_PARTS, MOST_PARTS)
WORK_SIZE, SUMS_SIZE = FIRST_ROW + 1024, MOST_PARTS * WIDTH
SITUATION, GROUP = -2, -1
"""In MOVES, the parts that are no move."""


def begin(work: Words, heads: int) -> int:
    """Start a description. Here and below, the result is where its next row goes."""
    work[PARTS], work[HEADS], work[ENDS] = 0, heads, FIRST_ROW
    return FIRST_ROW


def note(work: Words, end: int, block: int, features: tuple[int, ...]) -> int:
    """Add features that belong to consecutive blocks."""
    for number in range(len(features)):
        work[end + number] = (block + number) * BLOCK + features[number]
    return end + len(features)


def close(work: Words, end: int, move: int) -> None:
    """End a part."""
    work[PARTS] += 1
    work[ENDS + work[PARTS]], work[MOVES + work[PARTS]] = end, move


def forward(net: Net, work: Words, sums: Words) -> None:
    """Compute each part's hidden units, and set each move's PREFERENCE to its advantage. Sum 0 must be 0."""
    group = 0
    for part in range(1, work[PARTS] + 1):
        move = work[MOVES + part]
        base = group if move >= 0 else min(group, 1)
        add_rows(net, work, work[ENDS + part - 1], work[ENDS + part], sums, base, part)
        if move >= 0:
            work[PREFERENCE + part] = output(net, work, sums, part, ADVANTAGE)
        else:
            group = part


def output(net: Net, work: Words, sums: Words, part: int, head: int) -> int:
    return rectified_dot(net, work[HEADS] + head, sums, part)


def best_part(work: Words) -> int:
    """The part whose move has the highest preference."""
    best = work[PARTS]
    for part in range(work[PARTS] - 1, 1, -1):
        if work[MOVES + part] >= 0 and work[PREFERENCE + part] >= work[PREFERENCE + best]:
            best = part
    return best
