"""The French lexicon that ships with the package, derived from Lexique."""

import lzma
from dataclasses import replace
from functools import cache

import numpy as np

from chanson_author._cache import Arrays, cached_arrays, fingerprint
from chanson_author._paths import shipped
from chanson_author.lexicon.table import Lexicon, columns_of
from chanson_author.lexicon.word import Word
from chanson_author.text.alphabet import load_alphabet

FRENCH_NAME = "lexique"
FRENCH_TABLE = shipped("data", "dictionaries", "lexique.tsv.xz")
_CREDIT = "Lexique 3.83 (B. New, C. Pallier), CC BY-SA 4.0"
_CACHE_LAYOUT = "1"


@cache
def french_lexicon() -> Lexicon:
    key = fingerprint(FRENCH_TABLE, _CACHE_LAYOUT)
    columns = cached_arrays(FRENCH_NAME, key, _read_table, what="the French lexicon")
    return Lexicon(FRENCH_NAME, load_alphabet("fr"), columns, credit=_CREDIT)


def _read_table() -> Arrays:
    alphabet = load_alphabet("fr")
    words, family_of = [], {}
    for line in lzma.decompress(FRENCH_TABLE.read_bytes()).decode("utf-8").splitlines()[1:]:
        display, lemma, pos, grammar, family, *numbers = line.split("\t")
        words.append(
            Word(alphabet.fold(display), display, lemma, pos, grammar, *map(float, numbers))
        )
        family_of[words[-1].letters] = family
    families = [family_of[letters] for letters in sorted(word.letters for word in words)]
    return columns_of(words) | {
        "family": np.unique(families, return_inverse=True)[1].astype(np.int32)
    }


def with_grammar(word: Word, language: str) -> Word:
    """A word from a plain list, with the lemma and grammar that Lexique has for it, if any."""
    if word.pos or language != "fr":
        return word
    lexicon = french_lexicon()
    readings = [lexicon[row] for row in lexicon.rows_of(word.letters)]
    typed = word.display.lower()
    if not readings or not typed.isalpha():
        return word
    # A list without accents says nothing of which reading is meant.
    reading = next((r for r in readings if r.display == typed), readings[0])
    return replace(reading, score=word.score)
