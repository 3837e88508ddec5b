"""The one description of a search that every solver reads."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from chanson_author.errors import InputError

Cover = tuple[int, ...]
"""The columns chosen, in rising order."""

VALUE_SCALE = 100
"""Scores count to two decimals, so that values are whole numbers and proofs are exact."""


@dataclass(frozen=True, eq=False)
class Problem:
    """Choose columns (words), each at most once, whose letters add up to the rack exactly.

    A curator's kept words are already taken off the rack, the word count and the initials;
    `kept_letters` and `kept_value` let quality speak of the whole excerpt all the same.
    """

    rack: NDArray[np.int32]
    """How many of each letter to place."""
    counts: NDArray[np.uint8]
    """For each column, how many of each letter it takes."""
    scores: NDArray[np.float64]
    """For each column, 0 to 100."""
    min_words: int = 0
    max_words: int | None = None
    families: NDArray[np.int32] | None = None
    """For each column, a number from 0; a cover has at most one column of each."""
    first_letters: NDArray[np.int32] | None = None
    """For each column, the index of its first letter. Needed with `initials`."""
    initials: NDArray[np.int32] | None = None
    """How many answers must begin with each letter. Their sum is the word count."""
    kept_letters: int = 0
    kept_value: int = 0

    def __post_init__(self) -> None:
        if self.counts.shape != (len(self.scores), len(self.rack)):
            raise InputError("counts needs a row for each score and a column for each letter.")
        if self.initials is not None and self.first_letters is None:
            raise InputError("A problem with initials needs each column's first letter.")

    def __len__(self) -> int:
        return len(self.scores)

    @cached_property
    def lengths(self) -> NDArray[np.int64]:
        return np.asarray(np.einsum("ij->i", self.counts, dtype=np.int64))

    @cached_property
    def values(self) -> NDArray[np.int64]:
        """What each column adds to the objective: score × length × `VALUE_SCALE`."""
        return np.rint(self.scores * VALUE_SCALE).astype(np.int64) * self.lengths

    @cached_property
    def value_step(self) -> int:
        """Every cover's value is a multiple of this, so a bound can be rounded down to one."""
        # Checking a guess is far quicker than a million greatest common divisors.
        guess = int(np.gcd.reduce(self.values[:100]))
        others = self.values[self.values // guess * guess != self.values] if guess else self.values
        return int(np.gcd.reduce(others, initial=guess)) or 1

    @property
    def word_range(self) -> tuple[int, int]:
        """The least and most words of a cover, initials considered. Empty if they conflict."""
        most = int(self.rack.sum()) if self.max_words is None else self.max_words
        if self.initials is None:
            return max(self.min_words, 0), most
        count = int(self.initials.sum())
        return max(self.min_words, count), min(most, count)

    def value(self, cover: Sequence[int]) -> int:
        return int(self.values[list(cover)].sum())

    def quality_of_value(self, value: float) -> float:
        """The mean score per letter of the excerpt, for a cover or a bound of this value."""
        letters = int(self.rack.sum()) + self.kept_letters
        return (value + self.kept_value) / (VALUE_SCALE * max(letters, 1))

    def quality(self, cover: Sequence[int]) -> float:
        return self.quality_of_value(self.value(cover))

    def restricted_to(self, columns: NDArray[np.intp]) -> "Problem":
        """The same problem over these columns alone, numbered anew in the order given."""
        return replace(
            self,
            counts=self.counts[columns],
            scores=self.scores[columns],
            families=None if self.families is None else self.families[columns],
            first_letters=None if self.first_letters is None else self.first_letters[columns],
        )
