import io
import json
import logging
import subprocess
import sys

import pytest
from sample_drafts import TEXT, word_list

import chanson_author as chanson
from chanson_author.cli.main import main

VERSES = chanson.example_verses()
FOUR = "cerise;90 bateau;80 jardin;70 mouton;60"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in an empty folder: (status, output, notices)."""
    monkeypatch.chdir(tmp_path)
    logger = logging.getLogger("chanson_author")
    for name in "handlers", "propagate", "level":
        monkeypatch.setattr(logger, name, [] if name == "handlers" else getattr(logger, name))

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["chanson", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_make_check_and_export(run, tmp_path):
    status, out, _ = run(
        "make", "-", "--song", "La Lampe", "--format", "json,html", stdin=VERSES[0].text
    )
    bundle_path, page = out.split()
    bundle = chanson.read_bundle(bundle_path)
    assert (status, bundle.title, bundle.solution.song.title) == (0, "Télégrille", "La Lampe")
    assert page.endswith(f"{bundle.id}.html")
    workspace = chanson.Workspace(tmp_path)
    draft_path = workspace.save(workspace.open(bundle.id).with_clue(1, "Corrigée"))
    assert run("check", bundle_path, draft_path)[0] == 0
    assert run("export", draft_path, "--format", "json,jpz")[0] == 0
    assert (
        chanson.read_bundle(bundle_path).revision
        == workspace.open(bundle.id).publication.revision
        == 2
    )
    status, out, _ = run("import", f"exports/{bundle.id}.jpz", "--workspace", "other")
    assert (status, chanson.read_draft(out.strip()).answer(1).clue) == (0, "Corrigée")

    data = bundle.to_dict()
    data["entries"][0]["cells"].reverse()
    (tmp_path / "broken.json").write_text(json.dumps(data), encoding="utf-8")
    status, out, _ = run("check", "broken.json")
    assert status == 1 and "entry 1 spells" in out


def test_one_run_avoids_its_own_answers(run, tmp_path):
    (tmp_path / "a.txt").write_text(VERSES[1].text, encoding="utf-8")
    status, out, _ = run("make", "a.txt", "a.txt", "--no-memory")
    first, second = (
        {a.letters for a in chanson.read_bundle(p).solution.answers} for p in out.split()
    )
    assert status == 0 and len(first & second) <= 2


def test_an_unclued_answer_leaves_a_draft_and_no_bundle(run, tmp_path):
    status, out, notices = run("make", "-", "--keep", "Jules Verne", stdin=VERSES[0].text)
    assert (status, out) == (1, "") and "no clue for JULESVERNE" in notices
    assert chanson.Workspace(tmp_path).drafts()[0].is_covered
    assert not (tmp_path / "exports").exists()


def test_a_batch_gives_a_line_a_row_and_the_highest_status(run, tmp_path):
    rows = f"Paroles;Initiales\n{TEXT};MJBC\n{TEXT} zz;\nmes 20 ans;\n"
    (tmp_path / "songs.csv").write_text(rows, encoding="utf-8")
    words = word_list(tmp_path, FOUR)
    status, out, notices = run("solve", "songs.csv", "--dictionary", words, "--bare", "--json")
    lines = [json.loads(line) for line in out.splitlines()]
    assert (status, [line["status"] for line in lines]) == (2, ["optimal", "infeasible", "invalid"])
    assert lines[0]["words"] == ["MOUTON", "JARDIN", "BATEAU", "CERISE"]
    assert (lines[0]["quality"], lines[0]["bound"], lines[0]["relaxed"]) == (75, 75, [])
    assert "2 Z to place" in lines[1]["message"] and lines[1]["leftover"] == "ZZ"
    assert "row 4" in notices and "'20'" in lines[2]["message"]
    assert not (tmp_path / "drafts").exists()


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ("make nowhere.txt", "", "no such file"),
        ("make -", "", "empty"),
        ("make .", "", "folder"),
        ("make - --format docx", TEXT, "docx"),
        ("make - --clip ftp://x", TEXT, "http or https"),
        ("solve - --words 9-3", TEXT, "word count"),
        ("solve - --time-limit 0", TEXT, "time limit"),
        ("solve - --solver magic", TEXT, "Unknown solver"),
        ("solve - --language xx", TEXT, "Unknown language"),
        ("solve - --keep R2D2", TEXT, "'2'"),
        ("check nowhere.json", "", "no such file"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(run, tmp_path, arguments, stdin, cause):
    status, out, notices = run(*arguments.split(), stdin=stdin)
    assert (status, out) == (2, "")
    assert cause in notices
    assert list(tmp_path.iterdir()) == []


def test_help_imports_nothing_heavy():
    code = "import sys, chanson_author.cli.main; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert "typer" in loaded.stdout.split()
    assert not {"numpy", "pandas", "pydantic", "numba", "ortools"} & set(loaded.stdout.split())


def test_ctrl_c_while_starting_shows_no_traceback(tmp_path):
    (tmp_path / "typer.py").write_text("raise KeyboardInterrupt", encoding="utf-8")
    stopped = subprocess.run(
        [sys.executable, "-m", "chanson_author", "--help"], cwd=tmp_path, capture_output=True
    )
    assert (stopped.returncode, stopped.stderr) == (130, b"")
