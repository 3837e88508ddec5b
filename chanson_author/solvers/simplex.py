"""The dual simplex, on a tableau that sheds the columns that can no longer pay."""

from typing import Any

import numpy as np

from chanson_author._jit import inlined, kernel
from chanson_author.solvers.matrix import Matrix
from chanson_author.solvers.tableau import (
    DEAD,
    ZERO,
    Tableaux,
    family_of,
    replace_key,
    swap_with_key,
)
from chanson_author.solvers.vectors import LANES, load, multiply_add, pointer, spread, store

SOLVED, CUT_OFF, PAUSED, STALLED = range(4)

_SMALLEST_PIVOT = 1e-7
_COST_SLACK = 1e-8
"""Among nearly tied ratios, this favours the larger pivot."""
_MOST_PIVOTS = 20_000
"""A solve that needs more is going round in circles."""
_PIVOT_OVERHEAD = 24
"""What a pivot costs beyond its columns, in columns."""


@inlined
def _worst_row(t: Tableaux, matrix: Matrix, depth: int) -> int:
    """The row furthest out of its bounds, made explicit if it is a key's; 0 if there is none."""
    level = t.levels[depth]
    values, sums = pointer(t.cells, level.cells_at), pointer(t.family_sums, 0)
    families = pointer(t.row_families, depth * t.row_families.shape[1])
    for i in range(1, level.rows):
        if families[i] != DEAD:
            sums[families[i]] += values[i]
    row, worst, is_key = 0, ZERO, False
    for i in range(1, level.rows):
        if families[i] == DEAD:
            own, keys = abs(values[i]) + 2 * ZERO, 0.0
        else:
            own, keys = -values[i], sums[families[i]] - 1
            sums[families[i]] = 0
        if max(own, keys) > worst:
            row, worst, is_key = i, max(own, keys), keys > own
    if is_key:
        swap_with_key(t, matrix, depth, row)
    return row


@inlined
def _entering(cells: Any, level: Any, row: int, sign: float, ratio: float) -> int:
    """The column that mends the row at the least cost, if that is under `ratio`; else 0."""
    entering, height = 0, level.height
    for j in range(level.frozen, level.columns):
        slope, cost = sign * cells[j * height + row], max(cells[j * height], 0.0) + _COST_SLACK
        if cost < ratio * slope and slope > _SMALLEST_PIVOT:
            entering, ratio = j, cost / slope
    return entering


