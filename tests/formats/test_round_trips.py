"""Our JPZ, APZ and ipuz files, read by us and by an independent reader."""

import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypuz import Puzzle
from sample_bundles import sample_bundle

from chanson_author.formats import export_bundle, read_puzzle

ACROSTIC_FORMATS = ("jpz", "apz", "ipuz")
AWKWARD = "</script> & <b>\"x\"</b> 'y' &amp; ]]> <br> \\ 😀"

every_format = pytest.mark.parametrize("name", ACROSTIC_FORMATS)


def round_trip(bundle, name, folder, **options):
    exported = export_bundle(bundle, name, folder, **options)
    return read_puzzle(exported.paths[0]).bundle, " ".join(exported.notices)


def puzzle_of(bundle):
    return bundle.solution.letters, bundle.cells, [(e.clue, e.cells) for e in bundle.entries]


words = st.text("aeéstrœ", min_size=1, max_size=9) | st.just("anticonstitutionnellement" * 2)
gaps = st.sampled_from([" ", " ", "’", "-", "' ", " '", ", ", "\n"])
texts = st.lists(st.tuples(words, gaps).map("".join), min_size=1, max_size=25).map(
    lambda pieces: "".join(pieces) + " et le reste est silence ici"
)
clues = st.lists(st.sampled_from([*"ab é<>&\"';#/[]-", "&lt;", "<i>"]), max_size=9).map("".join)


@every_format
@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(texts, st.integers(1, 20), st.lists(clues.map(str.strip), min_size=1), st.booleans())
def test_letters_links_and_clues_survive(tmp_path_factory, name, text, count, clues, flag):
    bundle = sample_bundle(count, text=text, clues=clues, initials=flag)
    back, _ = round_trip(bundle, name, tmp_path_factory.mktemp("out"), ipuz_origin=int(flag))
    assert puzzle_of(back) == puzzle_of(bundle)
    assert back.solution.text == bundle.solution.text


@every_format
def test_the_envelope_survives(tmp_path, name):
    fields = {"revision": 3, "erratum": "Une faute", "author": "Moi", "credits": ("A", "B")}
    bundle = sample_bundle(55, language="en", **fields)
    back, _ = round_trip(bundle, name, tmp_path)
    for field in ("id", "language", "title", "alphabet", *fields):
        assert getattr(back, field) == getattr(bundle, field)
    assert puzzle_of(back) == puzzle_of(bundle)
    assert {entry.label for entry in back.entries} == {None}


@every_format
def test_awkward_text_stays_text(tmp_path, name):
    bundle = sample_bundle(clues=[AWKWARD], title=AWKWARD, solution={"note": AWKWARD})
    back, _ = round_trip(bundle, name, tmp_path)
    assert back.title == back.entries[0].clue == AWKWARD
    assert back.solution.note.endswith(AWKWARD)


@pytest.mark.parametrize(
    ("name", "clue", "said"),
    [
        ("ipuz", "a\r\nb\0c\x1bd", ""),
        ("jpz", "a\r\nb c d", "control characters"),
        ("apz", "a b c d", "line ends in clues"),
    ],
)
def test_line_ends_and_control_characters(tmp_path, name, clue, said):
    back, notices = round_trip(sample_bundle(clues=["a\r\nb\0c\x1bd", "next"]), name, tmp_path)
    assert [entry.clue for entry in back.entries[:2]] == [clue, "next"]
    assert said in notices


@every_format
def test_what_is_not_carried_is_said(tmp_path, name):
    song = {"title": "Air", "clip_url": "https://example.org/air"}
    bundle = sample_bundle(initials=True, options={"reveal": False}, solution={"song": song})
    back, notices = round_trip(bundle, name, tmp_path)
    assert "clip" in notices and song["clip_url"] in back.solution.note
    assert (back.options == bundle.options) != ("revealing" in notices)
    assert back.initials != ("first letters" in notices)
    assert (back.entries[1].enumeration == bundle.entries[1].enumeration) != ("several" in notices)


@pytest.mark.parametrize("name", ["jpz", "ipuz"])
def test_accented_letters_of_an_alphabet(tmp_path, name):
    bundle = sample_bundle(language="hu", text="Szép őszi este, hűvös szél fúj a tó felől")
    back, _ = round_trip(bundle, name, tmp_path)
    assert (puzzle_of(back), back.alphabet) == (puzzle_of(bundle), bundle.alphabet)


def test_apz_tells_hyphens_from_apostrophes(tmp_path):
    bundle = sample_bundle(text="Rends-le-moi, l’été d’un’ fille, dis-tu")
    (path,) = export_bundle(bundle, "apz", tmp_path).paths
    assert b"<solution>RENDS-LE-MOI L'ETE D'UN' FILLE DIS-TU</" in path.read_bytes()


@pytest.mark.parametrize("name", ["jpz", "ipuz"])
@pytest.mark.parametrize("count", [1, 7, 31])
def test_pypuz_finds_the_same_answers_and_clues(tmp_path, name, count):
    bundle = sample_bundle(count, clues=["Cœur d’été", AWKWARD])
    path = str(export_bundle(bundle, name, tmp_path).paths[0])
    puzzle = Puzzle().fromJPZ(path) if name == "jpz" else Puzzle().fromIPuz(path)
    letters = {(cell.x, cell.y): cell.solution for cell in puzzle.grid.cells}
    as_text = html.unescape if name == "ipuz" else str
    found = [
        (as_text(clue.clue), "".join(letters[tuple(place)] for place in clue.cells))
        for clue in puzzle.clues[0]["clues"]
    ]
    pairs = zip(bundle.entries, bundle.solution.answers, strict=True)
    quote = [("[QUOTE]", bundle.solution.letters)] * (name == "jpz")
    assert found == [(entry.clue, answer.letters) for entry, answer in pairs] + quote
