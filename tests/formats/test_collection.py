import json

import pytest
from sample_bundles import sample_boggle, sample_bundle
from typer.testing import CliRunner

from chanson_author.cli.main import app
from chanson_author.errors import ConflictError, InputError
from chanson_author.formats import Schedule, build_collection, export_bundle

TITLE = '</h3><script>document.title = "x"</script> & Cie'


@pytest.fixture
def schedule(tmp_path):
    schedule = Schedule(tmp_path / "exports")
    bundles = [sample_bundle(id=key, title=TITLE) for key in ("old", "future", "unlisted")]
    for bundle in [*bundles, sample_boggle(id="new")]:
        export_bundle(bundle, folder=schedule.folder)
    for key, year in (("old", 2020), ("new", 2021), ("future", 2999)):
        schedule.release(key, f"{year}-01-06 18:00 Europe/Paris")
    return schedule


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


def files_in(site):
    return {p.relative_to(site).as_posix(): p.read_bytes() for p in site.rglob("*") if p.is_file()}


def test_only_released_puzzles_are_published_and_the_index_spoils_nothing(schedule, site):
    build_collection(schedule.folder, site)
    files = files_in(site)
    puzzles = json.loads(files["index.json"])["puzzles"]
    assert [puzzle["id"] for puzzle in puzzles] == ["new", "old"]
    listed = {path for puzzle in puzzles for path in puzzle["files"].values()}
    assert files.keys() == listed | {"index.html", "index.json", ".chanson-site.json"}
    assert "puzzles/old.pdf" in listed
    answer = sample_bundle().solution.answers[0].letters
    for secret in ("Premier Train", "Exemples", "laissé", answer, "QUAI", "future", "unlisted"):
        assert secret.encode() not in files["index.html"] + files["index.json"]
    build_collection(schedule.folder, site)
    assert files_in(site) == files


def test_a_withdrawn_puzzle_disappears_and_other_files_stay(schedule, site):
    build_collection(schedule.folder, site)
    (site / "CNAME").write_bytes(b"mine")
    (site / "puzzles" / "mine.html").write_bytes(b"mine")
    schedule.withdraw("old")
    built = build_collection(schedule.folder, site)
    files = files_in(site)
    assert not any("old." in name or b"puzzles/old" in data for name, data in files.items())
    assert files["CNAME"] == files["puzzles/mine.html"] == b"mine"
    assert "mine.html is not part" in built.notices[0]


@pytest.mark.parametrize("name", ["index.html", "puzzles/old.html", "puzzles/future.html"])
def test_somebody_elses_file_is_neither_replaced_nor_removed(schedule, site, name):
    build_collection(schedule.folder, site, downloads=())
    (site / name).write_bytes(b"mine")
    before = files_in(site)
    schedule.withdraw("old")
    with pytest.raises(ConflictError, match="Nothing was written"):
        build_collection(schedule.folder, site, at="2999-06-01")
    assert files_in(site) == before


def test_an_interrupted_build_is_finished_by_the_next(schedule, site, monkeypatch):
    from chanson_author._files import write_atomic

    def failing(path, content):
        if path.name == "index.html":
            raise KeyboardInterrupt
        write_atomic(path, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("chanson_author.formats.collection.write_atomic", failing)
        build_collection(schedule.folder, site, downloads=())
    schedule.withdraw("old")
    build_collection(schedule.folder, site)
    assert not list(site.rglob("old.*"))


def test_the_ledger_cannot_name_a_file_outside_the_site(schedule, site):
    site.mkdir()
    ledger = {"version": 1, "files": {"../exports/old.json": []}}
    (site / ".chanson-site.json").write_text(json.dumps(ledger), encoding="utf-8")
    with pytest.raises(InputError, match="damaged"):
        build_collection(schedule.folder, site)


def test_what_would_publish_or_lose_too_much_is_refused(schedule, site):
    for out in (schedule.folder, schedule.folder.parent):
        with pytest.raises(InputError, match="folder of its own"):
            build_collection(schedule.folder, out)
    with pytest.raises(InputError, match="no such folder"):
        build_collection(site / "typo", site)
    (schedule.folder / "old.json").unlink()
    with pytest.raises(InputError, match="old is released, but"):
        build_collection(schedule.folder, site)


def test_the_front_page_leads_to_a_playable_puzzle_on_a_phone(schedule, site, page):
    build_collection(schedule.folder, site, title=TITLE, downloads=())
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto((site / "index.html").as_uri())
    assert page.title() == page.inner_text("h1") == TITLE
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.click(".earlier .play")
    page.wait_for_selector(".chanson-player")


def test_from_the_command_line(tmp_path, monkeypatch):
    def run(*arguments):
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    monkeypatch.chdir(tmp_path)
    for key in "abcd":
        export_bundle(sample_bundle(id=key))
    rhythm = ("--every", "Monday at 18:00 Paris", "--after", "2020-01-01")
    assert run("schedule", "queue", "exports/a.json", "b", *rhythm).splitlines() == [
        "Mon 2020-01-06 18:00+01:00  a",
        "Mon 2020-01-13 18:00+01:00  b",
    ]
    run("schedule", "release", "c", "--at", "2999-01-01 12:00")
    run("schedule", "withdraw", "b")
    states = [line.split()[-4] for line in run("schedule", "list").splitlines()]
    assert states == ["released", "withdrawn", "coming", "unscheduled"]
    run("collection", "--downloads", "")
    assert {path.name for path in tmp_path.glob("site/puzzles/*")} == {"a.html", "a.json"}
    run("booklet", "exports/a.json", "exports/b.json", "--out", "book.pdf")
    assert (tmp_path / "book.pdf").read_bytes().startswith(b"%PDF")
