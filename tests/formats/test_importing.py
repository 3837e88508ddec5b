"""Acrostics as other programs and people write them."""

import io
import json
import random
import re
import zipfile

import pytest
from sample_bundles import sample_boggle, sample_bundle

from chanson_author.errors import InputError
from chanson_author.formats import FORMATS, export_bundle, read_puzzle

APZ = """<?xml version="1.0" encoding="UTF-8"?>
<puzzle>
<metadata><title>Été</title><description>Pour deux</description></metadata>
<solution>"TEA-POT, 20!"</solution>
<source>POET</source>
<gridkey>
4 5 2 1
3 6 7 8
</gridkey>
<answers>
POET
AT 20
</answers>
<clues>
Rimeur de la cour
Il y a un âge
</clues>
</puzzle>"""

JPZ = """<crossword-compiler xmlns="http://crossword.info/xml/crossword-compiler">
<rectangular-puzzle><metadata><title>Caf&eacute;</title></metadata><acrostic>
<grid width="4" height="4">
<cell x="1" y="1" solution="n" number="1"/><cell x="2" y="1" solution="O" number="2"/>
<cell x="3" y="1" solution="," type="clue"/><cell x="4" y="1" type="block"/>
<cell x="1" y="2" solution="W" number="3"/><cell x="2" y="2" solution="E" number="4"/>
<cell x="1" y="3" solution="X" type="clue"/><cell x="2" y="3" solution="O" number="2"/>
<cell x="3" y="3" solution="W" number="3"/><cell x="4" y="3" solution="E" number="4"/>
<cell x="1" y="4" solution="Y" type="clue"/><cell x="2" y="4" solution="N" number="1"/>
</grid>
<word id="1" x="2-4" y="3"/><word id="2"><cells x="2" y="4"/></word>
<clues><clue word="1" number="X" format="1,2">Be <i>in</i> debt</clue><clue word="2" number="Y"/>
</clues></acrostic></rectangular-puzzle></crossword-compiler>"""


def ipuz(origin=0, **fields):
    def cells(*places):
        return [[x + origin, y + origin] for x, y in places]

    clues = [
        {"label": "P", "clue": "<i>Be</i> in&nbsp;debt", "cells": cells((1, 0), (0, 1), (1, 1))},
        {"number": 7, "clue": "North", "cells": cells((0, 0))},
    ]
    data = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/acrostic#1"],
        "puzzle": [[1, 2, "#"], [3, 4, {"value": "!"}]],
        "solution": [["N", {"value": "o"}, "#"], ["W", "E", "!"]],
        "clues": {"Clues": clues, "Clues:Quote": [{"clue": "Quote", "cells": cells((0, 0))}]},
    }
    return json.dumps(data | fields)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "puzzle.dat"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_puzzle(path, **options)

    return read


def shown(bundle):
    follows = {"letter": "", "bar": "|", "space": " "}
    return "".join(
        f"{cell.prefix or ''}{letter}{cell.suffix or ''}{follows[cell.after]}"
        for cell, letter in zip(bundle.cells, bundle.solution.letters, strict=True)
    ).strip()


def listed(bundle):
    pairs = zip(bundle.entries, bundle.solution.answers, strict=True)
    return [(entry.label, answer.display, entry.clue) for entry, answer in pairs]


def test_apz_is_kept_as_it_is(read):
    imported = read(APZ)
    bundle = imported.bundle
    assert shown(bundle) == '"TEA|POT, 20!"'
    assert listed(bundle) == [("A", "POET", "Rimeur de la cour"), ("B", "AT 20", "Il y a un âge")]
    assert bundle.alphabet.letters.endswith("Z02")
    assert (bundle.language, bundle.credits) == ("fr", ("Pour deux",))
    assert len(imported.notices) == 2
    assert read(APZ, language="de").bundle.language == "de"


def test_jpz_without_a_quote_clue(read):
    imported = read(JPZ)
    assert (imported.bundle.title, shown(imported.bundle)) == ("Café", "NO, WE")
    assert listed(imported.bundle) == [("X", "O WE", "Be in debt"), ("Y", "N", "")]
    assert re.search("italics.*No clue for Y", " ".join(imported.notices))


@pytest.mark.parametrize(
    "content", [ipuz(0), ipuz(1), f"ipuz({ipuz()})\n", ipuz().replace("[1, 0]", '["1", 0.0]')]
)
def test_ipuz_from_either_origin(read, content):
    bundle = read(content).bundle
    assert shown(bundle) == "NO WE!"
    assert listed(bundle) == [("P", "OWE", "Be in\xa0debt"), ("7", "N", "North")]


@pytest.mark.parametrize("content", [APZ, JPZ, ipuz()], ids=["apz", "jpz", "ipuz"])
def test_an_import_exports_in_every_format(read, tmp_path, content):
    bundle = read(content).bundle
    for path in export_bundle(bundle, FORMATS, tmp_path / "out").paths:
        if path.suffix not in (".html", ".pdf"):
            back = read_puzzle(path).bundle
            assert (back.id, back.cells) == (bundle.id, bundle.cells)
            assert [(e.clue, e.cells) for e in back.entries] == [
                (e.clue, e.cells) for e in bundle.entries
            ]


@pytest.mark.parametrize(
    "content",
    [
        APZ.encode("utf-16"),
        APZ.encode("utf-8-sig"),
        APZ.encode("cp1252"),
        APZ.replace("UTF-8", "ISO-8859-2").encode("iso-8859-2"),
        "\n\n" + APZ.replace("\n", "\r\n"),
        zipped({"a.xml": APZ, "__MACOSX/._a.xml": "x", "README.txt": "x"}),
    ],
    ids=range(6),
)
def test_the_same_puzzle_however_it_was_saved(read, content):
    assert read(content).bundle == read(APZ).bundle


