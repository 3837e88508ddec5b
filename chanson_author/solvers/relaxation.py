"""The linear relaxation of a problem: a proven bound, letter prices and reduced costs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from chanson_author.solvers.matrix import Floats, matrix_of
from chanson_author.solvers.pricing import Priced, Pricer
from chanson_author.solvers.problem import Problem


@dataclass(frozen=True)
class Conflict:
    """The rows of a checked proof that the columns that fit have not even a fractional cover."""

    surplus_letters: tuple[int, ...] = ()
    """Letters of which the rack has more than the words can take."""
    scarce_letters: tuple[int, ...] = ()
    """Letters that run out meanwhile."""
    initials: tuple[int, ...] = ()
    word_count: bool = False


@dataclass(frozen=True)
class Relaxation:
    """In the problem's value units. If the solve was stopped, all is still true, only weaker."""

    bound: float
    """No cover is worth more. Minus infinity if there is a conflict."""
    prices: Floats
    """For each letter, what one more of it would add to the bound."""
    reduced_costs: Floats
    """No cover with this column is worth more than `bound` less this; infinite if it cannot fit."""
    conflict: Conflict | None = None

    @property
    def feasible(self) -> bool:
        """False only if it is proven that no cover exists."""
        return self.conflict is None


def relax(problem: Problem, should_stop: Callable[[], bool] = lambda: False) -> Relaxation:
    """Solve the relaxation over all the columns, under the word count, initials and families."""
    letters, step = len(problem.rack), problem.value_step
    reduced_costs = np.full(len(problem), np.inf)
    least, most = problem.word_range
    if least > most:
        return Relaxation(-np.inf, np.zeros(letters), reduced_costs, Conflict(word_count=True))
    matrix = matrix_of(problem)
    # The tree can afford the noise; here it would show in the bound and the prices.
    matrix.noisy_values[:] = matrix.values + (matrix.noisy_values - matrix.values) / 100
    pricer = Pricer(matrix, should_stop)
    priced = pricer.relax_all()
    rack, columns = priced.rack, priced.columns
    if priced.ray is not None:
        ray = _simplest_ray(pricer, priced, priced.ray)
        if (rack[:letters] != problem.rack).any():  # The initials were set aside.
            ray[letters : 2 * letters] -= ray[:letters]
        return Relaxation(-np.inf, np.zeros(letters), reduced_costs, _conflict(problem, ray))
    exact = pricer.price(rack, columns, priced.prices, matrix.values.astype(np.float64))
    is_word = columns < len(problem)
    reduced_costs[columns[is_word]] = exact.costs[is_word] * step
    return Relaxation(float(exact.bound * step), exact.prices[:letters] * step, reduced_costs)


def quality_bound(problem: Problem, relaxation: Relaxation) -> float:
    """The bound as a quality, rounded down to a value that a cover could have."""
    return problem.quality_of_value(relaxation.bound // problem.value_step * problem.value_step)


@cache
def prepare() -> None:
    """Compile or load what `relax` needs."""
    relax(Problem(np.ones(2, np.int32), np.eye(2, dtype=np.uint8), np.ones(2)))


def _simplest_ray(pricer: Pricer, priced: Priced, ray: Floats) -> Floats:
    """A proof with few rows: one alone if that will do, else `ray` less what it can spare."""
    rows = np.argsort(np.abs(ray))
    for row in rows[priced.rack[rows] > 0][::-1]:
        alone = np.eye(len(ray))[row]
        if not pricer.should_stop() and pricer.refutes(priced.rack, priced.columns, alone):
            return np.asarray(alone)
    for row in rows[ray[rows] != 0]:
        without = np.where(np.arange(len(ray)) == row, 0, ray)
        if not pricer.should_stop() and pricer.refutes(priced.rack, priced.columns, without):
            ray = without
    return ray


def _conflict(problem: Problem, ray: Floats) -> Conflict:
    letters = len(problem.rack)
    others = tuple(np.flatnonzero(ray[letters:]).tolist())
    return Conflict(
        surplus_letters=tuple(np.flatnonzero(ray[:letters] > 0).tolist()),
        scarce_letters=tuple(np.flatnonzero(ray[:letters] < 0).tolist()),
        initials=others if problem.initials is not None else (),
        word_count=problem.initials is None and bool(others),
    )
