import json

import numpy as np
import pytest

import chanson_author as chanson
from chanson_author.puzzle.conversion import draft_from_bundle
from chanson_author.puzzle.storage import draft_json, parse_draft

VERSE = "Dors, mon hérisson, sous les feuilles, la lune veille au fond du bois."


@pytest.fixture(scope="module")
def draft():
    return chanson.make_draft(VERSE, song=None, first_only=True)


def test_arguments_of_another_kind_are_named_before_any_work(draft, tmp_path):
    with pytest.raises(TypeError, match="rules must be"):
        chanson.make_draft(VERSE, "fr")
    with pytest.raises(TypeError, match="memory must be"):
        chanson.solve(VERSE, memory=chanson.Workspace(tmp_path))
    with pytest.raises(TypeError, match="workspace must be"):
        chanson.export(draft, "json", tmp_path, workspace="season")
    with pytest.raises(chanson.InputError, match=r"Rules\(keep="):
        chanson.make_draft(VERSE, keep=["lune"])
    assert not list(tmp_path.iterdir())


def test_a_clue_source_that_could_not_be_read_back_is_refused(draft):
    with pytest.raises(chanson.InputError, match="clue source"):
        draft.with_clue(1, "Un mot", source="me")


def test_a_number_from_a_data_frame_names_an_answer(draft):
    assert draft.ban(np.int64(2)).rules.ban == (draft.words[1],)


def test_a_hand_edited_enumeration_that_does_not_fit_gives_way(draft):
    data = json.loads(draft_json(draft))
    data["answers"][0]["enumeration"] = [1]
    bundle = chanson.to_bundle(parse_draft(data, "edited"))
    assert bundle.entries[0].enumeration == (len(draft.words[0]),)


def test_a_hand_edited_layout_that_makes_no_bundle_is_named(draft):
    data = json.loads(draft_json(draft_from_bundle(chanson.to_bundle(draft))))
    data["excerpt"]["fixed_layout"]["rows"] = 1
    with pytest.raises(chanson.InputError, match="outside the grid"):
        chanson.to_bundle(parse_draft(data, "edited"))
