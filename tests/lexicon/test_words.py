import gzip

import pytest

from chanson_author import InputError, load_lexicon


def scores_of(path, language="fr"):
    return {word.letters: word.score for word in load_lexicon(path, language=language)}


def test_the_french_lexicon_has_forms_lemmas_and_grammar():
    french = load_lexicon()
    (cherries,) = french.readings("cerises")
    assert (cherries.lemma, cherries.grammar_label) == ("cerise", "noun, feminine plural")
    assert {"pêche", "péché"} <= {word.display for word in french.readings("PECHE")}
    assert [french.readings(w)[0].display for w in ("faux", "nan", "oeuf")] == [
        "faux",
        "nan",
        "œuf",
    ]
    assert not french.readings("arc-en-ciel")
    assert french.readings("cerise")[0].score > french.readings("modifiais")[0].score


def test_counts_match_the_letters():
    french = load_lexicon()
    for row in range(0, len(french), 997):
        spelled = "".join(
            x * n for x, n in zip(french.alphabet.letters, french.counts[row], strict=True)
        )
        assert spelled == "".join(sorted(french.letters[row]))
        assert french.alphabet.letters[french.first_letters[row]] == french.letters[row][0]


def test_families_go_by_lemma_or_else_by_stem(tmp_path):
    assert len(load_lexicon().families_of("jeter jetée jette")) == 1
    assert len(load_lexicon().families_of("œil yeux cerise")) == 2
    (tmp_path / "w").write_text("CHANTER\nCHANTEES\nchantait\nCERISE", encoding="utf-8")
    lexicon = load_lexicon(tmp_path / "w")
    assert len(set(lexicon.families)) == 2
    assert lexicon.families_of("chantez") == lexicon.families_of("chanter")


@pytest.mark.parametrize(
    "content",
    [
        "été;80,5\nnan;10\nvrai\n",
        "# my list, with a comma\nÉTÉ ; 80.5\r\n\r\nnan;10;a comment\nvrai;\nete;3",
        "sep=;\nMa liste de mots\nété;80,5\nnan;10\nvrai\n<b>gras</b>;3",
        "Ma liste\nNote\tMot\n80,5\tété\n10\tnan\n\tvrai",
        'été,"80,5"\nnan,10\nvrai',
    ],
)
def test_word_lists_as_people_save_them(tmp_path, content):
    (tmp_path / "w.gz").write_bytes(gzip.compress(content.encode("cp1252")))
    assert scores_of(tmp_path / "w.gz") == {"ETE": 80.5, "NAN": 10, "VRAI": 50}


def test_a_bad_line_is_reported_and_the_others_load(tmp_path, caplog):
    (tmp_path / "w").write_text("un;1\nb52;5\ndeux;beaucoup\ntrois;300", encoding="utf-8")
    assert scores_of(tmp_path / "w") == {"UN": 1}
    assert [f"line {n}" in caplog.text for n in (1, 2, 3, 4)] == [False, True, True, True]


def test_an_unusable_list_is_refused(tmp_path):
    (tmp_path / "w").write_text("\n", encoding="utf-8")
    with pytest.raises(InputError, match="no usable word"):
        load_lexicon(tmp_path / "w")
    with pytest.raises(InputError, match="nowhere"):
        load_lexicon(tmp_path / "nowhere")
