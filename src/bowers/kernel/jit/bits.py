"""Sets of cards as 64-bit words, and the machine instructions that work on them."""

# mypy: disable-error-code="no-untyped-call, assignment"

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import intrinsic
from numpy.typing import NDArray

from bowers.kernel.jit.decorators import helper

# A bare address inside a kernel. Unlike an array it costs no reference count and no check of the index.
Pointer: TypeAlias = Any
Words: TypeAlias = NDArray[np.int64]

_WORD = ir.IntType(64)


@intrinsic
def _address(_: Any, array: Any) -> Any:
    if array.layout != "C":
        raise TypingError("An address stands for an array only if its rows lie end to end.")

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return context.make_array(signature.args[0])(context, builder, args[0]).data

    return types.CPointer(array.dtype)(array), build


@intrinsic
def _offset(_: Any, pointer: Any, items: Any) -> Any:
    return pointer(pointer, types.int64), lambda _c, builder, _s, args: builder.gep(args[0], [args[1]])


def _local(kind: Any, size: int) -> Any:
    @intrinsic
    def allocate(_: Any) -> Any:
        def build(context: Any, builder: Any, _s: Any, _a: Any) -> Any:
            return cgutils.alloca_once(builder, context.get_value_type(kind), size=size)

        return types.CPointer(kind)(), build

    return allocate


def _unary(emit: Callable[[Any, Any], Any]) -> Any:
    @intrinsic
    def instruction(_: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda _c, builder, _s, args: emit(builder, args[0])

    return instruction


def _wrapping(name: str) -> Any:
    """numba lets the optimiser assume that `+` and `*` never overflow. These may, and wrap round."""

    @intrinsic
    def instruction(_: Any, left: Any, right: Any) -> Any:
        return types.int64(types.int64, types.int64), lambda _c, builder, _s, args: getattr(builder, name)(
            *args
        )

    return instruction


def _bmi2(name: str, portable: Callable[[int, int], int]) -> Any:
    @intrinsic
    def instruction(_: Any, word: Any, mask: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            if "+bmi2" not in context.codegen().magic_tuple()[2]:
                return context.compile_internal(builder, portable, signature, args)
            kind = ir.FunctionType(_WORD, [_WORD, _WORD])
            function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.x86.bmi.{name}.64")
            return builder.call(function, args)

        return types.int64(types.int64, types.int64), build

    return instruction


def portable_pext(word: int, mask: int) -> int:
    """The bits of `word` that lie under `mask`, moved together."""
    result, place = 0, 1
    while mask:
        result |= place if word & mask & -mask else 0
        mask &= mask - 1
        place <<= 1
    return result


def portable_pdep(word: int, mask: int) -> int:
    """The low bits of `word`, moved apart to lie under `mask`."""
    result = 0
    while word and mask:
        result |= mask & -mask & -(word & 1)
        mask &= mask - 1
        word >>= 1
    return result


address: Callable[[Any], Pointer] = _address
offset: Callable[[Pointer, int], Pointer] = _offset
local_words: Callable[[], Pointer] = _local(types.int64, 144)
local_floats: Callable[[], Pointer] = _local(types.float32, 64)
count: Callable[[int], int] = _unary(lambda builder, word: builder.ctpop(word))
index: Callable[[int], int] = _unary(lambda builder, word: builder.cttz(word, ir.IntType(1)(0)))
leading_zeros: Callable[[int], int] = _unary(lambda builder, word: builder.ctlz(word, ir.IntType(1)(0)))
_plus: Callable[[int, int], int] = _wrapping("add")
_times: Callable[[int, int], int] = _wrapping("mul")
pext: Callable[[int, int], int] = _bmi2("pext", portable_pext)
pdep: Callable[[int, int], int] = _bmi2("pdep", portable_pdep)


@helper
def lowest(cards: int) -> int:
    return cards & -cards


@helper
def highest(cards: int) -> int:
    return cards & (1 << (63 - leading_zeros(cards | 1)))


@helper
def above(cards: int) -> int:
    """Every place higher than all of `cards`."""
    return -(highest(cards | 1) << 1) | (cards == 0)


@helper
def scramble(word: int) -> int:
    """SplitMix64's mixing step, cut to 63 bits: a seed and its `next_seed`s give random words."""
    word = _times(word ^ ((word >> 30) & 0x3FFFFFFFF), -0x40A7B892E31B1A47)
    word = _times(word ^ ((word >> 27) & 0x1FFFFFFFFF), -0x6B2FB644ECCEEE15)
    return (word ^ ((word >> 31) & 0x1FFFFFFFF)) & 0x7FFFFFFFFFFFFFFF


@helper
def next_seed(seed: int) -> int:
    return _plus(seed, -0x61C8864680B583EB)


@helper
def any_of(cards: int, chance: int) -> int:
    """One of `cards`, chosen by the low 32 bits of the random word `chance`."""
    return pdep(1 << (((chance & 0xFFFFFFFF) * count(cards)) >> 32), cards)
