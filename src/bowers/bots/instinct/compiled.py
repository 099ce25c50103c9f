"""What kernels need in order to use the network. Importing this compiles it, or loads it."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numba import types
from numpy.typing import NDArray

from bowers.bots.conventions import rules as conventions
from bowers.bots.instinct import (
    bid_constraints,
    bid_features,
    hand_features,
    network,
    other_features,
    play_features,
    policy,
    public_features,
)
from bowers.bots.instinct.weights import Weights
from bowers.kernel import cards, deal, scoring, tricks
from bowers.kernel import layout as at
from bowers.kernel.jit import portable
from bowers.kernel.jit.bits import Pointer, Words, next_seed, scramble
from bowers.kernel.jit.compile_notice import compiling
from bowers.kernel.jit.decorators import helper, subroutine
from bowers.kernel.jit.portable_bits import index
from bowers.kernel.rules import RuleTables

Rows: TypeAlias = NDArray[np.int16]

portable.admit(cards, scoring, tricks, deal, conventions)
portable.admit(
    network, public_features, hand_features, play_features, bid_features, other_features, bid_constraints
)
portable.admit(policy, but=policy.evaluate)
_WORDS, _ROWS = types.CPointer(types.int64), types.CPointer(types.int16)  # type: ignore[no-untyped-call]
with compiling("the networks"):
    portable.share(policy.evaluate, types.none(_WORDS, _WORDS, types.int64, _ROWS, _WORDS, _ROWS))


def aligned(size: int) -> Rows:
    """Zeros that begin a line of the cache, so that no row lies across more lines than it must."""
    room = np.zeros(size + 32, np.int16)
    return room[-room.ctypes.data % 64 // 2 :][:size]


@lru_cache(maxsize=16)
def rows_of(weights: Weights) -> Rows:
    rows = aligned(len(weights.rows))
    rows[:] = weights.rows
    return rows


@lru_cache(maxsize=256)
def words_of(rules: RuleTables) -> Words:
    return np.array(rules.words, np.int64)


def scratch() -> tuple[Words, Rows]:
    """The `work` and `sums` that one thread needs."""
    return np.zeros(network.WORK_SIZE, np.int64), aligned(network.SUMS_SIZE)


@helper
def draw(rng_state: Pointer) -> int:
    """63 random bits, from the seed kept at `rng_state`."""
    rng_state[0] = next_seed(rng_state[0])
    return scramble(rng_state[0])


@helper
def uniform(rng_state: Pointer) -> float:
    return (draw(rng_state) >> 10) / 2.0**53


@helper
def copy(source: Pointer, target: Pointer, words: int) -> None:
    for word in range(words):
        target[word] = source[word]


@subroutine
def shuffle(rules: Pointer, pack: Pointer, rng_state: Pointer) -> None:
    rest = rules[at.PACK]
    for place in range(rules[at.PACK_SIZE]):
        other = (draw(rng_state) >> 31) * (place + 1) >> 32
        pack[place] = pack[other]
        pack[other], rest = index(rest), rest & rest - 1
