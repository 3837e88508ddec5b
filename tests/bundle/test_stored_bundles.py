"""The published schema, and the files that every release must open."""

import json
from pathlib import Path

import jsonschema
import pytest

from chanson_author.bundle import bundle_schema, parse_bundle, read_bundle

TESTS = Path(__file__).parents[1]
FIXTURES = [TESTS / "fixtures" / name for name in ("bundle-v1.json", "boggle-bundle-v1.json")]


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def holds(found, stored):
    """Whether all that was stored is there. A later release may add fields."""
    if isinstance(stored, dict):
        return all(key in found and holds(found[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


def test_the_published_schema_is_current():
    published = load(TESTS.parent / "docs" / "bundle.schema.json")
    assert published == bundle_schema(), "docs/bundle.md gives the command that rewrites it"


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_a_version_1_bundle_opens_whole(path):
    bundle = read_bundle(path)
    assert holds(bundle.to_dict(), load(path))
    jsonschema.validate(load(path), bundle_schema())
    jsonschema.validate(bundle.to_dict(solution=False), bundle_schema())


def test_the_example_in_the_manual_is_a_bundle():
    manual = (TESTS.parent / "docs" / "bundle.md").read_text(encoding="utf-8")
    example = json.loads(manual.split("```json")[1].split("```")[0])
    assert parse_bundle(example).solution.letters == "LEAU"
