"""The relaxation of any rack: solve a core of columns, price them all, add the best, repeat."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from chanson_author._jit import kernel
from chanson_author.solvers.matrix import Columns, Floats, Matrix, Rack, remainder
from chanson_author.solvers.simplex import CUT_OFF, PAUSED, SOLVED, solve_level
from chanson_author.solvers.tableau import capacity, fill, new_tableaux
from chanson_author.solvers.vectors import LANES, load, multiply_add, pointer, spread, total

_BATCH = 200
"""Columns that join the core in a round, at least."""
_MOST_CORE = 60_000
"""Beyond this the tableau is too big, and the best prices so far must do."""
_SLICE_CELLS = 5_000_000
"""Work between two looks at the clock."""
_CALL_CELLS = 100_000
"""What a call costs outside the kernels."""
_CLEARLY = 1e-7
"""By how much a proof that there is no cover must hold."""
_NO_VALUES = np.zeros(0)
_ROUNDING = 1e-12
"""Covers the floating-point error of a sum, relative to the size of its terms."""


@dataclass(frozen=True)
class Priced:
    """Columns and a rack at some prices. The bound and the costs are true whatever the prices."""

    rack: Rack
    columns: Columns
    prices: Floats
    gains: Floats
    """Each column's value less the price of its letters."""
    costs: Floats
    """A cover that uses this column is worth at most `bound` less this."""
    bound: float
    shares: dict[int, float]
    """The words of the fractional cover, if one was found."""
    ray: Floats | None = None
    """If there is no cover: weights under which the rack outweighs all that the columns offer."""

    def cheapest(self, count: int) -> NDArray[np.intp]:
        return smallest(self.costs, count)


