"""Running the strategies toward a goal, on one thread or several."""

import math
from concurrent.futures import ThreadPoolExecutor

from chanson_author.solvers.goal import Goal
from chanson_author.solvers.strategies import Steps, Worker, improve, prove

WORK_UNIT = 100_000
"""Tableau cells in one unit of work."""


def pursue(
    goal: Goal, *, seed: int, threads: int = 1, work_limit: int | None = None, without: int = -1
) -> dict[str, float]:
    """Search until the goal is over or the work is done, and say what it took.

    One worker proves while the others improve. Under a work limit two of them take turns on one
    thread, so that the result repeats. `without` is a column to leave out.
    """
    threads = 1 if work_limit else threads
    workers = [Worker(goal, (seed % 2**31, number)) for number in range(max(threads, 2))]
    root = workers[-1].pricer.relax_all(without=without)
    goal.prove(root.bound)
    tasks = {worker: improve(worker, root) for worker in workers[1:]}
    tasks[workers[0]] = prove(workers[0], root)
    if threads > 1 and not goal.is_over():
        with ThreadPoolExecutor(threads, thread_name_prefix="solver") as pool:
            try:
                list(pool.map(lambda steps: _follow(goal, steps), tasks.values()))
            except BaseException:  # Ctrl-C, say.
                goal.is_abandoned = True
                raise
    else:
        most = (work_limit or math.inf) * WORK_UNIT
        while not goal.is_over() and sum(worker.work for worker in workers) < most:
            next(tasks[min(workers, key=lambda worker: worker.work)])
    return {
        "nodes": sum(worker.tree.nodes for worker in workers),
        "work": sum(worker.work for worker in workers) // WORK_UNIT,
    }


def first_cover(goal: Goal, *, seed: int, work_limit: int) -> None:
    """Only dive, until there is a cover or the work is done."""
    worker = Worker(goal, (seed, 0))
    root = worker.pricer.relax_all()
    goal.prove(root.bound)
    steps = improve(worker, root)
    while not (goal.ranking or goal.is_over()) and worker.work < work_limit * WORK_UNIT:
        next(steps)


def _follow(goal: Goal, steps: Steps) -> None:
    try:
        while not goal.is_over():
            next(steps)
    except BaseException:
        goal.is_abandoned = True
        raise
