import subprocess
import sys

import pandas as pd
import pytest

VERSE = "Le dernier bac a quitté l’île, les mouettes rentrent au port, je reste là sur le quai"


def bench(folder, *arguments):
    command = [sys.executable, "-m", "chanson_author", "bench", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def test_a_bad_row_is_reported_and_the_rest_is_measured(tmp_path):
    corpus = f"song;text;first;top\n=Bac;{VERSE};MATELOTS;100\nBad;mes 20 ans;;\n"
    (tmp_path / "songs.csv").write_text(corpus, encoding="utf-8")
    options = [
        "--solver=backtrack",
        "--only=initials,repair",
        "--work-limit",
        "20000",
        "--out",
        "here",
    ]
    columns = ["--initials-column", "first", "--initials-bound-column", "top"]
    done = bench(tmp_path, "songs.csv", *options, *columns)
    assert done.returncode == 2
    assert done.stderr.count("row 3") == 1
    assert "other words changed" in done.stdout
    assert (tmp_path / "here/summary.txt").read_text(encoding="utf-8") == done.stdout
    runs = pd.read_csv(tmp_path / "here/runs.csv").set_index("track")
    assert list(runs.index) == ["quality", "repair", "afresh"]
    assert runs.loc["quality", "gap"] == pytest.approx(100 - runs.loc["quality", "quality"])
    assert set(runs["case"]) == {"'=Bac"}
    assert list(pd.read_csv(tmp_path / "here/summary.csv")["covers"]) == [1, 1, 1]


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["missing.csv"], "missing.csv"), (["--only", "speed"], "'speed'")]
)
def test_bad_input_writes_nothing(tmp_path, arguments, cause):
    done = bench(tmp_path, *arguments)
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (2, True, False)
    assert not list(tmp_path.iterdir())
