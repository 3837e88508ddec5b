"""The worked example in `exports/` is what today's code writes. `make demo` remakes it."""

from pathlib import Path

import pytest
from pypdf import PdfReader

import chanson_author as chanson
from chanson_author.formats import FORMATS, export_bundle
from chanson_author.puzzle import draft_from_bundle

EXPORTS = Path(__file__).parent.parent / "exports"


def content(path):
    # A PDF's bytes also depend on the versions of its font and its compression library.
    if path.suffix == ".pdf":
        return [page.extract_text() for page in PdfReader(path).pages]
    return path.read_bytes()


@pytest.mark.parametrize("name", FORMATS)
def test_each_file_is_current(tmp_path, name):
    (path,) = export_bundle(chanson.read_bundle(EXPORTS / "example.json"), name, tmp_path).paths
    assert content(path) == content(EXPORTS / path.name), "run: make demo"


def test_the_example_is_the_first_verse_and_passes_review():
    draft = draft_from_bundle(chanson.read_bundle(EXPORTS / "example.json"))
    assert draft.excerpt.cells == chanson.parse_excerpt(chanson.example_verses()[0].text).cells
    assert [finding for finding in chanson.review(draft) if finding.level != "note"] == []
