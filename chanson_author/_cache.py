"""Arrays that are slow to derive, kept in the user's cache."""

import hashlib
import io
import logging
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chanson_author._files import write_atomic
from chanson_author._paths import cache_dir
from chanson_author.errors import ChansonError

Arrays = dict[str, NDArray[Any]]

_log = logging.getLogger("chanson_author")


def fingerprint(*sources: Path | bytes | str) -> str:
    """A short hash of these files' contents, bytes and strings."""
    digest = hashlib.sha256()
    for source in sources:
        data = source.read_bytes() if isinstance(source, Path) else source
        digest.update(data.encode("utf-8") if isinstance(data, str) else data)
        digest.update(b"\0")
    return digest.hexdigest()[:16]


def cached_arrays(name: str, key: str, build: Callable[[], Arrays], *, what: str) -> Arrays:
    """What `build` returns, from the cache if it is there and whole.

    A damaged or unwritable cache costs only time. Two first runs at once both build, and either
    result stays.
    """
    path = cache_dir() / f"{name}-{key}.npz"
    try:
        with path.open("rb") as file, np.load(file) as stored:
            return dict(stored)
    except (OSError, ValueError, EOFError, NotImplementedError, zipfile.BadZipFile):
        _log.info("Preparing %s (first use only)…", what)
    arrays = build()
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    try:
        write_atomic(path, buffer.getvalue())
    except ChansonError as error:
        _log.warning("%s Going on without the cache.", error)
    return arrays


def pack_strings(strings: Iterable[str]) -> NDArray[np.uint8]:
    """One-line strings as one array of bytes, which loads far quicker than an array of strings."""
    return np.frombuffer("".join(f"{s}\n" for s in strings).encode("utf-8"), dtype=np.uint8)


def unpack_strings(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode("utf-8").split("\n")[:-1]
