"""Asking for memory ahead of its use."""

# mypy: disable-error-code="no-untyped-call, assignment"

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from bowers.kernel.jit.bits import Pointer

_LINE = 64
_WRITING, _NEAREST, _DATA = map(cgutils.int32_t, (1, 3, 1))


@intrinsic
def _prefetch(_: Any, pointer: Any, items: Any) -> Any:
    def build(context: Any, builder: Any, _s: Any, args: Any) -> Any:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        start, word = builder.bitcast(args[0], cgutils.voidptr_t), args[1].type
        size = builder.mul(args[1], word(pointer.dtype.bitwidth // 8))
        with cgutils.for_range_slice(builder, word(0), size, word(_LINE)) as (at, _):
            builder.call(fetch, [builder.gep(start, [at]), _WRITING, _NEAREST, _DATA])
        return context.get_dummy_value()

    return types.none(pointer, types.int64), build


prefetch: Callable[[Pointer, int], None] = _prefetch
"""So many items from an address, which need not be a valid one."""
