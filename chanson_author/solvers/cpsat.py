"""The textbook CP-SAT model on well-chosen columns, with a hook for a constraint of your own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import LinearExpr

from chanson_author.errors import InputError
from chanson_author.solvers import relaxation
from chanson_author.solvers.cpsat_columns import ColumnSearch, Round
from chanson_author.solvers.cpsat_full import cpsat_model, solve_model
from chanson_author.solvers.isolation import Isolated
from chanson_author.solvers.problem import Problem
from chanson_author.solvers.registry import Solver
from chanson_author.solvers.run import Run

Total = Callable[[ArrayLike], LinearExpr]
Constraint = Callable[[cp_model.CpModel, Total], object]


def cpsat_with(constraint: Constraint) -> Solver:
    """The `cpsat` solver, which also obeys `constraint(model, total)`.

    `total(weights)` takes a whole number or a truth value for each column of the problem, and gives
    their sum over the chosen words. So `model.add(total(problem.lengths >= 12) >= 2)` asks for two
    long words. The constraint never sees which columns a round holds, so it means the same in
    every round, and the result's bound and status are proofs about the constrained problem.
    """
    return Isolated(partial(_search, constraint=constraint), relaxation.prepare)


def _search(problem: Problem, run: Run, constraint: Constraint | None = None) -> None:
    ColumnSearch(problem, run, _RoundSolver(constraint)).explore()


@dataclass(frozen=True)
class _RoundSolver:
    constraint: Constraint | None

    def __call__(self, problem: Problem, round_: Round, run: Run) -> float:
        model, chosen = cpsat_model(problem.restricted_to(round_.columns))

        def total(weights: ArrayLike) -> LinearExpr:
            numbers = np.asarray(weights)
            if numbers.shape != (len(problem),) or numbers.dtype.kind not in "biu":
                raise InputError(
                    f"total() needs a whole number or a truth value for each of the "
                    f"{len(problem):,} columns."
                )
            return LinearExpr.weighted_sum(chosen, numbers[round_.columns].astype(int).tolist())

        model.add_bool_and(chosen[: round_.kept])
        if self.constraint is not None:
            self.constraint(model, total)
        model.add(total(problem.values) > run.best_value)
        model.maximize(total(problem.values))
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        # On so few columns, these cost more time than they save.
        solver.parameters.cp_model_presolve = False
        solver.parameters.cp_model_probing_level = solver.parameters.symmetry_level = 0
        # The linear relaxation does the pruning, so it gets every rule; cuts only slow it.
        solver.parameters.linearization_level, solver.parameters.cut_level = 2, 0
        return solve_model(solver, model, round_.columns.tolist(), run, round_.work)


search = Isolated(_search, relaxation.prepare)
