"""The textbook integer program, as OR-Tools' MathOpt describes it to a general solver."""

import numpy as np
from numpy.typing import NDArray
from ortools.math_opt.model_pb2 import ModelProto  # type: ignore[import-untyped]

from chanson_author.solvers.problem import Problem


def integer_program(problem: Problem) -> ModelProto:
    """A 0/1 variable `word<column>` for each column; the objective is the cover's value."""
    columns = np.arange(len(problem))
    model = ModelProto(name="cover")
    model.variables.ids.extend(columns.tolist())
    model.variables.names.extend(f"word{column}" for column in range(len(problem)))
    model.variables.lower_bounds.extend([0] * len(problem))
    model.variables.upper_bounds.extend([1] * len(problem))
    model.variables.integers.extend([True] * len(problem))
    model.objective.maximize = True
    model.objective.linear_coefficients.ids.extend(columns.tolist())
    model.objective.linear_coefficients.values.extend(problem.values.tolist())

    for letter, (wanted, counts) in enumerate(zip(problem.rack, problem.counts.T, strict=True)):
        having = np.flatnonzero(counts)
        add_row(model, f"letter{letter}", having, wanted, wanted, counts[having])
    add_row(model, "fewest_words", columns, problem.word_range[0], np.inf)
    add_row(model, "most_words", columns, -np.inf, problem.word_range[1])
    if problem.initials is not None:
        for letter, wanted in enumerate(problem.initials):
            beginning = np.flatnonzero(problem.first_letters == letter)
            add_row(model, f"initial{letter}", beginning, wanted, wanted)
    if problem.families is not None:
        order = np.argsort(problem.families, kind="stable")
        for relatives in np.split(order, np.flatnonzero(np.diff(problem.families[order])) + 1):
            if len(relatives) > 1:
                add_row(model, f"family{problem.families[relatives[0]]}", relatives, -np.inf, 1)
    return model


def add_row(
    model: ModelProto,
    name: str,
    columns: NDArray[np.intp],
    low: float,
    high: float,
    weights: NDArray[np.integer] | None = None,
) -> None:
    """Hold a weighted sum of these columns, given in rising order, between two limits."""
    rows, matrix = model.linear_constraints, model.linear_constraint_matrix
    matrix.row_ids.extend([len(rows.ids)] * len(columns))
    matrix.column_ids.extend(columns.tolist())
    matrix.coefficients.extend([1] * len(columns) if weights is None else weights.tolist())
    rows.ids.append(len(rows.ids))
    rows.names.append(name)
    rows.lower_bounds.append(float(low))
    rows.upper_bounds.append(float(high))
