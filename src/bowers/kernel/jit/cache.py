"""Keeping machine code on disk. A cache that is damaged, full or out of reach costs only time."""

import hashlib
import os
import pickle
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, compiler, serialize

from bowers.kernel.jit.fingerprint import fingerprint
from bowers.system.atomic_write import replacing
from bowers.system.folders import cache_folder

# Their type stubs leave out what is used here.
_config: Any = numba.config
_CompileResult: Any = compiler.CompileResult
_serialize: Any = serialize

_SEAL_BYTES = hashlib.sha256().digest_size


class KernelCache(caching.NullCache):
    """A file for each piece of machine code, named by its fingerprint alone.

    numba's own cache goes by the source file's path and date, so it would compile the same code again for
    each install. numba calls this at a kernel's first use, under the lock that lets one thread compile.
    """

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        for file in self._files(sig):
            with suppress(Exception):  # a pickle made among other libraries can raise anything
                sealed = file.read_bytes()
                code = sealed[:-_SEAL_BYTES]
                if sealed[-_SEAL_BYTES:] == _seal(file, code):
                    return _CompileResult._rebuild(target_context, *pickle.loads(code))
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:
            warnings.warn(f"{self._kernel.__name__} holds an address, so it cannot be cached.", stacklevel=1)
            return
        code = _serialize.dumps(cres._reduce())
        for file in self._files(sig):
            with suppress(OSError):
                file.parent.mkdir(parents=True, exist_ok=True)
                with replacing(file) as draft:
                    draft.write(code + _seal(file, code))
                return

    def _files(self, sig: Any) -> list[Path]:
        tools = sys.implementation.cache_tag, numba.__version__, _config.BOUNDSCHECK
        machine = self._kernel.targetctx.codegen().magic_tuple()
        arguments = [(str(kind), getattr(kind, "fields", None)) for kind in sig]
        name = fingerprint(self._kernel, str((tools, machine, arguments)))
        return [place / "kernels" / f"{name}.nbc" for place in _places()]


def _seal(file: Path, code: bytes) -> bytes:
    """LLVM takes machine code on trust: a wrong byte, or another kernel's file, kills or misleads it."""
    return hashlib.sha256(file.name.encode() + code).digest()


def _places() -> list[Path]:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    return [Path(chosen)] if chosen else [Path(__file__).parent / "__pycache__", cache_folder()]
