"""Dense simplex tableaux for few rows.

Each family has a *blank* variable, meaning that none of its words is taken, so its variables add
up to 1. One of them, the *key*, is left implicit as 1 minus the others. Families and upper bounds
then need no rows, and any prices at all give a start: make each family's best variable its key.

A tableau says `basic[i] = cell[0][i] - sum(cell[j][i] * nonbasic[j])`, column by column, with the
objective as row 0. Tableaux stand one above another, a level for each word that the tree fixes.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from chanson_author._jit import inlined, kernel
from chanson_author.solvers.matrix import BYTE_MAX, Columns, Floats, Matrix, Rack
from chanson_author.solvers.vectors import LANES, load, pointer, spread, store

ZERO = 1e-5
"""A variable this near to a bound is at it."""
DEAD = -1
"""In place of a row's family: its variable must end at zero."""

LEVEL = np.dtype(
    [
        (name, np.int64)
        for name in (
            "cells_at",
            "columns_at",
            "height",  # The room for each column, which may be more than `rows` needs.
            "rows",  # With the objective.
            "columns",  # With the constants, which come first.
            "frozen",  # Columns before this one never enter.
            "keys",  # How many words are keys.
            "chosen",  # How many words are fixed.
            "pivots",  # Since the level was last solved.
            "bad_row",  # The row that could not be mended.
        )
    ]
)


class Tableaux(NamedTuple):
    """One thread's working memory. A variable is a column's number, or `blank` of a family."""

    levels: NDArray[Any]
    cells: Floats
    column_variables: Columns
    row_variables: Columns
    row_families: Columns
    keys: Columns
    """The keys that are words; any other family's key is its blank."""
    racks: Rack
    rooms: NDArray[np.uint8]
    """The racks, clipped to bytes."""
    family_sums: Floats
    """Scratch, zero between uses."""
    scratch: Floats
    breakpoints: Floats
    work: NDArray[np.int64]
    """Cells computed so far."""


def new_tableaux(matrix: Matrix, *, columns: int, depth: int = 1, cells: int = 0) -> Tableaux:
    """Room for a first tableau of this many columns, and for `cells` more numbers above it."""
    width = len(matrix.rack)
    height = width + LANES
    columns += height
    pool = np.empty(columns * height + cells + LANES)
    return Tableaux(
        np.zeros(depth, LEVEL),
        pool[-pool.ctypes.data // pool.itemsize % LANES :],  # Aligned for vector loads.
        np.empty(len(pool) // LANES, np.int32),
        np.empty((depth, height), np.int32),
        np.empty((depth, height), np.int32),
        np.empty((depth, columns), np.int32),
        np.empty((depth, width), np.int64),
        np.empty((depth, width), np.uint8),
        np.zeros(matrix.family_count),
        np.zeros((2, height)),
        np.empty((2, columns)),
        np.zeros(1, np.int64),
    )


def capacity(t: Tableaux) -> int:
    """How many columns the first tableau may have."""
    return int(t.keys.shape[1] - t.row_variables.shape[1])


@inlined
def blank(matrix: Matrix, family: int) -> int:
    return len(matrix.families) + family


@inlined
def family_of(matrix: Matrix, variable: int) -> int:
    words = len(matrix.families)
    return pointer(matrix.families, 0)[variable] if variable < words else variable - words


@inlined
def padded(rows: int) -> int:
    return (rows + LANES - 1) & -LANES


@inlined
def copy_column(source: Any, target: Any, rows: int) -> None:
    for i in range(0, rows, LANES):
        store(target, i, load(source, i))


@kernel
def fill(
    t: Tableaux, matrix: Matrix, rack: Rack, columns: Columns, gains: Floats, worth: float
) -> None:
    """Set level 0 for prices at which the columns gain this much, and the rack is worth that.

    Each row starts with a dead variable, numbered `-1 - row`, for the letters left over.
    """
    level, cells = t.levels[0], t.cells
    letter_of = t.row_variables[0]
    rows = 1
    for letter in range(len(rack)):
        t.racks[0, letter], t.rooms[0, letter] = rack[letter], min(rack[letter], BYTE_MAX)
        if rack[letter]:
            letter_of[rows], t.row_families[0, rows], cells[rows] = letter, DEAD, rack[letter]
            rows += 1
    height = padded(rows)
    for i in range(rows, height):
        cells[i] = 0
    cells[0] = worth

    best_of = t.family_sums  # One more than the key's position.
    for j in range(len(columns)):
        family = matrix.families[columns[j]]
        if gains[j] > (gains[int(best_of[family]) - 1] if best_of[family] else 0):
            best_of[family] = j + 1
    keys = 0
    for j in range(len(columns)):
        word, column = columns[j], pointer(cells, (j + 1) * height)
        family = matrix.families[word]
        key = int(best_of[family]) - 1
        t.column_variables[j + 1] = word
        store(column, height - LANES, spread(0.0))
        column[0] = -gains[j]
        for i in range(1, rows):
            column[i] = matrix.counts[word, letter_of[i]]
        if key == j:
            t.column_variables[j + 1], t.keys[0, keys] = blank(matrix, family), word
            keys += 1
            for i in range(rows):
                cells[i] -= column[i]
                column[i] = -column[i]
        elif key >= 0:
            column[0] += gains[key]
            for i in range(1, rows):
                column[i] -= matrix.counts[columns[key], letter_of[i]]
    for k in range(keys):
        best_of[matrix.families[t.keys[0, k]]] = 0
    for i in range(1, rows):
        letter_of[i] = -1 - letter_of[i]
    level.cells_at = level.columns_at = level.chosen = level.pivots = 0
    level.height, level.rows, level.columns = height, rows, len(columns) + 1
    level.frozen, level.keys = 1, keys
    t.work[0] += 4 * len(columns) * height


@inlined
def key_position(t: Tableaux, matrix: Matrix, depth: int, family: int) -> int:
    """Where the family's key is among the keys; past their end if it is the blank."""
    keys, families = pointer(t.keys, depth * t.keys.shape[1]), pointer(matrix.families, 0)
    k = 0
    while k < t.levels[depth].keys and families[keys[k]] != family:
        k += 1
    return k


@inlined
def replace_key(t: Tableaux, matrix: Matrix, depth: int, variable: int) -> int:
    """Record that this variable is now its family's key, and return the old one."""
    level, keys, family = t.levels[depth], t.keys[depth], family_of(matrix, variable)
    k = key_position(t, matrix, depth, family)
    old: int = keys[k] if k < level.keys else blank(matrix, family)
    level.keys += k == level.keys
    keys[k] = variable
    if variable >= len(matrix.families):
        level.keys -= 1
        keys[k] = keys[level.keys]
    return old


@inlined
def swap_with_key(t: Tableaux, matrix: Matrix, depth: int, row: int) -> None:
    """Make this row's variable its family's key, and give the row to the old key."""
    level = t.levels[depth]
    row_families = t.row_families[depth]
    family = row_families[row]
    cells, height = pointer(t.cells, level.cells_at), level.height
    variables = pointer(t.column_variables, level.columns_at)
    cells[row] = 1 - cells[row]
    for j in range(1, level.columns):
        is_kin = j >= level.frozen and family_of(matrix, variables[j]) == family
        cells[j * height + row] = is_kin - cells[j * height + row]
    for i in range(1, level.rows):
        if i != row and row_families[i] == family:
            for j in range(level.columns):
                cells[j * height + row] -= cells[j * height + i]
    t.row_variables[depth, row] = replace_key(t, matrix, depth, t.row_variables[depth, row])
