"""The backtracker: word after word, rarest letter first, going back when the rack is stuck.

Of the words that have the rarest letter, it tries first the one that best joins a good score to a
balanced rack. One thorough search would try everything, and so gives the proofs. But it can spend
for ever under an unlucky first word, so most of the time goes to short searches: each starts afresh
or takes back a few words of the best attempt so far, with slightly different tastes.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from chanson_author.solvers import backtrack_kernel as kernel
from chanson_author.solvers.backtrack_kernel import Stack, Taste
from chanson_author.solvers.backtrack_tables import BLOCK, Tables, tables_of
from chanson_author.solvers.problem import VALUE_SCALE, Problem
from chanson_author.solvers.run import Run

_SHORT_STEPS = 300
"""A short search's steps beyond its first descent: enough to try the last few words many ways."""
_THOROUGH_STEPS = 40
"""The thorough search's steps for each short search: about a tenth of the work."""
_GREED = 1 / (40 * VALUE_SCALE)
"""One unit of imbalance weighs as much as 40 points of score lost on one letter."""
_EASY_LENGTH = 6.0
"""A rack is easiest to finish with words of about this length."""
_RAREST_SHARE = 0.008
"""No letter counts as rarer, or one W would hide the balance of all the others."""
_STALE_SEARCHES = 12
"""After so many short searches that come no nearer to a cover, start afresh."""
_FIRST_WORDS, _FIRST_SEARCHES = 8192, 5
"""The first short searches see only the best words: they often finish before all could be read."""

_NO_WORDS = np.zeros(0, np.int64)


@dataclass(frozen=True)
class Backtracker:
    """The `backtrack` solver. Turn a part off to measure what it is worth."""

    rare_first: bool = True
    """If off, letters are placed in alphabetical order."""
    balance: bool = True
    """If off, nothing watches that a letter piles up."""
    restarts: bool = True
    """If off, there is only the thorough search."""

    def prepare(self) -> None:
        prepare()

    def __call__(self, problem: Problem, run: Run) -> None:
        """One unit of `work_limit` is one node: a word placed."""
        run.stats.update(nodes=0, backtracks=0, restarts=0)
        if problem.initials is not None and (problem.initials > problem.rack).any():
            run.prove_exhausted()
        else:
            _Search(self, problem, run).explore()


search = Backtracker()


@cache
def prepare() -> None:
    one_word = Problem(np.ones(1, np.int32), np.ones((1, 1), np.uint8), np.ones(1))
    search(one_word, Run(one_word, work_limit=1))


