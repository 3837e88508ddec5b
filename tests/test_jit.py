import os
import subprocess
import sys

import pytest

CALLER = """
import logging
from chanson_author._jit import compiled
from callee import number

@compiled
def twice():
    return 2 * number()

logging.basicConfig(level="INFO")
print(twice())
"""
CALLEE = """
from chanson_author._jit import inlined

@inlined
def number():
    return {}
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "caller.py").write_text(CALLER, encoding="utf-8")

    def run(number):
        """What the caller prints, and whether it said that it was compiling."""
        (tmp_path / "callee.py").write_text(CALLEE.format(number), encoding="utf-8")
        environment = os.environ | {"CHANSON_CACHE": str(tmp_path / "cache"), "NUMBA_CACHE_DIR": ""}
        command = [sys.executable, "-B", tmp_path / "caller.py"]
        done = subprocess.run(command, env=environment, capture_output=True, check=True)
        return int(done.stdout), b"Compiling" in done.stderr

    return run


def test_the_cache_is_used_and_outlives_edits_and_damage(run, tmp_path):
    assert [run(1), run(1), run(2)] == [(2, True), (2, False), (4, True)]
    stored = list((tmp_path / "cache").rglob("*.nb?"))
    assert stored
    for path in stored:
        path.write_bytes(path.read_bytes()[:40])
    assert [run(2), run(2)] == [(4, True), (4, False)]


def test_damaged_machine_code_is_never_run(run, tmp_path):
    run(1)
    (path,) = (tmp_path / "cache").rglob("*.nbc")
    whole = path.read_bytes()
    path.write_bytes(whole[:600] + bytes(200) + whole[800:])
    assert run(1) == (2, True)


def test_a_cache_that_cannot_be_written_costs_only_time(run, tmp_path):
    (tmp_path / "cache").write_bytes(b"a file in the folder's place")
    assert run(1) == (2, True)
