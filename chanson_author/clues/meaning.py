"""How near each French word is to a theme, from the words of clues and definitions.

A *passage* is one clue or one dictionary sense, with its headword. Passages that hold a theme word
are on theme. A word is *typical* of the theme if a large share of its passages are: *solfège* is
typical of music, while *morceau* and *instrument*, which have other uses, are not. Typical words
then put further passages on theme. In the end a word is near if it is typical, or if its own clue
and first sense are on theme.

That guess reaches any word, but strays. So where a lexical field is listed, it comes first.
"""

import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from chanson_author._cache import Arrays, cached_arrays, fingerprint
from chanson_author.clues.bank import load_bank
from chanson_author.clues.fields import LexicalField, field_named, lexical_fields
from chanson_author.clues.glosses import senses_of
from chanson_author.clues.shipped_lists import list_path
from chanson_author.lexicon.french import FRENCH_TABLE, french_lexicon

_Values = NDArray[np.float64]

_LAYOUT = "3"
# How much a passage says about its headword.
_SENSE_WEIGHTS = 1.0, 0.45, 0.25, 0.15, 0.1
_CLUE_WEIGHTS = 1.0, 0.25
_WORDS_READ = 30
"""A long sense drifts from its subject."""
_ROUNDS = 3
_THEME_WORD, _ITS_KIN, _TYPICAL_WORD = 0.8, 0.35, 0.4
"""The chance that a passage is on theme, if it holds such a word."""
_DOUBT = 18.0
"""Imagined off-theme passages for each word, so that one chance meeting proves little."""
_MOST_TYPICAL, _FADING = 30, 2.2
"""So many typical words count in full; the others fade quickly, or the theme would drift."""
_OWN_PASSAGES = 3.0
"""How much more a word's own clues and senses count than the passages that name it."""
_FULL_RANK, _LAST_RANK = 60, 1000
"""Among well-known words: the nearest count in full, and those past the last not at all."""
_KNOWN_FAMILIARITY = 50
_LEAST_CONTRAST, _GENEROSITY = 4, 0.6
_NOUN_BIAS = 30
_GRAMMAR_FREQUENCY = 1500
"""Commoner forms than this (*est*, *fait*) belong to no theme."""
_CORE, _LOOSER, _UNLISTED = (0.85, 1.0), (0.6, 0.85), (0.0, 0.35)
"""For a theme that names a field: the range in which the guess places each kind of word."""
_SAME_FIELD, _OTHER_FIELD = (0.25, 1.0), (0.0, 0.65)
"""Likewise for a theme that is only a word of some fields."""

_ARTICLE_AND_WORD = re.compile(r"\b((?:l[ea]s?|une?|du|des|en|aux?) |[ld][’'])?(\w{3,})")

_log = logging.getLogger("chanson_author")


def relatedness(theme: str) -> _Values:
    """For each row of the French lexicon, 0 (unrelated) to 1 (a word of the theme)."""
    index = _index()
    near = np.zeros(len(index["is_known"]))
    for typed in re.findall(r"[^\W_]+", unicodedata.normalize("NFC", theme).lower()):
        near = 1 - (1 - near) * (1 - _near_typed(typed, index))
    return np.asarray(near[index["topic_of_row"]])


def _near_typed(typed: str, index: Arrays) -> _Values:
    row, field = _row_meant(typed), field_named(typed)
    if row is None and field is None:
        _log.warning("'%s' is not in the French lexicon, so no word is related to it.", typed)
    lemma = "" if row is None else french_lexicon()[row].lemma
    # *Paris* names a field, and is no form of *pari*.
    if row is None or (field and lemma not in field.names | field.core):
        seeds = {}
    else:
        seeds = _seeds(row, index["topic_of_row"])
    guess = _near_one(seeds, index) if seeds else np.zeros(len(index["is_known"]))
    near = _within_fields(guess, field or field_named(lemma), lemma if seeds else "")
    near[list(seeds)] = guess[list(seeds)]
    return near


def _within_fields(guess: _Values, named: LexicalField | None, lemma: str) -> _Values:
    """The guess, placed by what the fields say of each word."""
    if named:
        rest, tiers = _UNLISTED, [(named.looser, _LOOSER), (named.core, _CORE)]
    else:
        tiers = [(field.core, _SAME_FIELD) for field in lexical_fields() if lemma in field.core]
        rest = _OTHER_FIELD if tiers else (0.0, 1.0)
    near = np.interp(guess, (0, 1), rest)
    for forms, span in tiers:
        topics = _topics_of(forms)
        near[topics] = np.interp(guess[topics], (0, 1), span)
    return near


def _topics_of(forms: Iterable[str]) -> list[int]:
    """The topics of these base forms, as nouns or as the bank reads them."""
    lexicon, bank, topic_of_row = french_lexicon(), load_bank("fr"), _index()["topic_of_row"]
    topics = []
    for form in forms:
        for row in lexicon.rows_of(lexicon.alphabet.letters_in(form)):
            word = lexicon[row]
            is_meant = (form, word.pos) in bank or (word.lemma, word.pos) == (form, "noun")
            if is_meant and word.display == form and topic_of_row[row]:
                topics.append(int(topic_of_row[row]))
    return topics


