"""Letting kernels call functions that must also run where there is no numba."""

from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

from numba import extending

from bowers.kernel.jit import bits, portable_bits, portable_rows, rows
from bowers.kernel.jit.decorators import INNER, kernel
from bowers.kernel.jit.linking import by_name

_extending: Any = extending  # its type stubs leave out what is used here
_SMALL = 400
"""Bytes of bytecode. A longer function is not forced into each place that calls it."""
_done: set[Callable[..., Any]] = set()


def _stand_in(plain: Callable[..., Any], compiled: Callable[..., Any]) -> None:
    _done.add(plain)
    options = {**INNER, "forceinline": True}
    _extending.overload(plain, jit_options=options, strict=False)(lambda *arguments: compiled)


def admit(*modules: ModuleType, but: object = None) -> None:
    """Let kernels call every function of these modules. Python goes on calling them as they are."""
    for module in modules:
        for function in vars(module).values():
            own = isinstance(function, FunctionType) and function.__module__ == module.__name__
            if own and function not in _done and function is not but:
                _done.add(function)
                small = len(function.__code__.co_code) < _SMALL
                _extending.register_jitable(forceinline=small, **INNER)(function)


def share(function: Callable[..., Any], signature: Any) -> None:
    """Compile a large function by itself, at once, for every kernel to call. It must not be admitted."""
    call = by_name(kernel(function, no_cpython_wrapper=True), signature)
    _stand_in(function, lambda *arguments: call(arguments))


_stand_in(portable_bits.count, lambda word: bits.count(word))
_stand_in(portable_bits.index, lambda word: bits.index(word))
_stand_in(portable_bits.length, lambda word: 64 - bits.leading_zeros(word))
_stand_in(portable_bits.pext, lambda word, mask: bits.pext(word, mask))
_stand_in(
    portable_rows.add_rows,
    lambda net, named, start, stop, sums, base, to: rows.add_rows(net, named, start, stop, sums, base, to),
)
_stand_in(
    portable_rows.rectified_dot, lambda net, row, sums, number: rows.rectified_dot(net, row, sums, number)
)
