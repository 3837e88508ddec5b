"""How near a problem with no cover comes to having one."""

import time

import numpy as np

from chanson_author.solvers.auto import prepare
from chanson_author.solvers.engine import pursue
from chanson_author.solvers.goal import Goal
from chanson_author.solvers.matrix import matrix_of
from chanson_author.solvers.problem import Cover, Problem

_CAPACITY_WORK = 200


def nearest_cover(problem: Problem, *, seed: int = 0, time_limit: float = 1.0) -> Cover:
    """The columns that leave the fewest letters, and then are worth the most.

    The rack, the families, the most words and the initials are ceilings.
    """
    prepare()
    deadline = time.perf_counter() + time_limit
    values = problem.values // problem.value_step
    per_letter = (values // np.maximum(problem.lengths, 1)).max(initial=0) + 1
    values = values + problem.lengths * per_letter * int(problem.rack.sum())
    matrix = matrix_of(problem, values=values, partial=True, seed=seed)
    goal = Goal(matrix, lambda: time.perf_counter() > deadline)
    pursue(goal, seed=seed, threads=2)
    return goal.ranking[0][1] if goal.ranking else ()


def letter_capacity(problem: Problem, letter: int) -> int:
    """A proven ceiling on how many of this letter the columns can take together within the rack."""
    prepare()
    counts = problem.counts[problem.counts[:, letter] > 0]
    holders = Problem(problem.rack, counts, np.zeros(len(counts)))
    matrix = matrix_of(holders, values=counts[:, letter].astype(np.int64), partial=True)
    goal = Goal(matrix, lambda: False)
    pursue(goal, seed=0, work_limit=_CAPACITY_WORK)
    return int(min(max(goal.bound, goal.target - 1), problem.rack[letter]))
