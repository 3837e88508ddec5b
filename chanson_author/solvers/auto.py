"""The default solver: price the letters, dive to a cover, then improve it and prove it at once."""

from functools import cache

import numpy as np

from chanson_author.solvers.engine import first_cover, pursue
from chanson_author.solvers.goal import Goal
from chanson_author.solvers.matrix import matrix_of
from chanson_author.solvers.pricing import smallest
from chanson_author.solvers.problem import VALUE_SCALE, Problem
from chanson_author.solvers.run import Run

_SCOUT_COLUMNS, _SCOUT_WORK = 2500, 150
_SCOUT_LETTERS = 400
"""A longer rack needs more than the best few words."""


@cache
def prepare() -> None:
    """Compile or load every kernel; repairs and nearest covers use the same ones."""
    problem = Problem(np.ones(2, np.int32), np.eye(2, dtype=np.uint8), np.ones(2))
    search(problem, Run(problem, work_limit=100))


def search(problem: Problem, run: Run) -> None:
    step = problem.value_step
    best_score = np.rint(problem.scores.max(initial=0) * VALUE_SCALE)
    run.prove_bound(best_score * int(problem.rack.sum()))
    _scout(problem, run)
    if run.should_stop():  # With a million columns, each of these steps takes a while.
        return
    matrix = matrix_of(problem, seed=run.seed)
    if run.should_stop():
        return
    goal = Goal(
        matrix,
        run.should_stop,
        on_cover=run.offer,
        on_bound=lambda bound: run.prove_bound(bound * step),
    )
    if run.best_cover is not None:
        goal.offer(run.best_cover)
    run.stats |= pursue(goal, seed=run.seed, threads=run.threads, work_limit=run.work_limit)
    if goal.is_settled:
        run.prove_exhausted()


def _scout(problem: Problem, run: Run) -> None:
    """Try the best-scoring words alone, which gives a first cover before all can be priced."""
    is_worthwhile = len(problem) > 4 * _SCOUT_COLUMNS and problem.rack.sum() <= _SCOUT_LETTERS
    if is_worthwhile and problem.initials is None and not run.should_stop():
        columns = smallest(-problem.scores, _SCOUT_COLUMNS)
        goal = Goal(
            matrix_of(problem.restricted_to(columns), seed=run.seed),
            run.should_stop,
            on_cover=lambda cover: run.offer(columns[list(cover)].tolist()),
        )
        first_cover(goal, seed=run.seed, work_limit=_SCOUT_WORK)
