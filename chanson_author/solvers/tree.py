"""Depth-first branch and bound, which can be paused.

A node takes a fractional word and copies into the next level only the columns that still fit and
can still pay; on return it forbids the word and goes on in place. So tableaux shrink quickly, and
most nodes cost a few microseconds.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chanson_author._jit import inlined, kernel
from chanson_author.solvers.matrix import BYTE_MAX, NOISE, Columns, Matrix, fits
from chanson_author.solvers.pricing import Priced
from chanson_author.solvers.simplex import PAUSED, SOLVED, STALLED, reoptimise
from chanson_author.solvers.tableau import (
    DEAD,
    ZERO,
    Tableaux,
    capacity,
    copy_column,
    family_of,
    fill,
    key_position,
    new_tableaux,
    padded,
    swap_with_key,
)
from chanson_author.solvers.vectors import LANES, larger, load, multiply_add, pointer, spread, store

MARGIN = 0.25
"""Bounds are trusted to this many steps, which is far more than their rounding error."""

_CELLS, _DEPTH = 10_000_000, 250
"""Room for the levels of one path. Memory that is never reached costs nothing."""
_SLICE_CELLS = 4_000_000
"""Work between two looks at the clock: a few milliseconds."""
_NODE_OVERHEAD = 24
_SOFTENING = 0.12
"""Added to each cost, as a share of the slack, lest one free column decide the branching."""

_STATE = np.dtype(
    [
        ("depth", np.int64),
        ("target", np.int64),  # Only covers worth this much are wanted.
        ("nodes", np.int64),
        ("cover_size", np.int64),
        ("is_exact", np.int64),  # Nothing was skipped for want of memory or precision.
    ]
)


class Tree:
    """One thread's search of a rack over some columns."""

    def __init__(self, matrix: Matrix) -> None:
        self.matrix = matrix
        self.work = 0
        self._tableaux = new_tableaux(matrix, columns=0)
        self._states = np.zeros(1, _STATE)
        self._state = self._states[0]
        self._chosen = np.empty(int(matrix.rack.sum()) + 1, np.int32)

    @property
    def nodes(self) -> int:
        return int(self._state["nodes"])

    @property
    def is_finished(self) -> bool:
        return bool(self._state["depth"] < 0)

    @property
    def is_exact(self) -> bool:
        return bool(self._state["is_exact"])

    def start(self, priced: Priced, core: NDArray[np.intp]) -> None:
        """Begin a search over these of the priced columns."""
        if len(core) >= capacity(self._tableaux):
            self._tableaux = new_tableaux(
                self.matrix, columns=max(2 * len(core), 4000), depth=_DEPTH, cells=_CELLS
            )
        worth = float(priced.prices @ priced.rack)
        columns, gains = priced.columns[core], priced.gains[core]
        fill(self._tableaux, self.matrix, priced.rack, columns, gains, worth)
        self._state["depth"], self._state["is_exact"] = 0, True

    def advance(self, target: int, work: float) -> list[int] | None:
        """Search on for a moment; return early with a cover worth `target`, which may only rise."""
        self._state["target"] = target
        t = self._tableaux
        found = _advance(t, self.matrix, self._states, self._chosen, int(min(work, _SLICE_CELLS)))
        self.work += int(t.work[0])
        t.work[0] = 0
        return self._chosen[: self._state["cover_size"]].tolist() if found else None


@kernel
def _advance(t: Tableaux, matrix: Matrix, states: NDArray[Any], chosen: Columns, work: int) -> bool:
    state = states[0]
    floor = state.target - MARGIN
    while state.depth >= 0 and t.work[0] < work:
        depth = state.depth
        status = reoptimise(t, matrix, depth, floor, work)
        if status == PAUSED:
            break
        state.nodes += 1
        row = _branching_row(t, matrix, depth, floor) if status == SOLVED else 0
        if row:
            if _has_room(t, depth):
                state.depth += _descend(t, matrix, depth, row, floor, chosen)
            else:
                state.is_exact = False
            t.row_families[depth, row] = DEAD
            continue
        state.depth -= 1
        if status == STALLED:
            state.is_exact = False
        elif status == SOLVED:
            value = _read_cover(t, matrix, depth, chosen)
            state.cover_size = t.levels[depth].chosen
            if t.cells[t.levels[depth].cells_at] > value + NOISE + MARGIN:
                state.is_exact = False
            if value >= max(state.target, 0):
                return True
    return False


@inlined
def _has_room(t: Tableaux, depth: int) -> bool:
    level = t.levels[depth]
    end = level.cells_at + 2 * level.columns * level.height
    return bool(depth + 1 < len(t.levels) and end <= len(t.cells))


@inlined
def _branching_row(t: Tableaux, matrix: Matrix, depth: int, floor: float) -> int:
    """The row of the fractional word to try next; 0 if the solution is whole.

    A row is dear to move if the columns that move it are few and costly. The choice is a word
    that is dear to forbid, above all; then dear to take, and long.
    """
    level = t.levels[depth]
    values = pointer(t.cells, level.cells_at)
    rows, words = level.rows, len(matrix.families)
    falls, rises, zero = pointer(t.scratch[0], 0), pointer(t.scratch[1], 0), spread(0.0)
    for i in range(0, rows, LANES):
        store(falls, i, spread(1e-30))
        store(rises, i, spread(1e-30))
    softening = _SOFTENING * (values[0] - floor) + 1e-6
    for j in range(1, level.columns):
        column = pointer(t.cells, level.cells_at + j * level.height)
        weight = 1 / (max(column[0], 0.0) + softening)
        for i in range(0, rows, LANES):
            down = larger(multiply_add(load(column, i), spread(weight), zero), zero)
            up = larger(multiply_add(load(column, i), spread(-weight), zero), zero)
            store(falls, i, multiply_add(down, down, load(falls, i)))
            store(rises, i, multiply_add(up, up, load(rises, i)))
    t.work[0] += (level.columns + _NODE_OVERHEAD) * level.height

    row, best = 0, -1.0
    for i in range(1, rows):
        if ZERO < values[i] < 1 - ZERO:
            to_forbid = values[i] / math.sqrt(falls[i])
            to_take = (1 - values[i]) / math.sqrt(rises[i])
            word = t.row_variables[depth, i]
            if word >= words:  # A blank: its family's key moves the other way.
                to_forbid, to_take = to_take, to_forbid
                word = t.keys[depth, key_position(t, matrix, depth, word - words)]
            score = to_forbid * to_forbid * to_take * (matrix.lengths[word] + 0.1)
            if score > best:
                row, best = i, score
    if row and t.row_variables[depth, row] >= words:
        swap_with_key(t, matrix, depth, row)
    return row