def _row_meant(typed: str) -> int | None:
    """Accents are believed if given; and a theme is a noun if it can be (*été*, *voyage*)."""
    lexicon = french_lexicon()
    words = {row: lexicon[row] for row in lexicon.rows_of(lexicon.alphabet.letters_in(typed))}
    return max(
        [row for row, word in words.items() if word.display == typed] or words,
        key=lambda row: words[row].frequency * (_NOUN_BIAS if words[row].pos == "noun" else 1),
        default=None,
    )


def _seeds(row: int, topic_of_row: NDArray[np.int32]) -> dict[int, float]:
    """A theme word's topic, and more weakly those of its close family."""
    lexicon, topic = french_lexicon(), int(topic_of_row[row])
    if not topic:
        return {}
    opening = lexicon[row].lemma[:4]
    family = np.flatnonzero(lexicon.families == lexicon.families[row]).tolist()
    kin = {int(topic_of_row[r]) for r in family if lexicon[r].lemma.startswith(opening)}
    return dict.fromkeys(kin - {0}, _ITS_KIN) | {topic: _THEME_WORD}


def _near_one(seeds: dict[int, float], index: Arrays) -> _Values:
    passage, topic, weight = index["passage"], index["topic"], index["weight"]
    size = len(index["is_known"])
    mentions = np.bincount(topic, weight, size)
    seeded = np.zeros(size)
    seeded[list(seeds)] = list(seeds.values())
    strength = seeded
    for _ in range(_ROUNDS):
        # Each word of a passage is evidence for the others, never for itself.
        evidence = -np.log1p(-strength)[topic] * weight
        on_theme = -np.expm1(evidence - np.bincount(passage, evidence)[passage])
        typical = np.bincount(topic, on_theme**1.5 * weight, size) / (mentions + _DOUBT)
        full = np.partition(typical, -_MOST_TYPICAL)[-_MOST_TYPICAL] + 1e-9
        strength = np.maximum(seeded, _TYPICAL_WORD * np.minimum(1, typical / full) ** _FADING)
    heads = index["heads"]
    own = np.bincount(topic[heads], on_theme[heads] ** 1.5 * weight[heads], size)
    own = own / (np.bincount(topic[heads], weight[heads], size) + 0.7)
    near = _graded(np.sqrt(typical * (_OWN_PASSAGES * own + typical)), index["is_known"])
    return np.asarray(np.maximum(near, np.sqrt(seeded / _THEME_WORD)))


def _graded(nearness: _Values, is_known: NDArray[np.bool_]) -> _Values:
    """From 0 to 1, on a scale set by the theme's own words: broad and narrow themes both count."""
    ranked = -np.sort(-nearness[is_known])
    last = ranked[_LAST_RANK]
    full = max(ranked[_FULL_RANK], _LEAST_CONTRAST * last, 1e-9)
    return np.asarray(np.clip((nearness - last) / (full - last), 0, 1) ** _GENEROSITY)


@cache
def _index() -> Arrays:
    key = fingerprint(FRENCH_TABLE, list_path("clues", "fr"), _LAYOUT)
    return cached_arrays("meanings", key, _build_index, what="the index of meanings")


def _build_index() -> Arrays:
    """A topic is a lemma; topic 0 stands for every word that carries no meaning of its own."""
    topics: dict[str, int] = {"": 0}
    topic_of_row, known = [], set()
    # Each form's likeliest topic, bare and after an article: *l’été* is not a participle.
    usual: dict[tuple[bool, str], tuple[float, int]] = {}
    for word in french_lexicon():
        is_content = word.pos in ("noun", "adj", "verb") and word.frequency < _GRAMMAR_FREQUENCY
        topic = topics.setdefault(word.lemma if is_content else "", len(topics))
        topic_of_row.append(topic)
        for key in (False, word.display), (True, word.display):
            use = word.frequency * (_NOUN_BIAS if key[0] and word.pos == "noun" else 1)
            usual[key] = max((use, topic), usual.get(key, (0, 0)))
        if word.familiarity >= _KNOWN_FAMILIARITY:
            known.add(topic)
    links: list[tuple[int, int, float]] = []
    heads = []
    for number, (head, text, weight) in enumerate(_passages(topics)):
        words = _ARTICLE_AND_WORD.findall(text.partition(". ")[0].lower())[:_WORDS_READ]
        keys = ((bool(article), form) for article, form in words)
        named = sorted({usual[key][1] for key in keys if key in usual} - {0, head})
        heads.append(len(links))
        links += [(number, head, weight), *((number, topic, 1.0) for topic in named)]
    passage, linked, weights = zip(*links, strict=True)
    return {
        "topic_of_row": np.array(topic_of_row, np.int32),
        "is_known": np.isin(np.arange(len(topics)), list(known)),
        "passage": np.array(passage, np.int32),
        "topic": np.array(linked, np.int32),
        "weight": np.array(weights, np.float32),
        "heads": np.array(heads, np.int32),
    }


def _passages(topics: dict[str, int]) -> Iterator[tuple[int, str, float]]:
    """Each passage's headword, its text, and how much it says about the headword."""
    for lemma, topic in topics.items():
        senses = senses_of(lemma) if topic else []
        yield from ((topic, *pair) for pair in zip(senses, _SENSE_WEIGHTS, strict=False))
    for (form, _), entry in load_bank("fr").items():
        for clue, weight in zip((entry.clue, entry.hard_clue), _CLUE_WEIGHTS, strict=True):
            if clue and form in topics:
                yield topics[form], clue, weight
