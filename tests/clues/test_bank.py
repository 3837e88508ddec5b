from functools import cache

import pytest

from chanson_author import load_lexicon
from chanson_author.clues import giveaway_in, suggest_clues
from chanson_author.clues.bank import load_bank
from chanson_author.clues.shipped_lists import list_rows

french = cache(load_lexicon)


def reading(form, pos=None):
    readings = french().readings(form)
    return next(word for word in readings if word.display == form and pos in (None, word.pos))


def test_every_clue_is_for_a_real_word_and_gives_nothing_away():
    alphabet = french().alphabet
    leaks = [
        (form, clue)
        for (form, pos), entry in load_bank("fr").items()
        for clue in (entry.clue, entry.hard_clue)
        if giveaway_in(clue, reading(form, pos), alphabet)
    ]
    assert leaks == []


def test_the_bank_is_sorted_and_large_with_no_clue_twice():
    rows = list(list_rows("clues", "fr", least=4, most=5))
    keys = [(french().alphabet.fold(form), form, pos) for form, pos, *_ in rows]
    assert keys == sorted(set(keys))
    clues = [clue for row in rows for clue in row[3:] if clue]
    assert len(clues) == len(set(clues))
    assert sum(bool(row[2]) for row in rows) >= 5000
    assert sum(not row[2] for row in rows) >= 1000
    assert sum(bool(row[4]) for row in rows) >= 1000


def test_an_agreeing_clue_comes_before_a_tagged_one():
    alphabet = french().alphabet
    agreeing, *others = suggest_clues(reading("manteaux"), alphabet)
    assert (agreeing.source, agreeing.is_tagged) == ("bank", False)
    assert all(clue.text.endswith("(au pluriel)") for clue in others)
    assert others[-1].source == "wiktionary"


def test_clues_go_by_accented_form():
    alphabet = french().alphabet
    fruit, sin = (suggest_clues(reading(form, "noun"), alphabet) for form in ("pêche", "péché"))
    assert fruit and sin and not set(fruit) & set(sin)


@pytest.mark.parametrize(
    ("form", "clue", "shown"),
    [
        ("cerise", "Une CERISE", "CERISE"),
        ("cerises", "Fruits du cerisier", "CERISIER"),
        ("parapluie", "Contre la pluie", "PLUIE"),
        ("entracte", "Entr’acte", "ENTRACTE"),
        ("yeux", "Chacun est un œil", "OEIL"),
        ("chantez", "Ils chantaient", "CHANTAIENT"),
        ("commerce", "Comme une boutique", None),
        ("planète", "Aucune plante n’y pousse", None),
    ],
)
def test_giveaways(form, clue, shown):
    assert giveaway_in(clue, reading(form), french().alphabet) == shown
