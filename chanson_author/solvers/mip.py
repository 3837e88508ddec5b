"""The baselines: the textbook integer program in SCIP, on `cpsat`'s columns or on all of them."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from ortools.math_opt.python import mathopt  # type: ignore[import-untyped]
from ortools.util.python.solve_interrupter import SolveInterrupter  # type: ignore[import-untyped]

from chanson_author.solvers import relaxation
from chanson_author.solvers.cpsat_columns import ColumnSearch, Round
from chanson_author.solvers.isolation import Isolated, Stopper, conclude
from chanson_author.solvers.mip_model import add_row, integer_program
from chanson_author.solvers.problem import Problem
from chanson_author.solvers.run import Run


@contextmanager
def _quiet() -> Iterator[None]:
    """SCIP prints a harmless error whenever it gets a callback. This is the worker's own stream."""
    saved = os.dup(2)
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def _solve_round(problem: Problem, round_: Round, run: Run) -> float:
    """A unit of work is one node of SCIP's tree."""
    part = problem.restricted_to(round_.columns)
    program = integer_program(part)
    program.variables.lower_bounds[: round_.kept] = [1] * round_.kept
    if run.best_cover is not None:
        step = problem.value_step
        least = run.best_value // step + 1
        add_row(program, "better", np.arange(len(part)), least, np.inf, part.values // step)
    if run.first_only:
        program.ClearField("objective")

    def offer(values: dict[mathopt.Variable, float]) -> None:
        run.offer([round_.columns[word.id] for word, value in values.items() if value > 0.5])

    def report(event: mathopt.CallbackData) -> mathopt.CallbackResult:
        offer(event.solution or {})
        return mathopt.CallbackResult()

    interrupter = SolveInterrupter()
    with Stopper(run, interrupter.interrupt), _quiet():
        result = mathopt.solve(
            mathopt.Model.from_model_proto(program),
            mathopt.SolverType.GSCIP,
            params=mathopt.SolveParameters(
                node_limit=math.ceil(round_.work) if round_.work < 2**62 else None,
                random_seed=run.seed,
                relative_gap_tolerance=0,
            ),
            callback_reg=mathopt.CallbackRegistration(events={mathopt.Event.MIP_SOLUTION}),
            cb=report,
            interrupter=interrupter,
        )
    if result.has_primal_feasible_solution():
        offer(result.variable_values())
    for name in "nodes", "work":
        run.stats[name] = run.stats.get(name, 0) + max(result.solve_stats.node_count, 1)
    if result.termination.reason in (
        mathopt.TerminationReason.INFEASIBLE,
        mathopt.TerminationReason.INFEASIBLE_OR_UNBOUNDED,
    ):
        return -math.inf
    bound = math.inf if run.first_only else result.termination.objective_bounds.dual_bound
    return float(np.floor(bound + 0.5))


def _search(problem: Problem, run: Run) -> None:
    ColumnSearch(problem, run, _solve_round).explore()


def _search_every_column(problem: Problem, run: Run) -> None:
    every = Round(np.arange(len(problem)), 0, run.work_limit or math.inf)
    conclude(run, _solve_round(problem, every, run))


search = Isolated(_search, relaxation.prepare)
search_every_column = Isolated(_search_every_column)
