"""A lexicon made ready for Boggle: its trie, and what each word is worth."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from chanson_author.boggle.board import QU, Board, neighbours
from chanson_author.boggle.search import QU_CODE, Ints, find_words, total_words
from chanson_author.boggle.trie import MAX_ALPHABET, build_trie
from chanson_author.bundle.rounds import word_points
from chanson_author.clues.blocklist import load_blocklist
from chanson_author.errors import InputError
from chanson_author.lexicon.loading import load_lexicon
from chanson_author.lexicon.table import Lexicon

Dictionary = Lexicon | str | Path | None
Codes = NDArray[np.uint8]
WordNumbers = NDArray[np.int32]

FAMILIAR = 60
"""The familiarity from which most people know a word."""
_IN_USE = 0.1
"""Uses per million under which a form of a familiar lemma, such as *mêlât*, is not familiar."""

_NO_PATHS = np.empty((0, 0), np.int8)


class Finder:
    """Finds a lexicon's words on boards, which it takes as arrays of face codes."""

    def __init__(self, lexicon: Lexicon) -> None:
        letters = lexicon.alphabet.letters
        if len(letters) > MAX_ALPHABET:
            raise InputError(
                f"Boggle takes alphabets of up to {MAX_ALPHABET} letters, and "
                f"'{lexicon.alphabet.language}' has {len(letters)}."
            )
        self.lexicon = lexicon
        points = np.fromiter(map(word_points, lexicon.letters), np.uint8, len(lexicon))
        firsts = np.flatnonzero(np.diff(lexicon.spellings, prepend=-1) * points)
        self.words: list[str] = [lexicon.letters[row] for row in firsts.tolist()]
        in_use = (lexicon.frequencies >= _IN_USE) | ~lexicon.frequencies.any()
        familiar_rows = (lexicon.familiarity >= FAMILIAR) & in_use
        self.familiar = np.isin(lexicon.spellings[firsts], lexicon.spellings[familiar_rows])
        self.points = points[firsts]
        self._values = np.column_stack([np.ones_like(self.points), self.points, self.familiar])
        self._nodes = build_trie(self.words, letters)
        self._qu = letters.find("Q"), letters.find("U")
        self._codes = {letter: code for code, letter in enumerate(letters)}
        if min(self._qu) >= 0:
            self._codes[QU] = QU_CODE
        self._blocked = np.full(len(self.words), -1, np.int8)

    def encode(self, faces: Iterable[str]) -> Codes:
        try:
            return np.array([self._codes[face] for face in faces], np.uint8)
        except KeyError as error:
            language = self.lexicon.alphabet.language
            raise InputError(f"{error} is not a face of the '{language}' alphabet.") from None

    def faces(self, codes: Iterable[int]) -> tuple[str, ...]:
        letters = self.lexicon.alphabet.letters
        return tuple(QU if code == QU_CODE else letters[code] for code in codes)

    def decode(self, codes: Codes) -> Board:
        return Board(self.faces(codes.tolist()))

    def find(self, board: Codes, paths: NDArray[np.int8] = _NO_PATHS) -> WordNumbers:
        touching = _touching(len(board))
        return find_words(self._nodes, len(self.words), *self._qu, board, touching, paths)

    def paths(self, board: Codes) -> dict[int, tuple[int, ...]]:
        """For each word's number, the cells of one way to trace it."""
        paths = np.full((len(self.find(board)), len(board)), -1, np.int8)
        numbers = self.find(board, paths).tolist()
        traced = (tuple(cell for cell in path if cell >= 0) for path in paths.tolist())
        return dict(zip(numbers, traced, strict=True))

    def totals(self, boards: Codes) -> Ints:
        """For each board, a row: its words, its score, its familiar words."""
        touching = _touching(boards.shape[1])
        return total_words(self._nodes, self._values, *self._qu, boards, touching)

    def is_blocked(self, letters: str) -> bool:
        """Whether these letters are blocked as most people read them: VIOLONS are violins."""
        blocklist = load_blocklist(self.lexicon.alphabet.language)
        return any(
            blocklist.level(word) == "blocked" for word in self.lexicon.readings(letters)[:1]
        )

    def blocked(self, numbers: WordNumbers) -> NDArray[np.bool_]:
        """Which of these words are blocked. Each is looked up when first met."""
        for number in numbers[self._blocked[numbers] < 0].tolist():
            self._blocked[number] = self.is_blocked(self.words[number])
        return self._blocked[numbers] > 0

    def warm_up(self) -> None:
        """Compile the search now, so that no time limit pays for it."""
        self.find(np.zeros(9, np.uint8))


def finder_for(dictionary: Dictionary, language: str | None) -> Finder:
    if isinstance(dictionary, Lexicon):
        return _finder(dictionary)
    return _finder(load_lexicon(dictionary, language=language))


_finder = lru_cache(maxsize=4)(Finder)


@cache
def _touching(cells: int) -> Ints:
    return np.array([sum(1 << cell for cell in near) for near in neighbours(math.isqrt(cells))])