def new_stack(problem: Problem, tables: Tables, kept: NDArray[np.int64], words: int) -> Stack:
    """A search that keeps some words, and may add any of the best `words`."""
    fewest, most = problem.word_range
    letters, blocks = int(tables.rack.sum()), tables.exceeds.shape[2]
    depths = min(most, letters - int(tables.lengths[kept].sum()), words) + 2
    stack = Stack(
        state=np.array([0, fewest, most, 0, letters, 0, 0, 0, 0, 0], np.int64),
        rack=tables.rack.copy(),
        path=np.empty(depths, np.int64),
        nearest=np.empty(depths, np.int64),
        unrelated=~np.zeros(blocks, np.uint64),
        bits=np.empty((depths, -(-words // BLOCK)), np.uint64),
        blocks=np.empty((depths, -(-words // BLOCK)), np.int32),
        sizes=np.empty(depths, np.int64),
        ceilings=np.zeros(len(tables.rack), np.int64),
    )
    kernel.begin(tables, stack, kept, words)
    return stack


def plain_taste(options: Backtracker, tables: Tables) -> Taste:
    """The thorough search's order. An easy rack is one that looks like the lexicon."""
    supply = np.bitwise_count(tables.exceeds).sum(axis=(1, 2))
    rarity = 1 / np.maximum(supply / supply.sum(), _RAREST_SHARE)
    easy_length = float(min(max(_EASY_LENGTH, tables.shortest), tables.longest))
    return Taste(rarity, easy_length, _GREED, 0.0, 0, options.rare_first, options.balance)


class _Search:
    def __init__(self, options: Backtracker, problem: Problem, run: Run) -> None:
        self.options, self.problem, self.run = options, problem, run
        self.tables = tables = tables_of(problem, _FIRST_WORDS)
        self.random = np.random.default_rng(run.seed)
        self.taste = plain_taste(options, tables)
        self.rarity = self.taste.rarity.copy()
        self.best = _NO_WORDS
        """The best cover, or until there is one, the attempt that left the fewest letters."""
        self.best_left = int(tables.rack.sum())
        self.stale = self.fresh_starts = 0

    def explore(self) -> None:
        self.run.prove_bound(int(self.tables.rack.sum() * self.tables.scores[0]))
        for _ in range(_FIRST_SEARCHES if self.options.restarts else 0):
            if self.run.best_cover is None:
                self.seek_cover()
        if self.run.should_stop():
            return
        if len(self.problem) > _FIRST_WORDS:
            self.tables = tables_of(self.problem)
        thorough = new_stack(self.problem, self.tables, _NO_WORDS, len(self.problem))
        while self.work_left() > 0 and not self.run.should_stop():
            if self.options.restarts:
                if self.run.best_cover is None:
                    self.seek_cover()
                else:
                    self.improve_cover()
            if self.advance(thorough, _NO_WORDS, self.taste, _THOROUGH_STEPS) == kernel.EXHAUSTED:
                self.run.prove_exhausted()

    def work_left(self) -> float:
        return (self.run.work_limit or np.inf) - self.run.stats["nodes"]

    def advance(self, stack: Stack, kept: NDArray[np.int64], taste: Taste, steps: int) -> int:
        run, state = self.run, stack.state
        steps = int(min(steps, self.work_left()))
        event = kernel.advance(self.tables, stack, taste, run.best_value, steps, run.stop_flag)
        run.stats["nodes"] += int(state[kernel.NODES])
        run.stats["backtracks"] += int(state[kernel.BACKTRACKS])
        state[kernel.NODES] = state[kernel.BACKTRACKS] = 0
        if event == kernel.COVER:
            self.best = np.concatenate([kept, stack.path[: state[kernel.DEPTH]]])
            run.offer(self.tables.columns[self.best].tolist())
        return event

    def short_search(self, kept: NDArray[np.int64], words: int, greed: float) -> Stack:
        stack = new_stack(self.problem, self.tables, kept, words)
        self.run.stats["restarts"] += 1
        salt = int(self.random.integers(2**24))
        taste = self.taste._replace(rarity=self.rarity, greed=greed, noise=1.0, salt=salt)
        steps = _SHORT_STEPS + int(stack.state[kernel.LEFT]) // 4
        while self.advance(stack, kept, taste, steps) == kernel.COVER:
            pass
        return stack

    def seek_cover(self) -> None:
        """Take back part of the nearest miss. When that is stale, learn from it and start anew."""
        if self.stale >= _STALE_SEARCHES:
            self.blame_leftovers()
            self.best, self.best_left = _NO_WORDS, int(self.tables.rack.sum())
            self.stale, self.fresh_starts = 0, self.fresh_starts + 1
        kept = self.without(self.random.permutation(len(self.best))[: self.random.integers(3, 9)])
        # Good words are a luxury that a stubborn rack can't afford.
        stack = self.short_search(kept, len(self.tables.scores), _GREED / (1 + self.fresh_starts))
        left, depth = stack.state[[kernel.NEAREST_LEFT, kernel.NEAREST_DEPTH]]
        self.stale = 0 if left < self.best_left else self.stale + 1
        if self.run.best_cover is None and left <= self.best_left:
            self.best, self.best_left = np.concatenate([kept, stack.nearest[:depth]]), int(left)

    def blame_leftovers(self) -> None:
        """Treat the letters that were left over as rarer, so that they are placed sooner."""
        stack = new_stack(self.problem, self.tables, self.best, 1)
        self.rarity *= 1 + 0.5 * stack.rack / max(self.best_left, 1)
        self.rarity *= self.taste.rarity.min() / self.rarity.min()
        self.rarity = np.minimum(self.rarity, 8 * self.taste.rarity)

    def improve_cover(self) -> None:
        """Take back a poor word and a few others, and look among good words for a better finish."""
        tables, random = self.tables, self.random
        losses = (tables.scores[0] - tables.scores[self.best]) * tables.lengths[self.best] + 1.0
        order = np.argsort(random.exponential(size=len(losses)) / np.sqrt(losses))
        taken = order[: random.integers(3, 9)]
        worst = int(self.best[taken].max())
        words = min(len(self.problem), int((worst + BLOCK) * 2 ** random.uniform(-1, 2)))
        self.short_search(self.without(taken), words, _GREED * 2 ** random.uniform(-1, 3))

    def without(self, places: NDArray[np.intp]) -> NDArray[np.int64]:
        return np.delete(self.best, places)
