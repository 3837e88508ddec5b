"""A problem for any outside solver, and that solver's answer read back."""

import re
from pathlib import Path

from ortools.math_opt.io.python import mps_converter  # type: ignore[import-untyped]

from chanson_author._files import write_atomic
from chanson_author.errors import InputError
from chanson_author.solvers.mip_model import integer_program
from chanson_author.solvers.problem import Cover, Problem
from chanson_author.solvers.validator import cover_faults

_NUMBER = r"[-+]?\d+\.?\d*(?:[eE][-+]?\d+)?"
# A name then its value, as HiGHS, SCIP, CBC and Gurobi write them. GLPK puts a star between.
_ASSIGNMENT = re.compile(rf"\bword(\d+)[ \t=,*]+({_NUMBER})")


def write_mps(problem: Problem, path: str | Path) -> None:
    """Write the integer program as free MPS. Column 7 is the variable `word7`."""
    write_atomic(Path(path), mps_converter.model_proto_to_mps(integer_program(problem)))


def cover_from_solution(problem: Problem, solution: str) -> Cover:
    """The validated cover in the text of an outside solver's solution file."""
    values: dict[int, float] = {}
    for column, value in _ASSIGNMENT.findall(solution):
        values.setdefault(int(column), float(value))  # Dual values and a basis may follow.
    if not values:
        raise InputError("The solution has no line such as 'word7 1'.")
    cover = tuple(sorted(column for column, value in values.items() if value > 0.5))
    if faults := cover_faults(problem, cover):
        raise InputError(f"The solution is not a cover: {'; '.join(faults)}.")
    return cover
