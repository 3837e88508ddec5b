"""Solvers by name. Ours are imported on first use, since each needs a heavy library."""

from collections.abc import Callable
from importlib import import_module

from chanson_author.errors import InputError
from chanson_author.solvers.problem import Problem
from chanson_author.solvers.run import Run

Solver = Callable[[Problem, Run], None]

# Each module may have a `prepare()` that compiles or loads before the clock starts.
_BUILT_IN = {
    "auto": ("auto", "search"),
    "backtrack": ("backtrack", "search"),
    "cpsat": ("cpsat", "search"),
    "cpsat-full": ("cpsat_full", "search"),
    "mip": ("mip", "search"),
    "mip-full": ("mip", "search_every_column"),
}
_registered: dict[str, Solver] = {}


def solver_names() -> list[str]:
    """The names that `solver=` and `--solver` accept."""
    return [*_BUILT_IN, *_registered]


def register_solver(name: str, solver: Solver) -> None:
    """Make `solver(problem, run)` available under this name."""
    if name in _BUILT_IN:
        raise InputError(f"'{name}' is a built-in solver; choose another name.")
    _registered[name] = solver


def check_solver(name: str) -> None:
    if name not in solver_names():
        raise InputError(f"Unknown solver '{name}': choose from {', '.join(solver_names())}.")


def ready_solver(solver: str | Solver) -> Solver:
    """The solver, imported and compiled: its `prepare()`, or its module's, has been called."""
    holder: object
    if isinstance(solver, str) and solver not in _registered:
        check_solver(solver)
        module_name, function_name = _BUILT_IN[solver]
        holder = import_module(f"chanson_author.solvers.{module_name}")
        search: Solver = getattr(holder, function_name)
    else:
        holder = search = _registered[solver] if isinstance(solver, str) else solver
    if hasattr(holder, "prepare"):
        holder.prepare()
    return search