@inlined
def _take(t: Tableaux, matrix: Matrix, depth: int, word: int, chosen: Columns) -> bool:
    """Fix a word at this level. False if it does not fit."""
    level, width = t.levels[depth], t.racks.shape[1]
    rack, room = pointer(t.racks, depth * width), pointer(t.rooms, depth * width)
    if not fits(matrix.counts, word, room):
        return False
    counts = pointer(matrix.counts, word * width)
    for i in range(width):
        rack[i] -= counts[i]
        room[i] = min(rack[i], BYTE_MAX)
    chosen[level.chosen] = word
    level.chosen += 1
    return True


@inlined
def _descend(
    t: Tableaux, matrix: Matrix, depth: int, row: int, floor: float, chosen: Columns
) -> bool:
    """Build the next level, in which this row's word is taken. False if it cannot be."""
    level, child = t.levels[depth], t.levels[depth + 1]
    rows, height, words = level.rows, level.height, len(matrix.families)
    cells = pointer(t.cells, level.cells_at)
    variables = pointer(t.column_variables, level.columns_at)
    word, family = t.row_variables[depth, row], t.row_families[depth, row]
    child.cells_at = level.cells_at + level.columns * height
    child.columns_at = level.columns_at + level.columns
    child.rows, child.height, child.frozen, child.keys = rows, padded(rows), 1, 0
    child.chosen, child.pivots = level.chosen, 0
    for i in range(t.racks.shape[1]):
        t.racks[depth + 1, i], t.rooms[depth + 1, i] = t.racks[depth, i], t.rooms[depth, i]
    if not _take(t, matrix, depth + 1, word, chosen):
        return False

    # A key whose family has no other variable left is taken too.
    is_alone = pointer(t.family_sums, 0)
    if level.keys:
        for k in range(level.keys):
            is_alone[matrix.families[t.keys[depth, k]]] = 1
        for j in range(1, level.columns):
            is_alone[family_of(matrix, variables[j])] = 0
        for i in range(1, rows):
            is_alone[t.row_families[depth, i]] = 0
    is_possible = True
    for k in range(level.keys):
        key = t.keys[depth, k]
        if is_alone[matrix.families[key]]:
            is_alone[matrix.families[key]] = 0
            is_possible &= _take(t, matrix, depth + 1, key, chosen)
        elif matrix.families[key] != family:
            t.keys[depth + 1, child.keys] = key
            child.keys += 1
    if not is_possible:
        return False

    room = pointer(t.rooms, (depth + 1) * t.rooms.shape[1])
    kept_variables = pointer(t.column_variables, child.columns_at)
    copy_column(cells, pointer(t.cells, child.cells_at), rows)
    t.cells[child.cells_at + row] -= 1  # The word's row now says by how much it misses 1.
    kept, slack = 1, cells[0] - floor
    for j in range(1, level.columns):
        variable = variables[j]
        if (
            cells[j * height] <= slack
            and family_of(matrix, variable) != family
            and (variable >= words or fits(matrix.counts, variable, room))
        ):
            source = pointer(t.cells, level.cells_at + j * height)
            copy_column(source, pointer(t.cells, child.cells_at + kept * child.height), rows)
            kept_variables[kept] = variable
            kept += 1
    child.columns = kept
    for i in range(1, rows):
        variable, kin = t.row_variables[depth, i], t.row_families[depth, i]
        is_dead = kin == family or (variable < words and not fits(matrix.counts, variable, room))
        t.row_variables[depth + 1, i] = variable
        t.row_families[depth + 1, i] = DEAD if is_dead else kin
    t.work[0] += (level.columns + _NODE_OVERHEAD) * height
    return True


@inlined
def _read_cover(t: Tableaux, matrix: Matrix, depth: int, chosen: Columns) -> int:
    """Complete `chosen` from a whole solution. Its exact value; -1 if it is no cover after all."""
    level = t.levels[depth]
    is_cover = True
    for k in range(level.keys):
        key, share = t.keys[depth, k], 1.0
        for i in range(1, level.rows):
            if t.row_families[depth, i] == matrix.families[key]:
                share -= t.cells[level.cells_at + i]
        if share > 0.5:
            is_cover &= _take(t, matrix, depth, key, chosen)
    for i in range(1, level.rows):
        if t.cells[level.cells_at + i] > 0.5 and t.row_variables[depth, i] < len(matrix.families):
            is_cover &= _take(t, matrix, depth, t.row_variables[depth, i], chosen)
    for i in range(t.racks.shape[1]):
        is_cover &= t.racks[depth, i] == 0
    value = 0
    for k in range(level.chosen):
        value += matrix.values[chosen[k]]
    return value if is_cover else -1
