"""Running the strategies toward a goal, on one thread or several."""

import math
from concurrent.futures import ThreadPoolExecutor

from chanson_author.solvers.goal import Goal
from chanson_author.solvers.strategies import Searcher, Steps, improve, prove

WORK_UNIT = 100_000
"""Tableau cells in one unit of work."""


def pursue(
    goal: Goal, *, seed: int, threads: int = 1, work_limit: int | None = None, without: int = -1
) -> dict[str, float]:
    """Search until the goal is over or the work is done, and say what it took.

    One searcher proves while the others improve. Under a work limit two of them take turns on one
    thread, so that the result repeats. `without` is a column to leave out.
    """
    threads = 1 if work_limit else threads
    searchers = [Searcher(goal, (seed % 2**31, number)) for number in range(max(threads, 2))]
    root = searchers[-1].pricer.relax_all(without=without)
    goal.prove(root.bound)
    tasks = {searcher: improve(searcher, root) for searcher in searchers[1:]}
    tasks[searchers[0]] = prove(searchers[0], root)
    if threads > 1 and not goal.is_over():
        with ThreadPoolExecutor(threads, thread_name_prefix="solver") as pool:
            try:
                list(pool.map(lambda steps: _follow(goal, steps), tasks.values()))
            except BaseException:  # Ctrl-C, say.
                goal.is_abandoned = True
                raise
    else:
        most = (work_limit or math.inf) * WORK_UNIT
        while not goal.is_over() and sum(searcher.work for searcher in searchers) < most:
            next(tasks[min(searchers, key=lambda searcher: searcher.work)])
    return {
        "nodes": sum(searcher.tree.nodes for searcher in searchers),
        "work": sum(searcher.work for searcher in searchers) // WORK_UNIT,
    }


def first_cover(goal: Goal, *, seed: int, work_limit: int) -> None:
    """Only dive, until there is a cover or the work is done."""
    searcher = Searcher(goal, (seed, 0))
    root = searcher.pricer.relax_all()
    goal.prove(root.bound)
    steps = improve(searcher, root)
    while not (goal.ranking or goal.is_over()) and searcher.work < work_limit * WORK_UNIT:
        next(steps)


def _follow(goal: Goal, steps: Steps) -> None:
    try:
        while not goal.is_over():
            next(steps)
    except BaseException:
        goal.is_abandoned = True
        raise
