"""Choosing the few columns on which a general solver can succeed, and widening them to a proof.

The relaxation ranks the columns by reduced cost. Rounds of two kinds then alternate.

- To find covers, most words are kept, from the relaxation's favourites or from the best cover, and
  the solver finishes the rack among the cheapest columns that fit it.
- To prove, nothing is kept and the solver gets the cheapest columns of all. A cover that uses any
  other column is worth at most the bound less that column's reduced cost. So once the solver has
  settled enough columns, it has answered for the whole lexicon.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from chanson_author.solvers.isolation import conclude
from chanson_author.solvers.problem import Problem
from chanson_author.solvers.relaxation import relax
from chanson_author.solvers.run import Run

Columns = NDArray[np.intp]

_FINISH_COLUMNS = 200
_FINISH_WORK = 100
_FINISH_LETTERS = 40
"""A general solver finishes a rack of this size in a moment."""
_FINISHES = 12
"""Rounds that look for covers, before each round that tries a proof."""
_PROOF_COLUMNS = 100
_PROOF_WORK = 200


@dataclass(frozen=True)
class Round:
    """One model: over these columns, of which the first `kept` must be chosen."""

    columns: Columns
    kept: int
    work: float


RoundSolver = Callable[[Problem, Round, Run], float]
"""Offers covers better than the best, adds to `stats["work"]`, and returns a bound on them."""


class ColumnSearch:
    def __init__(self, problem: Problem, run: Run, solve_round: RoundSolver) -> None:
        self.problem, self.run, self.solve_round = problem, run, solve_round
        self.random = np.random.default_rng(run.seed)
        self.relaxation = relax(problem, run.should_stop)
        self.failures = 0
        run.stats.update(rounds=0, columns=0, work=0)

    def explore(self) -> None:
        run, costs = self.run, self.relaxation.reduced_costs
        if not self.relaxation.feasible:
            run.prove_exhausted()
            return
        run.prove_bound(self.relaxation.bound)
        ranked = np.argsort(costs, kind="stable")
        width, work = _PROOF_COLUMNS, float(_PROOF_WORK)
        while self.can_go_on():
            for _ in range(_FINISHES if len(self.problem) > _PROOF_COLUMNS else 0):
                if self.can_go_on():
                    self.finish(self.favourites() if run.best_cover is None else self.best_part())
            if not self.can_go_on():
                break
            useful = int((self.relaxation.bound - costs > run.best_value + 0.5).sum())
            inside = self.solve(ranked[: min(width, useful)], 0, work)
            outside = self.relaxation.bound - costs[ranked[width]] if width < useful else -math.inf
            conclude(run, max(inside, outside))
            if inside > run.best_value:
                work *= 1.5
            if inside <= run.best_value or run.best_cover is None:
                width = min(2 * width, len(ranked))

    def can_go_on(self) -> bool:
        return not self.run.should_stop() and self.work_left() > 0

    def work_left(self) -> float:
        return (self.run.work_limit or math.inf) - self.run.stats["work"]

    def solve(self, columns: Columns, kept: int, work: float) -> float:
        stats = self.run.stats
        stats.update(rounds=stats["rounds"] + 1, columns=max(stats["columns"], len(columns)))
        return self.solve_round(
            self.problem, Round(columns, kept, min(work, self.work_left())), self.run
        )

    def finish(self, kept: Columns) -> None:
        rest, columns = _remainder(self.problem, kept)
        relaxation = relax(rest, self.run.should_stop) if len(rest) else None
        if relaxation is not None and relaxation.feasible:
            room = self.problem.value(kept.tolist()) + relaxation.bound - self.run.best_value
            cheapest = np.argsort(relaxation.reduced_costs, kind="stable")
            cheapest = cheapest[: _FINISH_COLUMNS * (1 + self.failures % 4) ** 2]
            if len(cheapest := cheapest[relaxation.reduced_costs[cheapest] < room]):
                self.solve(np.concatenate([kept, columns[cheapest]]), len(kept), _FINISH_WORK)
        self.failures = self.failures + 1 if self.run.best_cover is None else 0
        self.run.stats["work"] += 1

    def best_part(self) -> Columns:
        """The best cover without a few words, the dearest being the likeliest to go."""
        cover = np.array(self.run.best_cover, np.intp)
        costs = self.relaxation.reduced_costs[cover]
        luck = self.random.exponential(size=len(cover)) / (costs + costs.mean() + 1)
        return cover[np.argsort(luck)[self.random.integers(5, 11) :]]

    def favourites(self) -> Columns:
        """Words that cost nothing, a few at a time with prices refreshed, until little is left."""
        kept = np.zeros(0, np.intp)
        rest, columns, relaxation = self.problem, np.arange(len(self.problem)), self.relaxation
        enough = _FINISH_LETTERS + self.random.integers(1 + 4 * self.failures)
        while rest.rack.sum() > enough and not self.run.should_stop():
            costs = relaxation.reduced_costs
            free = np.flatnonzero(costs <= costs.min() + 0.5 * self.problem.value_step)
            # Rare letters go first, which leaves a rack that many words fit.
            supply = np.count_nonzero(rest.counts[:: 1 + len(rest) // 2000], axis=0) + 1
            urgency = (
                rest.counts[free] @ (rest.rack / supply) * self.random.uniform(1, 2, len(free))
            )
            count = 1 + (int(rest.rack.sum()) - enough) // 30
            while True:
                taken = free[np.argsort(-urgency)[:count]]
                smaller, fitting = _remainder(rest, taken)
                if len(smaller) and (relaxation := relax(smaller, self.run.should_stop)).feasible:
                    break
                if not (count := count // 2):
                    return kept
            kept, rest, columns = np.concatenate([kept, columns[taken]]), smaller, columns[fitting]
        return kept


def _remainder(problem: Problem, taken: Columns) -> tuple[Problem, Columns]:
    """What is left to solve once these columns are chosen, and the numbers of its columns."""
    rack = problem.rack - problem.counts[taken].sum(axis=0, dtype=np.int32)
    fewest, most = problem.word_range
    initials = problem.initials
    fits = (problem.counts <= rack.clip(0, 255).astype(np.uint8)).all(axis=1)
    fits &= rack.min() >= 0 and most > len(taken)
    fits[taken] = False
    if problem.families is not None:
        fits &= ~np.isin(problem.families, problem.families[taken])
        fits &= len(set(problem.families[taken])) == len(taken)
    if initials is not None and problem.first_letters is not None:
        used = np.bincount(problem.first_letters[taken], minlength=len(rack))
        initials = (initials - used).astype(np.int32)
        fits &= (initials[problem.first_letters] > 0) & (initials.min() >= 0)
    columns = np.flatnonzero(fits)
    rest = replace(
        problem.restricted_to(columns),
        rack=rack,
        min_words=max(fewest - len(taken), 0),
        max_words=most - len(taken),
        initials=initials,
    )
    return rest, columns
