import numpy as np
import pytest

from chanson_author.clues.bank import load_bank
from chanson_author.clues.fields import field_named, lexical_fields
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
    assert 200 < (near[known] > 0.25).sum() < 1500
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


def test_a_listed_theme_puts_its_own_words_before_any_guess():
    core, looser, stray = nearness("Hivers", "flocons soupe clown")
    assert core > looser > 0.5 > stray


def test_a_name_is_not_read_as_the_word_that_it_looks_like(caplog):
    monument, bet = nearness("Paris", "monument parieur")
    assert monument > 0.5 > bet and not caplog.text
    assert field_named("peche") is field_named("pêche") is not None
    assert field_named("péché") is None


def test_a_word_of_a_field_leans_to_that_field():
    assert min(nearness("lune", "astronaute télescope")) > max(nearness("lune", "clown haddock"))


def test_fields_list_real_words_and_share_no_name():
    lexicon, banked = load_lexicon(), {form for form, _ in load_bank("fr")}
    names = [lexicon.alphabet.fold(name) for field in lexical_fields() for name in field.names]
    assert len(names) == len(set(names)) > 400
    for field in lexical_fields():
        assert not field.core & field.looser
        for form in (field.core | field.looser) - banked:
            assert (form, "noun") in {(word.display, word.pos) for word in lexicon.readings(form)}
