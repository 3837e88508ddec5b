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
    """Letters, then initials or the word count, then zeros up to a multiple of 32."""
    counts: NDArray[np.uint8]
    values: NDArray[np.int64]
    """In units of the problem's `value_step`."""
    noisy_values: Floats
    """A little above `values`, so that the simplex meets no ties and its bounds stay true."""
    lengths: NDArray[np.int64]
    families: NDArray[np.int32]
    family_count: int


def matrix_of(problem: Problem, *, seed: int = 0) -> Matrix:
    words, letters = problem.counts.shape
    least, most = problem.word_range
    rack_size = int(problem.rack.sum())
    possible = rack_size // max(int(problem.lengths.min(initial=rack_size)), 1)
    is_counted = problem.initials is None and (least > 1 or most < possible)
    most = min(most, max(possible, least))
    fillers = np.arange(max(most - least, 0) if is_counted else 0)

    rows = letters + (letters if problem.initials is not None else is_counted)
    rack = np.zeros(-(-rows // BYTE_LANES) * BYTE_LANES, np.int64)
    counts = np.zeros((words + len(fillers), len(rack)), np.uint8)
    rack[:letters], counts[:words, :letters] = problem.rack, problem.counts
    if is_counted:
        rack[letters] = most
        counts[:words, letters] = 1
        counts[words:, letters] = fillers % BYTE_MAX + 1
    elif problem.initials is not None and problem.first_letters is not None:
        rack[letters:rows] = problem.initials
        starts, flat = np.arange(words) * len(rack) + problem.first_letters, counts.reshape(-1)
        flat[starts + letters] = 1
        # Setting the initials aside shows sooner that a word would use up another's first letter.
        if (problem.initials <= problem.rack).all() and flat[starts].all():
            rack[:letters] -= problem.initials
            flat[starts] -= 1

    families = np.arange(words) if problem.families is None else problem.families
    families = np.concatenate([families, families.max(initial=-1) + 1 + fillers // BYTE_MAX])
    values = np.concatenate([problem.values // problem.value_step, 0 * fillers])
    noise = np.random.default_rng(seed).random(len(values))
    noise *= NOISE / (max(most, 1) + len(fillers) // BYTE_MAX + 1)
    return Matrix(
        rack,
        counts,
        values,
        values + noise,
        np.concatenate([problem.lengths, 0 * fillers]),
        families.astype(np.int32),
        int(families.max(initial=-1)) + 1,
    )


def every_column(matrix: Matrix) -> Columns:
    return np.arange(len(matrix.values), dtype=np.int32)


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
