import pytest

from chanson_author.clues.tags import grammar_tag
from chanson_author.lexicon import load_lexicon
from chanson_author.lexicon.word import Word


@pytest.mark.parametrize(
    ("form", "pos", "tag"),
    [
        ("cerise", "noun", ""),
        ("cerises", "noun", "au pluriel"),
        ("yeux", "noun", "au pluriel"),
        ("actrices", "noun", "au féminin pluriel"),
        ("magiques", "adj", "au pluriel"),
        ("vieille", "adj", "au féminin"),
        ("aiguë", "adj", "au féminin"),
        ("saine", "adj", "au féminin"),
        ("discuterons", "verb", "au futur, avec « nous »"),
        ("laissai", "verb", "au passé simple, avec « je »"),
        ("éveillai", "verb", "au passé simple, avec « j’ »"),
        ("cognant", "verb", "au participe présent"),
        ("assis", "verb", "au participe passé"),
        ("ruinés", "verb", "au participe passé pluriel"),
        ("organisées", "verb", "au participe passé féminin pluriel"),
    ],
)
def test_tag(form, pos, tag):
    word = next(w for w in load_lexicon().readings(form) if (w.display, w.pos) == (form, pos))
    assert grammar_tag(word).replace("\xa0", " ") == tag


def test_a_word_with_no_lemma_has_no_tag():
    assert grammar_tag(Word("CHATS", "chats")) == ""
