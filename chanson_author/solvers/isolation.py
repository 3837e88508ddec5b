"""Running a solver in a worker process, so that its time limit holds whatever it does.

A general solver given 60,000 columns can ignore the clock for minutes. Covers and proofs are
relayed as they come, so killing it loses nothing.
"""

import atexit
import math
import os
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from chanson_author.errors import ChansonError
from chanson_author.solvers.problem import Problem
from chanson_author.solvers.registry import Solver
from chanson_author.solvers.run import Run
from chanson_author.solvers.worker import Line, Worker

_POLL_SECONDS = 0.005

_idle: defaultdict[int, list[Worker]] = defaultdict(list)
"""Workers ready for reuse, by the id of their parent: a forked process must start its own."""


@dataclass(frozen=True)
class Isolated:
    """`solver` as run in a worker. `warm_up` loads there what it needs, before the clock starts."""

    solver: Solver
    warm_up: Callable[[], object] | None = None

    def prepare(self) -> None:
        if self.warm_up is not None:
            self.warm_up()  # Here first, so that any compiling is announced to the user.
        worker = _take_worker()
        worker.start(partial(_warm, self))
        _follow(worker, None)

    def __call__(self, problem: Problem, run: Run) -> None:
        budget = {
            "seed": run.seed,
            "threads": run.threads,
            "time_limit": run.seconds_left,
            "work_limit": run.work_limit,
            "first_only": run.first_only,
        }
        worker = _take_worker()
        worker.start(partial(_solve, self.solver, replace(problem), budget))
        _follow(worker, run)


def _take_worker() -> Worker:
    try:
        while not (worker := _idle[os.getpid()].pop()).is_alive:
            pass
    except IndexError:
        return Worker()
    return worker


@atexit.register
def _dismiss_workers() -> None:
    for worker in _idle[os.getpid()]:
        worker.kill()


def _follow(worker: Worker, run: Run | None) -> None:
    """Relay the worker's notes until it is done and can be reused, or is late and killed."""
    deadline, is_reusable = math.inf, False
    try:
        while time.perf_counter() < deadline:
            if run is not None and deadline == math.inf and run.should_stop():
                worker.ask_to_stop()
                deadline = time.perf_counter() + min(0.05 + 0.05 * run.seconds, 0.15)
            match worker.receive(_POLL_SECONDS):
                case "note", (method, arguments, stats) if run is not None:
                    run.stats.update(stats)
                    getattr(run, method)(*arguments)
                case "done", stats:
                    is_reusable = True
                    if run is not None:
                        run.stats.update(stats)
                    return
                case "error", message:
                    is_reusable = True
                    raise ChansonError(message)
                case "died", status:
                    raise ChansonError(
                        f"The solver's process died with status {status}. Did memory run out?"
                    )
    finally:
        if is_reusable:
            _idle[os.getpid()].append(worker)
        else:
            worker.kill()


def _warm(isolated: Isolated, _line: Line) -> None:
    """Receiving the solver has already imported its libraries."""
    if isolated.warm_up is not None:
        isolated.warm_up()


class _RelayedRun(Run):
    def __init__(self, problem: Problem, line: Line, budget: dict[str, Any]) -> None:
        super().__init__(problem, **budget)
        self._line = line

    def should_stop(self) -> bool:
        if self._line.asked_to_stop.is_set():
            self.stop()
        return super().should_stop()

    def offer(self, cover: Sequence[int]) -> bool:
        if is_best := super().offer(cover):
            self._relay("offer", self.best_cover)
        return is_best

    def prove_bound(self, value: float) -> None:
        super().prove_bound(value)
        self._relay("prove_bound", value)

    def prove_exhausted(self) -> None:
        super().prove_exhausted()
        self._relay("prove_exhausted")

    def _relay(self, method: str, *arguments: object) -> None:
        self._line.send((method, arguments, dict(self.stats)))


def _solve(solver: Solver, problem: Problem, budget: dict[str, Any], line: Line) -> object:
    run = _RelayedRun(problem, line, budget)
    solver(problem, run)
    return run.stats


def conclude(run: Run, bound: float) -> None:
    """Record a general solver's bound on the covers better than the best: infinite if unknown."""
    if bound <= run.best_value:
        run.prove_exhausted()
    elif bound < math.inf:
        run.prove_bound(bound)


class Stopper:
    """While it is entered, calls `stop` once the run must end; again and again, lest it be lost."""

    def __init__(self, run: Run, stop: Callable[[], object]) -> None:
        self._run, self._stop, self._left = run, stop, threading.Event()

    def __enter__(self) -> None:
        threading.Thread(target=self._watch, daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self._left.set()

    def _watch(self) -> None:
        while not self._left.wait(_POLL_SECONDS):
            if self._run.should_stop():
                self._stop()
