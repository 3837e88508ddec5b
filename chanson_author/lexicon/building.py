"""Building a language's dictionary from Aspell, with familiarity from wordfreq."""

import logging

import numpy as np
from numpy.typing import NDArray

from chanson_author.errors import ChansonError, MissingExtraError
from chanson_author.lexicon.aspell import AspellSource
from chanson_author.lexicon.built import BuildReport, write_built
from chanson_author.lexicon.filters import playable_words
from chanson_author.lexicon.word import UNSCORED
from chanson_author.text.alphabet import load_alphabet

_log = logging.getLogger("chanson_author")


def build_dictionary(language: str) -> BuildReport:
    """Build and store the language's dictionary. If that fails, the old one stays."""
    alphabet = load_alphabet(language)
    source = AspellSource.of(language)
    frequencies, shortfall = _frequencies(alphabet.language)
    forms = source.forms(frequencies)
    words, removed = playable_words(forms, alphabet, frequencies)
    if not words:
        raise ChansonError(
            f"Aspell's '{source.dictionary}' gave {len(forms):,} forms and no playable word: "
            f"check the letters in the '{alphabet.language}' recipe."
        )
    if shortfall:
        stems_only = ", and only stems are kept" if source.inflections == "attested" else ""
        _log.warning("Every word scores %d%s. %s", UNSCORED, stems_only, shortfall)
    spellings = sorted(words)
    displays = [words[letters] for letters in spellings]
    uses = np.array([frequencies.get(display, 0.0) for display in displays]) * 1e6
    unscored = np.full(len(words), UNSCORED)
    scores, known = _scores(uses) if frequencies else (unscored, unscored)
    report = BuildReport(
        language=alphabet.language,
        letters=alphabet.letters,
        source=f"Aspell ({source.dictionary})" + (" and wordfreq" if frequencies else ""),
        forms=len(forms),
        removed=removed,
    )
    write_built(report, zip(spellings, displays, scores, known, uses, strict=True))
    return report


def _frequencies(language: str) -> tuple[dict[str, float], str]:
    """Each word's share of running text, or nothing and the reason why."""
    try:
        import wordfreq
    except ImportError:
        return {}, str(MissingExtraError("Familiarity", "wordfreq"))
    # Given a language that it lacks, wordfreq would answer for a neighbour.
    code = language.replace("_", "-").partition("-")[0]
    if code not in wordfreq.available_languages():
        return {}, f"wordfreq has no data on '{language}'."
    return wordfreq.get_frequency_dict(code), ""


def _scores(uses: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each word's score and familiarity, from its uses per million words.

    Familiarity is full at 10 uses. Past 300, words are mostly grammar and make dull answers.
    """
    magnitude = np.log10(uses + 0.001)
    known = np.interp(magnitude, [-2, 1], [5, 100])
    return known * np.interp(magnitude, [2.5, 3.3], [1, 0.4]), known
