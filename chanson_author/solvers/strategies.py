"""The ways in which a thread uses the tree. Each yields often, so that they can take turns."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from chanson_author.solvers.goal import Goal
from chanson_author.solvers.matrix import remainder
from chanson_author.solvers.pricing import Priced, Pricer
from chanson_author.solvers.tree import MARGIN, Tree

Steps = Iterator[None]
import os

Q = [float(x) for x in os.environ.get("Q", "0,0,0,0,0,0").split(",")] + [0] * 8

_MOST_COLUMNS = 40_000
"""A tableau wider than this would take too much memory."""


class Worker:
    """A strategy's tools, and its count of work."""

    def __init__(self, goal: Goal, seed: int) -> None:
        self.goal, self.matrix = goal, goal.matrix
        self.pricer, self.tree = Pricer(goal.matrix, goal.is_over), Tree(goal.matrix)
        self.random = np.random.default_rng(seed)

    @property
    def work(self) -> int:
        return self.pricer.work + self.tree.work

    def explore(
        self,
        priced: Priced,
        core: NDArray[np.intp],
        taken: list[int],
        *,
        target: int = 0,
        work: float = math.inf,
        thrift: float = 0,
    ) -> Steps:
        """Search the core for what, with the words taken, reaches `target` and the goal's."""
        worth, tree = int(self.matrix.values[taken].sum()), self.tree
        tree.start(priced, core, self.letters_left(taken), thrift)
        end = tree.work + work
        while not tree.is_finished and tree.work < end:
            found = tree.advance(max(target, self.goal.target) - worth, end - tree.work)
            if found is not None:
                self.goal.offer(taken + found)
            yield

    def letters_left(self, taken: list[int]) -> int:
        return self.matrix.letters - int(self.matrix.lengths[taken].sum())


def prove(worker: Worker, root: Priced) -> Steps:
    """Search exhaustively for covers near the bound, then a little further from it, and so on."""
    goal, count = worker.goal, 60
    while True:
        nearest = root.costs[root.cheapest(count)].max() if count < len(root.costs) else math.inf
        target = int(max(min(root.bound - nearest, goal.bound), goal.target))
        core = np.flatnonzero(root.costs <= root.bound - target + MARGIN)
        if len(core) > _MOST_COLUMNS:
            return
        yield from worker.explore(root, core, [], target=target)
        if not worker.tree.is_exact:
            return
        goal.prove(max(target, goal.target) - 1)
        count = int(max(count, len(core)) * 1.4)
        yield


def improve(worker: Worker, root: Priced) -> Steps:
    """Dive to a first cover; then release a few of its words at a time, and solve their letters."""
    goal, matrix, random = worker.goal, worker.matrix, worker.random
    size, attempts = 50.0, 0
    while not goal.ranking:
        yield from _dive(worker, root, attempts)
        attempts += 1
    target, columns = -1, root.columns
    while True:
        if target != goal.target:
            target = goal.target
            columns = root.columns[root.costs <= root.bound - target + MARGIN]
        taken = random.permutation(goal.ranking[0][1]).tolist()
        while taken and worker.letters_left(taken) < size:
            taken.pop()
        floor = target - matrix.values[taken].sum() - MARGIN
        priced = worker.pricer.relax(*remainder(matrix, columns, taken), root.prices, floor=floor)
        core = priced.cheapest(min(np.count_nonzero(priced.costs <= priced.bound - floor), 3000))
        if priced.bound >= floor:
            yield from worker.explore(priced, core, taken, work=2e7)
        size = min(size * (1.04 if worker.tree.is_finished else 0.92), matrix.letters)
        worker.tree.is_finished = True
        yield


def _dive(worker: Worker, root: Priced, attempt: int) -> Steps:
    """Take the words that the relaxation likes best until few letters are left; solve those."""
    matrix, random = worker.matrix, worker.random
    taken: list[int] = []
    priced, ending = root, random.integers(40, 90)
    while (spare := worker.letters_left(taken) - ending) > 0:
        liking = {
            word: share + 0.3 * random.random() * (share < 0.99)
            for word, share in priced.shares.items()
            if matrix.lengths[word]
        }
        if not liking:
            break
        ranked = sorted(liking, key=liking.__getitem__, reverse=True)
        taken += [w for w in ranked if priced.shares[w] > 0.999][: spare // 20] or ranked[:1]
        priced = worker.pricer.relax(*remainder(matrix, priced.columns, taken), priced.prices)
        yield
    if priced.ray is None:
        yield from worker.explore(
            priced, priced.cheapest(3000), taken, work=2e7 * (1 + attempt / 8)
        )
    yield
