"""How near each French word is to a theme, from the words of its clues and definitions.

Each well-known lemma has a small document: its bank clues and first senses. A word is on theme if
its document names a theme word, or a theme word's document names it. The best of those then lend
their own names to the theme, more weakly, which reaches *voilier* from *mer* through *bateau*.
"""

import logging
from collections import Counter
from functools import cache

import numpy as np
from numpy.typing import NDArray

from chanson_author._cache import Arrays, cached_arrays, fingerprint
from chanson_author.clues.bank import load_bank
from chanson_author.clues.glosses import senses_of
from chanson_author.clues.shipped_lists import list_path
from chanson_author.lexicon.french import FRENCH_TABLE, french_lexicon

_MIN_FAMILIARITY = 35
_SENSE_WEIGHTS = 1.0, 0.45, 0.2
_CLUE_WEIGHT = 0.7
_WORDS_READ = 22
"""A long sense drifts from its subject."""
_LENDERS, _LENT_WEIGHT = 25, 0.55
_COMMON_MENTIONS = 120
"""A word named by more documents than this (*partie*, *petit*) says less about each."""

_log = logging.getLogger("chanson_author")


def relatedness(theme: str) -> NDArray[np.float64]:
    """For each row of the French lexicon, 0 (unrelated) to 1 (a word of the theme)."""
    lexicon, index = french_lexicon(), _index()
    near = np.zeros(int(index["topic_of_row"].max()) + 1)
    for word in lexicon.alphabet.words(theme):
        rows = lexicon.rows_of(word)
        if not rows:
            _log.warning("The theme word %s is not in the French lexicon.", word)
        elif (topic := index["topic_of_row"][max(rows, key=lexicon.frequencies.__getitem__)]) > 0:
            near = 1 - (1 - near) * (1 - _near_one(int(topic), len(near), index))
    return np.asarray(near[index["topic_of_row"]])


def _near_one(seed: int, size: int, index: Arrays) -> NDArray[np.float64]:
    subject, named, weight = index["subject"], index["named"], index["weight"]
    mentions = np.bincount(named, minlength=size)
    specific = np.minimum(1, _COMMON_MENTIONS / np.maximum(mentions, 1))
    direct = np.zeros(size)
    np.add.at(direct, subject[named == seed], 0.9 * weight[named == seed])
    outward = named[subject == seed]
    np.add.at(direct, outward, 0.5 * weight[subject == seed] * specific[outward] ** 2)
    direct = np.minimum(direct, 1)
    # A lender is good if many of the documents that name it are on theme already.
    support = np.bincount(named, weights=direct[subject] * weight, minlength=size)
    fitness = support / (mentions + 8) * (direct > 0.3)
    fitness[seed] = 0
    lenders = np.argsort(-fitness, kind="stable")[:_LENDERS]
    lent = np.zeros(size)
    lent[lenders] = np.sqrt(fitness[lenders] / max(fitness.max(), 1e-9))
    indirect = np.bincount(subject, weights=lent[named] * weight, minlength=size)
    near = np.minimum(1, direct + _LENT_WEIGHT * np.minimum(indirect, 1.3))
    near[seed] = 1
    return np.asarray(near)


@cache
def _index() -> Arrays:
    key = fingerprint(FRENCH_TABLE, list_path("clues", "fr"), "1")
    return cached_arrays("meanings", key, _build_index, what="the index of meanings")


def _build_index() -> Arrays:
    """Topic 0 stands for every word that carries no meaning of its own."""
    lexicon, bank = french_lexicon(), load_bank("fr")
    topics: dict[str, int] = {"": 0}
    topic_of_row, usual_reading, documented = [], {}, {}
    for word in lexicon:
        is_content = word.pos in ("noun", "adj", "verb") and word.lemma not in ("être", "avoir")
        topic = topics.setdefault(word.lemma if is_content else "", len(topics))
        topic_of_row.append(topic)
        reading = word.frequency, topic
        usual_reading[word.letters] = max(reading, usual_reading.get(word.letters, reading))
        if topic and (word.familiarity >= _MIN_FAMILIARITY or (word.lemma, word.pos) in bank):
            documented[word.lemma] = topic
    clue_of = {form: entry.clue for (form, _), entry in bank.items()}
    links: dict[tuple[int, int], float] = Counter()
    for lemma, topic in documented.items():
        texts = [*zip(senses_of(lemma), _SENSE_WEIGHTS, strict=False)]
        for text, weight in [*texts, (clue_of.get(lemma, ""), _CLUE_WEIGHT)]:
            words = lexicon.alphabet.words(text)[:_WORDS_READ]
            for named in {usual_reading[w][1] for w in words if w in usual_reading} - {0, topic}:
                links[topic, named] += weight
    subject, named_topics = np.array(list(links), np.int32).T
    return {
        "topic_of_row": np.array(topic_of_row, np.int32),
        "subject": subject,
        "named": named_topics,
        "weight": np.minimum(list(links.values()), 1.2),
    }
