"""A problem with every rule turned into rows: take at most one column a family, to fill a rack.

Initials are letters of a second alphabet. The word count is one more letter, which each word
takes once and which worthless filler columns make up to the most allowed.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chanson_author._jit import inlined, kernel
from chanson_author.solvers.problem import Problem
from chanson_author.solvers.vectors import BYTE_LANES, any_above, pointer

Columns = NDArray[np.int32]
Rack = NDArray[np.int64]
Floats = NDArray[np.float64]

NOISE = 0.25
"""The most that tie-breaking adds to a cover's value, in steps."""
BYTE_MAX = 255


class Matrix(NamedTuple):
    """The problem's columns, in order, then the fillers."""

    rack: Rack
    """Letters, then any initials, then any word count, then zeros up to a multiple of 32."""
    counts: NDArray[np.uint8]
    values: NDArray[np.int64]
    """In units of the problem's `value_step`."""
    noisy_values: Floats
    """A little above `values`, so that the simplex meets no ties and its bounds stay true."""
    lengths: NDArray[np.int64]
    """Zero for a filler."""
    families: NDArray[np.int32]
    family_count: int
    letters: int
    """How many there are to place."""


def matrix_of(
    problem: Problem,
    *,
    values: NDArray[np.int64] | None = None,
    partial: bool = False,
    seed: int = 0,
) -> Matrix:
    """`values` replace the problem's own. If `partial`, no row need be filled."""
    words, letters = problem.counts.shape
    least, most = problem.word_range
    least, most = (0, max(most, 0)) if partial else (least, most)
    size = int(problem.rack.sum())
    possible = size // max(int(problem.lengths.min(initial=size)), 1)
    is_counted = least > 1 or most < possible
    if problem.initials is not None:
        is_counted = most < problem.initials.sum()
    most = min(most, max(possible, least))

    rows = letters * (1 if problem.initials is None else 2)
    rack = np.zeros(-(-(rows + is_counted) // BYTE_LANES) * BYTE_LANES, np.int64)
    rack[:letters] = problem.rack
    if problem.initials is not None:
        rack[letters:rows] = problem.initials
    spare = rack * partial
    if is_counted:
        rack[rows], spare[rows] = most, max(most - least, 0)
    filled = np.repeat(np.arange(len(rack)), spare)
    amounts = (np.arange(len(filled)) - (spare.cumsum() - spare)[filled]) % BYTE_MAX + 1

    counts = np.zeros((words + len(filled), len(rack)), np.uint8)
    counts[:words, :letters] = problem.counts
    counts[words + np.arange(len(filled)), filled] = amounts
    if is_counted:
        counts[:words, rows] = 1
    if problem.initials is not None and problem.first_letters is not None:
        starts, flat = np.arange(words) * len(rack) + problem.first_letters, counts.reshape(-1)
        flat[starts + letters] = 1
        # Setting the initials aside shows sooner that a word would use up another's first letter.
        if not partial and (problem.initials <= problem.rack).all() and flat[starts].all():
            rack[:letters] -= problem.initials
            flat[starts] -= 1

    families = np.arange(words) if problem.families is None else problem.families
    filler_families = families.max(initial=-1) + np.cumsum(amounts == 1)
    families = np.concatenate([families, filler_families], dtype=np.int32)
    values = problem.values // problem.value_step if values is None else values
    values = np.concatenate([values, 0 * filled])
    noisy_values = np.random.default_rng(seed % 2**31).random(len(values))
    lengths = np.concatenate([problem.lengths, 0 * filled])
    noisy_values *= np.maximum(lengths, 1)
    noisy_values *= NOISE / max(size + int(np.count_nonzero(amounts == 1)), 1)
    noisy_values += values
    family_count = int(families.max(initial=-1)) + 1
    return Matrix(rack, counts, values, noisy_values, lengths, families, family_count, size)


def remainder(matrix: Matrix, columns: Columns, taken: Sequence[int]) -> tuple[Rack, Columns]:
    """The rack without the columns taken, and those of `columns` that may still join them."""
    chosen = np.asarray(taken, np.intp)
    rack = matrix.rack - matrix.counts[chosen].sum(axis=0, dtype=np.int64)
    is_used = np.zeros(matrix.family_count, np.bool_)
    is_used[matrix.families[chosen]] = True
    room, kept = np.minimum(rack, BYTE_MAX).astype(np.uint8), np.empty_like(columns)
    return rack, kept[: _keep_fitting(matrix, columns, room, is_used, kept)]


@inlined
def fits(counts: NDArray[np.uint8], column: int, room: NDArray[np.uint8]) -> bool:
    width = counts.shape[1]
    taken = pointer(counts, column * width)
    is_over = any_above(taken, room, 0)
    for offset in range(BYTE_LANES, width, BYTE_LANES):
        is_over |= any_above(taken, room, offset)
    return not is_over


@kernel
def _keep_fitting(
    matrix: Matrix,
    columns: Columns,
    room: NDArray[np.uint8],
    is_used: NDArray[np.bool_],
    kept: Columns,
) -> int:
    count = 0
    for column in columns:
        kept[count] = column
        count += fits(matrix.counts, column, pointer(room, 0)) > is_used[matrix.families[column]]
    return count
