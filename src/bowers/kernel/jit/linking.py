"""Compiling each piece of code once.

numba optimises a function, and makes its machine code, again for each function on the way up to the kernel.
"""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

from llvmlite import binding  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils, codegen, compiler
from numba.extending import intrinsic


class _LinkedOnly(codegen.JITCodeLibrary):
    """Code that only ever runs as a part of something else."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self.finalize()  # type: ignore[no-untyped-call]
        return 0

    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda *_: None) if self._finalized else self._codegen


class LeavingItToTheKernel(compiler.Compiler):
    def define_pipelines(self) -> Any:
        state: Any = self.state
        state.library = _LinkedOnly(state.targetctx.codegen(), "helper")  # type: ignore[no-untyped-call]
        return super().define_pipelines()  # type: ignore[no-untyped-call]


def by_name(compiled: Any, signature: Any) -> Any:
    """Compile or load a kernel now. The result calls its machine code from other kernels, without a copy."""
    compiled.compile(signature.args)
    result, name = compiled.overloads[signature.args], f"{compiled.__module__}.{compiled.__name__}"
    binding.add_symbol(name, result.library.get_pointer_to_function(result.fndesc.llvm_func_name))

    def build(context: Any, builder: Any, _s: Any, arguments: Any) -> Any:
        kind = context.call_conv.get_function_type(signature.return_type, signature.args)
        function = cgutils.get_or_insert_function(builder.module, kind, name)  # type: ignore[no-untyped-call]
        unpacked = cgutils.unpack_tuple(builder, arguments[0])  # type: ignore[no-untyped-call]
        return context.call_conv.call_function(
            builder, function, signature.return_type, signature.args, unpacked
        )[1]

    packed = signature.return_type(types.Tuple(signature.args))  # type: ignore[no-untyped-call]
    return intrinsic(lambda _, arguments: (packed, build))
