"""The one way in which this package compiles a function."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from chanson_author._paths import cache_dir

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba's own choice is beside the source, which an installed package may not write to.
numba.config.CACHE_DIR = numba.config.CACHE_DIR or str(cache_dir() / "compiled")


def compiled(function: Function) -> Function:
    """`function` compiled on first call, cached on disk, and run without the GIL."""
    try:
        return cast(Function, numba.njit(function, cache=True, nogil=True))
    except RuntimeError:  # No folder can be written to.
        return cast(Function, numba.njit(function, nogil=True))
