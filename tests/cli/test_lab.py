import pytest

from chanson_author.cli import lab
from chanson_author.errors import InputError


@pytest.fixture
def ours(tmp_path, monkeypatch):
    source = tmp_path / "shipped"
    source.mkdir()
    for name in ("a.ipynb", "b.ipynb"):
        (source / name).write_bytes(b"first")
    monkeypatch.setattr(lab, "shipped", lambda _: source)
    return source


def test_only_untouched_copies_are_refreshed(ours, tmp_path):
    folder = tmp_path / "new" / "folder"
    assert lab.place_notebooks(folder) == []
    (folder / "b.ipynb").write_bytes(b"mine")
    assert lab.place_notebooks(folder) == []
    for original in ours.iterdir():
        original.write_bytes(b"second")
    (notice,) = lab.place_notebooks(folder)
    assert "b.ipynb" in notice
    assert [(folder / f"{name}.ipynb").read_bytes() for name in "ab"] == [b"second", b"mine"]


def test_without_a_readable_record_every_copy_is_the_users(ours, tmp_path):
    (tmp_path / "a.ipynb").write_bytes(b"mine")
    (tmp_path / ".chanson-notebooks.json").write_bytes(b"{")
    lab.place_notebooks(tmp_path)
    assert [(tmp_path / f"{name}.ipynb").read_bytes() for name in "ab"] == [b"mine", b"first"]


def test_the_checkouts_own_notebooks_are_left_as_they_are(ours):
    lab.place_notebooks(ours)
    assert sorted(path.name for path in ours.iterdir()) == ["a.ipynb", "b.ipynb"]


def test_a_file_is_no_folder(ours):
    with pytest.raises(InputError, match="not a folder"):
        lab.lab(ours / "a.ipynb")