def test_the_id_depends_on_the_puzzle_and_spells_nothing(read):
    ids = {read(content).bundle.id for content in (APZ, JPZ, APZ.replace("Rimeur", "Barde"))}
    assert len(ids) == 3
    assert all(re.fullmatch("[^aeiouy]{8}", key) for key in ids)


def test_apz_without_links_gets_some(read):
    imported = read(re.sub("(?s)<gridkey>.*</gridkey>", "", APZ))
    assert listed(imported.bundle) == listed(read(APZ).bundle)
    assert "no <gridkey>" in imported.notices[0]


@pytest.mark.parametrize(
    ("clues", "expected"),
    [("\nOne\n\n", ["One", ""]), ("\n\nTwo\n", ["", "Two"]), ("\nOne\n\nTwo\n", ["One", "Two"])],
)
def test_apz_with_blank_clue_lines(read, clues, expected):
    bundle = read(re.sub("(?s)<clues>.*</clues>", f"<clues>{clues}</clues>", APZ)).bundle
    assert [entry.clue for entry in bundle.entries] == expected


@pytest.mark.parametrize("first", [{"value": "N"}, {"cell": 1, "style": {"shapebg": "circle"}}])
def test_what_an_ipuz_cell_loses_is_said(read, first):
    assert "Circles" not in " ".join(read(ipuz()).notices)
    imported = read(ipuz(puzzle=[[first, 2, "#"], [3, 4, {"value": "!"}]]))
    assert "Circles" in " ".join(imported.notices)
    assert shown(imported.bundle) == "NO WE!"


def test_a_bundle_is_read_as_it_is(read):
    for bundle in (sample_bundle(), sample_boggle()):
        assert read(bundle.to_json()).bundle == bundle


BROKEN = [
    ("", "it is empty"),
    ("some lyrics", "not a bundle, nor"),
    ("<!doctype html><p>", "a web page"),
    ('{"a":\n 1,}', "line 2"),
    (APZ.replace("<source>POET", "<source>POET & CO"), "line 5, column"),
    ('<!DOCTYPE p [<!ENTITY a "b">]><puzzle>&a;</puzzle>', "never expanded"),
    ("<puzzle>" * 99 + "</puzzle>" * 99, "nests deeper"),
    (APZ.replace("4 5 2 1", "4 5 2 99"), "line 1 of <gridkey> has '99'"),
    (APZ.replace("4 5 2 1", "5 4 2 1"), "spells OPET, but its answer is POET"),
    (APZ.replace("3 6 7 8", "3 1 7 8"), r"letter 1 of the quote \(T\) belongs to answers A and B"),
    (APZ.replace("</clues>", "More</clues>"), "3 lines for 2 answers"),
    (JPZ.replace("acrostic>", "crossword>"), "no <acrostic>"),
    (JPZ.replace('y="4" solution="N"', 'y="4" solution="M"'), "x=2, y=4.* holds M.* holds N"),
    (JPZ.replace('"N" number="1"', '"N" number="9"'), "x=2, y=4.* no twin"),
    (JPZ.replace('solution="n"', 'solution="no"'), "x=1, y=1 holds 'no'"),
    (JPZ.replace('solution="n"', ""), "x=1, y=1 has no solution"),
    (JPZ.replace("2-4", "2-9999"), "word 1 names the cell at x=5, y=3"),
    (JPZ.replace('word="2"', 'word="3"'), "clue 'Y'"),
    (ipuz(kind=["http://ipuz.org/crossword#1"]), "not acrostic"),
    (ipuz(version="http://ipuz.org/v3"), "ipuz version 3"),
    (ipuz(solution=None), '"solution" is missing'),
    (ipuz(clues={"Clues": [[1, "x"]]}), r"clues.Clues\[0\]"),
    (ipuz(clues={"Clues": [{"cells": [[9, 9]]}]}), r"clue A names the cell \[9, 9\]"),
    (zipped({"a.xml": JPZ})[:-30], "damaged"),
    (zipped({"a.xml": JPZ, "b.xml": JPZ}), "2 files"),
    (zipped({"a.xml": JPZ}, zipfile.ZIP_BZIP2), "unusual compression"),
    (sample_bundle().to_json().replace('"version": 1', '"version": 2'), "format version 2"),
    (sample_bundle().to_json().replace("null", '"javascript:alert(1)"'), "http or https"),
]


@pytest.mark.parametrize(("content", "message"), BROKEN, ids=[message for _, message in BROKEN])
def test_a_broken_file_is_refused_with_the_place(read, content, message):
    with pytest.raises(InputError, match=f"puzzle.dat.*{message}"):
        read(content)


def test_a_zip_is_read_under_a_size_limit(read):
    with pytest.raises(InputError, match="20 MB, unzipped"):
        read(zipped({"a.xml": b" " * (21 * 2**20)}))


@pytest.mark.parametrize("content", [APZ, JPZ, ipuz()], ids=["apz", "jpz", "ipuz"])
def test_a_damaged_file_is_read_or_refused_but_never_crashes(read, content):
    tokens = re.findall(r"\w+|\W", content)
    chance, refused = random.Random(1), 0
    for _ in range(200):
        damaged = list(tokens)
        damaged[chance.randrange(len(tokens))] = chance.choice([*tokens, "", "0", "-1", "null"])
        try:
            read("".join(damaged))
        except InputError:
            refused += 1
    assert 0 < refused < 200
