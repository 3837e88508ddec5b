"""The ways in which a thread uses the tree. Each yields often, so that they can take turns."""

import math
from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

from chanson_author.solvers.goal import Goal
from chanson_author.solvers.matrix import remainder
from chanson_author.solvers.pricing import Priced, Pricer
from chanson_author.solvers.tree import MARGIN, Tree

Steps = Iterator[None]

_FIRST_COLUMNS, _WIDENING = 60, 1.4
"""Each pass of the proof has this many times more columns, and so several times more nodes."""
_MOST_COLUMNS = 40_000
"""A tableau wider than this would take too much memory."""
_DIVE_COLUMNS, _ENDING_COLUMNS, _RELEASE_COLUMNS = 2500, 1500, 1000
_ENDING_LETTERS = 30, 65
_TRY_CELLS = 20_000_000
"""The work allowed for one ending or one release, at first."""
_PATIENCE = 1.01
"""Each try that fails gives the next this many times more work."""
_DEAR_FIRST = 2
"""How strongly a release prefers the words of high reduced cost to chance."""


class Searcher:
    """One thread's tools, and its count of work."""

    def __init__(self, goal: Goal, seed: tuple[int, int]) -> None:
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
    ) -> Steps:
        """Search the core for what, with the words taken, reaches `target` and the goal's."""
        worth, tree = int(self.matrix.values[taken].sum()), self.tree
        tree.start(priced, core)
        end = tree.work + work
        while not tree.is_finished and tree.work + 1 < end:
            found = tree.advance(max(target, self.goal.target) - worth, end - tree.work)
            if found is not None:
                self.goal.offer(taken + found)
            yield


def prove(searcher: Searcher, root: Priced) -> Steps:
    """Search exhaustively for covers near the bound, then a little further from it, and so on.

    Should a proof be out of reach, help to improve the cover instead.
    """
    goal, width = searcher.goal, _FIRST_COLUMNS
    while True:
        loss = np.partition(root.costs, width)[width] if width < len(root.costs) else math.inf
        target = int(max(min(root.bound - loss, goal.bound), goal.target))
        core = np.flatnonzero(_can_reach(root, target))
        if len(core) > _MOST_COLUMNS:
            break
        yield from searcher.explore(root, core, [], target=target)
        if not searcher.tree.is_exact:
            break
        goal.prove(max(target, goal.target) - 1)
        width = int(max(width, len(core)) * _WIDENING)
        yield
    yield from improve(searcher, root)


def improve(searcher: Searcher, root: Priced) -> Steps:
    """Dive to a first cover; then release a few of its words at a time, and solve their letters."""
    goal, matrix = searcher.goal, searcher.matrix
    for attempt in count():
        if goal.ranking:
            break
        yield from _dive(searcher, root, attempt)
    letters, work, target, columns = 50.0, float(_TRY_CELLS), -1, root.columns
    while True:
        if target != goal.target:
            target, work = goal.target, _TRY_CELLS
            columns = root.columns[_can_reach(root, target)]
        taken, released = _split_best_cover(searcher, root, letters)
        needed = target - int(matrix.values[taken].sum())
        rack, fitting = remainder(matrix, columns, taken)
        if goal.count > 1 and released:  # Or the best cover would hide the runners-up.
            fitting = fitting[fitting != searcher.random.choice(released)]
        priced = searcher.pricer.relax(rack, fitting, root.prices, floor=needed - MARGIN)
        is_easy = True
        if width := int(np.count_nonzero(_can_reach(priced, needed))):
            core = priced.cheapest(min(width, _RELEASE_COLUMNS))
            yield from searcher.explore(priced, core, taken, work=work)
            is_easy = searcher.tree.is_finished
        letters = min(letters * (1.06 if is_easy else 0.92), matrix.letters)
        work = min(work * _PATIENCE, 100 * _TRY_CELLS)
        yield


def _can_reach(priced: Priced, target: int) -> NDArray[np.bool_]:
    """Which columns may be in a cover worth this much."""
    return priced.costs <= priced.bound - target + MARGIN


def _split_best_cover(
    searcher: Searcher, root: Priced, letters: float
) -> tuple[list[int], list[int]]:
    """The words to keep, and those to release, which have about so many letters."""
    cover = np.array(searcher.goal.ranking[0][1], np.int32)
    costs = root.costs[np.searchsorted(root.columns, cover).clip(max=len(root.costs) - 1)]
    dearness = _DEAR_FIRST * searcher.random.random() * costs / (costs.max(initial=0) + MARGIN)
    cover = cover[np.argsort(searcher.random.random(len(cover)) + dearness)]
    is_kept = searcher.matrix.lengths[cover].cumsum() <= searcher.matrix.letters - letters
    return cover[is_kept].tolist(), cover[~is_kept].tolist()


def _dive(searcher: Searcher, root: Priced, attempt: int) -> Steps:
    """Take the words that the relaxation likes best until few letters are left; solve those."""
    matrix, random = searcher.matrix, searcher.random
    spare = matrix.letters - random.integers(_ENDING_LETTERS[0], _ENDING_LETTERS[1] + 4 * attempt)
    columns = root.columns[root.cheapest(_DIVE_COLUMNS * (1 + attempt) + 2 * matrix.letters)]
    taken: list[int] = []
    priced = root
    while spare > 0 and (words := [word for word in priced.shares if matrix.lengths[word]]):
        shares = np.array([priced.shares[word] for word in words])
        is_whole = shares > 0.999
        liking = shares + random.random(len(words)) * min(0.3 * (1 + attempt), 1) + is_whole
        ranked = np.array(words)[np.argsort(-liking)]
        # Whole words change no price, so many can be taken at once.
        at_once = np.count_nonzero(matrix.lengths[ranked[: is_whole.sum()]].cumsum() < spare)
        step = ranked[: max(at_once, 1)].tolist()
        rack, columns = remainder(matrix, columns, taken + step)
        after = searcher.pricer.relax(rack, columns, priced.prices)
        yield
        if after.ray is not None:
            break
        priced, taken, spare = after, taken + step, spare - matrix.lengths[step].sum()
    priced = searcher.pricer.relax(*remainder(matrix, root.columns, taken), priced.prices)
    yield
    if priced.ray is None:
        work = _TRY_CELLS * (1 + attempt / 8)
        yield from searcher.explore(priced, priced.cheapest(_ENDING_COLUMNS), taken, work=work)
