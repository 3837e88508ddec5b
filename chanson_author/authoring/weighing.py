"""The score that a search really uses: how good an answer each word makes, for this curator."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from chanson_author.authoring.french_scores import french_blocked, french_scores, french_unclued
from chanson_author.clues.blocklist import load_blocklist
from chanson_author.clues.meaning import relatedness
from chanson_author.errors import InputError
from chanson_author.lexicon.french import FRENCH_NAME, french_lexicon
from chanson_author.lexicon.table import Lexicon
from chanson_author.lexicon.word import UNSCORED, Word
from chanson_author.workspace.memory import Memory

_OWN_CLUE_SCORE = 92
"""A word that the curator has clued is at least this good."""
_OFF_THEME = 0.7
_RECENT_WORD, _RECENT_FAMILY = 0.4, 0.9


@dataclass(frozen=True, eq=False)
class WeighedWords:
    """A lexicon with its scores in force. Every array has a value for each of its rows."""

    lexicon: Lexicon
    scores: NDArray[np.float64]
    blocked: NDArray[np.bool_]
    unclued: NDArray[np.bool_]
    """Known for the shipped lexicon alone: in any other, every word may be used."""

    @cached_property
    def rows(self) -> NDArray[np.intp]:
        """For each spelling, the row of its best reading."""
        spellings = self.lexicon.spellings
        rank = self.blocked * 256 + self.unclued * 128 - self.scores
        order = np.argsort(spellings * 512 + rank, kind="stable")
        return order[np.flatnonzero(np.diff(spellings, prepend=-1))]

    def word(self, row: int) -> Word:
        return replace(self.lexicon[row], score=float(self.scores[row]))

    def look_up(self, typed: str) -> Word:
        """The reading that the curator means; a name or phrase becomes a word of its own."""
        letters = self.lexicon.alphabet.fold(typed)
        if not letters:
            raise InputError(f"'{typed}' has no letter, so it can't be an answer.")
        rows = self.lexicon.rows_of(letters)
        if not rows or len(self.lexicon.alphabet.words(typed)) > 1:
            return Word(letters, typed, score=float(self.scores[rows].max()) if rows else UNSCORED)
        accented = typed.lower() if typed.upper() != letters else None
        words = [self.word(row) for row in rows]
        return max(words, key=lambda word: (word.display == accented, word.score))


def weigh(
    lexicon: Lexicon, *, vocabulary: str = "standard", theme: str = "", memory: Memory | None = None
) -> WeighedWords:
    """The shipped lexicon is scored by its clues; any other keeps the scores that it came with."""
    weighed = _weighed(lexicon, vocabulary, theme)
    return weighed if memory is None else _remembering(weighed, memory)


@lru_cache(maxsize=8)
def _weighed(lexicon: Lexicon, vocabulary: str, theme: str) -> WeighedWords:
    if lexicon.name == FRENCH_NAME and lexicon is french_lexicon():
        scores, blocked, unclued = french_scores(vocabulary), french_blocked(), french_unclued()
    else:
        scores, blocked, unclued = (
            lexicon.scores,
            _blocked_in(lexicon),
            np.zeros(len(lexicon), bool),
        )
    if theme:
        scores = np.round(scores * (_OFF_THEME + (1 - _OFF_THEME) * near_theme(lexicon, theme)))
    return WeighedWords(lexicon, scores, blocked, unclued)


def _blocked_in(lexicon: Lexicon) -> NDArray[np.bool_]:
    blocklist = load_blocklist(lexicon.alphabet.language)
    blocked = np.zeros(len(lexicon), bool)
    listed = {lexicon.alphabet.letters_in(word) for word in blocklist.levels}
    if lexicon.alphabet.language == "fr":
        french = french_lexicon()
        listed |= {french.letters[row] for row in np.flatnonzero(french_blocked())}
    for row in (row for letters in listed for row in lexicon.rows_of(letters)):
        blocked[row] = blocklist.level(lexicon[row]) == "blocked"
    return blocked


def near_theme(lexicon: Lexicon, theme: str) -> NDArray[np.float64]:
    """For each word, 0 to 1. Outside French there are no definitions, so only families count."""
    if lexicon.alphabet.language != "fr":
        return np.isin(lexicon.families, list(lexicon.families_of(theme))).astype(float)
    french, near = french_lexicon(), relatedness(theme)
    if lexicon is french:
        return near
    by_letters = {french.letters[row]: near[row] for row in np.argsort(near) if near[row] > 0}
    return np.array([by_letters.get(letters, 0.0) for letters in lexicon.letters])


@lru_cache(maxsize=2)
def _remembering(weighed: WeighedWords, memory: Memory) -> WeighedWords:
    lexicon, scores, blocked = weighed.lexicon, weighed.scores.copy(), weighed.blocked.copy()
    unclued = weighed.unclued.copy()
    if lexicon.name == FRENCH_NAME:
        for row in (row for letters in memory.clues for row in lexicon.rows_of(letters)):
            if memory.clues_for(lexicon[row]):
                scores[row], unclued[row] = max(scores[row], _OWN_CLUE_SCORE), False
    for letters, score in memory.scores.items():
        rows = lexicon.rows_of(letters)
        if rows:
            # The score goes to the best reading alone, so that the clue stays the same.
            best = max(rows, key=scores.__getitem__)
            scores[rows], blocked[best], unclued[best] = 0, False, False
            scores[best] = score
    recent = [row for words in memory.recent for word in words for row in lexicon.rows_of(word)]
    if recent:
        factors = np.where(np.isin(lexicon.families, lexicon.families[recent]), _RECENT_FAMILY, 1.0)
        factors[recent] = _RECENT_WORD
        scores = np.where(factors < 1, np.round(scores * factors), scores)
    return WeighedWords(lexicon, scores, blocked, unclued)
