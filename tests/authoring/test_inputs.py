import io
import re
import zipfile

import openpyxl
import pytest

from chanson_author.authoring.inputs import read_songs
from chanson_author.errors import InputError


def texts_in(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return [song.text for song in read_songs(path)]


@pytest.mark.parametrize(
    "lyrics",
    ["la lune\nParoles, paroles\nle soleil", "Paroles :\nla lune", "Paroles, musique\nla lune"],
)
def test_lyrics_that_sing_a_header_stay_whole(tmp_path, lyrics):
    assert texts_in(tmp_path / "from.csv.txt", lyrics) == [lyrics]


@pytest.mark.parametrize(
    "table",
    [
        "id,text\nun,la lune\ndeux,le soleil",
        "Paroles;genre\nla lune;pop\nle soleil;rock",
        "Paroles\n\nTitre :;Paroles :\nun;la lune\ndeux;le soleil",
    ],
)
def test_a_table_is_known_without_its_suffix(tmp_path, table):
    assert texts_in(tmp_path / "songs", table) == ["la lune", "le soleil"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('title,text\nun,"la lune\ndeux,le soleil', "line 2: a quote"),
        ("<!DOCTYPE html><p>la lune</p>", "web page"),
        ('{"format": "chanson-draft"}', "JSON"),
        pytest.param("title,text" + "," * 500_000, "a line over the limit", id="wide"),
        pytest.param("title,text" + "\n" * 3_100_001, "too many lines", id="long"),
    ],
)
def test_other_files_are_not_read_as_lyrics(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        texts_in(tmp_path / "songs", content)


@pytest.mark.parametrize("size", [b"A1:A2", b"A1:XFD1048576"])
def test_a_sheet_is_read_whatever_size_it_states(tmp_path, size):
    workbook, saved, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for cell in "Paroles", "la lune", "le soleil":
        workbook.active.append([cell])
    workbook.save(saved)
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(changed, "w") as target:
        for name in source.namelist():
            target.writestr(name, re.sub(rb'(?<=dimension ref=")[^"]+', size, source.read(name)))
    assert texts_in(tmp_path / "songs", changed.getvalue()) == ["la lune", "le soleil"]
