import gzip
import unicodedata

import openpyxl
import pytest

from chanson_author import InputError
from chanson_author._files import csv_bytes
from chanson_author.text.decoding import decode, parse_json, read_bytes
from chanson_author.text.tables import find_table

LYRICS = [
    "Où l’été s’achève, à Noël,\nmon cœur rêve « ça »…",
    "Un été\nà la mer",
    "L’eau d’ici",
    "À toi",
]
HEADERS = {"text": ("paroles",), "title": ("titre",)}


def read_table(path, headers, *, required):
    return find_table(path.read_bytes(), str(path), headers, required=required).rows()


@pytest.mark.parametrize("lyrics", LYRICS)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman"]
)
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_every_usual_encoding_gives_the_same_text(lyrics, encoding, line_end):
    assert decode(lyrics.replace("\n", line_end).encode(encoding)) == lyrics


def test_decomposed_accents_are_composed():
    assert decode(unicodedata.normalize("NFD", LYRICS[0]).encode()) == LYRICS[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7", "a PDF"),
        (b"{\\rtf1", "word-processor"),
        (b"PK\x03\x04word/", "word-processor"),
        (b"\x7fELF\0\0\0\0\1\2", "binary"),
        ("été où ça".encode() + b"\xe9", "not valid UTF-8"),
    ],
)
def test_what_is_not_text_is_named(data, cause):
    with pytest.raises(InputError, match=cause):
        decode(data)


def test_the_size_limit_holds_after_unzipping(tmp_path):
    path = tmp_path / "big.gz"
    path.write_bytes(gzip.compress(b"a" * 3 * 2**20))
    with pytest.raises(InputError, match="too large"):
        read_bytes(path, limit=2**20)
    path.write_bytes(gzip.compress(b"abc" * 100)[:-12])
    with pytest.raises(InputError, match="damaged gzip"):
        read_bytes(path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[" * 10_000, "nests deeper"), ('{\n"a": }', "line 2"), ('"\\ud800"', "valid")],
)
def test_bad_json(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_json(text, "x.json")


@pytest.mark.parametrize("separator", ",;\t")
def test_tables_as_people_save_them(tmp_path, separator):
    path = tmp_path / "songs.csv"
    lines = ["Ma saison", "", "TITRE| Paroles ", 'nan|"un, deux;\ntrois"', "|", "null|vrai"]
    path.write_bytes("\r\n".join(lines).replace("|", separator).encode("cp1252"))
    rows = read_table(path, HEADERS, required=["text"])
    assert [(row.number, row["title"], row["text"]) for row in rows] == [
        (4, "nan", "un, deux;\ntrois"),
        (6, "null", "vrai"),
    ]


def test_a_workbook_is_read_from_the_sheet_that_has_the_table(tmp_path):
    workbook = openpyxl.Workbook()
    sheet = workbook.create_sheet()
    sheet.append(["Titre", "Paroles"])
    sheet.append([1984, "été"])
    workbook.save(tmp_path / "songs.xlsx")
    (row,) = read_table(tmp_path / "songs.xlsx", HEADERS, required=["text"])
    assert (row["title"], row["text"]) == ("1984", "été")


def test_a_row_with_too_many_cells_is_marked_not_cut(tmp_path):
    (tmp_path / "t.csv").write_text("title,text\nA,un, deux\nB,trois\n", encoding="utf-8")
    rows = read_table(tmp_path / "t.csv", HEADERS, required=["text"])
    assert [bool(row.fault) for row in rows] == [True, False]


def test_formulas_are_defused_and_read_back(tmp_path):
    texts = ["=1+1", "-ette", "@x", "'=déjà", "'cause"]
    data = csv_bytes([["text"], *([text] for text in texts)])
    assert not any(line[:1] in b"=+-@" for line in data.splitlines())
    (tmp_path / "t.csv").write_bytes(data)
    assert [
        row["text"] for row in read_table(tmp_path / "t.csv", HEADERS, required=["text"])
    ] == texts


def test_an_open_quote_never_swallows_rows_silently(tmp_path):
    path = tmp_path / "t.csv"
    for rows in 'A,"un\ndeux\nB,trois\n', 'A,"un\ndeux\nB,"trois\nquatre"\n':
        path.write_text(f"title,text\n{rows}", encoding="utf-8")
        with pytest.raises(InputError, match="line 2: a quote is left open"):
            read_table(path, HEADERS, required=["text"])
    path.write_text('```csv\ntext;title\n"un\ndeux" ;A\n"Oui" dit-il;B\n```\n', encoding="utf-8")
    texts = [row["text"] for row in read_table(path, HEADERS, required=["text"])]
    assert texts == ["un\ndeux", "Oui dit-il"]
