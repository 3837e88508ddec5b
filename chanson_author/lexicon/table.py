"""The lexicon: a table of words, stored by column so that it loads and filters quickly."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from chanson_author._cache import Arrays, pack_strings, unpack_strings
from chanson_author.errors import InputError
from chanson_author.lexicon.families import families_by_stem, stems
from chanson_author.lexicon.word import Word
from chanson_author.text.alphabet import Alphabet

if TYPE_CHECKING:
    import pandas as pd

MAX_WORD_LETTERS = 64

_TEXT_COLUMNS = "letters", "display", "lemma", "pos", "grammar"
_NUMBER_COLUMNS = "score", "familiarity", "frequency"


def columns_of(words: Iterable[Word]) -> Arrays:
    """The words as a lexicon's columns: sorted by letters, the best reading first."""
    rows = sorted(words, key=lambda word: (word.letters, -word.score, -word.frequency))
    columns: Arrays = {c: pack_strings(getattr(w, c) for w in rows) for c in _TEXT_COLUMNS}
    return columns | {c: np.array([getattr(w, c) for w in rows], float) for c in _NUMBER_COLUMNS}


class Lexicon:
    """Words sorted by their letters. Get one from `load_lexicon` or `Lexicon.from_words`."""

    def __init__(self, name: str, alphabet: Alphabet, columns: Arrays, *, credit: str = "") -> None:
        self.name = name
        self.alphabet = alphabet
        self.credit = credit
        self.letters = unpack_strings(columns["letters"])
        self.scores: NDArray[np.float64] = columns["score"]
        self.familiarity: NDArray[np.float64] = columns["familiarity"]
        self.frequencies: NDArray[np.float64] = columns["frequency"]
        self._columns = columns

    @classmethod
    def from_words(cls, words: Iterable[Word], alphabet: Alphabet, *, name: str = "") -> "Lexicon":
        """A lexicon of these words, whose `letters` are in grid spelling."""
        rows = list(words)
        playable = set(alphabet.letters)
        for word in rows:
            if not 0 < len(word.letters) <= MAX_WORD_LETTERS or not playable >= set(word.letters):
                raise InputError(
                    f"'{word.letters}' is not 1 to {MAX_WORD_LETTERS} capitals of the alphabet."
                )
            if not 0 <= word.score <= 100 or "\n" in word.display + word.lemma + word.grammar:
                raise InputError(f"'{word.letters}' needs a score of 0 to 100, and one-line text.")
        return cls(name, alphabet, columns_of(rows))

    def __len__(self) -> int:
        return len(self.letters)

    def __repr__(self) -> str:
        return f"<Lexicon '{self.name}': {len(self):,} words>"

    @cached_property
    def _texts(self) -> list[list[str]]:
        return [self.letters, *(unpack_strings(self._columns[c]) for c in _TEXT_COLUMNS[1:])]

    def __getitem__(self, row: int) -> Word:
        letters, display, lemma, pos, grammar = (column[row] for column in self._texts)
        numbers = self.scores[row], self.familiarity[row], self.frequencies[row]
        return Word(letters, display, lemma, pos, grammar, *map(float, numbers))

    def __iter__(self) -> Iterator[Word]:
        numbers = self.scores.tolist(), self.familiarity.tolist(), self.frequencies.tolist()
        return map(Word, *self._texts, *numbers)

    def rows_of(self, letters: str) -> range:
        """The rows that have these letters."""
        return range(bisect_left(self.letters, letters), bisect_right(self.letters, letters))

    def readings(self, word: str) -> list[Word]:
        """Every word with the same letters as this one, the best first."""
        return [self[row] for row in self.rows_of(self.alphabet.letters_in(word))]

    @cached_property
    def _spelling(self) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
        """All the words' letters as indices in the alphabet, end to end, and where each begins."""
        text = "".join(self.letters).translate(
            {ord(c): i for i, c in enumerate(self.alphabet.letters)}
        )
        return np.frombuffer(text.encode("latin-1"), np.uint8), self.lengths.cumsum() - self.lengths

    @cached_property
    def lengths(self) -> NDArray[np.intp]:
        return np.fromiter(map(len, self.letters), np.intp, len(self))

    @cached_property
    def first_letters(self) -> NDArray[np.int32]:
        indices, starts = self._spelling
        return indices[starts].astype(np.int32)

    @cached_property
    def counts(self) -> NDArray[np.uint8]:
        """For each word, how many of each of the alphabet's letters it has."""
        indices, starts = self._spelling
        counts = np.zeros((len(self), len(self.alphabet.letters)), np.uint8)
        rows = np.arange(len(self))
        for position in range(int(self.lengths.max(initial=0))):
            rows = rows[self.lengths[rows] > position]
            counts[rows, indices[starts[rows] + position]] += 1
        return counts

    @cached_property
    def most_of_each(self) -> NDArray[np.uint8]:
        """For each letter, the most that one word has of it."""
        return np.asarray(self.counts.max(axis=0, initial=0))

    @cached_property
    def spellings(self) -> NDArray[np.intp]:
        """For each word, a number that it shares with the other readings of its letters."""
        is_new = np.fromiter(map(str.__ne__, self.letters, ["", *self.letters]), bool, len(self))
        return np.asarray(np.cumsum(is_new) - 1)

    @cached_property
    def _families_by_stem(self) -> tuple[NDArray[np.int32], dict[str, int]]:
        lemmas = (lemma or display for display, lemma in zip(*self._texts[1:3], strict=True))
        return families_by_stem(lemmas, self.alphabet)

    @property
    def families(self) -> NDArray[np.int32]:
        """For each word, the number of its family: *jeter*, *jetée* and *jette* share one."""
        return self._columns["family"] if "family" in self._columns else self._families_by_stem[0]

    def families_of(self, text: str) -> set[int]:
        """The families of the words of this text."""
        words = self.alphabet.words(text)
        found = {int(self.families[row]) for word in words for row in self.rows_of(word)}
        if "family" not in self._columns:
            known = self._families_by_stem[1]
            found |= {known[stem] for stem in stems(words, self.alphabet) if stem in known}
        return found

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        texts = dict(zip(_TEXT_COLUMNS, self._texts, strict=True))
        return pd.DataFrame(texts | {name: self._columns[name] for name in _NUMBER_COLUMNS})
