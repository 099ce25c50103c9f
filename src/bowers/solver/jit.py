"""Compiling with numba, and where the machine code is kept."""

from __future__ import annotations

import functools
import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

F = TypeVar("F", bound=Callable[..., Any])

_numba: Any = numba  # its type stubs leave out the options and settings used here
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "nsz", "nnan", "ninf"}}


def helper(function: F) -> F:
    """Compile a function into the kernels that call it. Python cannot call it."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, _numba.njit(**options, **_OPTIONS)(function))


def subroutine(function: F) -> F:
    """Like `helper`, for a function too large to be copied into each place that calls it."""
    return cast(F, _numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)(function))


def kernel(function: F) -> F:
    """Compile a function on its first call, and keep the result on disk if anywhere can be written."""
    compiled = _numba.njit(no_cfunc_wrapper=True, **_OPTIONS)(function)
    if home := _cache_home():
        # numba notices a change to a kernel's own file only, not to the helpers compiled into it.
        folder = home / _digest(function)
        before, _numba.config.CACHE_DIR = _numba.config.CACHE_DIR, str(folder)
        try:
            compiled.enable_caching()
        finally:
            _numba.config.CACHE_DIR = before
    return cast(F, compiled)


def is_loaded(compiled: Any) -> bool:
    return bool(compiled.overloads)


def _digest(function: Callable[..., Any]) -> str:
    """A fingerprint of the compiled sources here, beside the function, and beside what it imports."""
    imported = [each.py_func for each in function.__globals__.values() if hasattr(each, "py_func")]
    folders = {
        Path(__file__).parent,
        *(Path(each.__code__.co_filename).parent for each in (function, *imported)),
    }
    return "-".join(_folder_digest(folder) for folder in sorted(folders))


@functools.cache
def _folder_digest(folder: Path) -> str:
    texts = (path.read_bytes() for path in sorted(folder.glob("*.py")))
    return hashlib.sha256(b"".join(text for text in texts if b"jit import" in text)).hexdigest()[:10]


def _places() -> list[Path]:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    usual = [Path(__file__).parent / "__pycache__", platformdirs.user_cache_path("bowers")]
    return [Path(chosen), *usual] if chosen else usual


@functools.cache
def _cache_home() -> Path | None:
    for place in _places():
        try:
            (place / "kernels").mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=place / "kernels").close()
        except OSError:
            continue
        return place / "kernels"
    return None
