"""`portable_rows` as vector instructions, on the addresses of 16-bit integers."""

# mypy: disable-error-code="no-untyped-call"

from __future__ import annotations

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from bowers.kernel.jit.portable_rows import WIDTH

_ROW, _WIDE_ROW = ir.VectorType(ir.IntType(16), WIDTH), ir.VectorType(ir.IntType(32), WIDTH)


def _row(builder: Any, rows: Any, number: Any) -> Any:
    return builder.gep(builder.bitcast(rows, _ROW.as_pointer()), [number])


@intrinsic
def _add_rows(_: Any, net: Any, rows: Any, start: Any, stop: Any, sums: Any, base: Any, to: Any) -> Any:
    def build(context: Any, builder: Any, _s: Any, arguments: Any) -> Any:
        net, rows, start, stop, sums, base, to = arguments
        total = cgutils.alloca_once_value(builder, builder.load(_row(builder, sums, base), align=2))
        with cgutils.for_range(builder, stop, start) as loop:
            row = _row(builder, net, builder.load(builder.gep(rows, [loop.index])))
            builder.store(builder.add(builder.load(total), builder.load(row, align=2)), total)
        builder.store(builder.load(total), _row(builder, sums, to), align=2)
        return context.get_dummy_value()

    return types.none(net, rows, types.int64, types.int64, sums, types.int64, types.int64), build


@intrinsic
def _rectified_dot(_: Any, net: Any, row: Any, sums: Any, number: Any) -> Any:
    def build(_c: Any, builder: Any, _s: Any, arguments: Any) -> Any:
        weights = builder.load(_row(builder, *arguments[:2]), align=2)
        units, zero = builder.load(_row(builder, *arguments[2:]), align=2), ir.Constant(_ROW, None)
        units = builder.select(builder.icmp_signed(">", units, zero), units, zero)
        products = builder.mul(builder.sext(units, _WIDE_ROW), builder.sext(weights, _WIDE_ROW))
        kind = ir.FunctionType(ir.IntType(32), [_WIDE_ROW])
        total = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.add.v{WIDTH}i32")
        return builder.sext(builder.call(total, [products]), ir.IntType(64))

    return types.int64(net, types.int64, sums, types.int64), build


add_rows: Any = _add_rows
rectified_dot: Any = _rectified_dot
