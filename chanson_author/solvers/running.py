"""Running any solver under one clock."""

import math
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from chanson_author.errors import InputError
from chanson_author.solvers.problem import Problem
from chanson_author.solvers.registry import Solver, ready_solver
from chanson_author.solvers.result import Improvement, Result
from chanson_author.solvers.run import Run

_POLL_SECONDS = 0.005
_DEFAULT_THREADS, _MAX_THREADS = 2, 256


def check_budget(time_limit: float | None, work_limit: int | None, threads: int | None) -> None:
    for name, value in ("time limit", time_limit), ("work limit", work_limit), ("threads", threads):
        if value is not None and not 0 < value < math.inf:
            raise InputError(f"The {name} must be a number above zero, not {value}.")
    if threads is not None and threads > _MAX_THREADS:
        raise InputError(f"A search can use at most {_MAX_THREADS} threads, not {threads}.")


def solve_problem(
    problem: Problem,
    solver: str | Solver = "auto",
    *,
    seed: int = 0,
    threads: int | None = None,
    time_limit: float | None = None,
    work_limit: int | None = None,
    first_only: bool = False,
    cancel: threading.Event | None = None,
    progress: Callable[[Improvement], None] | None = None,
) -> Result:
    """Search for the best cover.

    With no limit, the search takes a second, or up to 30 s until it has a cover. `first_only` ends
    it at the first cover. Setting `cancel`, or Ctrl-C, ends it and keeps the best so far.
    `progress` is called from the solver's thread with each better cover.
    """
    check_budget(time_limit, work_limit, threads)
    search = ready_solver(solver)
    run = Run(
        problem,
        seed=seed % 2**31,
        threads=threads or min(_DEFAULT_THREADS, os.cpu_count() or 1),
        time_limit=time_limit,
        work_limit=work_limit,
        first_only=first_only,
        progress=progress,
    )
    cancelled = interrupted = False
    if not _settle_trivially(problem, run):
        # The solver works in another thread so that this one can mind the clock and Ctrl-C.
        with ThreadPoolExecutor(1, thread_name_prefix="solver") as pool:
            work = pool.submit(search, problem, run)
            while not work.done():
                try:
                    if not run.should_stop() and cancel is not None and cancel.is_set():
                        cancelled = True
                        run.stop()
                    wait([work], timeout=_POLL_SECONDS)
                except KeyboardInterrupt:
                    cancelled = interrupted = True
                    run.stop()
            work.result()
    name = solver if isinstance(solver, str) else getattr(solver, "__name__", "custom")
    return run._result(name, cancelled=cancelled, interrupted=interrupted)


def lengths_can_add_up(problem: Problem) -> bool:
    """No relaxation sees that words of 9 letters can't make 184."""
    least, most = problem.word_range
    letters, lengths = int(problem.rack.sum()), problem.lengths
    fewest = max(least, math.ceil(letters / max(lengths.max(), 1)))
    return bool(fewest <= min(most, letters // max(lengths.min(), 1)))


def _settle_trivially(problem: Problem, run: Run) -> bool:
    """Answer the cases that need no search, so that no solver has to."""
    least, most = problem.word_range
    if problem.rack.any() and len(problem) and lengths_can_add_up(problem):
        return False
    if not problem.rack.any() and least == 0 <= most:
        run.offer(())
    run.prove_exhausted()
    return True
