"""A problem as the backtracker reads it: words sorted best first, and sets of words as bits.

Initials need no logic of their own. A word's first letter counts as a letter of a second alphabet,
and the rack holds the initials in that alphabet.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chanson_author._jit import kernel
from chanson_author.solvers.problem import VALUE_SCALE, Problem

BLOCK = 64
"""Words to a block of bits."""


class Tables(NamedTuple):
    """Words are numbered by rank here; `columns` gives the problem's own numbers."""

    columns: NDArray[np.int64]
    rack: NDArray[np.int64]
    scores: NDArray[np.int64]
    lengths: NDArray[np.int64]
    starts: NDArray[np.int64]
    """Word w takes `amounts[i]` of `letters[i]`, for i from `starts[w]` to `starts[w + 1]`."""
    letters: NDArray[np.uint16]
    amounts: NDArray[np.uint8]
    exceeds: NDArray[np.uint64]
    """`exceeds[letter, n]` is the set of words with more than n of the letter."""
    relatives: NDArray[np.int64]
    """The next word of the same family, in a ring."""
    shortest: int
    longest: int


def tables_of(problem: Problem, words: int | None = None) -> Tables:
    """The tables for the best so many words, or for all. A word's rank is the same in both."""
    scores = np.rint(problem.scores * VALUE_SCALE).astype(np.int64)
    columns = np.argsort(-scores.astype(np.int16), kind="stable")[:words].astype(np.int64)
    rack, counts = problem.rack.astype(np.int64), problem.counts.take(columns, axis=0)
    if problem.initials is not None and problem.first_letters is not None:
        firsts = np.eye(len(rack), dtype=np.uint8)[problem.first_letters[columns]]
        rack = np.concatenate([rack - problem.initials, problem.initials])
        counts = np.hstack([counts - firsts, firsts])
    counts = np.ascontiguousarray(counts, np.uint8)
    families = columns if problem.families is None else problem.families[columns].astype(np.int64)
    lengths = problem.lengths[columns]
    entries = np.count_nonzero(counts) + 1
    tables = Tables(
        columns=columns,
        rack=rack,
        scores=scores[columns],
        lengths=lengths,
        starts=np.zeros(len(columns) + 1, np.int64),
        letters=np.zeros(entries, np.uint16),
        amounts=np.zeros(entries, np.uint8),
        exceeds=np.zeros((len(rack), int(counts.max()) + 1, -(-len(columns) // BLOCK)), np.uint64),
        relatives=np.arange(len(columns), dtype=np.int64),
        shortest=int(lengths.min()),
        longest=int(lengths.max()),
    )
    _fill(tables, counts, families, np.full(families.max() + 1, -1, np.int64))
    for n in range(tables.exceeds.shape[1] - 1, 0, -1):
        tables.exceeds[:, n - 1] |= tables.exceeds[:, n]
    return tables


@kernel
def _fill(
    tables: Tables, counts: NDArray[np.uint8], families: NDArray[np.int64], heads: NDArray[np.int64]
) -> None:
    letters, amounts, relatives = tables.letters, tables.amounts, tables.relatives
    starts, exceeds = tables.starts, tables.exceeds
    end = 0
    for word in range(len(counts)):
        start = end
        for letter in range(counts.shape[1]):
            # Written always and kept only if not zero: a branch here would double the time.
            letters[end], amounts[end] = letter, counts[word, letter]
            end += counts[word, letter] > 0
        starts[word + 1] = end
        bit = np.uint64(1) << np.uint64(word % BLOCK)
        for i in range(start, end):
            exceeds[letters[i], amounts[i] - 1, word // BLOCK] |= bit
        head = heads[families[word]]
        if head < 0:
            heads[families[word]] = word
        else:
            relatives[word], relatives[head] = relatives[head], word
