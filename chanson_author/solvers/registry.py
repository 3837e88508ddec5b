"""Solvers by name. Ours are imported on first use, since each needs a heavy library."""

from collections.abc import Callable
from importlib import import_module
from typing import cast

from chanson_author.errors import InputError
from chanson_author.solvers.problem import Problem
from chanson_author.solvers.run import Run

Solver = Callable[[Problem, Run], None]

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
    """The solver, imported and compiled: it, or a built-in's module, may have a `prepare()`."""
    module = None
    if isinstance(solver, str):
        check_solver(solver)
        if solver in _BUILT_IN:
            module_name, function_name = _BUILT_IN[solver]
            module = import_module(f"chanson_author.solvers.{module_name}")
            solver = cast(Solver, getattr(module, function_name))
        else:
            solver = _registered[solver]
    if prepare := getattr(solver, "prepare", None) or getattr(module, "prepare", None):
        prepare()
    return solver
