import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from sample_bundles import sample_boggle, sample_bundle

from chanson_author.bundle import parse_bundle, read_bundle
from chanson_author.errors import ChansonError, ConflictError, InputError
from chanson_author.formats import FORMATS, export_bundle


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_same_bundle_gives_the_same_bytes_in_another_process(tmp_path):
    exported = export_bundle(sample_bundle(), FORMATS, tmp_path / "a")
    assert [path.name for path in exported.paths] == [f"sample.{name}" for name in FORMATS]
    script = (
        "import sys; from chanson_author.formats import *;"
        "export_bundle(read_puzzle(sys.argv[1]).bundle, FORMATS, sys.argv[2])"
    )
    subprocess.run([sys.executable, "-c", script, exported.paths[0], tmp_path / "b"], check=True)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


@pytest.mark.parametrize("name", FORMATS)
def test_only_an_earlier_revision_is_replaced(tmp_path, name):
    (path,) = export_bundle(sample_bundle(), name, tmp_path).paths
    first = path.read_bytes()
    second = sample_bundle(title="Revu", revision=2)
    export_bundle(second, name, tmp_path)
    export_bundle(second, name, tmp_path)
    latest = path.read_bytes()
    assert latest != first
    with pytest.raises(ConflictError, match="revision 2, later"):
        export_bundle(sample_bundle(), name, tmp_path)
    with pytest.raises(ConflictError, match="other content"):
        export_bundle(sample_bundle(revision=2), name, tmp_path)
    assert path.read_bytes() == latest
    path.rename(path.with_stem("other"))
    with pytest.raises(ConflictError, match="not an export of puzzle other"):
        export_bundle(sample_bundle(id="other", revision=3), name, tmp_path)


@pytest.mark.parametrize("name", FORMATS)
def test_a_title_cannot_pass_for_a_stamp(tmp_path, name):
    urn = "urn:chanson:sample:9:0123456789abcdef"
    title = f'<identifier>{urn} "uniqueid": "{urn} /Keywords ({urn})'
    export_bundle(sample_bundle(title=title, author=title), name, tmp_path)
    assert export_bundle(sample_bundle(revision=2), name, tmp_path).paths


def test_the_same_revision_may_change_paper_or_origin(tmp_path):
    export_bundle(sample_bundle(), "pdf,ipuz", tmp_path)
    before = contents(tmp_path)
    export_bundle(sample_bundle(), "pdf,ipuz", tmp_path, paper="letter", ipuz_origin=1)
    assert not before.items() & contents(tmp_path).items()


def test_a_page_drawn_by_another_release_is_replaced(tmp_path, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("chanson_author.formats.html.player_style", lambda kind: "/* old */")
        (path,) = export_bundle(sample_bundle(), "html", tmp_path).paths
    assert b"/* old */" in path.read_bytes()
    export_bundle(sample_bundle(), "html", tmp_path)
    assert b"/* old */" not in path.read_bytes()


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "json"])
def test_a_file_edited_by_hand_is_not_replaced_by_the_same_revision(tmp_path, name):
    (path,) = export_bundle(sample_bundle(), name, tmp_path).paths
    path.write_bytes(path.read_bytes() + b"mine")
    with pytest.raises(ConflictError, match="other content"):
        export_bundle(sample_bundle(), name, tmp_path)
    assert path.read_bytes().endswith(b"mine")


def test_a_format_left_at_an_earlier_revision_is_named(tmp_path):
    export_bundle(sample_bundle(), "json,html", tmp_path)
    assert export_bundle(sample_bundle(), "json", tmp_path).notices == ()
    (notice,) = export_bundle(sample_bundle(revision=2), "json", tmp_path).notices
    assert "sample.html still holds revision 1" in notice


def test_nothing_is_written_if_one_format_is_refused(tmp_path):
    (tmp_path / "sample.ipuz").write_bytes(b"mine")
    with pytest.raises(ConflictError):
        export_bundle(sample_bundle(), FORMATS, tmp_path)
    with pytest.raises(InputError, match=r"APZ plays only.*É"):
        export_bundle(
            sample_bundle(language="hu", text="Szép őszi este " * 3), "json,apz", tmp_path
        )
    assert contents(tmp_path) == {"sample.ipuz": b"mine"}


def test_the_latest_of_simultaneous_revisions_wins(tmp_path):
    def export(revision):
        with suppress(ConflictError):
            export_bundle(sample_bundle(revision=revision), "json", tmp_path)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(export, range(16, 0, -1)))
    assert read_bundle(tmp_path / "sample.json").revision == 16


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"formats": "json,docx"}, "Unknown format 'docx'"),
        ({"formats": []}, "Unknown format"),
        ({"paper": "A3"}, "Unknown paper"),
        ({"ipuz_origin": 2}, "from 0 or 1"),
    ],
)
def test_bad_settings_are_named(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        export_bundle(sample_bundle(), folder=tmp_path, **options)


def test_a_file_in_place_of_the_folder(tmp_path):
    (tmp_path / "out").touch()
    with pytest.raises(ChansonError, match="a file stands"):
        export_bundle(sample_bundle(), folder=tmp_path / "out")


def test_boggle_exports_as_json_and_html(tmp_path):
    assert len(export_bundle(sample_boggle(), "json,html", tmp_path).paths) == 2
    with pytest.raises(InputError, match="json or html, not pdf"):
        export_bundle(sample_boggle(), "pdf", tmp_path)


def test_a_players_copy_prints_but_has_no_jpz(tmp_path):
    bundle = parse_bundle(sample_bundle().to_dict(solution=False))
    assert "no solution page" in export_bundle(bundle, "pdf", tmp_path).notices[0]
    with pytest.raises(InputError, match="no solution"):
        export_bundle(bundle, "jpz", tmp_path)


def test_exporting_json_loads_no_heavy_library(tmp_path):
    script = (
        "import sys, chanson_author.formats.exporting, chanson_author.formats.importing;"
        "print(*{'reportlab', 'matplotlib', 'numpy'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""