@inlined
def _longest_step(t: Tableaux, matrix: Matrix, row: int, sign: float) -> float:
    """The highest ratio up to which whole columns can be taken without yet mending the row.

    A family with a row is marked in `family_sums`, and none of its columns can be passed.
    """
    level, cells = t.levels[0], pointer(t.cells, 0)
    ratios, slopes = pointer(t.breakpoints[0], 0), pointer(t.breakpoints[1], 0)
    count, limit = 0, np.inf
    for j in range(level.frozen, level.columns):
        slope = sign * cells[j * level.height + row]
        if slope > _SMALLEST_PIVOT:
            ratios[count], slopes[count] = max(cells[j * level.height], 0.0) / slope, slope
            if t.family_sums[family_of(matrix, t.column_variables[j])]:
                limit = min(limit, ratios[count])
            count += ratios[count] < limit
    step, excess = -1.0, abs(cells[row]) - 2 * ZERO
    while count:  # A weighted quickselect.
        middle, passed, kept = ratios[count // 2], 0.0, 0
        for k in range(count):
            passed += slopes[k] * (ratios[k] <= middle)
        can_pass = middle < limit and passed < excess
        if can_pass:
            step, excess = middle, excess - passed
        for k in range(count):
            ratio = ratios[k]
            ratios[kept], slopes[kept] = ratio, slopes[k]
            kept += ratio > middle if can_pass else ratio < middle
        count = kept
    return step


@inlined
def _change_keys(t: Tableaux, matrix: Matrix, row: int, sign: float) -> None:
    """Do the work of many pivots at level 0, by making keys of the columns that the step passes.

    Some costs are then negative, until the pivot on this row that must follow.
    """
    level, cells, passed = t.levels[0], pointer(t.cells, 0), pointer(t.family_sums, 0)
    height, variables = level.height, pointer(t.column_variables, 0)
    for i in range(1, level.rows):
        if t.row_families[0, i] != DEAD:
            passed[t.row_families[0, i]] = -1
    step = _longest_step(t, matrix, row, sign)
    for i in range(1, level.rows):
        if t.row_families[0, i] != DEAD:
            passed[t.row_families[0, i]] = 0
    t.work[0] += level.columns * height
    if step <= 0:
        return
    for j in range(level.frozen, level.columns):
        cost, slope = max(cells[j * height], 0.0), sign * cells[j * height + row]
        if slope > _SMALLEST_PIVOT and cost / slope <= step:
            family = family_of(matrix, variables[j])
            at = int(passed[family]) * height
            if not at or cost - step * slope < cells[at] - step * sign * cells[at + row]:
                passed[family] = j
    for j in range(level.frozen, level.columns):
        key = int(passed[family_of(matrix, variables[j])])
        if key and key != j:
            for i in range(level.rows):
                cells[j * height + i] -= cells[key * height + i]
    for j in range(level.frozen, level.columns):
        family = family_of(matrix, variables[j])
        if passed[family] == j:
            passed[family] = 0
            for i in range(level.rows):
                cells[i] -= cells[j * height + i]
                cells[j * height + i] *= -1
            variables[j] = replace_key(t, matrix, 0, variables[j])


@inlined
def _delete_row(t: Tableaux, depth: int, row: int) -> None:
    level = t.levels[depth]
    cells = pointer(t.cells, level.cells_at)
    level.rows -= 1
    last = level.rows
    for at in range(0, level.columns * level.height, level.height):
        cells[at + row] = cells[at + last]
        cells[at + last] = 0
    t.row_variables[depth, row] = t.row_variables[depth, last]
    t.row_families[depth, row] = t.row_families[depth, last]


@inlined
def _pivot(t: Tableaux, matrix: Matrix, depth: int, row: int, entering: int, floor: float) -> None:
    """Exchange a row and a column, and drop each column that would sink the bound below `floor`."""
    level = t.levels[depth]
    height, rows, start = level.height, level.rows, level.cells_at
    variables, eta = pointer(t.column_variables, level.columns_at), pointer(t.scratch, 0)
    column = pointer(t.cells, start + entering * height)
    inverse = 1 / column[row]
    for i in range(0, rows, LANES):
        store(eta, i, multiply_add(load(column, i), spread(-inverse), spread(0.0)))
        store(column, i, spread(0.0))
    eta[row], column[row] = inverse - 1, 1.0

    leaving, was_dead = t.row_variables[depth, row], t.row_families[depth, row] == DEAD
    t.row_variables[depth, row] = variables[entering]
    t.row_families[depth, row] = family_of(matrix, variables[entering])
    variables[entering] = leaving
    if was_dead and floor > -np.inf:
        column[0] = np.inf

    slack = t.cells[start] + t.cells[start + row] * eta[0] - floor
    t.work[0] += (level.columns + _PIVOT_OVERHEAD) * height
    kept = 0
    for j in range(level.columns):
        source, target = (
            pointer(t.cells, start + j * height),
            pointer(t.cells, start + kept * height),
        )
        if source[0] + source[row] * eta[0] <= slack or j == 0:
            factor = spread(source[row])
            for i in range(0, rows, LANES):
                store(target, i, multiply_add(factor, load(eta, i), load(source, i)))
            variables[kept] = variables[j]
            kept += 1
    level.columns = kept

    if was_dead and floor == -np.inf:  # Its column is kept, since it tells a price.
        first = pointer(t.cells, start + level.frozen * height)
        for i in range(rows):
            first[i], column[i] = column[i], first[i]
        variables[entering], variables[level.frozen] = variables[level.frozen], leaving
        level.frozen += 1


@inlined
def reoptimise(t: Tableaux, matrix: Matrix, depth: int, floor: float, work: int) -> int:
    """Pivot until the level is solved, its bound is under `floor`, or `t.work` reaches `work`."""
    level = t.levels[depth]
    cells = pointer(t.cells, level.cells_at)
    while t.work[0] < work:
        if cells[0] < floor:
            return CUT_OFF
        row = _worst_row(t, matrix, depth)
        if not row:
            level.pivots = 0
            return SOLVED
        level.pivots += 1
        if level.pivots > _MOST_PIVOTS:
            return STALLED
        sign, excess = (1.0 if cells[row] > 0 else -1.0), abs(cells[row])
        ratio = min((cells[0] - floor) / excess, 1e30) if excess > ZERO else 1e30
        entering = _entering(cells, level, row, sign, ratio)
        is_short = entering > 0 and 2 * abs(cells[entering * level.height + row]) < excess
        if is_short and floor == -np.inf:
            _change_keys(t, matrix, row, sign)
            entering = _entering(cells, level, row, sign, ratio)
        if not entering and excess <= ZERO:
            entering = _entering(cells, level, row, -sign, ratio)
        if entering:
            _pivot(t, matrix, depth, row, entering, floor)
        elif excess <= ZERO:
            _delete_row(t, depth, row)
        else:
            level.bad_row = row
            return CUT_OFF
    return PAUSED


@kernel
def solve_level(t: Tableaux, matrix: Matrix, depth: int, floor: float, work: int) -> int:
    """`reoptimise`, for Python to call."""
    return reoptimise(t, matrix, depth, floor, work)
