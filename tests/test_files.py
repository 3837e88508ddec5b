import errno
import os

import numpy as np
import pytest

from chanson_author import ChansonError
from chanson_author._cache import cached_arrays
from chanson_author._files import write_atomic


@pytest.mark.parametrize(
    ("failure", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), ChansonError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(
    tmp_path, monkeypatch, failure, raised
):
    write_atomic(tmp_path / "a", "old")

    def fail(_):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_atomic(tmp_path / "a", "new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a": b"old"}


def test_a_damaged_or_unwritable_cache_costs_only_a_rebuild(tmp_path, monkeypatch):
    builds = []

    def load():
        def build():
            builds.append(1)
            return {"a": np.arange(1000)}

        return cached_arrays("n", "k", build, what="numbers")["a"].sum()

    monkeypatch.setenv("CHANSON_CACHE", str(tmp_path))
    assert (load(), load(), len(builds)) == (499_500, 499_500, 1)
    path = tmp_path / "n-k.npz"
    whole = path.read_bytes()
    for damaged in b"", whole[:500], whole[:4000] + b"\xff" + whole[4001:], b"\x93NUMPY junk":
        path.write_bytes(damaged)
        assert load() == 499_500
    assert len(builds) == 5
    monkeypatch.setenv("CHANSON_CACHE", str(path / "under-a-file"))
    assert load() == 499_500
