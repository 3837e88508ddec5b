"""Covers near a given one: the same search, with a bonus for each word that stays."""

import math
import threading
import time
from collections.abc import Sequence

import numpy as np

from chanson_author.errors import InputError
from chanson_author.solvers.auto import prepare
from chanson_author.solvers.engine import pursue
from chanson_author.solvers.goal import Goal
from chanson_author.solvers.matrix import matrix_of
from chanson_author.solvers.problem import VALUE_SCALE, Cover, Problem

_CHANGE_POINTS, _USUAL_LETTERS = 0.6, 200
"""A change weighs this many points of quality; on a longer excerpt, no more than on a usual one."""
_USUAL_WORK = 1800
"""With enough covers in hand by then, better ones are not worth the curator's wait."""


def neighbour_covers(
    problem: Problem,
    current: Sequence[int],
    *,
    drop_costs: Sequence[float] | None = None,
    count: int = 3,
    seed: int = 0,
    time_limit: float = 1.0,
    cancel: threading.Event | None = None,
) -> list[Cover]:
    """Up to `count` covers that keep the most of `current` and of the quality, the best first.

    `current` need not fit the rack. Dropping one of its columns counts as `drop_costs` changes.
    """
    if count < 1:
        raise InputError(f"Ask for at least one repair, not {count}.")
    least, most = problem.word_range
    if not problem.rack.any() or least > most:
        return [()] * (least == 0 <= most)
    prepare()
    deadline = time.perf_counter() + time_limit
    costs = np.ones(len(current)) if drop_costs is None else np.asarray(drop_costs)
    letters = min(int(problem.rack.sum()) + problem.kept_letters, _USUAL_LETTERS)
    bonuses = np.rint(costs * _CHANGE_POINTS * letters).astype(np.int64) * VALUE_SCALE
    values = problem.values.copy()
    values[list(current)] += bonuses
    values //= np.gcd.reduce(values) or 1
    is_content = False

    def should_stop() -> bool:
        is_cancelled = cancel is not None and cancel.is_set()
        return (is_content and goal.is_full) or is_cancelled or time.perf_counter() > deadline

    goal = Goal(matrix_of(problem, values=values, seed=seed), should_stop, count=count)
    pursue(goal, seed=seed, work_limit=_USUAL_WORK)
    is_content = True
    if not goal.is_over():
        pursue(goal, seed=seed + 1, threads=2)
    # The tree passes over the runners-up of a branch. Each lacks some word of the best cover.
    for column in sorted(goal.ranking[0][1] if goal.ranking else (), key=set(current).__contains__):
        if not should_stop():
            goal.bound = math.inf
            pursue(goal, seed=seed, work_limit=_USUAL_WORK, without=column)
    return [cover for _, cover in goal.ranking]
