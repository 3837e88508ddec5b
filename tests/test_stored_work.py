"""What curators stored with the first release must open, whole, in every later one."""

import json
import shutil
from pathlib import Path

import pytest

import chanson_author as chanson
from chanson_author.lexicon import Word
from chanson_author.puzzle.storage import draft_json
from chanson_author.widgets.bench.unapplied import Unapplied, UnappliedFile

STORED = Path(__file__).parent / "fixtures" / "workspace-v1"


@pytest.fixture
def workspace(tmp_path):
    return chanson.Workspace(shutil.copytree(STORED, tmp_path / "workspace"))


def is_within(stored, found):
    if isinstance(stored, dict):
        return all(key in found and is_within(value, found[key]) for key, value in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(found) and all(map(is_within, stored, found))
    return stored == found


@pytest.mark.parametrize("name", ["exported", "imported", "unfinished"])
def test_a_version_1_draft_loses_nothing(workspace, name):
    stored = json.loads(workspace.path_of(name).read_text(encoding="utf-8"))
    assert is_within(stored, json.loads(draft_json(workspace.open(name))))


def test_an_unchanged_draft_keeps_its_revision(workspace):
    draft = workspace.open("exported")
    assert chanson.to_bundle(draft).revision == 2
    assert chanson.to_bundle(draft.with_clue(1, "Autre")).revision == 3


def test_version_1_lists(workspace):
    memory = workspace.memory()
    assert memory.clues_for(Word("CERISE", "cerise", pos="noun")) == ["=Sur le gâteau, « rouge »"]
    assert (memory.scores, memory.bans, len(memory.recent)) == ({"ETE": 80.5}, {"NULL"}, 2)


def test_version_1_unapplied_text(workspace):
    assert UnappliedFile(workspace.folder, None).value == Unapplied(
        text="Mes 20 ans\nà Noël", details={"title": "Hiver", "year": "1999"}, language="en"
    )
