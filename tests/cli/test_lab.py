import nbformat
import pytest
from nbclient import NotebookClient

from chanson_author._paths import shipped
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


def test_in_the_checkout_notebooks_stay_put_and_work_in_its_root(tmp_path, monkeypatch):
    root = shipped("notebooks").parent
    assert lab.place_notebooks(root) == [] and not (root / lab.WORKBENCH).exists()
    assert any("tree/notebooks/" in word for word in lab.lab_command(root, browser=True, port=None))
    monkeypatch.setenv("JUPYTER_PATH", lab._with_own_kernel(tmp_path, root))
    notebook = nbformat.v4.new_notebook()
    notebook.cells.append(nbformat.v4.new_code_cell("import os; print(os.getcwd())"))
    NotebookClient(
        notebook, kernel_name="python3", resources={"metadata": {"path": tmp_path}}
    ).execute()
    assert notebook.cells[0].outputs[0].text.strip() == str(root)
