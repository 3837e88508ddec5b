"""The textbook model of the exact cover, in CP-SAT, over every word that fits."""

import math
from collections.abc import Sequence

import numpy as np
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import LinearExpr

from chanson_author.solvers.isolation import Isolated, Stopper, conclude
from chanson_author.solvers.problem import Problem
from chanson_author.solvers.run import Run


def cpsat_model(problem: Problem) -> tuple[cp_model.CpModel, list[cp_model.IntVar]]:
    """The rules of the game, and a yes-or-no variable for each column."""
    model = cp_model.CpModel()
    chosen = [model.new_bool_var(f"word{column}") for column in range(len(problem))]

    # The words use each letter exactly as often as the rack has it.
    for wanted, counts in zip(problem.rack.tolist(), problem.counts.T, strict=True):
        having = np.flatnonzero(counts).tolist()
        used = LinearExpr.weighted_sum([chosen[c] for c in having], counts[having].tolist())
        model.add(used == wanted)

    # There are neither too few words nor too many.
    model.add_linear_constraint(LinearExpr.sum(chosen), *problem.word_range)

    # No two words are of one family.
    if problem.families is not None:
        families: dict[int, list[cp_model.IntVar]] = {}
        for word, family in zip(chosen, problem.families.tolist(), strict=True):
            families.setdefault(family, []).append(word)
        for relatives in families.values():
            model.add_at_most_one(relatives)

    # The first letters are the initials.
    if problem.initials is not None:
        for letter, wanted in enumerate(problem.initials.tolist()):
            beginning = np.flatnonzero(problem.first_letters == letter).tolist()
            model.add(LinearExpr.sum([chosen[c] for c in beginning]) == wanted)

    return model, chosen


def _search(problem: Problem, run: Run) -> None:
    model, chosen = cpsat_model(problem)
    if not run.first_only:
        model.maximize(LinearExpr.weighted_sum(chosen, problem.values.tolist()))
    solver = cp_model.CpSolver()
    # Several threads race each other, so the result would not repeat.
    solver.parameters.num_workers = 1 if run.work_limit else run.threads
    conclude(run, solve_model(solver, model, range(len(problem)), run, run.work_limit or math.inf))


def solve_model(
    solver: cp_model.CpSolver,
    model: cp_model.CpModel,
    columns: Sequence[int],
    run: Run,
    work: float,
) -> float:
    """Offer each cover of a model whose first variables are these columns; return its bound.

    A unit of work is a thousandth of CP-SAT's deterministic second.
    """
    solver.parameters.random_seed = run.seed
    solver.parameters.max_deterministic_time = work / 1000
    solver.parameters.catch_sigint_signal = False
    with Stopper(run, solver.stop_search):
        status = solver.solve(model, _Reporter(columns, run))
    if status == cp_model.MODEL_INVALID:
        raise ValueError(f"CP-SAT refuses the model: {model.validate()}")
    for name, count in ("nodes", solver.num_branches), ("conflicts", solver.num_conflicts):
        run.stats[name] = run.stats.get(name, 0) + count
    run.stats["work"] = run.stats.get("work", 0) + solver.deterministic_time * 1000
    if status == cp_model.INFEASIBLE:
        return -math.inf
    has_bound = model.has_objective() and status != cp_model.UNKNOWN
    return round(solver.best_objective_bound) if has_bound else math.inf


class _Reporter(cp_model.CpSolverSolutionCallback):
    def __init__(self, columns: Sequence[int], run: Run) -> None:
        super().__init__()
        self._columns, self._run = columns, run

    def on_solution_callback(self) -> None:
        solution = self.response_proto.solution
        self._run.offer(
            [c for c, is_chosen in zip(self._columns, solution, strict=False) if is_chosen]
        )


search = Isolated(_search)
