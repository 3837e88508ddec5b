"""Word families by stem, for when no lemmas say better."""

import re
from collections.abc import Iterable

import numpy as np
import Stemmer
from numpy.typing import NDArray

from chanson_author.errors import InputError
from chanson_author.text.alphabet import Alphabet

# Snowball reads these French endings by their accents, which grid spelling has lost.
_FRENCH_ACCENTS = {"ee": "ée", "ees": "ées", "erent": "èrent", "iere": "ière", "ieres": "ières"}
_FRENCH_ENDING = re.compile(f"({'|'.join(_FRENCH_ACCENTS)})$")


def stems(words: Iterable[str], alphabet: Alphabet) -> list[str]:
    """Each word's stem. It depends on the letters alone, so *jetée* and JETEE agree."""
    plain = [(w if w.isascii() and w.isalpha() else alphabet.letters_in(w)).lower() for w in words]
    if not alphabet.stemmer:
        return plain
    try:
        stemmer = Stemmer.Stemmer(alphabet.stemmer, 0)
    except KeyError:
        raise InputError(
            f"The '{alphabet.language}' recipe names an unknown stemmer, '{alphabet.stemmer}': "
            f"choose from {', '.join(Stemmer.algorithms())}."
        ) from None
    if alphabet.stemmer == "french":
        plain = [_FRENCH_ENDING.sub(lambda end: _FRENCH_ACCENTS[end[0]], word) for word in plain]
    return list(stemmer.stemWords(plain))


def families_by_stem(
    words: Iterable[str], alphabet: Alphabet
) -> tuple[NDArray[np.int32], dict[str, int]]:
    """Each word's family number, and the number of each stem."""
    numbers: dict[str, int] = {}
    families = [numbers.setdefault(stem, len(numbers)) for stem in stems(words, alphabet)]
    return np.array(families, dtype=np.int32), numbers
