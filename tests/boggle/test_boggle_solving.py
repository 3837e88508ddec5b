import itertools
import json
from pathlib import Path

import jsonschema
import pytest
from boggle_reference import plain_score, plain_trie, plain_words, touch
from hypothesis import given, settings
from hypothesis import strategies as st

from chanson_author.boggle import Board, draw_board, solve_board
from chanson_author.boggle.finder import finder_for
from chanson_author.bundle import bundle_schema, parse_bundle, read_bundle
from chanson_author.errors import InputError
from chanson_author.lexicon import Lexicon, Word, load_lexicon
from chanson_author.text import load_alphabet

FIXTURES = Path(__file__).parents[1] / "fixtures"


def lexicon(words, language="en"):
    return Lexicon.from_words((Word(w, w.lower()) for w in words), load_alphabet(language))


def letters(solved):
    return {word.letters for word in solved.words}


def assert_same_as_reference(solved, trie):
    faces = solved.board.faces
    expected = plain_words(faces, trie)
    assert sorted(word.letters for word in solved.words) == sorted(expected)
    assert solved.score == plain_score(expected)
    finder = finder_for(solved.lexicon, None)
    assert list(finder.totals(finder.encode(faces)[None])[0, :2]) == [len(expected), solved.score]
    for word in solved.words:
        assert "".join(faces[cell] for cell in word.path) == word.letters
        assert len(set(word.path)) == len(word.path)
        assert all(touch(a, b, solved.board.size) for a, b in itertools.pairwise(word.path))


FACES = st.sampled_from(["A", "Z", "Ű", "U", "Q", "QU"])


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    faces=st.sampled_from([9, 16, 25]).flatmap(lambda n: st.lists(FACES, min_size=n, max_size=n)),
    words=st.lists(st.lists(FACES, min_size=1, max_size=7).map("".join), min_size=1, max_size=60),
)
def test_any_board_and_words_agree_with_the_plain_solver(faces, words):
    solved = solve_board(Board(tuple(faces)), dictionary=lexicon(words, "hu"))
    assert_same_as_reference(solved, plain_trie(words))


def test_french_boards_agree_with_the_plain_solver():
    trie = plain_trie(load_lexicon().letters)
    for size, draw, seed in itertools.product((3, 4, 5), ("dictionary", "dice"), range(5)):
        assert_same_as_reference(draw_board(size=size, draw=draw, seed=seed), trie)


def test_qu_is_one_face_and_two_letters():
    words = lexicon(["COQ", "COQUE", "QUE"])
    assert {(w.letters, w.points) for w in solve_board("coqxxexxx", dictionary=words).words} == {
        ("COQUE", 2),
        ("QUE", 1),
    }
    assert letters(solve_board("co[q]xxexxx", dictionary=words)) == {"COQ"}


def test_a_word_may_fill_the_largest_board():
    snake = "ABCDEJIHGFKLMNOTSRQUPUVWXY"
    solved = solve_board("abcdefghijklmnopqrstuvwxy", dictionary=lexicon([snake, snake + "Z"]))
    assert [(word.letters, len(word.path), word.points) for word in solved.words] == [
        (snake, 25, 11)
    ]


def test_a_list_of_only_short_words_finds_none():
    assert solve_board("abcdefghi", dictionary=lexicon(["AB"])).summary == "0 words, 0 points"


@pytest.mark.parametrize(
    "text", ["meraisqto", "MÉR/AIS/QTO", "mer ais qto", "M E R\nA I S\nQu T O", "me\u0301raisqto"]
)
def test_ways_to_write_a_board(text):
    board = solve_board(text).board
    assert board.rows == (("M", "E", "R"), ("A", "I", "S"), ("QU", "T", "O"))
    assert board.text == "meraisqto"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not 0"),
        ("abcdefghijklmno", "9, 16 or 25 faces .* not 15"),
        ("meraisquto", "q alone"),
        ("abcdefgh1", "'1' is not a letter"),
        ("abcdefghж", "'ж' is not a letter"),
        ("abcdefgh?i", r"'\?' is not a letter"),
        ("abcdefghœ", "2 letters"),
    ],
)
def test_a_bad_board_names_its_fault(text, cause):
    with pytest.raises(InputError, match=cause):
        solve_board(text)


def test_a_round_strikes_shared_words():
    tallies = solve_board("meraisqto").play_round(
        {
            "A": ["mer", "quai", "quai", "zut", "m3r"],
            "B": ["MER", "Émis", "tamiser", "zut"],
            "C": [],
        }
    )
    assert [(name, tally.score) for name, tally in tallies.items()] == [
        ("B", 6),
        ("A", 1),
        ("C", 0),
    ]
    assert (tallies["A"].counted, tallies["A"].struck) == (("QUAI",), ("MER",))
    assert tallies["A"].invalid == ("ZUT", "m3r")


def test_the_bundle_holds_every_word_and_follows_the_schema():
    solved = solve_board("meraisqto")
    bundle = solved.to_bundle(title="Sur le quai")
    assert set(bundle.solution.words) == letters(solved)
    assert bundle.solution.display["EMIS"] == "émis"
    assert "Lexique" in bundle.credits[0]
    assert parse_bundle(json.loads(bundle.to_json())) == bundle
    for shown in (True, False):
        jsonschema.validate(bundle.to_dict(solution=shown), bundle_schema())
    assert bundle.id == solved.to_bundle(title="Sur le quai").id != solved.to_bundle().id


def test_a_blocked_word_counts_but_is_not_shown():
    solved = solve_board("salepoxxx")
    assert "SALOPE" in solved.to_bundle().solution.unlisted
    assert "SALOPE" in solved.to_bundle().solution.words
    assert "salope" not in solved._repr_html_()


def test_a_version_1_bundle_still_reads():
    bundle = read_bundle(FIXTURES / "boggle-bundle-v1.json")
    assert (bundle.faces[2][0], bundle.seconds) == ("QU", 180)
    assert bundle.solution.display == {"EMIS": "émis"}
