"""Running the strategies toward a goal, on one thread or several."""

import math
from concurrent.futures import ThreadPoolExecutor

from chanson_author.solvers.goal import Goal
from chanson_author.solvers.strategies import Steps, Worker, improve, prove

WORK_UNIT = 10_000
"""Tableau cells in one unit of work."""


def pursue(
    goal: Goal, *, seed: int, threads: int = 1, work_limit: int | None = None
) -> dict[str, float]:
    """Search until the goal is over or the work is done, and say what it took.

    Under a work limit the strategies take turns on one thread, so that the result repeats.
    """
    workers = [Worker(goal, seed + lane) for lane in range(max(threads * (not work_limit), 2))]
    root = workers[0].pricer.relax_all()
    goal.prove(root.bound)
    lanes = {worker: improve(worker, root) for worker in workers[:-1]}
    lanes[workers[-1]] = _prove_then_improve(workers[-1], root)
    if threads > 1 and not work_limit and not goal.is_over():
        with ThreadPoolExecutor(len(lanes), thread_name_prefix="solver") as pool:
            list(pool.map(lambda steps: _follow(goal, steps), lanes.values()))
    else:
        most = (work_limit or math.inf) * WORK_UNIT
        while not goal.is_over() and sum(worker.work for worker in workers) < most:
            next(lanes[min(workers, key=lambda worker: worker.work)])
    return {
        "nodes": sum(worker.tree.nodes for worker in workers),
        "work": sum(worker.work for worker in workers) // WORK_UNIT,
    }


def _prove_then_improve(worker, root) -> Steps:
    yield from prove(worker, root)
    yield from improve(worker, root)


def _follow(goal: Goal, steps: Steps) -> None:
    try:
        while not goal.is_over():
            next(steps)
    finally:
        goal.is_abandoned = True  # An error in one thread must end the others.
