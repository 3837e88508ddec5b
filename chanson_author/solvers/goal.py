"""What the threads of one search share: the best covers so far, and the bound."""

import math
import threading
from collections.abc import Callable, Sequence

from chanson_author.solvers.matrix import Matrix
from chanson_author.solvers.problem import Cover


class Goal:
    """Keeps the best `count` covers. Values are the matrix's, and covers hold no fillers."""

    def __init__(
        self,
        matrix: Matrix,
        should_stop: Callable[[], bool],
        *,
        count: int = 1,
        on_cover: Callable[[Cover], object] = lambda _: None,
        on_bound: Callable[[float], object] = lambda _: None,
    ) -> None:
        self.matrix = matrix
        self.ranking: list[tuple[int, Cover]] = []
        """Values and covers, the best first."""
        self.target = 0
        """The least value that would enter the ranking."""
        self.bound = math.inf
        """No cover is worth more, those in the ranking aside."""
        self.is_abandoned = False
        self.count, self._should_stop = count, should_stop
        self._on_cover, self._on_bound = on_cover, on_bound
        self._lock = threading.Lock()

    @property
    def is_full(self) -> bool:
        return len(self.ranking) == self.count

    @property
    def is_settled(self) -> bool:
        return self.bound < self.target

    def is_over(self) -> bool:
        return self.is_settled or self.is_abandoned or self._should_stop()

    def offer(self, columns: Sequence[int]) -> None:
        cover = tuple(sorted(column for column in columns if self.matrix.lengths[column]))
        entry = int(self.matrix.values[list(cover)].sum()), cover
        with self._lock:
            if entry[0] < self.target or entry in self.ranking:
                return
            self.ranking = sorted([*self.ranking, entry], key=lambda e: -e[0])[: self.count]
            if self.is_full:
                self.target = self.ranking[-1][0] + 1
            self._on_cover(cover)

    def prove(self, bound: float) -> None:
        """Lower the bound. Under zero, it says that there is no other cover at all."""
        with self._lock:
            if bound < self.bound:
                self.bound = math.floor(max(bound, -1))
                self._on_bound(max(self.bound, self.target - 1))
