import json
import os
import subprocess
import sys

import pytest

VERSE = b"Le chat dort sous la lampe, et la pluie tombe encore sur le vieux port"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Needs arguments made of bytes.")


def solve(*arguments, **environment):
    command = [sys.executable, "-m", "chanson_author", "solve", "-", "--json", *arguments]
    environment = os.environ | environment
    return subprocess.run(command, input=VERSE, env=environment, capture_output=True, check=False)


def test_accented_arguments_survive_an_ascii_locale():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = solve("--keep", "pêche".encode(), "--ban", "loup,renard", **ascii_only)
    assert "PECHE" in json.loads(done.stdout)["words"]
    assert b"repeat --ban" in done.stderr


def test_an_argument_in_another_encoding_is_refused():
    done = solve("--keep", "pêche".encode("latin-1"), PYTHONUTF8="1")
    assert done.returncode == 2
    assert b"not UTF-8" in done.stderr
