import random
import re

import pytest

from chanson_author.clues.definitions import definitions_of, has_definition
from chanson_author.clues.giveaway import giveaway_in
from chanson_author.clues.glosses import senses_of
from chanson_author.clues.wording import wording
from chanson_author.lexicon import load_lexicon


def defined(form, pos="noun"):
    word = next(w for w in load_lexicon().readings(form) if (w.display, w.pos) == (form, pos))
    return definitions_of(word)


def cut(sense, answer="zzz"):
    return wording(sense, gives_away=lambda text: answer in text.lower(), fits=lambda _: True)


def test_senses_are_looked_up_by_exact_spelling():
    assert senses_of("pêche") != senses_of("péché")
    assert senses_of("chat")[0].startswith("Mammifère")
    assert senses_of("") == senses_of("chatx") == senses_of("\U0010ffff") == []


@pytest.mark.parametrize(
    ("form", "pos", "expected"),
    [
        ("cerise", "noun", "Fruit comestible"),
        ("cerises", "noun", "Fruit comestible"),
        ("pipe", "noun", "tabac"),
        ("client", "noun", "Celui qui"),
        ("marcher", "verb", "Se déplacer"),
        ("dîner", "verb", "Prendre le repas"),
        ("dîner", "noun", "Repas"),
        ("boudin", "noun", "Boyau"),
        ("événement", "noun", "Fait qui survient"),
    ],
)
def test_the_common_sense_of_the_right_part_of_speech_comes_first(form, pos, expected):
    assert expected in defined(form, pos)[0]


@pytest.mark.parametrize(
    "form", ["melon", "tante", "pipe", "cerise", "chatte", "morue", "grue", "cageot", "guenon"]
)
def test_unmarked_rude_senses_are_left_out(form):
    texts = defined(form)
    assert texts
    assert not re.search(r"(?i)sex|arabe|maghr|fellat|prostit|virgin|laide|vulve", " ".join(texts))


def test_a_word_whose_main_sense_gives_it_away_gets_no_slang_instead():
    assert defined("voilette") == []


def test_a_root_is_a_giveaway():
    assert not any("souple" in text for text in defined("assouplir", "verb"))


@pytest.mark.parametrize(
    "sense",
    [
        "Qui est dépourvu de.",
        "Habitant de , en France.",
        "Variante orthographique de clé.",
        "Fruit de cet arbre.",
        "Sorte de [[bateau]].",
        "pour dire restaurant.",
    ],
)
def test_holes_markup_and_cross_references_are_refused(sense):
    assert cut(sense) is None


@pytest.mark.parametrize(
    ("sense", "answer", "expected"),
    [
        ("Plaire, .", "zzz", "Plaire"),
        ("Petit bateau (à rames). On en voit peu.", "zzz", "Petit bateau"),
        ("D’une manière secrète ; en cachette.", "secr", "En cachette"),
        ("Bêtise, sottise, ânerie.", "sott", "Bêtise, ânerie"),
        ("Trier du sable ou du grain à l’aide d’un tamis.", "tamis", "Trier du sable ou du grain"),
        ("Part de pain, de vin, etc., d’un moine.", "zzz", "Part de pain, de vin… d’un moine"),
    ],
)
def test_the_sound_part_of_a_sense_is_kept(sense, answer, expected):
    assert cut(sense, answer) == expected


def test_a_long_sense_is_cut_before_its_details():
    head = "Grand oiseau de mer au plumage blanc et aux ailes très étroites"
    assert cut(f"{head}, qui suit les navires{' pendant des jours' * 5}.") == head


def test_definitions_of_a_sample_are_clean():
    lexicon = load_lexicon()
    words = random.Random(1).sample([w for w in lexicon if w.frequency >= 1], 400)
    for word in words:
        texts = definitions_of(word)
        assert has_definition(word) == bool(texts)
        for text in texts:
            assert giveaway_in(text, word, lexicon.alphabet) is None
            assert text[0].isupper()
            assert len(text) <= 140
            assert not re.search(r"[][{}|]| [,.]|[,;:]$", text)
    assert sum(map(has_definition, words)) > 260
