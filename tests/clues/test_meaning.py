import numpy as np
import pytest

from chanson_author.clues.meaning import relatedness
from chanson_author.lexicon import load_lexicon


def nearness(theme, words):
    near, lexicon = relatedness(theme), load_lexicon()
    return [near[lexicon.rows_of(lexicon.alphabet.fold(word))].max() for word in words.split()]


@pytest.mark.parametrize(
    ("theme", "related"),
    [
        ("mer voyage", "marée navire coquillages bagage"),
        ("cuisine", "casserole épices cuisinier"),
        ("musique", "guitare mélodie chanter"),
        ("école", "instituteur élèves lycée"),
        ("sport", "tennis football équipe"),
    ],
)
def test_related_words_rank_high_and_others_low(theme, related):
    assert min(nearness(theme, related)) > 0.6
    assert max(nearness(theme, "notaire jalousie ascenseur beaucoup")) < 0.2


def test_a_broad_theme_has_hundreds_of_known_words_but_not_most():
    near = relatedness("mer")
    known = [
        row for row, w in enumerate(load_lexicon()) if w.familiarity >= 50 and not w.is_inflected
    ]
    assert 200 < (near[known] > 0.5).sum() < 1500
    assert (near.min(), near.max()) == (0, 1)


def test_case_accents_plurals_and_grammar_words_do_not_matter():
    assert np.array_equal(relatedness("Les ECOLES !"), relatedness("école"))


def test_accents_choose_the_reading():
    assert nearness("pêche", "hameçon") > nearness("péché", "hameçon")


def test_summer_is_not_read_as_a_participle():
    assert nearness("été", "cigale")[0] > 0.5


def test_an_unknown_word_is_named_and_favours_nothing(caplog):
    assert not relatedness("xqzt").any()
    assert "xqzt" in caplog.text
