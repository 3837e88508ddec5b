"""The default solver."""

import math
from functools import cache

import numpy as np

from chanson_author.solvers.matrix import every_column, matrix_of, remainder
from chanson_author.solvers.pricing import Pricer, flat_prices
from chanson_author.solvers.problem import Problem
from chanson_author.solvers.run import Run
from chanson_author.solvers.tree import Tree


@cache
def prepare() -> None:
    problem = Problem(np.ones(2, np.int32), np.eye(2, dtype=np.uint8), np.ones(2))
    search(problem, Run(problem, work_limit=100))


def search(problem: Problem, run: Run) -> None:
    matrix, step = matrix_of(problem, seed=run.seed), problem.value_step
    pricer, tree = Pricer(matrix, run.should_stop), Tree(matrix)
    random = np.random.default_rng(run.seed)
    root = pricer.relax(
        *remainder(matrix, every_column(matrix), ()), flat_prices(matrix, len(problem.rack))
    )
    if root.ray is not None:
        return run.prove_exhausted()
    run.prove_bound(root.bound * step)
    size = int(problem.rack.sum())
    best = []

    def over():
        return run.should_stop() or pricer.work + tree.work > (run.work_limit or math.inf) * 1e4

    def explore(priced, core, taken, target, work):
        worth = int(matrix.values[taken].sum())
        tree.start(priced, core, size)
        end = tree.work + work
        while not tree.is_finished and tree.work < end and not over():
            found = tree.advance(max(target, run.best_value // step + 1) - worth)
            if found is not None:
                best[:] = [c for c in taken + found if c < len(problem)]
                run.offer(best)

    count, turn = 60, 0
    while not over():
        turn += 1
        if turn % 12 == 0:
            core = root.cheapest(count)
            rest = np.delete(root.costs, core)
            target = math.floor(max(root.bound - rest.min(initial=np.inf), -1)) + 1
            explore(root, core, [], target, 1e7 * turn)
            if tree.is_finished and tree.is_exact:
                count = int(count * 1.4)
                if target <= run.best_value // step + 1:
                    return run.prove_exhausted()
                run.prove_bound((target - 1) * step)
            continue
        taken, priced, left = [], root, random.integers(40, 90)
        if best:
            taken = random.permutation(best).tolist()
            while taken and size - matrix.lengths[taken].sum() < left:
                taken.pop()
            priced = pricer.relax(*remainder(matrix, root.columns, taken), root.prices)
        while priced.shares and (spare := size - matrix.lengths[taken].sum() - left) > 0:
            noisy = {
                w: s + 0.3 * random.random() * (s < 0.99)
                for w, s in priced.shares.items()
                if w < len(problem)
            }
            ranked = sorted(noisy, key=noisy.get, reverse=True)
            whole = [w for w in ranked if priced.shares[w] > 0.999][: spare // 20]
            taken += whole or ranked[:1]
            priced = pricer.relax(*remainder(matrix, priced.columns, taken), priced.prices)
        if priced.ray is None:
            explore(priced, priced.cheapest(3000), taken, 0, 2e7)
