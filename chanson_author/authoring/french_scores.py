"""Scores for the shipped French lexicon: known, a content word, a natural form, well clued."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from chanson_author._cache import Arrays, cached_arrays, fingerprint
from chanson_author.clues.bank import load_bank
from chanson_author.clues.blocklist import load_blocklist
from chanson_author.clues.definitions import has_definition
from chanson_author.clues.shipped_lists import list_path
from chanson_author.lexicon.french import FRENCH_TABLE, french_lexicon

_UNCLUED, _DEFINITION, _TAGGED, _BANK = range(4)
# What is left of a word's first score when it has no clue of its own in the bank.
_SHARE = np.array([0.1, 0.55, 0.7, 1.0])
_BANK_FLOOR = 77
# Points for an ease of 0 (unmarked), 1, 2 and 3; then for familiarity, from 0 to 100.
_VOCABULARY_POINTS = {
    "easy": ([0, -14, 0, 11], (-2, 10)),
    "standard": ([0, 0, 8, 9], (0, 12)),
    "hard": ([0, 13, 11, 0], (8, 4)),
}
# These are small, so that a cover mixes forms.
_INFLECTED_POINTS, _CONJUGATED_POINTS = -0.5, -2
_LENGTH_POINTS = (5, 8), (0, 2)
# By uses per million, in powers of ten: a rare form looks odd, and the commonest are dull.
_FREQUENCY_POINTS = (0.2, 1.1, 1.3, 2.5), (-2.5, 0, 0, -4)
_WARN_SHARE = 0.45
_SCORING = "6"


def french_scores(vocabulary: str) -> NDArray[np.float64]:
    """Each row's score, a whole number."""
    lexicon, facts = french_lexicon(), _clue_facts()
    ease_points, familiarity_points = _VOCABULARY_POINTS[vocabulary]
    banked = (
        _BANK_FLOOR
        + facts["form_points"]
        + np.array(ease_points)[facts["ease"]]
        + np.interp(lexicon.familiarity, (0, 100), familiarity_points)
        + np.interp(lexicon.lengths, *_LENGTH_POINTS)
        + np.interp(np.log10(lexicon.frequencies + 1), *_FREQUENCY_POINTS)
    )
    scores = np.where(facts["clue"] == _BANK, banked, lexicon.scores * _SHARE[facts["clue"]])
    scores *= np.where(facts["warned"], _WARN_SHARE, 1) * ~facts["blocked"]
    return np.asarray(np.round(scores).clip(0, 100))


def french_blocked() -> NDArray[np.bool_]:
    return _clue_facts()["blocked"]


def french_unclued() -> NDArray[np.bool_]:
    return np.asarray(_clue_facts()["clue"] == _UNCLUED)


@cache
def _clue_facts() -> Arrays:
    sources = FRENCH_TABLE, list_path("clues", "fr"), list_path("blocklist", "fr")
    key = fingerprint(*sources, _SCORING)
    return cached_arrays("clue-facts", key, _gather_facts, what="the words' scores")


def _gather_facts() -> Arrays:
    bank, blocklist = load_bank("fr"), load_blocklist("fr")
    is_defined: dict[tuple[str, str], bool] = {}
    facts = []
    for word in french_lexicon():
        lemma = word.lemma, word.pos
        own, base = bank.get((word.display, word.pos)), bank.get(lemma)
        if own or base:
            clue = _BANK if own else _TAGGED
        else:
            if lemma not in is_defined:
                is_defined[lemma] = has_definition(word)
            clue = _DEFINITION if is_defined[lemma] else _UNCLUED
        ease = (own and own.ease) or (base and base.ease) or 2
        inflection = _CONJUGATED_POINTS if word.pos == "verb" else _INFLECTED_POINTS
        points = inflection * word.is_inflected
        level = blocklist.level(word)
        facts.append((clue, ease, points, level == "warn", level == "blocked"))
    clues, eases, form_points, warned, blocked = np.array(facts).T
    return {
        "clue": clues.astype(np.int8),
        "ease": eases.astype(np.int8),
        "form_points": form_points.astype(np.float32),
        "warned": warned.astype(bool),
        "blocked": _with_look_alikes(blocked.astype(bool)),
    }


def _with_look_alikes(blocked: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A grid shows no accents: letters are blocked if most of their uses are."""
    lexicon = french_lexicon()
    balance = np.bincount(lexicon.spellings, np.where(blocked, 1, -1) * lexicon.frequencies)
    return np.asarray(blocked | (balance[lexicon.spellings] > 0))
