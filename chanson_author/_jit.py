"""The one way in which this package compiles a function."""

import contextlib
import logging
import pickle
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile

from chanson_author._cache import fingerprint
from chanson_author._paths import cache_dir

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba's own choice is beside the source, which an installed package may not write to.
numba.config.CACHE_DIR = numba.config.CACHE_DIR or str(cache_dir() / "compiled")

# Without reference counts, passing arrays is free; the price is that nothing can be allocated.
_BARE = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """`function` compiled on first call, cached on disk, and run without the GIL."""
    return _cached(function)


def kernel(function: Function) -> Function:
    """Like `compiled`, but quicker, for a function that works only in arrays that it is given."""
    return _cached(function, **_BARE)


def inlined(function: Function) -> Function:
    """A part of a `kernel`, which Python cannot call."""
    return cast(Function, numba.njit(function, forceinline=True, no_cpython_wrapper=True, **_BARE))


def _cached(function: Function, **options: object) -> Function:
    dispatcher = numba.njit(function, nogil=True, **options)
    if not numba.config.DISABLE_JIT:
        try:
            dispatcher._cache = _ForgivingCache(function)
        except (RuntimeError, OSError):  # No folder can be written to.
            dispatcher._cache.load_overload = lambda *_: _announce()
        except (AttributeError, TypeError):  # A later Numba may arrange its cache otherwise.
            dispatcher.enable_caching()
    return cast(Function, dispatcher)


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """Machine code with a checksum: loaded damaged, it would crash the process."""

    def _save_data(self, name: str, data: object) -> None:
        packed = self._dump(data)
        super()._save_data(name, (fingerprint(packed), packed))

    def _load_data(self, name: str) -> object:
        checksum, packed = super()._load_data(name)
        if checksum != fingerprint(packed):
            raise ValueError(f"{name} is damaged")
        return pickle.loads(packed)


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, but damage costs only time, and an edit to a callee's file is noticed."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        sources = sorted(_compiled_sources(function.__module__))
        self._cache_file = _CheckedFiles(
            self._cache_path, self._impl.filename_base, fingerprint(*sources)
        )

    def load_overload(self, signature: object, context: object) -> object:
        try:
            loaded = super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            loaded = None
            with contextlib.suppress(OSError):
                self.flush()
        if loaded is None:
            _announce()
        return loaded

    def save_overload(self, signature: object, result: object) -> None:
        with contextlib.suppress(Exception):
            super().save_overload(signature, result)


def _compiled_sources(module_name: str) -> set[Path]:
    """A module's file, and those of the modules whose compiled functions it imports."""
    module = sys.modules[module_name]
    sources = {Path(str(module.__file__))}
    callees = (v for v in vars(module).values() if type(v).__module__.startswith("numba."))
    for name in {callee.__module__ for callee in callees} - {module_name}:
        if not name.startswith("numba."):
            sources |= _compiled_sources(name)
    return sources


@cache
def _announce() -> None:
    logging.getLogger("chanson_author").info("Compiling the search (first use only)…")
