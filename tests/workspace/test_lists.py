import pytest

from chanson_author.errors import InputError
from chanson_author.workspace import Workspace


def workspace_with(folder, name, content):
    (folder / "memory").mkdir()
    (folder / "memory" / name).write_text(content, encoding="utf-8")
    return Workspace(folder)


def test_a_language_is_understood_or_reported(tmp_path, caplog):
    rows = "word,language\nchat,Français\nchien,FR\nlapin,fr-CA\ndog,en\nloup,renard\n"
    workspace = workspace_with(tmp_path, "bans.csv", rows)
    assert workspace.memory().bans == {"CHAT", "CHIEN", "LAPIN"}
    assert "row 6: 'renard' is not a language" in caplog.text
    workspace.unban("chien", language="FR")
    assert workspace.memory().bans == {"CHAT", "LAPIN"}


def test_a_list_with_no_header_is_reported_by_its_own_lines(tmp_path, caplog):
    workspace = workspace_with(tmp_path, "bans.csv", "# mine\n\nchat\n\n# more\n<b>loup</b>\n")
    assert workspace.memory().bans == {"CHAT"}
    assert "row 6" in caplog.text


def test_a_semicolon_in_a_clue_is_not_the_separator(tmp_path):
    workspace = workspace_with(tmp_path, "clues.csv", "chat,Il dort ; il miaule\nchien,Il aboie")
    assert workspace.memory().clues["CHAT"][0].text == "Il dort ; il miaule"


def test_a_row_with_too_many_cells_is_not_cut_short_by_a_rewrite(tmp_path):
    workspace = workspace_with(tmp_path, "clues.csv", "word,clue\nchat,Il dort, parfois\n")
    workspace.remember_clue("loup", "Il hurle")
    assert set(workspace.memory().clues) == {"LOUP"}
    assert "parfois" in (tmp_path / "memory" / "clues.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("word", "clue", "pos"), [("", "Rien", ""), ("chat", " ", ""), ("chat", "Minou", "animal")]
)
def test_no_row_is_written_that_would_be_skipped(tmp_path, word, clue, pos):
    with pytest.raises(InputError):
        Workspace(tmp_path).remember_clue(word, clue, pos=pos)
    assert not (tmp_path / "memory").exists()
