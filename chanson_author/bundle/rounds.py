"""Scoring a round of Boggle from its bundle alone: no dictionary, no compiled code."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from chanson_author.bundle.boggle import BoggleBundle
from chanson_author.errors import InputError
from chanson_author.text.alphabet import Alphabet

POINTS_BY_LENGTH = (0, 0, 0, 1, 1, 2, 3, 5, 11)
"""The last one holds for every longer word too."""


def word_points(word: str) -> int:
    """What a word in grid spelling scores. QU is two letters."""
    return POINTS_BY_LENGTH[min(len(word), len(POINTS_BY_LENGTH) - 1)]


@dataclass(frozen=True)
class Tally:
    """One player's words at the end of a round, in the order entered."""

    counted: tuple[str, ...]
    struck: tuple[str, ...]
    """Valid, but another player found them too."""
    invalid: tuple[str, ...]

    @property
    def score(self) -> int:
        return sum(map(word_points, self.counted))


def grid_spelling(bundle: BoggleBundle, typed: str) -> str:
    """What a player typed, folded by the bundle's alphabet; unplayable text is only trimmed."""
    alphabet = Alphabet(bundle.language, bundle.alphabet.letters, bundle.alphabet.folds)
    return typed.strip() if alphabet.stranger_in(typed) else alphabet.fold(typed)


def score_round(bundle: BoggleBundle, entered: Mapping[str, Iterable[str]]) -> dict[str, Tally]:
    """Each player's tally, the best first. Words that two or more found are struck."""
    if bundle.solution is None:
        raise InputError("A round can't be scored from a bundle without its solution.")
    valid = set(bundle.solution.words)
    lists = {player: _distinct(bundle, words) for player, words in entered.items()}
    finders = Counter(word for words in lists.values() for word in words)
    tallies = {
        player: Tally(
            counted=tuple(word for word in words if word in valid and finders[word] == 1),
            struck=tuple(word for word in words if word in valid and finders[word] > 1),
            invalid=tuple(word for word in words if word not in valid),
        )
        for player, words in lists.items()
    }
    return dict(sorted(tallies.items(), key=lambda item: -item[1].score))


def _distinct(bundle: BoggleBundle, words: Iterable[str]) -> list[str]:
    typed = words.split() if isinstance(words, str) else words
    return list(filter(None, dict.fromkeys(grid_spelling(bundle, word) for word in typed)))
