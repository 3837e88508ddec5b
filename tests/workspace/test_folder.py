import pytest
from sample_drafts import small_draft

import chanson_author as chanson
from chanson_author import ConflictError, InputError, Workspace
from chanson_author.lexicon import Word


def test_two_kernels_never_overwrite_each_other(tmp_path):
    mine, theirs, draft = Workspace(tmp_path), Workspace(tmp_path), small_draft()
    mine.save(draft)
    theirs.save(theirs.open(draft.id).with_details(title="Theirs"))
    with pytest.raises(ConflictError, match="changed elsewhere"):
        mine.save(draft.with_details(title="Mine"))
    assert mine.drafts()[0].title == "Theirs"
    with pytest.raises(ConflictError):
        mine.save(draft.with_details(title="Listing is not opening"))
    mine.save(mine.open(draft.id).with_details(author="Me"))
    assert (theirs.open(draft.id).title, theirs.open(draft.id).author) == ("Theirs", "Me")


def test_a_damaged_draft_is_reported_and_left_alone(tmp_path):
    workspace, broken, whole = Workspace(tmp_path), small_draft(), small_draft()
    workspace.save(whole)
    path = workspace.save(broken)
    path.write_bytes(b'{"format": ')
    assert workspace.drafts() == [whole]
    assert "not valid JSON" in workspace.damaged()[path]
    with pytest.raises(ConflictError):
        workspace.save(broken)
    assert path.read_bytes() == b'{"format": '


def test_clues_scores_and_bans_carry_over(tmp_path):
    workspace = Workspace(tmp_path)
    draft = small_draft().with_clue("cerise", "=Première")
    workspace.save(draft)
    workspace.save(draft.with_clue("cerise", "Seconde; vraie"))
    for word, score in ("été", 10), ("ETE", 99.5), ("hiver", 5), ("hiver", None):
        workspace.set_score(word, score)
    workspace.ban("null")
    workspace.ban("pêche")
    workspace.unban("PECHE")
    workspace.ban("dog", language="en")
    memory = Workspace(tmp_path).memory()
    assert memory.clues_for(draft.answer(1).word) == ["Seconde; vraie", "=Première"]
    assert (memory.scores, memory.bans) == ({"ETE": 99.5}, {"NULL"})
    assert ",=" not in (tmp_path / "memory" / "clues.csv").read_text(encoding="utf-8")


def test_a_clue_is_remembered_for_its_own_reading(tmp_path):
    Workspace(tmp_path).remember_clue("pêche", "Fruit à duvet")
    memory = Workspace(tmp_path).memory()
    assert memory.clues_for(Word("PECHE", "pêche", pos="noun")) == ["Fruit à duvet"]
    assert memory.clues_for(Word("PECHE", "péché", pos="noun")) == []


def test_lists_edited_in_a_spreadsheet_lose_nothing(tmp_path, caplog):
    path = tmp_path / "memory" / "scores.csv"
    path.parent.mkdir()
    path.write_bytes("Mes notes\nRemarque;Mot;Note\njoli;été;80,5\n;hiver;brr\n".encode("cp1252"))
    workspace = Workspace(tmp_path)
    assert workspace.memory().scores == {"ETE": 80.5}
    assert "row 4" in caplog.text
    workspace.set_score("mer", 70)
    assert workspace.memory().scores == {"ETE": 80.5, "MER": 70}
    assert all(kept in path.read_text(encoding="utf-8") for kept in ("Mes notes", "joli", "brr"))


def test_a_plain_list_needs_no_header_and_a_newer_one_is_refused(tmp_path):
    path = tmp_path / "memory" / "bans.csv"
    path.parent.mkdir()
    path.write_text("été\nmot\nhiver\n", encoding="utf-8")
    assert Workspace(tmp_path).memory().bans == {"ETE", "MOT", "HIVER"}
    path.write_text("# chanson-bans version 2\nword\nété\n", encoding="utf-8")
    with pytest.raises(InputError, match="version 2"):
        Workspace(tmp_path).ban("mer")


def test_only_other_exported_puzzles_are_recent(tmp_path):
    workspace, draft = Workspace(tmp_path), small_draft()
    workspace.save(draft)
    assert workspace.memory().recent == ()
    chanson.export(draft, "json", tmp_path, workspace=workspace)
    assert workspace.memory().recent == (draft.words,)
    assert workspace.memory(other_than=draft.id).recent == ()
