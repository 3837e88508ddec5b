"""A solver's side of one search: its budget, and where it reports covers and proofs."""

import math
import threading
import time
from collections.abc import Callable, Sequence

import numpy as np

from chanson_author.errors import ChansonError
from chanson_author.solvers.problem import Cover, Problem
from chanson_author.solvers.result import Improvement, Result, Status
from chanson_author.solvers.validator import cover_faults

DEFAULT_SECONDS = 1.0
DEFAULT_PATIENCE = 30.0
"""With no limit given, a search that has no cover after `DEFAULT_SECONDS` goes on this long."""


class Run:
    """Passed to a solver with the problem. Safe to use from several threads."""

    def __init__(
        self,
        problem: Problem,
        *,
        seed: int = 0,
        threads: int = 1,
        time_limit: float | None = None,
        work_limit: int | None = None,
        first_only: bool = False,
        progress: Callable[[Improvement], None] | None = None,
    ) -> None:
        self.seed = seed
        self.threads = threads
        self.work_limit = work_limit
        """If set, the solver stops by its own count of work, and its result must repeat."""
        self.first_only = first_only
        self.stats: dict[str, float] = {}
        self.stop_flag = np.zeros(1, dtype=np.int32)
        """Turns non-zero when the search must end. Compiled code polls it."""
        self.best_cover: Cover | None = None
        self.best_value = -1
        self.bound_value: int | None = None
        self._problem = problem
        self._progress = progress
        self._history: list[Improvement] = []
        self._is_infeasible = False
        self._lock = threading.RLock()
        if time_limit is None and work_limit is None:
            self._limit, self._patience = DEFAULT_SECONDS, DEFAULT_PATIENCE
        else:
            self._limit = self._patience = math.inf if time_limit is None else time_limit
        self._start = time.perf_counter()

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._start

    @property
    def seconds_left(self) -> float:
        """The time left as things stand; a first cover may shorten it."""
        limit = self._patience if self.best_cover is None else self._limit
        return max(0.0, limit - self.seconds)

    def should_stop(self) -> bool:
        if self.seconds_left <= 0:
            self.stop()
        return bool(self.stop_flag[0])

    def stop(self) -> None:
        self.stop_flag[0] = 1

    def offer(self, cover: Sequence[int]) -> bool:
        """Validate a cover, and keep it if it is the best so far. True if it is."""
        if faults := cover_faults(self._problem, cover):
            raise ChansonError(f"The solver gave an invalid cover: {'; '.join(faults)}.")
        value = self._problem.value(cover)
        with self._lock:
            if value <= self.best_value:
                return False
            self.best_cover, self.best_value = tuple(sorted(map(int, cover))), value
            quality = self._problem.quality_of_value(value)
            found = Improvement(self.seconds, self.best_cover, quality, self._bound())
            self._history.append(found)
            if self.first_only or self._is_optimal():
                self.stop()
            if self._progress:
                self._progress(found)
        return True

    def prove_bound(self, value: float) -> None:
        """Record that no cover, over all the columns, has a value above this."""
        step = self._problem.value_step
        rounded = math.floor((value + 1e-9 * abs(value) + 1e-6) / step) * step
        with self._lock:
            if self.bound_value is None or rounded < self.bound_value:
                self.bound_value = rounded
            if self._is_optimal():
                self.stop()

    def prove_exhausted(self) -> None:
        """Record that no cover beats the best one: it is optimal, or else there is none."""
        with self._lock:
            if self.best_cover is None:
                self._is_infeasible = True
            else:
                self.bound_value = self.best_value
            self.stop()

    def _is_optimal(self) -> bool:
        bound = self.bound_value
        return self.best_cover is not None and bound is not None and self.best_value >= bound

    def _bound(self) -> float | None:
        if self.bound_value is None or self._is_infeasible:
            return None
        return self._problem.quality_of_value(self.bound_value)

    def _result(self, solver: str, *, cancelled: bool, interrupted: bool) -> Result:
        with self._lock:
            status: Status
            if self.best_cover is None:
                status = "infeasible" if self._is_infeasible else "unknown"
            elif self._is_infeasible or (
                self.bound_value is not None and self.best_value > self.bound_value
            ):
                raise ChansonError(
                    f"The solver '{solver}' gave a cover that refutes its own proof."
                )
            else:
                status = "optimal" if self._is_optimal() else "feasible"
            return Result(
                solver=solver,
                status=status,
                cover=self.best_cover,
                quality=self._history[-1].quality if self._history else None,
                bound=self._bound(),
                seconds=self.seconds,
                stats=dict(self.stats),
                history=tuple(self._history),
                cancelled=cancelled,
                interrupted=interrupted,
            )
