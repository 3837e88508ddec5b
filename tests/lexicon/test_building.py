import gzip
import shutil
import sys
from pathlib import Path

import pytest

from chanson_author.authoring.solving import solve
from chanson_author.boggle import curate_board, solve_board
from chanson_author.errors import ChansonError, InputError
from chanson_author.lexicon import (
    Lexicon,
    Word,
    build_dictionary,
    letter_distribution,
    list_dictionaries,
    load_lexicon,
)
from chanson_author.lexicon.built import built_path
from chanson_author.lexicon.filters import playable_words
from chanson_author.text import load_alphabet

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CHANSON_DATA", str(tmp_path))
    for folder in ("languages", "dictionaries"):
        (tmp_path / folder).mkdir()
    return tmp_path


@pytest.fixture
def stored():
    return Path(shutil.copy(FIXTURES / "dictionary-v1.tsv.gz", built_path("en")))


@pytest.fixture
def no_wordfreq(monkeypatch):
    monkeypatch.setitem(sys.modules, "wordfreq", None)


def write_recipe(home, code, aspell, letters="ABCDEFGHIJKLMNOPQRSTUVWXYZ"):
    text = f'letters = "{letters}"\n[aspell]\n{aspell}\n'
    (home / "languages" / f"{code}.toml").write_text(text, encoding="utf-8")


def test_each_filter_counts_what_it_removes():
    forms = "l'été aujourd’hui arc-en-ciel Paris ADN mp3 etc. où œil anticonstitutionnel cote côté"
    kept, removed = playable_words(forms.split(), load_alphabet("fr"), {"côté": 0.1})
    assert kept == {"OEIL": "œil", "COTE": "côté"}
    assert removed == {
        "with an apostrophe": 2,
        "compounds": 1,
        "proper nouns": 2,
        "outside the alphabet": 2,
        "under 3 letters": 1,
        "over 16 letters": 1,
        "same letters as another": 1,
    }


def test_english_builds_and_serves_both_games(aspell):
    report = build_dictionary("en")
    english = load_lexicon(language="en")
    assert english is load_lexicon("en")
    assert len(english) == report.words > 50_000
    assert (english.lengths.min(), english.lengths.max()) == (3, 16)
    assert all(english.readings(word) for word in ("sing", "sings", "sang", "singing"))
    assert not any(english.readings(word) for word in ("London", "didnt"))
    assert english.readings("river")[0].score > english.readings("rivulet")[0].score
    assert "QU" in letter_distribution(english)
    assert curate_board(language="en", draw="dice", familiar=0.5, seed=1).familiar_share >= 0.5
    text = (
        "The morning light is falling softly on the river, and all the little boats are waiting "
        "for the summer wind to carry them away to where the water meets the sky"
    )
    outcome = solve(text, language="en")
    assert sorted("".join(w.letters for w in outcome.words)) == sorted(english.alphabet.fold(text))


def test_hungarian_keeps_its_letters_and_its_usual_inflections(aspell):
    assert 100_000 < build_dictionary("hu").words < 400_000
    hungarian = load_lexicon("hu")
    assert [hungarian.readings(w)[0].letters for w in ("kör", "kór", "kor")] == [
        "KÖR",
        "KÓR",
        "KOR",
    ]
    assert hungarian.readings("házakban")
    assert not hungarian.readings("budapest")
    assert "TŰZ" in {word.letters for word in solve_board("tűzxxxxxx", language="hu").words}


def test_a_recipe_alone_adds_a_language_even_without_wordfreq(aspell, home, no_wordfreq, caplog):
    write_recipe(home, "mini", 'dictionary = "en"', letters="AEINRST")
    assert build_dictionary("mini").removed["outside the alphabet"] > 50_000
    assert load_lexicon("mini").readings("train")[0].score == 50
    assert "wordfreq" in caplog.text


def test_expanding_too_much_stops_and_says_what_to_do(aspell, home, no_wordfreq, monkeypatch):
    monkeypatch.setattr("chanson_author.lexicon.aspell.MAX_FORMS", 20_000)
    write_recipe(home, "hu", 'inflections = "all"')
    with pytest.raises(InputError, match='inflections = "attested"'):
        build_dictionary("hu")


def test_a_missing_language_gives_the_command_and_keeps_the_old(aspell, home, stored, no_wordfreq):
    before = stored.read_bytes()
    write_recipe(home, "en", 'dictionary = "zz"')
    with pytest.raises(ChansonError, match="sudo apt install aspell aspell-en"):
        build_dictionary("en")
    assert stored.read_bytes() == before


def test_a_missing_aspell_gives_the_command_and_french_needs_none(home, monkeypatch, no_wordfreq):
    monkeypatch.setenv("PATH", str(home))
    with pytest.raises(ChansonError, match=r"not installed.*sudo apt install aspell aspell-hu"):
        build_dictionary("hu")
    assert load_lexicon(language="fr").name == "lexique"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("dictionary = 3", "text values"),
        ('dict = "en"', "no key 'dict'"),
        ('inflections = "x"', "all"),
    ],
)
def test_a_bad_recipe_names_its_fault(home, table, cause):
    write_recipe(home, "xx", table)
    with pytest.raises(InputError, match=rf"xx\.toml.*{cause}"):
        build_dictionary("xx")


def test_a_version_1_dictionary_still_reads(stored):
    assert load_lexicon("en").readings("cafe") == [Word("CAFE", "café", "", "", "", 80, 90, 4.5)]
    listed = {entry.name: entry.words for entry in list_dictionaries()}
    assert (listed["en"], listed["hu"]) == (4, None)
    assert listed["lexique"] > 100_000


def test_a_later_version_is_refused_by_name(stored):
    stored.write_bytes(gzip.compress(b'{"version": 2}\n'))
    with pytest.raises(InputError, match="format version 2"):
        load_lexicon("en")
    assert "format version 2" in next(e.note for e in list_dictionaries() if e.name == "en")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-12],
        lambda data: b"",
        lambda data: b"plain text",
        lambda data: gzip.compress(b"[1]\n"),
        lambda data: gzip.compress(gzip.decompress(data)[:-8]),
    ],
)
def test_a_damaged_dictionary_says_to_build_again(stored, damage):
    stored.write_bytes(damage(stored.read_bytes()))
    with pytest.raises(InputError, match=r"damaged.*chanson dictionary build en"):
        load_lexicon("en")


def test_names_and_languages_must_agree(stored, home):
    with pytest.raises(InputError, match="not for the language 'fr'"):
        load_lexicon("en", language="fr")
    for arguments in ({"dictionary": "hu"}, {"language": "hu"}):
        with pytest.raises(InputError, match="chanson dictionary build hu"):
            load_lexicon(**arguments)
    write_recipe(home, "en", "", letters="ABC")
    with pytest.raises(InputError, match="letters in the 'en' recipe have changed"):
        load_lexicon("en")


@pytest.mark.parametrize(("words", "face"), [(["QUI", "QUE"], "QU"), (["QUI", "QAT"], "Q")])
def test_q_becomes_qu_only_where_it_is_nearly_always_written_so(words, face):
    lexicon = Lexicon.from_words([Word(w, w) for w in [*words, "QUI"]], load_alphabet("en"))
    shares = letter_distribution(lexicon)
    assert (shares[face], shares["I"]) == pytest.approx((2 / 6, 1 / 6))
    assert (len(shares), sum(shares.values())) == (26, pytest.approx(1))