def smallest(numbers: Floats, count: int) -> NDArray[np.intp]:
    """Where the `count` least numbers are, in rising order of position."""
    if count >= len(numbers):
        return np.arange(len(numbers))
    limit = np.partition(numbers, count)[count]
    below = numbers < limit
    if missing := count - np.count_nonzero(below):
        tied = np.flatnonzero(numbers == limit)
        below[tied[:: len(tied) // missing][:missing]] = True
    return np.flatnonzero(below)


class Pricer:
    """Solves relaxations of one matrix, for one thread."""

    def __init__(self, matrix: Matrix, should_stop: Callable[[], bool]) -> None:
        self.matrix = matrix
        self.should_stop = should_stop
        self.work = 0
        self._tableaux = new_tableaux(matrix, columns=16 * _BATCH)

    def price(self, rack: Rack, columns: Columns, prices: Floats, values: Floats) -> Priced:
        gains, costs = np.empty(len(columns)), np.empty(len(columns))
        sums = self._tableaux.family_sums
        surplus = _price(self.matrix, values, columns, prices, sums, gains, costs)
        self.work += len(columns) * len(rack) + _CALL_CELLS
        margin = _ROUNDING * (float(np.abs(prices) @ rack) * (1 + rack.sum() / 100) + surplus)
        bound = float(prices @ rack) + surplus + margin
        return Priced(rack, columns, prices, gains, costs, bound, {})

    def refutes(self, rack: Rack, columns: Columns, ray: Floats) -> bool:
        return self.price(rack, columns, -ray, _NO_VALUES).bound < -_CLEARLY

    def relax_all(self, *, without: int = -1) -> Priced:
        columns = np.arange(len(self.matrix.values), dtype=np.int32)
        columns = columns if without < 0 else np.delete(columns, without)
        rack, columns = remainder(self.matrix, columns, ())
        return self.relax(rack, columns, _first_prices(self.matrix))

    def relax(
        self, rack: Rack, columns: Columns, prices: Floats, *, floor: float = -np.inf
    ) -> Priced:
        """The best prices, starting from these; any will do once the bound is under `floor`."""
        values = self.matrix.noisy_values
        best = self.price(rack, columns, prices, values)
        batch = max(_BATCH, int(rack.sum()) // 2)
        if best.bound < floor or self.should_stop():
            return best
        in_core = np.zeros(len(columns), np.bool_)
        in_core[smallest(-best.gains, 2 * batch)] = True
        while len(core := np.flatnonzero(in_core)) <= _MOST_CORE:
            status = self._solve_core(best, core)
            if status not in (SOLVED, CUT_OFF):
                break
            if status == CUT_OFF:
                ray = self._ray(len(rack))
                now = self.price(rack, columns, -ray, _NO_VALUES)
                if now.bound < -_CLEARLY:
                    return replace(best, bound=-np.inf, ray=ray)
            else:
                now = self.price(rack, columns, best.prices + self._row(0, len(rack)), values)
                if math.isclose(now.bound, self._tableaux.cells[0], rel_tol=2e-10, abs_tol=1e-3):
                    return replace(now, shares=self._shares())
                best = min(best, now, key=lambda priced: priced.bound)
            if len(core) == len(columns) or best.bound < floor or self.should_stop():
                break
            dislike = now.costs - np.maximum(now.gains, 0)
            dislike[core] = np.inf
            in_core[smallest(dislike, batch)] = True
            batch += batch // 4
        return best

    def _solve_core(self, start: Priced, core: NDArray[np.intp]) -> int:
        if len(core) > capacity(self._tableaux):
            self._tableaux = new_tableaux(self.matrix, columns=2 * len(core))
        t = self._tableaux
        t.work[0] = 0
        worth = float(start.prices @ start.rack)
        fill(t, self.matrix, start.rack, start.columns[core], start.gains[core], worth)
        status = PAUSED
        while status == PAUSED and not self.should_stop():
            status = solve_level(t, self.matrix, 0, -np.inf, int(t.work[0]) + _SLICE_CELLS)
        self.work += int(t.work[0]) + _CALL_CELLS
        return status

    def _row(self, row: int, width: int) -> Floats:
        """A row of the tableau, in the columns of the letters left over."""
        t = self._tableaux
        frozen, height = int(t.levels[0]["frozen"]), int(t.levels[0]["height"])
        entries = np.zeros(width)
        letters = -1 - t.column_variables[1:frozen]
        entries[letters] = t.cells[height + row : frozen * height : height]
        return entries

    def _ray(self, width: int) -> Floats:
        t = self._tableaux
        row = int(t.levels[0]["bad_row"])
        ray = self._row(row, width)
        if t.row_variables[0, row] < 0:
            ray[-1 - t.row_variables[0, row]] = 1
        return np.asarray(ray * np.sign(t.cells[row]) / max(np.abs(ray).max(), 1e-9))

    def _shares(self) -> dict[int, float]:
        t, families = self._tableaux, self.matrix.families
        rows, keys = int(t.levels[0]["rows"]), t.keys[0, : t.levels[0]["keys"]]
        key_of = dict(zip(families[keys].tolist(), keys.tolist(), strict=True))
        shares = dict.fromkeys(key_of.values(), 1.0)
        for variable, family, share in zip(
            t.row_variables[0, 1:rows].tolist(),
            t.row_families[0, 1:rows].tolist(),
            t.cells[1:rows].tolist(),
            strict=True,
        ):
            if variable < len(families):
                shares[variable] = share
            if family in key_of:
                shares[key_of[family]] -= share
        return {word: share for word, share in shares.items() if share > 1e-6}


def _first_prices(matrix: Matrix) -> Floats:
    """A guess: the prices that best explain the values of the best words."""
    sample = np.arange(0, len(matrix.values), 1 + len(matrix.values) // 4000)
    per_letter = matrix.values[sample] / np.maximum(matrix.lengths[sample], 1)
    best = sample[smallest(-per_letter, 120)]
    counts = matrix.counts[best].astype(np.float64)
    # Rows that the sample says little about stay near the price of an average letter.
    flat = np.full(len(matrix.rack), matrix.values[best].sum() / max(counts.sum(), 1))
    normal = np.einsum("ij,ik->jk", counts, counts) + np.eye(len(flat)) / 10
    return np.asarray(
        flat + np.linalg.solve(normal, (matrix.values[best] - counts @ flat) @ counts)
    )


@kernel
def _price(
    matrix: Matrix,
    values: Floats,
    columns: Columns,
    prices: Floats,
    family_sums: Floats,
    gains: Floats,
    costs: Floats,
) -> float:
    """Fill `gains` and `costs`, and return what the families' best gains add up to."""
    width, price = len(prices), pointer(prices, 0)
    best, families = pointer(family_sums, 0), pointer(matrix.families, 0)
    for j in range(len(columns)):
        word = columns[j]
        counts = pointer(matrix.counts, word * width)
        even = odd = spread(0.0)
        for i in range(0, width, 2 * LANES):
            even = multiply_add(load(counts, i), load(price, i), even)
            odd = multiply_add(load(counts, i + LANES), load(price, i + LANES), odd)
        gain = (values[word] if len(values) else 0.0) - total(multiply_add(even, spread(1.0), odd))
        gains[j] = gain
        best[families[word]] = max(best[families[word]], gain)
    for j in range(len(columns)):
        costs[j] = best[families[columns[j]]] - gains[j]
    surplus = 0.0
    for j in range(len(columns)):
        if gains[j] > 0:
            surplus += best[families[columns[j]]]
            best[families[columns[j]]] = 0
    return surplus
