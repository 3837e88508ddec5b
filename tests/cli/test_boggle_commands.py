"""`chanson boggle` and `chanson dictionary`."""

import json

import pytest
from typer.testing import CliRunner

from chanson_author.authoring.weighing import weigh
from chanson_author.bundle import read_bundle
from chanson_author.cli.main import app
from chanson_author.errors import InputError
from chanson_author.lexicon import load_lexicon


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CHANSON_DATA", str(tmp_path / "data"))
    return lambda line: CliRunner().invoke(app, line.split(), catch_exceptions=False)


def test_solve_uses_every_word_of_a_file(run, tmp_path):
    (tmp_path / "words.txt").write_text("salope;0\nsale\nas\nzebra\n", encoding="utf-8")
    record = json.loads(run("boggle solve salepoxxx --dictionary words.txt --json").stdout)
    assert (record["score"], record["words"]) == (3, ["SALOPE"])
    assert record["paths"] == {"SALOPE": [0, 1, 2, 5, 4, 3]}


def test_solve_scores_a_round(run):
    output = run("boggle solve meraisqto --player A=mer,quai --player B=mer").stdout
    assert "A: 1\n  counted   QUAI\n  struck    MER" in output


def test_new_meets_the_request_and_exports(run, tmp_path):
    line = "boggle new --seed 4 --words 90-110 --familiar 70% --hide refrain --json --out out"
    record = json.loads(run(line).stdout)
    assert 90 <= len(record["words"]) <= 110
    assert "REFRAIN" in record["words"]
    assert json.loads(run(line).stdout) == record
    page, bundle = sorted((tmp_path / "out").glob("boggle-*"))
    assert page.suffix == ".html"
    assert set(read_bundle(bundle).solution.words) == set(record["words"])


def test_new_without_a_board_exits_1(run):
    result = run("boggle new --words 9000- --time-limit 0.2")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Found no" in result.stderr


def test_optimise_gives_a_board_that_solve_agrees_with(run):
    best = json.loads(run("boggle optimise --size 3 --runs 1 --seed 1 --json").stdout)
    assert json.loads(run(f"boggle solve {best['board']} --json").stdout) == best


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("boggle optimise --format pdf", "json or html"),
        ("boggle optimise --runs 0", "1 or more"),
        ("boggle new --familiar most", "80%"),
        ("boggle solve meraisqto --player mer", "NAME=WORD"),
        ("dictionary export nothing", "chanson dictionary list"),
    ],
)
def test_bad_options_name_their_fault(run, line, cause):
    with pytest.raises(InputError, match=cause):
        run(line)


def test_export_gives_the_scores_in_force_and_reads_back(run):
    run("dictionary export lexique --out words.txt")
    exported, weighed = load_lexicon("words.txt"), weigh(load_lexicon())
    usable = [row for row in weighed.rows if not weighed.blocked[row]]
    assert exported.letters == [weighed.lexicon.letters[row] for row in usable]
    assert exported.scores == pytest.approx(weighed.scores[usable])
    assert not exported.readings("connard")
    with pytest.raises(InputError, match="exists already"):
        run("dictionary export lexique --out words.txt")


def test_build_then_list_then_export(run, aspell):
    assert "Not built. Run: chanson dictionary build en" in run("dictionary list").stdout
    assert "proper nouns" in run("dictionary build en").stdout
    assert "Built from Aspell (en)" in run("dictionary list").stdout
    assert "\nriver;100\n" in run("dictionary export en").stdout
