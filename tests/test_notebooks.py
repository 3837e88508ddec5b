import nbformat
import pytest
from nbclient import NotebookClient

from chanson_author._paths import shipped

NOTEBOOKS = sorted(shipped("notebooks").glob("[0-9][0-9]_*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def test_notebooks_are_numbered_in_reading_order():
    assert [int(path.name[:2]) for path in NOTEBOOKS] == list(range(1, 8))


@each_notebook
def test_a_notebook_is_stored_without_outputs(path):
    assert not any(cell.get("outputs") for cell in nbformat.read(path, as_version=4).cells)


@each_notebook
def test_a_notebook_runs_top_to_bottom(path, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    kinds = {output.output_type for cell in notebook.cells for output in cell.get("outputs", [])}
    assert kinds & {"execute_result", "display_data"}
    assert "error" not in kinds
